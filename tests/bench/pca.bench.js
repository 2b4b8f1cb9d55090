// PCA in the page beside its peers. ./run bench pca [FOLDER] takes CIFAR-10's five binary batches from the
// folder, and otherwise makes pictures of the same shape.
import { existsSync, readFileSync } from "node:fs";
import { buildSync } from "esbuild";
import { DATA, launchChromium, ms, printTable, python, root, times } from "./browsers.js";
import { instrument, rest, sliderMoves } from "./lab.js";

/** From the files to the pictures rebuilt from 100 and from 500 components. */
async function experiment(browser, paths) {
  const page = await browser.newPage({ viewport: { width: 1280, height: 800 } });
  await page.addInitScript(instrument);
  await page.goto(`${root}dist/site/index.html#lab=pca&components=100`);
  await rest(page);
  await page.evaluate(() =>
    document.body.append(
      Object.assign(document.createElement("input"), { type: "file", multiple: true, id: "given", hidden: true }),
    ),
  );
  await page.setInputFiles("#given", paths);
  const result = await page.evaluate(async () => {
    let stall = 0;
    new PerformanceObserver(
      (list) => (stall = Math.max(stall, ...list.getEntries().map((task) => task.duration))),
    ).observe({ type: "longtask" });
    const start = performance.now();
    await window.svdlab.open([...document.getElementById("given").files]);
    const report = await window.svdlab.report();
    await window.svdlab.set({ components: 500 });
    return { time: performance.now() - start, report, stall };
  });
  const moves = await sliderMoves(page, "components", 300);
  await page.close();
  return { ...result, moves };
}

/** Samples the resident memory of the tab's process, workers included, on Linux. Returns a way to stop. */
async function watchMemory(browser) {
  const session = await browser.newBrowserCDPSession();
  let peak = 0;
  const megabytes = ({ id }) => {
    try {
      return Number(/^VmRSS:\s+(\d+)/m.exec(readFileSync(`/proc/${id}/status`, "utf8"))[1]) * 1.024e-3;
    } catch {
      // The process has just ended.
      return 0;
    }
  };
  const timer = setInterval(async () => {
    const { processInfo } = await session.send("SystemInfo.getProcessInfo");
    peak = Math.max(peak, ...processInfo.filter(({ type }) => type === "renderer").map(megabytes));
  }, 200);
  return () => (clearInterval(timer), peak);
}

async function mlPca(browser) {
  const page = await browser.newPage();
  await page.goto(`${root}blank`);
  const { outputFiles } = buildSync({
    stdin: { contents: 'window.PCA = require("ml-pca").PCA', resolveDir: "." },
    bundle: true,
    write: false,
  });
  await page.addScriptTag({ content: outputFiles[0].text });
  const time = await page.evaluate(async (path) => {
    const bytes = new Uint8Array(await (await fetch(path)).arrayBuffer()).subarray(-10_000 * 784);
    const rows = Array.from({ length: 10_000 }, (_, i) => [...bytes.subarray(784 * i, 784 * (i + 1))]);
    return -performance.now() + (new window.PCA(rows, { method: "covarianceMatrix" }), performance.now());
  }, `/${DATA}/small.npy`);
  await page.close();
  return time;
}

export default async function (folder = DATA) {
  if (!existsSync(`${DATA}/small.npy`)) python("tests/bench/pca.py", "make", DATA);
  const batches = [1, 2, 3, 4, 5].map((number) => `${folder}/data_batch_${number}.bin`);
  const browser = await launchChromium();
  const stopWatching = await watchMemory(browser);
  await experiment(browser, batches);
  const memory = stopWatching();
  // Watching the memory slows the page, so it is timed apart.
  const large = await experiment(browser, batches);
  const peers = JSON.parse(python("tests/bench/pca.py", "time", ...batches));
  const small = await experiment(browser, [`${DATA}/small.npy`]);
  const rows = [
    ["50,000 × 3,072", large, "numpy.cov and numpy.linalg.svd", peers.numpy],
    ["50,000 × 3,072", large, "scikit-learn, covariance_eigh", peers.sklearn],
    ["10,000 × 784", small, "ml-pca, covarianceMatrix", await mlPca(browser)],
  ];
  await browser.close();
  printTable(
    "From opening the files to pictures rebuilt from 100 and 500 components, in ms",
    ["Data", "Page", "Slider's results back", "In the next frame", "Longest stall", "Peer", "Its time", "Ratio"],
    rows.map(([name, own, peer, time]) => [
      name,
      ms(own.time),
      ...own.moves,
      ms(own.stall),
      peer,
      ms(time),
      times(time / own.time),
    ]),
  );
  const { explained_variance_ratio: shares, components_for: needed } = large.report;
  const error = Math.max(...shares.map((share, i) => Math.abs(share - peers.shares[i])));
  console.log(
    `\nPeak memory of the tab: ${memory.toFixed(0)} MB. Largest difference from scikit-learn's shares: ${error.toExponential(0)}.`,
  );
  console.log(
    `First shares: ${shares
      .slice(0, 5)
      .map((share) => share.toFixed(6))
      .join(", ")}. For 90, 95 and 99%: ${Object.values(needed).join(", ")}.`,
  );
  printTable(
    "Largest difference from scikit-learn's shares of variance",
    ["Table", "As it is", "Mean 10⁶ times the spread", "A constant column"],
    JSON.parse(python("tests/bench/pca.py", "check", "build/native/svdlab", DATA)),
  );
}
