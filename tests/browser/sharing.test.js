// What a teacher hands out.
import assert from "node:assert/strict";
import { readFileSync, statSync } from "node:fs";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { gzipSync } from "node:zlib";
import {
  get,
  idle,
  nativeReport,
  newPage,
  notice,
  openLab,
  report,
  saved,
  scratchFile,
  serve,
  set,
  site,
  twin,
} from "./harness.js";
import { labFrame, openHost } from "./hosts.js";

const PICTURE = "assets/pictures/text.webp";
const field = (page, label) => page.getByRole("textbox", { name: label }).inputValue();

async function openOffline(path) {
  const page = await newPage({ offline: true });
  const requests = [];
  page.on("request", (request) => request.url().startsWith("blob:") || requests.push(request.url()));
  await page.goto(pathToFileURL(path).href);
  await idle(page);
  return { page, requests };
}

test("at most 800 KB are downloaded before the first picture", async () => {
  const page = await newPage();
  const bodies = [];
  page.on("response", (response) => response.url().startsWith("http") && bodies.push(response.body()));
  await page.goto(site);
  await idle(page);
  const total = (await Promise.all(bodies)).reduce((sum, body) => sum + gzipSync(body).length, 0);
  assert.ok(total <= 800_000, `${total} bytes`);
});

test("the single file is under 5 MB, has every sample and makes no request", async () => {
  assert.ok(statSync("dist/svdlab.html").size <= 5e6);
  const { page, requests } = await openOffline("dist/svdlab.html");
  await twin(page, "gallery").click();
  const sources = await page
    .locator('[data-id^="source="]')
    .evaluateAll((tiles) => tiles.map((tile) => tile.dataset.id.slice(7)));
  assert.equal(sources.length, 17);
  for (const source of sources) await set(page, { source, size: 64 });
  await twin(page, "share").click();
  await page.getByRole("button", { name: "Licences and credits" }).click();
  assert.match(
    await page.locator("pre").textContent(),
    /Lav Varshney[^]*Eigen[^]*SDL[^]*Omar Cornut[^]*Open Font License/,
  );
  assert.equal(requests.length, 1);
});

test("the link and both snippets carry the scene and the teacher's choices", async () => {
  const page = await openLab("source=ring&rank=2&rotate=5");
  await twin(page, "share").click();
  await page.getByText("Choose what students see").click();
  const controls = page.getByRole("group", { name: "Controls" });
  await controls.getByRole("button", { name: "None" }).click();
  for (const name of ["Rank k", "Rotate"]) await controls.getByLabel(name, { exact: true }).check();
  await page.getByRole("group", { name: "Locked" }).getByLabel("Rotate", { exact: true }).check();
  assert.equal(await field(page, "Link"), `${site}#v=1&rank=2&rotate=5&source=ring&controls=rotate,rank&lock=rotate`);
  assert.equal((await get(page)).controls, "all");
  for (const label of ["Frame", "Element"]) {
    const host = await openHost(await field(page, label));
    await host.waitForFunction(() => window.heard.some((message) => message.svdlab === "height"));
    const frame = await labFrame(host);
    assert.deepEqual(
      [await frame.getByRole("slider").count(), await frame.getByRole("slider", { name: "Rotate" }).isDisabled()],
      [2, true],
    );
    await twin(frame, "rotate").click({ position: { x: 5, y: 5 } });
    await twin(frame, "rank").click({ position: { x: 5, y: 5 } });
    await idle(frame);
    assert.deepEqual([(await get(frame)).rotate, (await get(frame)).rank], [5, 1]);
    await twin(frame, "reset").click();
    assert.equal((await get(frame)).rank, 2);
  }
});

test("an experiment file and a saved page carry the upload, and a saved page can save itself", async () => {
  const page = await openLab("rank=7&noise=specks");
  await page.locator("#picker").setInputFiles(PICTURE);
  await page.waitForFunction(() => location.hash.includes("upload-"));
  const expected = await report(page);
  await twin(page, "share").click();
  assert.ok(await page.getByText("cannot carry the file").isVisible());
  const experiment = await saved(page, page.getByRole("button", { name: "Save experiment file" }));
  assert.deepEqual(nativeReport(`file=${experiment}`).singular_values, expected.singular_values);
  const other = await openLab("source=ring");
  await other.locator("#picker").setInputFiles(experiment);
  await other.waitForFunction(() => location.hash.includes("upload-"));
  assert.deepEqual(await report(other), expected);

  let holder = page;
  for (const name of ["copy.html", "copy of copy.html"]) {
    const copy = scratchFile(
      name,
      readFileSync(await saved(holder, holder.getByRole("button", { name: "Save as one offline page" }))),
    );
    const opened = await openOffline(copy);
    holder = opened.page;
    assert.deepEqual(await report(holder), expected);
    await twin(holder, "share").click();
    assert.equal(opened.requests.length, 1);
  }
});

test("url loads a teacher's picture without credentials, and says when CORS refuses", async () => {
  const headers = [];
  const base = await serve((request, response) => {
    headers.push(request.headers);
    if (!request.url.includes("closed")) response.setHeader("access-control-allow-origin", "*");
    response.statusCode = request.url.includes("absent") ? 404 : 200;
    response.end(readFileSync(PICTURE));
  });
  const page = await openLab(`url=${base}closed.webp&rank=4`);
  assert.match(await notice(page), /CORS/);
  await page.context().addCookies([{ name: "login", value: "secret", url: base }]);
  await assert.rejects(set(page, { url: `${base}absent.webp` }), /404/);
  const url = `${base}Open.webp?a="><script>alert(1)</script>&b=%20`;
  await set(page, { url });
  assert.equal((await report(page)).width, 448);
  assert.ok(headers.every(({ cookie, referer }) => cookie === undefined && referer === undefined));
  await twin(page, "share").click();
  const host = await openHost(await field(page, "Element"));
  assert.equal((await host.locator("svd-lab").evaluate((element) => element.get())).url, url);
  const { page: offline } = await openOffline(
    await saved(page, page.getByRole("button", { name: "Save as one offline page" })),
  );
  assert.equal((await report(offline)).width, 448);
  await set(page, { source: "ring" });
  assert.equal((await report(page)).width, 15);
});
