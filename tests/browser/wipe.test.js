// The two dividers of the image lab's Wipe view.
import assert from "node:assert/strict";
import { test } from "node:test";
import { drag, get, idle, openLab } from "./harness.js";

// Drags horizontally across the picture, between two fractions of its width, and returns both dividers' positions.
async function dragDivider(page, heightFraction, startFraction, endFraction) {
  await drag(page, "picture-result", [startFraction, heightFraction], [endFraction, heightFraction]);
  await idle(page);
  const scene = await get(page);
  return [scene["wipe-left"], scene["wipe-right"]].map((percent) => Math.round(percent / 10) * 10);
}

test("dividers that coincide at an edge can be dragged away and separated", async () => {
  const page = await openLab("source=disc&side=32&view=wipe&wipe-left=0&wipe-right=0");
  const [UPPER_HALF, LOWER_HALF] = [0.25, 0.75];
  assert.deepEqual(await dragDivider(page, LOWER_HALF, 0.01, 0.4), [0, 40]);
  assert.deepEqual(await dragDivider(page, UPPER_HALF, 0.01, 1.1), [100, 100]);
  assert.deepEqual(await dragDivider(page, LOWER_HALF, 0.99, 0.6), [60, 60]);
  assert.deepEqual(await dragDivider(page, UPPER_HALF, 0.6, 0.2), [20, 60]);
});
