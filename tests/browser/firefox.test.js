// The main job in stock Firefox.
import assert from "node:assert/strict";
import { resolve } from "node:path";
import { test } from "node:test";
import { PNG } from "pngjs";
import puppeteer from "puppeteer-core";
import { get, idle, nativeReport, near, report, scratchFile, set, site } from "./harness.js";

test("Firefox draws, uploads, adds noise, rotates and truncates", async (context) => {
  const browser = await puppeteer.launch({
    browser: "firefox",
    executablePath: process.env.FIREFOX ?? "/usr/bin/firefox-esr",
    headless: false,
    defaultViewport: { width: 1100, height: 700 },
  });
  context.after(() => browser.close());
  const page = await browser.newPage();
  await page.goto(`${site}#source=blank`);
  await idle(page);
  for (const id of ["draw", "tool=rectangle"]) await page.click(`[data-id="${id}"]`);
  const box = await (await page.$('[data-id="picture-input"]')).boundingBox();
  await page.mouse.move(box.x + 30, box.y + 30);
  await page.mouse.down();
  await page.mouse.move(box.x + 150, box.y + 120, { steps: 4 });
  await page.mouse.up();
  await idle(page);
  assert.equal((await report(page)).numerical_rank, 1);
  const result = await (await page.$('[data-id="picture-result"]')).boundingBox();
  const { data, width } = PNG.sync.read(Buffer.from(await page.screenshot()));
  const red = (x, y) => data[4 * (Math.round(result.y + y) * width + Math.round(result.x + x))];
  assert.deepEqual([red(80, 80), red(180, 160)], [255, 0]);

  const file = resolve("assets/pictures/chelsea.webp");
  await (await page.$("#picker")).uploadFile(file);
  await page.waitForFunction(() => location.hash.includes("upload-"));
  await set(page, { color: "rgb", noise: "gaussian", rotate: 2 });
  await page.focus('[data-id="rank"] input');
  await page.keyboard.press("ArrowRight");
  const expected = nativeReport(`file=${file}`, "color=rgb", "noise=gaussian", "rotate=2", "rank=21");
  near((await report(page)).psnr, expected.psnr, 1e-4);
  await page.reload();
  near((await report(page)).psnr, expected.psnr, 1e-4);

  const before = await get(page);
  const whole = Buffer.from(await page.screenshot());
  await (await page.$("#picker")).uploadFile(scratchFile("half.png", whole.subarray(0, whole.length / 2)));
  assert.match(
    await (await page.waitForSelector("#notice p", { timeout: 10_000 })).evaluate((p) => p.textContent),
    /cut short/,
  );
  assert.deepEqual(await get(page), before);
});
