// The decomposition and the matrix product on one worker, beside Eigen, ml-matrix and native LAPACK.
import assert from "node:assert/strict";
import { buildSync } from "esbuild";
import { DATA, inWorker, launchChromium, launchFirefox, median, ms, printTable, python, times } from "./browsers.js";

const SIZES = [
  "64x64",
  "128x128",
  "256x256",
  "512x512",
  "1024x1024",
  "2048x2048",
  "512x768",
  "1024x512",
  "1536x2048",
  "2048x512",
];

// Contenders take turns, and each keeps its best time, so that a busy moment favours none.
async function race({ root, size, cold }) {
  const [rows, columns] = size.split("x").map(Number);
  const values = new Float32Array(await (await fetch(`${root}build/bench/${size}.f32`)).arrayBuffer());
  const load = async (name) => {
    const module = await (await import(`${root}build/wasm/tests/bench/${name}.mjs`)).default();
    const address = module._input(rows, columns);
    module.HEAPF32.set(values, address / 4);
    return module;
  };
  const [ours, peer] = [await load("svd_ours"), await load("svd_peer")];
  const timed = (work, repeats = 1) => {
    const start = performance.now();
    for (let i = 0; i < repeats; i++) work();
    return (performance.now() - start) / repeats;
  };
  if (cold) {
    // As in the page, which warms up while its first picture loads.
    ours._warm_up();
    await new Promise((done) => setTimeout(done, 50));
    return { ours: timed(ours._picture), peer: rows <= 512 ? timed(peer._all) : undefined };
  }
  const contenders = { picture: ours._picture, all: ours._all, peer: peer._all };
  if (rows === columns && rows <= 1024)
    Object.assign(contenders, { product: ours._square, peerProduct: peer._square, peak: () => ours._peak(1) });
  const best = {};
  const repeats = rows <= 128 ? 20 : 1;
  for (let round = 0; round < (values.length > 2e6 ? 2 : values.length > 3e5 ? 4 : 10); round++) {
    for (const [name, work] of Object.entries(contenders))
      best[name] = Math.min(best[name] ?? Infinity, timed(work, name === "peak" ? 5 : repeats));
  }
  if (values.length <= 512 * 512) {
    const { Matrix, SingularValueDecomposition } = await import(`${root}build/bench/ml-matrix.js`);
    const matrix = Matrix.from1DArray(columns, rows, values).transpose();
    best.script = Math.min(...[0, 1].map(() => timed(() => new SingularValueDecomposition(matrix))));
  }
  return { ...best, first: ours._picture() };
}

// Bidiagonalisation, 50 pairs carried back through it, and their sum.
function operations(size) {
  const [m, n] = size
    .split("x")
    .map(Number)
    .sort((a, b) => b - a);
  return Math.min(4 * m * n * n - (4 * n ** 3) / 3, 2 * m * n * n + 2 * n ** 3) + 50 * 6 * m * n;
}

export default async function bench() {
  const lapack = JSON.parse(python("tests/bench/pictures.py", DATA, ...SIZES));
  buildSync({
    entryPoints: ["ml-matrix"],
    bundle: true,
    format: "esm",
    outfile: `${DATA}/ml-matrix.js`,
    mainFields: ["module"],
    logLevel: "error",
  });
  for (const [name, launch] of [
    ["Chromium", launchChromium],
    ["Firefox", launchFirefox],
  ]) {
    const browser = await launch();
    const results = {};
    for (const size of SIZES) {
      results[size] = await inWorker(browser, race, { size });
      assert.ok(Math.abs(results[size].first / lapack[size].first - 1) < 1e-5, `σ₁ at ${size}`);
    }
    const peak = 96 / Math.min(...Object.values(results).map((result) => result.peak ?? Infinity));
    const share = (count, time) => `${Math.round(count / time / 1e4 / peak)}%`;
    const shape = (size) => size.replace("x", "×");
    printTable(
      `${name} ${(await browser.version()).replace(/.*\//, "")}: the SVD, in ms (peak ${peak.toFixed(0)} GFLOP/s)`,
      [
        "Size",
        "Eigen",
        "Values and rank 50",
        "Ratio",
        "Share of peak",
        "All vectors",
        "Ratio",
        "ml-matrix",
        "Native LAPACK",
      ],
      Object.entries(results).map(([size, { peer, picture, all, script }]) => [
        shape(size),
        ms(peer),
        ms(picture),
        times(peer / picture),
        share(operations(size), picture),
        ms(all),
        times(peer / all),
        ms(script),
        ms(lapack[size].time),
      ]),
    );
    const rows = [];
    for (const size of ["256x256", "512x512", "1024x1024"]) {
      const { product, peerProduct, picture } = results[size];
      const colds = [];
      for (let trial = 0; trial < 3; trial++) colds.push(await inWorker(browser, race, { size, cold: true }));
      const [ours, peer] = ["ours", "peer"].map((who) => median(colds.map((cold) => cold[who])));
      rows.push([
        shape(size),
        ms(peerProduct),
        ms(product),
        times(peerProduct / product),
        share(2 * parseInt(size) ** 3, product),
        ms(peer),
        ms(ours),
        times(ours / picture),
      ]);
    }
    printTable(
      `${name}: the product and the first call, in ms`,
      [
        "Size",
        "Eigen's product",
        "Ours",
        "Ratio",
        "Share of peak",
        "Eigen's SVD, cold",
        "Ours, cold",
        "Cold over warm",
      ],
      rows,
    );
    await browser.close();
  }
}
