// The image lab under a real mouse, keyboard and fingers.
import assert from "node:assert/strict";
import { test } from "node:test";
import { PHONE, drag, get, idle, near, notice, openLab, pixels, place, report, set, swipe, twin } from "./harness.js";

const BLACK = [0, 0, 0];
const WHITE = [255, 255, 255];

test("the page opens on the camera at rank 20, with its credit and its sentence", async () => {
  const page = await openLab();
  const scene = await get(page);
  assert.deepEqual(
    [scene.lab, scene.source, scene.color, scene.noise, scene.rotate, scene.rank],
    ["image", "camera", "grey", "none", 0, 20],
  );
  assert.match(await twin(page, "about").textContent(), /Lav Varshney/);
  assert.equal(
    await twin(page, "sentence").textContent(),
    "Rank 20 keeps 99.0% of the energy in 7.8% of the numbers, and has a PSNR of 24.6 dB.",
  );
});

test("the ring is drawn crisp, and its values are under the pointer", async () => {
  const page = await openLab("rank=1");
  await twin(page, "source=ring").click();
  (await report(page)).singular_values[0]
    .slice(0, 3)
    .forEach((value, i) => near(value, [14.7243, 5.2166, 3.3141][i], 1e-4));
  await page.mouse.move(0, 0);
  await idle(page);
  const input = await pixels(twin(page, "picture-input"));
  assert.deepEqual([input.at(1.8 / 15, 0.5), input.at(2.2 / 15, 0.5), input.at(0.5, 0.5)], [WHITE, BLACK, WHITE]);
  await twin(page, "picture-input").focus();
  const edge = await place(page, "picture-input", 2.5 / 15, 0.5);
  await page.mouse.move(edge.x, edge.y);
  await idle(page);
  assert.equal(await twin(page, "picture-input").textContent(), "0.000");
});

test("the rank follows the slider, the arrow keys, typing and a drag on the plot", async () => {
  const page = await openLab("source=disc");
  const rank = async () => (await idle(page), (await report(page)).rank);
  await drag(page, "rank", [0.2, 0.5], [1.2, 0.5]);
  assert.equal(await rank(), 256);
  await page.keyboard.press("ArrowLeft");
  await page.keyboard.press("ArrowLeft");
  assert.equal(await rank(), 254);
  await twin(page, "rank-field").fill("137");
  await page.keyboard.press("Enter");
  assert.equal(await rank(), 137);
  await drag(page, "plot-spectrum", [0.9, 0.5], [0.5, 0.5]);
  assert.equal(await rank(), 16);
  await twin(page, "rank-field").fill("many");
  await page.keyboard.press("Enter");
  assert.match(await notice(page), /rank must be a whole number.*“many”/);
  assert.equal(await twin(page, "rank-field").inputValue(), "16");
});

test("rotation is fine near zero and reaches a half turn", async () => {
  const page = await openLab("source=ring");
  const centre = await place(page, "rotate", 0.5, 0.5);
  await page.mouse.move(centre.x, centre.y);
  await page.mouse.down();
  await page.mouse.move(centre.x + 2, centre.y);
  await idle(page);
  assert.equal((await get(page)).rotate, 0.1);
  await page.mouse.move(0, 0);
  await page.mouse.up();
  await idle(page);
  assert.equal((await get(page)).rotate, -180);
});

test("a rectangle has rank 1 while it is still being drawn, and is one undo step", async () => {
  const page = await openLab();
  for (const id of ["draw", "blank", "tool=rectangle"]) await twin(page, id).click();
  await idle(page);
  await drag(page, "picture-input", [0.2, 0.3], [0.7, 0.6], { release: false });
  await idle(page);
  assert.equal((await report(page)).numerical_rank, 1);
  await page.mouse.up();
  await twin(page, "tool=eraser").click();
  await drag(page, "picture-input", [0.1, 0.1], [0.8, 0.8]);
  await idle(page);
  const erased = await report(page);
  assert.ok(erased.numerical_rank > 10);

  await page.reload();
  assert.deepEqual(await report(page), erased);
  await idle(page);
  await twin(page, "clear").click();
  assert.equal((await report(page)).numerical_rank, 0);
  await page.keyboard.press("Control+z");
  assert.deepEqual(await report(page), erased);
  await drag(page, "picture-input", [0.5, 0.1], [0.5, 0.9]);
  await idle(page);
  await twin(page, "undo").click();
  assert.deepEqual(await report(page), erased);
  await page.keyboard.press("Control+Shift+z");
  assert.equal((await get(page)).strokes.split(";").length, 3);
});

test("a stroke lands under the pointer on a rotated, zoomed picture", async () => {
  const page = await openLab("source=blank&rotate=120&tool=brush&rank=256");
  await twin(page, "zoom-in").click();
  await drag(page, "picture-input", [0.2, 0.3], [0.4, 0.3]);
  await idle(page);
  const result = await pixels(twin(page, "picture-result"));
  assert.deepEqual([result.at(0.3, 0.3), result.at(0.3, 0.4), result.at(0.7, 0.3)], [WHITE, BLACK, BLACK]);
});

test("zoom and pan are shared by the pictures", async () => {
  const page = await openLab("source=disc&rank=256");
  const corner = await place(page, "picture-left-out", 0.02, 0.5);
  await page.mouse.move(corner.x, corner.y);
  for (let notch = 0; notch < 10; notch++) await page.mouse.wheel(0, -100);
  await idle(page);
  assert.deepEqual((await pixels(twin(page, "picture-input"))).at(0.7, 0.8), BLACK);
  await drag(page, "picture-left-out", [0.95, 0.5], [-1.5, 0.5]);
  await idle(page);
  assert.deepEqual((await pixels(twin(page, "picture-result"))).at(0.7, 0.8), WHITE);
});

test("noise comes with its slider, and changes with a new seed", async () => {
  const page = await openLab("source=stripes");
  await drag(page, "noise-level", [0.3, 0.5], [0.6, 0.5]);
  await idle(page);
  const first = await report(page);
  near(first.psnr_input, 20 * Math.log10(255 / (await get(page))["noise-level"]), 0.1);
  await twin(page, "new-seed").click();
  assert.notDeepEqual((await report(page)).singular_values, first.singular_values);
  await twin(page, "undo").click();
  assert.deepEqual(await report(page), first);
});

test("layers switch off, the sum plays, and a pin stays in the table", async () => {
  const page = await openLab("source=ring&view=layers&rank=3");
  await twin(page, "layer-2").click();
  assert.equal((await get(page))["layers-off"], "2");
  await twin(page, "layers-on").click();
  await idle(page);
  // A step is briefer than the pause between two of Playwright's looks, so the page keeps the record.
  await twin(page, "picture-result").evaluate((picture) => {
    const rank = () => parseInt(picture.ariaLabel.replace("Rank ", ""));
    window.shown = [rank()];
    const note = () => rank() !== window.shown.at(-1) && window.shown.push(rank());
    new MutationObserver(note).observe(picture, { attributeFilter: ["aria-label"] });
  });
  await twin(page, "play").click();
  await page.waitForFunction(() => window.shown.length >= 4);
  assert.deepEqual(await page.evaluate(() => window.shown.slice(0, 4)), [3, 1, 2, 3]);
  await twin(page, "pin").click();
  await set(page, { rotate: 10 });
  await idle(page);
  await twin(page, "plot-spectrum-table").click();
  assert.equal(await page.locator("th").last().textContent(), "σᵢ: pin 1, rotate 0°");
  near(Number(await page.locator("tbody tr:first-child td").last().textContent()), 14.7243, 1e-4);
});

test("the wipe shows the input, the result and the clean picture", async () => {
  const page = await openLab("source=blank&noise=specks&specks=100&view=wipe&rank=1");
  const before = await pixels(twin(page, "picture-result"));
  assert.deepEqual(before.at(0.9, 0.2), BLACK);
  near(before.at(0.5, 0.2)[0], 128, 40);
  await drag(page, "wipe-right", [0.5, 0.2], [20, 0.2]);
  await idle(page);
  near((await pixels(twin(page, "picture-result"))).at(0.9, 0.2)[0], 128, 40);
});

test("at 320 pixels a finger scrolls, slides, pinches and draws", async () => {
  const page = await openLab("source=blank", PHONE);
  assert.deepEqual(await page.locator("canvas").evaluate((canvas) => [canvas.width, canvas.height]), [640, 1280]);
  const overSlider = await place(page, "rotate", 0.2, 0.5);
  await swipe(page, [overSlider, { x: overSlider.x, y: overSlider.y - 150 }]);
  await idle(page);
  assert.ok((await twin(page, "sheet-main").evaluate((region) => region.scrollTop)) > 100);
  assert.equal((await get(page)).rotate, 0);

  await twin(page, "sheet=more").tap();
  await idle(page);
  await swipe(page, [await place(page, "rotate", 0.5, 0.5), await place(page, "rotate", 0.7, 0.5)]);
  await idle(page);
  assert.ok((await get(page)).rotate > 2);
  await twin(page, "undo").tap();
  const at = (x) => place(page, "picture-input", x, 0.5);
  await swipe(page, [await at(0.4), await at(0.2)], [await at(0.6), await at(0.8)]);
  await twin(page, "sheet=main").tap();
  assert.match(await twin(page, "zoom-fit").textContent(), /^3×/);

  await twin(page, "sheet=draw").tap();
  await idle(page);
  await swipe(page, [await place(page, "picture-input", 0.5, 0.8), await place(page, "picture-input", 0.5, 0.2)]);
  await idle(page);
  assert.deepEqual((await pixels(twin(page, "picture-input"))).at(0.5, 0.5), WHITE);
});

test("the theme follows the device", async () => {
  const page = await openLab("source=ring", { colorScheme: "dark" });
  assert.ok((await pixels(page)).at(0.5, 0.01)[0] < 60);
  await page.emulateMedia({ colorScheme: "light" });
  await page.waitForSelector("[data-theme=light]");
  assert.deepEqual((await pixels(page)).at(0.5, 0.01), WHITE);
});

test("an idle page draws nothing and sets no timers", async () => {
  const page = await openLab("noise=gaussian");
  const wakes = await page.evaluate(async () => {
    await new Promise((done) => setTimeout(done, 200));
    const wait = new Promise((done) => setTimeout(done, 700));
    let count = 0;
    for (const name of ["requestAnimationFrame", "setTimeout", "setInterval"]) window[name] = () => count++;
    await wait;
    return count;
  });
  assert.equal(wakes, 0);
});

test("the matrix lab says what each form keeps, and ends its derivation with the product", async () => {
  const page = await openLab("lab=matrix&form=compact");
  assert.match(await twin(page, "sentence").textContent(), /keeps 3 pairs .* exactly A/);
  await set(page, { form: "truncated", rank: 2 });
  assert.match(await twin(page, "sentence").textContent(), /keeps 2 pairs .* misses A by 2\.236/);
  await set(page, { view: "steps", matrix: "3,0;4,5" });
  assert.match(await twin(page, "step-4").textContent(), /^5\. Put them together/);
  assert.equal(await twin(page, "step-4-2").getAttribute("aria-label"), "Σ, 2 by 2. Row 1: 6.708, 0. Row 2: 0, 2.236");
});

test("a few controls lie in one strip above the results, and none leave no strip", async () => {
  const page = await openLab("source=ring&controls=rank,rotate,threshold&views=none");
  const [rotate, rank, threshold, picture] = await Promise.all(
    ["rotate", "rank", "threshold", "picture-input"].map((id) => twin(page, id).boundingBox()),
  );
  assert.ok(rotate.y === rank.y && rotate.x + rotate.width < rank.x && rank.x + rank.width < threshold.x);
  assert.ok(rank.y + rank.height < picture.y && threshold.y + threshold.height < picture.y);
  await set(page, { controls: "none" });
  await idle(page);
  assert.equal(await twin(page, "controls").evaluate((strip) => strip.clientHeight + strip.scrollHeight), 0);
});

test("a link of too many keys is refused, and the scene stays", async () => {
  const page = await openLab("source=ring&rank=3");
  await page.evaluate(() => (location.hash = "rank=2&".repeat(1001)));
  assert.match(await notice(page), /at most 1,000 keys/);
  assert.equal((await get(page)).rank, 3);
});
