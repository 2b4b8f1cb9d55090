// Frames paint only what has changed, and textures go up shrunk. Neither may show.
import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";
import { drag, idle, LAPTOP, near, openLab, pixels, python, scratch, set, twin } from "./harness.js";

const canvasOf = (page) => page.locator("canvas").evaluate((canvas) => canvas.toDataURL());

test("after many small changes the canvas equals one that is painted whole", async () => {
  const page = await openLab("source=disc&side=100&color=rgb&theme=light", { ...LAPTOP, deviceScaleFactor: 1.25 });
  for (const changes of [{ rank: 3 }, { noise: "specks" }, { view: "layers" }, { view: "compare" }, { rank: 40 }]) {
    await set(page, changes);
  }
  await drag(page, "rank", [0.2, 0.5], [0.6, 0.5]);
  await drag(page, "picture-result", [0.2, 0.5], [0.6, 0.5]);
  await page.mouse.move(1, 1);
  await idle(page);
  const patched = await canvasOf(page);
  for (const theme of ["dark", "light"]) await set(page, { theme }).then(() => idle(page));
  assert.ok(patched === (await canvasOf(page)));
});

test("a large picture of odd size is averaged when it is shown small", async () => {
  const page = await openLab("source=noise&side=1401&size=2048&rank=1");
  const { at } = await pixels(twin(page, "picture-input"));
  const shades = Array.from({ length: 400 }, (_, i) => at(0.05 + (i % 20) / 21, 0.05 + Math.floor(i / 20) / 21)[0]);
  const mean = shades.reduce((sum, shade) => sum + shade) / shades.length;
  near(mean, 128, 4);
  // Uniform noise has a deviation of 74, and a mean of 16 pixels a quarter of that.
  assert.ok(Math.hypot(...shades.map((shade) => shade - mean)) / 20 < 20);
});

test("a heat map that is shown small keeps entries of both signs in sight", async () => {
  python("import numpy as np; np.save('signs.npy', np.random.default_rng(1).choice([-1.0, 1.0], (900, 20)))");
  const page = await openLab("lab=matrix");
  await page.locator("#picker").setInputFiles(join(scratch, "signs.npy"));
  await page.waitForFunction(() => location.hash.includes("upload-"));
  await idle(page);
  const { at } = await pixels(page.locator('[aria-label="A, 900 by 20"]'));
  // The background has a green of 255, a full red 33 and a full blue 89.
  const greens = Array.from({ length: 50 }, (_, i) => at(0.5, 0.1 + i / 60)[1]);
  assert.ok(greens.reduce((sum, green) => sum + green) / greens.length < 140, String(greens));
});

test("text of both weights is sharp on a dense screen", async () => {
  const page = await openLab("source=ring&theme=light", {
    viewport: { width: 900, height: 300 },
    deviceScaleFactor: 3,
  });
  for (const name of ["lab=image", "lab=matrix"]) {
    const { data } = await pixels(twin(page, name));
    const reds = data.subarray(0, (data.length * 0.8) | 0).filter((_, i) => i % 4 === 0);
    const darkest = reds.reduce((least, red) => Math.min(least, red));
    // Glyphs that were enlarged three times take at least three pixels for an edge.
    assert.ok(
      reds.some((red, i) => red - reds[i + 1] > 0.6 * (255 - darkest)),
      name,
    );
  }
});
