// Works the lab as a student with only a keyboard does.
import assert from "node:assert/strict";
import { get, twin } from "./harness.js";

/** Waits for the layout to follow, but not for the results. */
export const frames = (page) =>
  page.evaluate(async () => {
    for (let i = 0; i < 3; i++) await new Promise(requestAnimationFrame);
  });

export async function tabTo(page, selector) {
  await page.waitForSelector(selector, { state: "attached" });
  const arrived = () => page.evaluate((wanted) => document.activeElement.matches(wanted), selector);
  const liesAhead = await page.evaluate(
    (wanted) =>
      document.activeElement.compareDocumentPosition(document.querySelector(wanted)) & Node.DOCUMENT_POSITION_FOLLOWING,
    selector,
  );
  for (let stops = 0; !(await arrived()); stops++) {
    assert.ok(stops < 40, `Tab never reaches ${selector}`);
    await page.keyboard.press(liesAhead ? "Tab" : "Shift+Tab");
  }
}

async function type(page, id, text) {
  await tabTo(page, `[data-id="${id}"]`);
  await page.keyboard.insertText(text);
  await page.keyboard.press("Enter");
}

async function choose(page, group, value) {
  await tabTo(page, `[data-id="${group}"] :checked`);
  for (let presses = 0; !(await twin(page, `${group}=${value}`).isChecked()); presses++) {
    assert.ok(presses < 6, `The arrows never reach ${value}`);
    await page.keyboard.press("ArrowRight");
    await frames(page);
  }
}

// The pen starts in the middle, and moves by one pixel, or ten with Shift.
async function draw(page, strokes) {
  await tabTo(page, '[data-id="picture-input"]');
  const at = { x: (await get(page)).side / 2, y: (await get(page)).side / 2 };
  const move = async (axis, to, less, more) => {
    while (at[axis] !== to) {
      const stride = Math.abs(to - at[axis]) >= 10 ? 10 : 1;
      await page.keyboard.press(`${stride > 1 ? "Shift+" : ""}Arrow${to < at[axis] ? less : more}`);
      at[axis] += Math.sign(to - at[axis]) * stride;
    }
  };
  for (const stroke of strokes.split(";")) {
    const [x, y, dx, dy] = stroke.split(",").slice(4).map(Number);
    for (const [toX, toY] of [
      [x, y],
      [x + dx, y + dy],
    ]) {
      await move("x", toX, "Left", "Right");
      await move("y", toY, "Up", "Down");
      await frames(page);
      await page.keyboard.press("Enter");
      await frames(page);
    }
  }
}

async function learnUntil(page, pause) {
  await tabTo(page, `[data-id="${pause === "end" ? "run" : "step"}"]`);
  for (let presses = pause === "end" ? 1 : Number(pause); presses > 0; presses--) await page.keyboard.press("Enter");
  while (String((await get(page)).pause) !== pause) await frames(page);
}

/** Gives a key of the scene this value, through whichever control it has. */
export async function enter(page, key, value) {
  await frames(page);
  if (key === "strokes") return draw(page, value);
  if (key === "pause") return learnUntil(page, value);
  if (key === "matrix") return type(page, key, value);
  if (Number.isFinite(Number(value))) return type(page, `${key}-field`, value);
  if (value !== "true") return choose(page, key === "rank" ? "rule" : key, value);
  await tabTo(page, `[data-id="${key}"]`);
  return page.keyboard.press("Space");
}
