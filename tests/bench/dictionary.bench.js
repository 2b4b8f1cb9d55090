// The dictionary lab's speed beside scikit-learn and the matrix product, and its quality beside the papers.
// ./run bench dictionary [FOLDER], where FOLDER holds barbara.png, boat.png and house.png.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { inWorker, launchChromium, median, ms, printTable, python, times } from "./browsers.js";
import { openLab, rest, takeJobs } from "./lab.js";

// Romano and Elad, ICASSP 2015, Table 1: noise level 25, 20 iterations.
const PUBLISHED = { barbara: 29.61, boat: 29.31, house: 32.3 };

const PEER = `
import time, numpy as np
from sklearn.linear_model import orthogonal_mp_gram
random = np.random.default_rng(1)
D, Y = random.normal(size=(64, 256)), random.normal(size=(64, 2000))
D /= np.linalg.norm(D, axis=0)
def rate():
    start = time.perf_counter()
    orthogonal_mp_gram(D.T @ D, D.T @ Y, n_nonzero_coefs=5)
    return 2000 / (time.perf_counter() - start)
print(max(rate() for _ in range(3)))`;

async function kernels({ root }) {
  const module = await (await import(`${root}build/wasm/tests/bench/dictionary_ours.mjs`)).default();
  const best = { code: Infinity, square: Infinity };
  for (let round = 0; round < 20; round++) {
    for (const name of Object.keys(best)) {
      const start = performance.now();
      module[`_${name}`]();
      best[name] = Math.min(best[name], performance.now() - start);
    }
  }
  return { ...best, entries: module._code() };
}

// Runs in the page. The comparisons begin when the result is here, so their first job marks its arrival.
async function denoise(changes) {
  Object.assign(window, { sent: {}, answered: {} });
  let preview;
  const { viewport } = WebGL2RenderingContext.prototype;
  WebGL2RenderingContext.prototype.viewport = function (...box) {
    if (window.answered["dictionary-restore"]) preview ??= performance.now() - start;
    viewport.apply(this, box);
  };
  const start = performance.now();
  await window.svdlab.set(changes);
  await window.svdlab.report();
  WebGL2RenderingContext.prototype.viewport = viewport;
  return { total: window.sent.curve - start, preview, report: performance.now() - start };
}

// Runs in the page: how long a change takes to be drawn, in the middle of learning.
async function interrupt([seed, changes]) {
  await window.svdlab.set({ seed, pause: null, rotate: null });
  await new Promise((done) => setTimeout(done, 60 + 7 * (seed % 15)));
  const start = performance.now();
  await window.svdlab.set(changes);
  return performance.now() - start;
}

async function interruptions(page) {
  const rows = [];
  let seed = 100;
  for (const [name, changes] of Object.entries({ Pause: { pause: 3 }, "A rotation": { rotate: 2 } })) {
    const waits = [];
    while (waits.length < 15) {
      waits.push(await page.evaluate(interrupt, [seed++, changes]));
      await rest(page);
    }
    rows.push([name, ms(median(waits)), ms(Math.max(...waits))]);
  }
  printTable("From a change during learning to its frame, in ms", ["Change", "Median of 15", "Longest"], rows);
}

async function speed() {
  const peer = Number(python("-c", PEER));
  const browser = await launchChromium();
  const { code, square, entries } = await inWorker(browser, kernels, {});
  assert.equal(entries, 5 * 20000);
  const ours = 20000 / (code / 1000);
  printTable(
    "OMP, in signals a second",
    ["scikit-learn", "Ours", "Ratio"],
    [[peer.toFixed(0), ours.toFixed(0), times(ours / peer)]],
  );

  const page = await openLab(browser);
  const rows = [];
  for (const drawn of [false, true]) {
    await page.evaluate((shown) => void (document.getElementById("lab").style.display = shown ? "" : "none"), drawn);
    const best = {};
    for (let seed = 1; seed <= 30; seed++) {
      const workers = 1 + (seed % 2);
      const changes = { lab: "dictionary", noise: "gaussian", seed: drawn ? seed : seed + 30, workers };
      const run = await page.evaluate(denoise, changes);
      run.jobs = (await takeJobs(page)).filter(({ name }) => name.startsWith("dictionary")).map(({ time }) => time);
      if (!(best[workers]?.total < run.total)) best[workers] = run;
      await page.waitForTimeout(500);
    }
    for (const [workers, { total, preview, report, jobs }] of Object.entries(best)) {
      const figures = [ms(total), times(best[1].total / total), ms(preview), ms(report), ms(Math.max(...jobs))];
      rows.push([drawn ? "in software" : "none", workers, ...figures]);
    }
  }
  printTable(
    `Denoising the 512² camera in the page, in ms (40 GFLOP of the product take ${ms((square * 40e9) / 2 / 512 ** 3)})`,
    ["Drawing", "Workers", "Result", "Speed-up", "First picture", "With the DCT and SVD", "Longest job"],
    rows,
  );
  await page.evaluate(() => window.svdlab.set({ workers: null }));
  await interruptions(page);
  await browser.close();
}

function meanOver(seeds, keys, ...fields) {
  const reports = Array.from({ length: seeds }, (_, i) =>
    JSON.parse(
      execFileSync("build/native/svdlab", ["report", "lab=dictionary", `seed=${i + 1}`, ...keys], { encoding: "utf8" }),
    ),
  );
  return fields.map((field) => (reports.reduce((sum, report) => sum + field(report), 0) / seeds).toFixed(2));
}

function quality(folder) {
  const scores = [(report) => report.psnr, (report) => report.psnr_dct, (report) => report.psnr_svd];
  const rows = Object.entries(PUBLISHED).flatMap(([name, published]) =>
    [10, 25, 75].map((level) => {
      const keys = [`file=${folder}/${name}.png`, "noise=gaussian", `noise-level=${level}`, "iterations=20"];
      return [
        name,
        level,
        level === 25 ? published.toFixed(2) : "",
        ...meanOver(level === 25 ? 3 : 1, keys, ...scores),
      ];
    }),
  );
  printTable(
    "PSNR in dB after 20 iterations",
    ["Picture", "Noise level", "Published", "K-SVD", "DCT", "Best SVD"],
    rows,
  );
}

export default async function bench(folder) {
  await speed();
  const found = [(report) => report.recovered_atoms, (report) => report.rival.recovered_atoms];
  printTable(
    "Planted atoms recovered, of 50, over 10 seeds",
    ["Noise", "K-SVD", "MOD"],
    ["none", "20", "10"].map((snr) => [snr, ...meanOver(10, ["task=recover", `snr=${snr}`], ...found)]),
  );
  if (folder) quality(folder);
}
