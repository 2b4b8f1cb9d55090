// Links, experiment files and lesson progress that release 0.2.0 stored. See tests/golden/README.md.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { resolve } from "node:path";
import { test } from "node:test";
import { get, idle, nativeReport, newPage, openLab, report, set, site } from "./harness.js";

// The golden values have six significant digits, and most were computed in single precision.
const RELATIVE_TOLERANCE = 4e-5;
const ABSOLUTE_TOLERANCE = 1e-5;

const getGoldenPath = (name) => resolve("tests/golden", name);
const readGoldenJson = (name) => JSON.parse(readFileSync(getGoldenPath(name), "utf8"));

const defaults = readGoldenJson("defaults.json");
const links = readGoldenJson("links.json");
const experiments = readGoldenJson("experiments.json");

/** Lists the leaves of `expected` that `actual` lacks or differs in. `actual` may have more fields and elements. */
function findMismatches(actual, expected, path) {
  if (typeof expected === "object")
    return Object.entries(expected).flatMap(([key, value]) => findMismatches(actual?.[key], value, `${path}/${key}`));
  const isClose =
    typeof expected === "number" &&
    typeof actual === "number" &&
    Math.abs(actual - expected) <= ABSOLUTE_TOLERANCE + RELATIVE_TOLERANCE * Math.abs(expected);
  return actual === expected || isClose ? [] : [`${path} is ${actual}, expected ${expected}`];
}

/** Compares the report and the value of every key, including the keys that are at their defaults. */
async function findPageMismatches(page, expected, name) {
  const actual = { report: await report(page), scene: await get(page) };
  const scene = { ...defaults[expected.scene.lab], ...expected.scene };
  return findMismatches(actual, { report: expected.report, scene }, name);
}

test("golden links give the same numbers natively", () => {
  const mismatches = links
    .filter(({ link }) => new URLSearchParams(link).has("v"))
    .flatMap(({ link, report: expected }) => {
      const pairs = [...new URLSearchParams(link)].filter(([key]) => key !== "lesson" && key !== "step");
      return findMismatches(nativeReport(...pairs.map((pair) => pair.join("="))), expected, link);
    });
  assert.deepEqual(mismatches, []);
});

test("golden experiment files give the same numbers natively", () => {
  const mismatches = experiments.flatMap(({ file, report: expected, pinned }) => {
    const argument = `file=${getGoldenPath(file)}`;
    return [
      ...findMismatches(nativeReport(argument), expected, file),
      ...(pinned ? findMismatches(nativeReport(argument, `source=${pinned.source}`), pinned.report, file) : []),
    ];
  });
  assert.deepEqual(mismatches, []);
});

for (const lab of Object.keys(defaults)) {
  test(`golden links of lab=${lab} give the same scene and numbers in the page`, async () => {
    const page = await newPage();
    const mismatches = [];
    for (const expected of links.filter(({ scene }) => scene.lab === lab)) {
      await page.goto("about:blank");
      await page.goto(`${site}#${expected.link}`);
      mismatches.push(...(await findPageMismatches(page, expected, expected.link)));
      if (expected.heading) assert.equal(await page.locator("#lesson h2").textContent(), expected.heading);
      // Work that the tab stored for one link must not reach the next.
      await page.evaluate(() => sessionStorage.clear());
    }
    assert.deepEqual(mismatches, []);
  });
}

test("golden experiment files give the same scene and numbers in the page", async () => {
  const mismatches = [];
  for (const expected of experiments) {
    const { file, pinned } = expected;
    const page = await openLab("source=ring");
    await page.locator("#picker").setInputFiles(getGoldenPath(file));
    await page.waitForFunction(() => location.hash.includes("upload-"));
    mismatches.push(...(await findPageMismatches(page, expected, file)));
    if (pinned) {
      await set(page, { source: pinned.source });
      mismatches.push(...findMismatches(await report(page), pinned.report, file));
    }
    await page.close();
  }
  assert.deepEqual(mismatches, []);
});

test("golden lesson progress marks the same steps as done", async () => {
  const { stored, lessons } = readGoldenJson("lesson-progress.json");
  const page = await newPage();
  await page.addInitScript((value) => localStorage.setItem("svdlab-lessons", value), stored);
  await page.goto(`${site}#lesson=contents&source=ring`);
  await idle(page);
  for (const { link, status } of lessons) {
    // Each lesson's entry links to its first step that is not done.
    const entry = page.locator("#lesson li", { has: page.locator(`a[href="${link}"]`) });
    assert.equal(await entry.locator("small").textContent(), status, link);
  }
});
