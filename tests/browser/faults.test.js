// Workers that die or run out of memory, in every lab. Other faults are tested beside their features.
import assert from "node:assert/strict";
import { test } from "node:test";
import { get, LAPTOP, nativeReport, near, notice, openLab, report, set } from "./harness.js";

// Each worker obeys `window.fault` as it is when an order is sent.
function sabotage() {
  function inWorker() {
    const { grow } = WebAssembly.Memory.prototype;
    addEventListener("message", (event) => {
      const { fault } = event.data;
      WebAssembly.Memory.prototype.grow = fault === "no memory" ? () => grow.call(null) : grow;
      if (fault !== "death") return;
      event.stopImmediatePropagation();
      throw new Error("killed");
    });
  }
  window.Worker = class extends Worker {
    constructor(address) {
      super(URL.createObjectURL(new Blob([`(${inWorker})(); importScripts("${address}")`])));
    }
    postMessage(order, transfer) {
      if (order.request) order.fault = window.fault?.();
      super.postMessage(order, transfer);
    }
  };
}

const openSabotaged = (scene) => openLab(scene, LAPTOP, sabotage);

const typedMatrix = (side) =>
  Array.from({ length: side }, (_, i) => Array.from({ length: side }, (_, j) => (i * i + 3 * j * j + i * j) % 11)).join(
    ";",
  );

const LABS = [
  ["source=ring", { source: "disc", side: 600, color: "rgb", noise: "gaussian" }, (r) => r.psnr],
  ["lab=matrix", { matrix: typedMatrix(250) }, (r) => r.singular_values[1]],
  ["lab=pca&source=digits", { source: "fashion" }, (r) => r.explained_variance_ratio[1]],
  ["lab=dictionary&source=ring", { source: "disc", side: 600, noise: "gaussian", iterations: 3 }, (r) => r.psnr],
];

for (const [start, changes, figure] of LABS) {
  const keys = [...start.split("&"), ...Object.entries(changes).map((pair) => pair.join("="))];

  test(`${start}: workers that die in the middle change nothing`, async () => {
    const page = await openSabotaged(start);
    await page.evaluate(() => {
      window.orders = 0;
      window.fault = () => ([1, 12].includes(++window.orders) ? "death" : undefined);
    });
    await set(page, changes);
    near(figure(await report(page)), figure(nativeReport(...keys)), 0.02);
    assert.ok(await page.evaluate(() => window.orders > 1));
    assert.equal(await page.locator("#notice").isVisible(), false);
  });

  test(`${start}: without memory there is a sentence, and the student can go on`, async () => {
    const page = await openSabotaged(start);
    const before = await get(page);
    await page.evaluate(() => void (window.fault = () => "no memory"));
    await assert.rejects(
      set(page, changes).then(() => report(page)),
      /memory/,
    );
    assert.match(await notice(page), /memory/);
    await page.evaluate(() => void (window.fault = undefined));
    await set(page, before);
    await set(page, changes);
    near(figure(await report(page)), figure(nativeReport(...keys)), 0.02);
  });
}

test("a scene that takes many seconds does not hold up the next", async () => {
  const page = await openSabotaged("source=ring");
  for (const worker of page.workers()) await worker.evaluate(() => void (self.onmessage = null));
  await page.evaluate(() => void window.svdlab.set({ source: "disc" }));
  await page.getByText("Working…").waitFor();
  await set(page, { source: "stripes" });
  assert.equal(await page.locator("#waiting p").count(), 0);
  assert.equal((await report(page)).numerical_rank, 1);
});
