// A host page learns nothing of what a student opens.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { strToU8, zipSync } from "fflate";
import { get, idle, report, site, twin } from "./harness.js";
import { ELEMENT_SCRIPT, call, frameTag, heard, labFrame, openHost } from "./hosts.js";

const PICTURE = readFileSync("assets/pictures/text.webp");
const REASON = /file that the student opened/;

const openAsHost = (page, bytes) =>
  page.evaluate((content) => window.call("open", new File([new Uint8Array(content)], "given")), [...bytes]);

async function openAsStudent(frame, name, buffer) {
  await idle(frame);
  await frame.locator("#picker").setInputFiles({ name, mimeType: "application/octet-stream", buffer });
  await frame.waitForFunction(() => /source=upload-[0-9a-f]/.test(location.hash));
  await idle(frame);
  return (await get(frame)).source;
}

async function assertResultsAreRejected(page) {
  for (const name of ["report", "arrays"]) await assert.rejects(call(page, name), REASON);
}

test("a host gets no hash, report, arrays or height of a student's picture, also after a reload or an undo", async () => {
  const page = await openHost(frameTag("source=ring"));
  const frame = await labFrame(page);
  await idle(frame);
  await page.evaluate("heard.length = 0");
  const source = await openAsStudent(frame, "diary.webp", PICTURE);
  await assertResultsAreRejected(page);
  assert.equal((await report(frame)).width, 448);
  const scene = await call(page, "get");
  assert.equal(scene.source, "upload");
  await call(page, "set", { ...scene, rank: 3 });
  assert.deepEqual([(await get(frame)).source, (await get(frame)).rank], [source, 3]);
  await idle(frame);
  await frame.evaluate(() => location.reload());
  await page.waitForFunction(() => window.heard.some((message) => message.svdlab === "ready"));
  await assertResultsAreRejected(page);

  await idle(frame);
  await twin(frame, "pin").click();
  await call(page, "set", { source: "ring" });
  await assertResultsAreRejected(page);
  assert.equal((await call(page, "get")).pins, "source=upload");
  assert.doesNotMatch(JSON.stringify(await heard(page)), new RegExp(`${source.slice(7)}|diary|singular|height`));
  await call(page, "set", { pins: "" });
  assert.equal((await call(page, "report")).width, 15);
  await twin(frame, "undo").click();
  await assertResultsAreRejected(page);
});

test("a host that knows the hash gets nothing from a second frame, a call or an experiment file", async () => {
  const page = await openHost(frameTag("source=disc") + frameTag("source=ring"));
  await page.locator("iframe").last().scrollIntoViewIfNeeded();
  const source = await openAsStudent(await labFrame(page, 1), "diary.webp", PICTURE);
  await assert.rejects(call(page, "set", { source }), /cannot carry/);
  await assert.rejects(
    openAsHost(page, zipSync({ "scene.json": strToU8(JSON.stringify({ source })) })),
    /cannot carry/,
  );
  await assert.rejects(call(page, "report"), /cannot carry/);
  // A new frame cannot load the file, although it shares the tab's storage.
  await page
    .locator("iframe")
    .first()
    .evaluate((frame, address) => (frame.src = address), `${site}?again#source=${source}`);
  const secondFrame = await labFrame(page);
  await secondFrame.waitForURL(/again/);
  await twin(secondFrame, "repair").waitFor();
  await page.evaluate("heard.length = 0");
  await call(page, "set", { rank: 2 });
  await assertResultsAreRejected(page);
  assert.equal((await call(page, "get")).source, "upload");
  assert.ok(!(await heard(page)).some((message) => message.svdlab === "error"));
  // In the student's own frame, a name from the host never refers to the student's file.
  await openAsHost(page, readFileSync("assets/pictures/thumbnails.webp"));
  await openAsStudent(secondFrame, "diary.webp", PICTURE);
  await call(page, "set", { source: "ring" });
  await assert.rejects(call(page, "set", { source: ` ${source.toUpperCase()}` }), /cannot carry/);
  await page
    .locator("iframe")
    .first()
    .evaluate((frame, address) => (frame.src = address), `${site}?again#rank=5&source=${source}`);
  await twin(secondFrame, "repair").waitFor();
  await assert.rejects(call(page, "report"), /cannot carry/);
});

test("a host reads the results of its own file, also if the student has opened the same one", async () => {
  const page = await openHost(frameTag("source=ring"));
  const frame = await labFrame(page);
  const source = await openAsStudent(frame, "diary.webp", PICTURE);
  await openAsHost(page, PICTURE);
  await idle(frame);
  await frame.evaluate(() => location.reload());
  await page.waitForFunction(() => window.heard.filter((message) => message.svdlab === "ready").length === 2);
  assert.equal((await call(page, "report")).width, 448);
  assert.ok((await page.evaluate(async () => (await window.call("arrays")).size)) > 4 * 448 * 172);
  assert.equal((await call(page, "get")).source, source);
  await call(page, "set", { source: "ring" });
  await call(page, "set", { source });
  assert.equal((await call(page, "report")).width, 448);
});

test("a host learns no name, entry or error of a student's table", async () => {
  const page = await openHost(frameTag("lab=matrix"));
  const frame = await labFrame(page);
  await idle(frame);
  for (const buffer of [
    Buffer.from("1,2\nsecret,3\n4,5\n"),
    Buffer.from(zipSync({ "scene.json": strToU8('{"secret": 1}') })),
  ]) {
    await frame.locator("#picker").setInputFiles({ name: "secret.csv", mimeType: "text/csv", buffer });
    await frame.getByText(/secret/).waitFor();
    await frame.getByRole("button", { name: "Dismiss" }).click();
  }
  await openAsStudent(frame, "secret.csv", Buffer.from("secret a,secret b\n31415,2\n3,4\n"));
  await twin(frame, "edit-copy").click();
  assert.match((await get(frame)).matrix, /31415/);
  await assertResultsAreRejected(page);
  const savedScene = await call(page, "get");
  await call(page, "set", { lab: "pca" });
  await call(page, "set", { ...savedScene, lock: "matrix" });
  await twin(frame, "reset").click({ force: true });
  await assertResultsAreRejected(page);
  assert.match((await get(frame)).matrix, /31415/);
  await page.waitForFunction(() => window.heard.some(({ scene }) => scene?.source === "upload"));
  assert.doesNotMatch(JSON.stringify(await heard(page)), /secret|31415,/);
  await call(page, "set", { matrix: "3,0;0,4" });
  assert.deepEqual((await call(page, "report")).singular_values, [4, 3]);
});

test("the student can send one report, and their file survives a move of the element", async () => {
  const page = await openHost(`${ELEMENT_SCRIPT}<svd-lab source="ring"></svd-lab>`);
  const lab = page.locator("svd-lab");
  const frame = await labFrame(page);
  const source = await openAsStudent(frame, "diary.webp", PICTURE);
  await assert.rejects(
    lab.evaluate((element) => element.report()),
    REASON,
  );
  const sent = lab.evaluate(
    (element) => new Promise((resolve) => element.addEventListener("report", ({ detail }) => resolve(detail))),
  );
  await frame.getByRole("button", { name: "Send one report" }).click();
  assert.deepEqual(await sent, await report(frame));
  await assert.rejects(
    lab.evaluate((element) => element.report()),
    REASON,
  );

  assert.equal(
    await lab.evaluate(async (element) => (document.body.append(element), (await element.get()).source)),
    "upload",
  );
  assert.equal((await get(await labFrame(page))).source, source);
  assert.equal((await report(await labFrame(page))).width, 448);
});
