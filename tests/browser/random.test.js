// Seeded random use of the real page. SVDLAB_ACTIONS sets how many actions.
import assert from "node:assert/strict";
import { test } from "node:test";
import { idle, LAPTOP, nativeReport, openLab, set } from "./harness.js";

const ACTIONS = Number(process.env.SVDLAB_ACTIONS ?? 120);
const MAX_SCRIPT_GROWTH_MB = Math.min(30, 5 + ACTIONS / 100);
const LABS = ["image", "matrix", "pca", "dictionary"];
const TEXTS = ["", "0", "-3", "2,5", "1e308", "1/0", "sqrt(2)", "猫", "7", "40"];
const KEYS = ["ArrowLeft", "ArrowRight", "ArrowUp", "Home", "End", "Tab", "Control+z", "Control+y", "Escape"];
// Beyond these a scene only takes longer.
const CAPS = { size: 64, side: 64, enlarge: 2, users: 20, items: 20, atoms: 32, iterations: 2, signals: 100 };
// These leave the lab, or are tested with their files.
const AVOIDED = /^(share|export|open|lab|fullscreen|copy|paste)/;

let state = 1;
const random = () => (state = (Math.imul(state, 1664525) + 1013904223) >>> 0) / 2 ** 32;
const pick = (list) => list[Math.floor(random() * list.length)];

function controls(avoided) {
  return [...document.querySelectorAll("[data-id]:not(p, h2, section)")]
    .filter((box) => !new RegExp(avoided).test(box.dataset.id))
    .map((box) => ({ id: box.dataset.id, isField: box.type === "text" }));
}

async function act(page) {
  const { id, isField } = pick(await page.evaluate(controls, AVOIDED.source));
  const box = await page.evaluate((name) => {
    const found = document.querySelector(`[data-id="${name}"]`);
    found?.scrollIntoView({ block: "nearest" });
    return found?.getBoundingClientRect().toJSON();
  }, id);
  const roll = random();
  if (!box || roll < 0.15) return page.keyboard.press(pick(KEYS));
  const move = () => page.mouse.move(box.x + random() * box.width, box.y + random() * box.height);
  await move();
  await page.mouse.down();
  if (roll > 0.6 && !isField) await move();
  await page.mouse.up();
  if (isField) await page.keyboard.type(`${pick(TEXTS)}\n`);
}

function keepSmall(caps) {
  return window.svdlab.get().then((scene) => {
    const over = Object.entries(caps).filter(([key, cap]) => key in scene && !(scene[key] <= cap));
    if (over.length > 0) window.svdlab.set(Object.fromEntries(over)).catch(() => undefined);
    const labels = [...document.querySelectorAll("#lab [aria-label]")].map((box) => box.ariaLabel);
    return [document.getElementById("lab").textContent, ...labels].join(" ");
  });
}

/** Every number of a report, by its path. */
const numbersOf = (value, path = "") =>
  typeof value === "object" && value !== null
    ? Object.entries(value).flatMap(([key, part]) => numbersOf(part, `${path}/${key}`))
    : [[path, value]].filter(() => typeof value === "number");

/** An animation moves the scene on by itself, so the two are taken together. */
async function sceneAndReport() {
  const shown = await window.svdlab.report();
  return [await window.svdlab.get(), shown];
}

async function checkAgainstFreshRun(page) {
  const [scene, shown] = await page.evaluate(sceneAndReport);
  const keys = Object.entries(scene).map((pair) => pair.join("="));
  const found = new Map(numbersOf(shown));
  for (const [path, fresh] of numbersOf(nativeReport(...keys))) {
    const message = `${path} is ${found.get(path)}, not ${fresh}, in ${page.url()}`;
    assert.ok(Math.abs(found.get(path) - fresh) <= 1e-3 * (1 + Math.abs(fresh)), message);
  }
}

// Runs in the page, and from there in each worker. A heap that grows is noted, and none ever shrinks.
function watchHeaps() {
  function watch() {
    const { grow } = WebAssembly.Memory.prototype;
    self.heapBytes = 0;
    WebAssembly.Memory.prototype.grow = function (pages) {
      const before = grow.call(this, pages);
      self.heapBytes = this.buffer.byteLength;
      return before;
    };
  }
  watch();
  window.Worker = class extends Worker {
    constructor(address) {
      super(URL.createObjectURL(new Blob([`(${watch})(); importScripts("${address}")`])));
    }
  };
}

/** In MB: the page's JavaScript, alone and with the WebAssembly heaps of the page and its workers. */
async function memoryOf(page, session) {
  await session.send("HeapProfiler.collectGarbage");
  const { usedSize, backingStorageSize } = await session.send("Runtime.getHeapUsage");
  // A worker that has read its file ends meanwhile.
  const heaps = [page, ...page.workers()].map((each) => each.evaluate(() => self.heapBytes).catch(() => 0));
  const script = (usedSize + backingStorageSize) / 1e6;
  return { script, all: (await Promise.all(heaps)).reduce((sum, bytes) => sum + bytes / 1e6, script) };
}

test("random use shows no NaN and no stale result", { timeout: 60_000 + 300 * ACTIONS }, async (context) => {
  const page = await openLab("size=64", LAPTOP, watchHeaps);
  const session = await page.context().newCDPSession(page);
  page.on("filechooser", () => undefined);
  // The first pass through the labs loads their code and samples. The later passes must not add to the memory.
  const stretch = Math.min(50, ACTIONS / (2 * LABS.length));
  const scripts = [];
  const heaps = [];
  for (let round = 0; round * stretch < ACTIONS; round++) {
    await page.setViewportSize(round % 3 === 2 ? { width: 390, height: 780 } : LAPTOP.viewport);
    await set(page, { lab: LABS[round % LABS.length] });
    for (let action = 0; action < stretch; action++) {
      assert.doesNotMatch(await page.evaluate(keepSmall, CAPS), /\b(nan|inf|undefined)\b/i, page.url());
      await act(page);
      if (await page.locator("dialog[open]").count()) await page.keyboard.press("Escape");
    }
    await page.evaluate(keepSmall, CAPS);
    await idle(page);
    await checkAgainstFreshRun(page);
    const { script, all } = await memoryOf(page, session);
    scripts.push(script);
    heaps.push(all);
  }
  context.diagnostic(`Memory in MB: ${heaps.filter((_, i) => i % 20 === 3 || i + 1 === heaps.length).map(Math.round)}`);
  context.diagnostic(
    `Script memory in MB: ${[scripts[LABS.length - 1], scripts.at(-1)].map((size) => size.toFixed(1))}`,
  );
  assert.ok(scripts.length >= 2 * LABS.length, `${scripts.length} rounds are too few to compare two passes`);
  assert.ok(scripts.at(-1) < scripts[LABS.length - 1] + MAX_SCRIPT_GROWTH_MB, String(scripts));
  assert.ok(heaps.at(-1) > scripts.at(-1), "no WebAssembly heap was measured");
  assert.ok(heaps.at(-1) < 200, String(heaps));
  // Heaps take a few thousand actions to meet their largest scenes.
  if (ACTIONS >= 5000) assert.ok(heaps.at(-1) < heaps[heaps.length >> 1] + 30, String(heaps));
});
