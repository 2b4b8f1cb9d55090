// Each feature from its file to its report, through the page, the embed and the command line.
// ./run bench sweep [PATTERN] takes the features whose names match.
import { execFileSync } from "node:child_process";
import { DATA, inWorker, launchChromium, ms, printTable, python, root, times } from "./browsers.js";

// These need no file, and have no peer. The first is the start alone.
const BUILT_IN = {
  "Start: the camera": "",
  "Image: repairing the dot grid": "source=dots rank=1 threshold=true",
  "Image: completing ratings": "source=ratings rank=best",
  "Matrix: by hand": "lab=matrix view=steps",
  "PCA: 300 points": "lab=pca count=300",
  "PCA: clothes": "lab=pca source=fashion",
  "Dictionary: planted atoms": "lab=dictionary task=recover",
  "Dictionary: points": "lab=dictionary task=points",
};

async function productRate({ root }) {
  const module = await (await import(`${root}build/wasm/tests/bench/dictionary_ours.mjs`)).default();
  const runs = Array.from({ length: 20 }, () => -performance.now() + (module._square(), performance.now()));
  return { flopsPerMs: (2 * 512 ** 3) / Math.min(...runs) };
}

// With a file the clock starts when it is opened, and otherwise with the page.
async function untilReport(path) {
  const lab = window.guest ?? window.svdlab;
  let start = 0;
  if (path) {
    const file = new File([await (await fetch(`/${path}`)).blob()], path);
    await lab.report();
    // The first frames are part of the start.
    await new Promise((done) => setTimeout(done, 400));
    start = performance.now();
    await lab.open(file);
  }
  await lab.report();
  return performance.now() - start;
}

async function inBrowser(browser, keys, file, embedded) {
  const all = file && !/pca|matrix/.test(keys[0]) ? ["source=ring", ...keys] : keys;
  const page = await browser.newPage({ viewport: { width: 1280, height: 800 } });
  await page.goto(embedded ? `${root}blank` : `${root}dist/site/index.html#${all.join("&")}`);
  if (embedded)
    await page.setContent(
      `<script src="/dist/site/svd-lab.js"></script><svd-lab id="guest" ${all.join(" ")}></svd-lab>`,
    );
  const time = await page.evaluate(untilReport, file);
  await page.close();
  return time;
}

async function timesOf(browser, { scene, file }) {
  const keys = scene.split(" ").filter(Boolean);
  const inPages = [await inBrowser(browser, keys, file, false), await inBrowser(browser, keys, file, true)];
  const start = performance.now();
  execFileSync("build/native/svdlab", ["report", ...keys, ...(file ? [`file=${file}`] : [])]);
  return [...inPages, performance.now() - start];
}

export default async function bench(pattern = "") {
  const cases = JSON.parse(python("tests/bench/sweep.py", DATA, pattern));
  const browser = await launchChromium();
  const { flopsPerMs } = await inWorker(browser, productRate, {});
  const rows = new Map();
  for (const one of cases) {
    const own = await timesOf(browser, one);
    const floor = one.peer ?? one.flops / flopsPerMs;
    rows.set(one.name, [
      ...(rows.get(one.name) ?? [one.name]),
      own.map(ms).join(", "),
      `${ms(floor)} (${times(own[0] / floor)})`,
    ]);
  }
  printTable(
    "From a file to the report, in ms: page, embed, command line",
    ["Feature", "Small", "Peer (page over peer)", "Large", "Peer (page over peer)"],
    [...rows.values()],
  );
  const starts = [];
  for (const [name, scene] of Object.entries(BUILT_IN)) {
    if (new RegExp(pattern).test(name)) starts.push([name, ...(await timesOf(browser, { scene })).map(ms)]);
  }
  printTable("From the start to the report, in ms", ["Scene", "Page", "Embed", "Command line"], starts);
  await browser.close();
}
