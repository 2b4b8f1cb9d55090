// A real Chromium on the built site, served on loopback.
import { execFileSync, spawnSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import assert from "node:assert/strict";
import { after, afterEach } from "node:test";
import { inspect } from "node:util";
import { chromium } from "playwright-core";
import { PNG } from "pngjs";
import sirv from "sirv";

export const NATIVE = resolve("build/native/svdlab");
export const LAPTOP = { viewport: { width: 1280, height: 800 } };
export const PHONE = { viewport: { width: 320, height: 640 }, deviceScaleFactor: 2, hasTouch: true, isMobile: true };
export const BROWSER_FLAGS = ["--enable-unsafe-swiftshader", "--disable-quic"];

export const scratch = mkdtempSync(join(tmpdir(), "svdlab-"));
const servers = [];
const contexts = [];
const pageErrors = [];
let browser;

afterEach(async () => {
  await Promise.all(contexts.splice(0).map((context) => context.close()));
  assert.deepEqual(pageErrors.splice(0), [], "uncaught errors in the page");
});

after(async () => {
  await browser?.close();
  for (const server of servers) server.close().closeAllConnections();
  rmSync(scratch, { recursive: true });
});

/** Starts a server of its own origin, and returns its address. */
export async function serve(handler) {
  const server = createServer(handler).unref();
  servers.push(server);
  await new Promise((ready) => server.listen(0, "127.0.0.1", ready));
  return `http://127.0.0.1:${server.address().port}/`;
}

export const site = await serve(sirv("dist/site", { dev: true }));

export async function newPage(options = LAPTOP) {
  browser ??= await chromium.launch({
    executablePath: process.env.CHROMIUM ?? "/usr/bin/chromium",
    args: BROWSER_FLAGS,
  });
  const context = await browser.newContext(options);
  context.setDefaultTimeout(30_000);
  contexts.push(context);
  context.on("weberror", (error) => pageErrors.push(error.error().stack));
  return context.newPage();
}

/** `prepare` runs in the page, before the lab's own scripts. */
export async function openLab(scene = "", options = LAPTOP, prepare = null) {
  const page = await newPage(options);
  if (prepare) await page.addInitScript(prepare);
  await page.goto(`${site}#${scene}`);
  await idle(page);
  return page;
}

/** Waits until a page or frame has drawn everything and has no work left. */
export async function idle(page) {
  await page.evaluate(async () => {
    const deadline = performance.now() + 60_000;
    for (let quiet = 0; quiet < 3;) {
      await new Promise(requestAnimationFrame);
      quiet = document.getElementById("lab")?.dataset.busy === "false" ? quiet + 1 : 0;
      if (performance.now() > deadline) throw new Error("The lab never came to rest.");
    }
  });
}

export const twin = (page, id) => page.locator(`[data-id="${id}"]`);
export const get = (page) => page.evaluate(() => window.svdlab.get());
export const set = (page, changes) => page.evaluate((values) => window.svdlab.set(values), changes);
export const report = (page) => page.evaluate(() => window.svdlab.report());
export const notice = (page) => page.locator("#notice p").textContent();

/** A place in a twin, as fractions of its box. */
export async function place(page, id, x, y) {
  const box = await twin(page, id).boundingBox();
  return { x: box.x + x * box.width, y: box.y + y * box.height };
}

export async function drag(page, id, from, to, { release = true } = {}) {
  const [start, end] = [await place(page, id, ...from), await place(page, id, ...to)];
  await page.mouse.move(start.x, start.y);
  await page.mouse.down();
  await page.mouse.move(end.x, end.y, { steps: 5 });
  if (release) await page.mouse.up();
}

/** Each path is one finger's start and end. */
export async function swipe(page, ...paths) {
  const session = await page.context().newCDPSession(page);
  const at = (t) => paths.map(([a, b], id) => ({ id, x: a.x + t * (b.x - a.x), y: a.y + t * (b.y - a.y) }));
  await session.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints: at(0) });
  for (const t of [0.125, 0.25, 0.375, 0.5, 0.625, 0.75, 0.875, 1, 1])
    await session.send("Input.dispatchTouchEvent", { type: "touchMove", touchPoints: at(t) });
  await session.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
}

/** What is on screen over a locator, with `at(x, y)` giving [r, g, b] at fractions of its box. */
export async function pixels(locator) {
  const png = PNG.sync.read(await locator.screenshot());
  const index = (x, y) => 4 * (Math.floor(y * png.height) * png.width + Math.floor(x * png.width));
  return { ...png, at: (x, y) => [...png.data.subarray(index(x, y), index(x, y) + 3)] };
}

/** Clicks something that saves a file, and returns the file's path. */
export async function saved(page, locator) {
  const [download] = await Promise.all([page.waitForEvent("download"), locator.click()]);
  const path = join(scratch, download.suggestedFilename());
  await download.saveAs(path);
  return path;
}

export function scratchFile(name, content) {
  writeFileSync(join(scratch, name), content);
  return join(scratch, name);
}

/** Runs Python in the scratch folder, and returns what it prints. */
export const python = (code) =>
  execFileSync("python", ["-c", code], { cwd: scratch, encoding: "utf8", maxBuffer: 1 << 28 });

export const native = (...args) => spawnSync(NATIVE, args, { cwd: scratch, encoding: "utf8" });

export function nativeReport(...args) {
  const { status, stdout, stderr } = native("report", ...args);
  assert.equal(status, 0, stderr);
  return JSON.parse(stdout);
}

/** Both values must be finite numbers: subtraction would take null, "" and [] as 0. */
export function near(actual, expected, tolerance) {
  assert.ok(Number.isFinite(actual), `actual is ${inspect(actual)}, not a finite number`);
  assert.ok(Number.isFinite(expected), `expected is ${inspect(expected)}, not a finite number`);
  assert.ok(Number.isFinite(tolerance), `tolerance is ${inspect(tolerance)}, not a finite number`);
  assert.ok(Math.abs(actual - expected) <= tolerance, `${actual} is not within ${tolerance} of ${expected}`);
}

/** Compares two lists, which must have the same length and must not be empty. */
export function assertListsNear(actual, expected, tolerance) {
  assert.ok(expected.length > 0, "expected is empty");
  assert.equal(actual.length, expected.length, "the lengths differ");
  expected.forEach((value, index) => near(actual[index], value, tolerance));
}
