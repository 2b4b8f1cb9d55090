// The image lab through the page, the embed and the command line, beside one SVD by the peer.
import { execFileSync } from "node:child_process";
import { DATA, inWorker, launchChromium, median, ms, printTable, python, root, times } from "./browsers.js";
import { openLab, pictureFile, rest, takeJobs } from "./lab.js";

async function peerTime({ root, size }) {
  const peer = await (await import(`${root}build/wasm/tests/bench/svd_peer.mjs`)).default();
  const values = new Float32Array(await (await fetch(`${root}build/bench/${size}.f32`)).arrayBuffer());
  const address = peer._input(...size.split("x").map(Number));
  // With the same noise level as the lab's input.
  peer.HEAPF32.set(
    values.map((value) => value + (Math.random() - 0.5) * 0.34),
    address / 4,
  );
  const runs = Array.from(
    { length: values.length > 3e5 ? 3 : 12 },
    () => -performance.now() + (peer._all(), performance.now()),
  );
  return { time: Math.min(...runs) };
}

async function newNoise(page, target = "svdlab") {
  const runs = [];
  for (let seed = 2; seed < 11; seed++) {
    await rest(page.frames().at(-1));
    runs.push(
      await page.evaluate(
        async ([name, seed]) => -performance.now() + (await window[name].set({ seed }), performance.now()),
        [target, seed],
      ),
    );
  }
  return median(runs);
}

async function interfaces(browser, peers) {
  const rows = [];
  for (const size of Object.keys(peers)) {
    const page = await openLab(browser, size, { noise: "gaussian", rank: 50 });
    const own = await newNoise(page);
    await page.goto(`${root}blank`);
    await page.setContent(
      `<script src="/dist/site/svd-lab.js"></script><svd-lab id="guest" source="ring" size="2048" noise="gaussian" rank="50"></svd-lab>`,
    );
    const opening = await page.evaluate(
      async (path) => {
        const file = await (await fetch(path)).blob();
        await window.guest.report();
        return -performance.now() + (await window.guest.open(file), performance.now());
      },
      `/${pictureFile(size)}`,
    );
    const embedded = await newNoise(page, "guest");
    await page.close();
    const command = () =>
      -performance.now() +
      (execFileSync("build/native/svdlab", [
        "report",
        `file=${pictureFile(size)}`,
        "size=2048",
        "noise=gaussian",
        "rank=50",
      ]),
      performance.now());
    rows.push([
      size.replace("x", "×"),
      ms(peers[size]),
      ms(own),
      times(peers[size] / own),
      ms(embedded),
      times(peers[size] / embedded),
      ms(opening),
      ms(median([command(), command(), command()])),
    ]);
  }
  printTable(
    "From set() with new noise to the drawn frame, in ms",
    ["Size", "Eigen's SVD", "Page", "Ratio", "Embed", "Ratio", "Opening the file", "Whole native report"],
    rows,
  );
}

async function views(browser, peers) {
  const cases = {
    "Error curve, SSIM and clean spectrum": {},
    Wipe: { view: "wipe" },
    Layers: { view: "layers" },
    "Factors, full": { view: "factors", form: "full" },
    "Other bases": { view: "bases" },
    "Two rotations, for each of its 16 angles": { view: "rotations" },
  };
  const rows = Object.keys(cases).map((name) => [name]);
  for (const size of Object.keys(peers)) {
    const page = await openLab(browser, size, { noise: "gaussian" });
    for (const [index, changes] of Object.values(cases).entries()) {
      const runs = [];
      for (let seed = 0; seed < (size === "1024x1024" ? 1 : 3); seed++) {
        await page.evaluate(() => window.svdlab.set({ view: "compare" }));
        await rest(page);
        await page.evaluate((values) => ((window.started = performance.now()), window.svdlab.set(values)), {
          ...changes,
          seed: 10 * index + seed + 2,
        });
        await rest(page);
        runs.push(await page.evaluate(() => window.lastReply - window.started));
      }
      const time = median(runs) / (changes.view === "rotations" ? 16 : 1);
      rows[index].push(`${ms(time)} (${times(time / peers[size])})`);
    }
    await page.close();
  }
  printTable(
    "From new noise to a filled view, in ms and as a multiple of Eigen's SVD",
    ["View", ...Object.keys(peers).map((size) => size.replace("x", "×"))],
    rows,
  );
}

// The first job of a new browser decomposes the camera. The same job is then timed warm.
async function firstLoad() {
  const [colds, ratios] = [[], []];
  for (let trial = 0; trial < 5; trial++) {
    const browser = await launchChromium();
    await new Promise((done) => setTimeout(done, 1500));
    const page = await openLab(browser);
    for (const rotate of [90, 180, -90]) {
      await page.evaluate((values) => window.svdlab.set(values), { rotate });
      await rest(page);
    }
    const spectra = (await takeJobs(page)).filter(({ name }) => name === "spectrum").map(({ time }) => time);
    ratios.push(spectra[0] / median(spectra.slice(1)));
    colds.push(await page.evaluate(() => window.firstPicture));
    await browser.close();
  }
  printTable(
    "Loading the page",
    ["First picture, in ms", "First decomposition over a warm one"],
    [[ms(median(colds)), times(median(ratios))]],
  );
}

export default async function bench() {
  const sizes = ["256x256", "512x512", "1024x1024"];
  python("tests/bench/pictures.py", DATA, ...sizes);
  const browser = await launchChromium();
  const peers = {};
  for (const size of sizes) peers[size] = (await inWorker(browser, peerTime, { size })).time;
  await interfaces(browser, peers);
  await views(browser, peers);
  await browser.close();
  await firstLoad();
}
