// The lab as a guest in other people's pages.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import sirv from "sirv";
import { PHONE, get, idle, near, pixels, place, report, serve, swipe, twin } from "./harness.js";
import { ELEMENT_SCRIPT, SPACE, call, frameTag, heard, labFrame, openHost } from "./hosts.js";

const OPEN_EDX = "allow-scripts allow-same-origin allow-forms allow-popups allow-pointer-lock allow-downloads";
const PICTURE = "assets/pictures/text.webp";

async function assertWorks(page) {
  const frame = await labFrame(page);
  await idle(frame);
  await twin(frame, "source=chelsea").click();
  await call(page, "set", { rank: 3 });
  assert.equal((await call(page, "report")).width, 451);
  await frame.locator("#picker").setInputFiles(PICTURE);
  await frame.waitForSelector('[data-id="picture-input"][aria-label*="172 × 448"]');
  assert.ok(new Set((await pixels(twin(frame, "picture-result"))).data).size > 30);
}

for (const [name, attributes] of [
  ["across origins", ""],
  ["with scripts alone", 'sandbox="allow-scripts"'],
  ["in Open edX's sandbox", `sandbox="${OPEN_EDX}"`],
]) {
  test(`a frame works ${name}`, async () => assertWorks(await openHost(frameTag("source=ring", attributes))));
}

test("the site works from a deep folder of a host that knows no MIME type but HTML's", async () => {
  const files = sirv("dist/site", {
    dev: true,
    setHeaders: (response, path) =>
      response.setHeader("content-type", path.endsWith(".js") ? "application/octet-stream" : "text/html"),
  });
  const base = await serve((request, response) =>
    files(Object.assign(request, { url: request.url.replace("/course/week%202", "") }), response),
  );
  await assertWorks(await openHost(frameTag("source=ring", "", `${base}course/week%202/index.html`)));
});

test("the single file works as a data: address", async () => {
  const file = await serve((_request, response) =>
    response.setHeader("access-control-allow-origin", "*").end(readFileSync("dist/svdlab.html", "base64")),
  );
  const page = await openHost('<iframe width="1000" height="700"></iframe>');
  // Chromium refuses an address of more than 2 MB, so the data: page writes the file into itself.
  const loader = `<script>fetch("${file}").then((r) => r.text()).then((t) => document.write(new TextDecoder().decode(Uint8Array.fromBase64(t))))</script>`;
  await page
    .locator("iframe")
    .evaluate((frame, html) => (frame.src = `data:text/html,${encodeURIComponent(html)}`), loader);
  await page.waitForFunction(() => window.heard.some((message) => message.svdlab === "ready"));
  await assertWorks(page);
});

test("the element takes attributes and calls, and gives events and a height", async () => {
  const page = await openHost(`${ELEMENT_SCRIPT}<svd-lab class="wide" source="ring" rank="2"></svd-lab>`);
  const lab = page.locator("svd-lab");
  near((await lab.evaluate((element) => element.report())).singular_values[0][0], 14.7243, 1e-4);
  const next = (name, act) =>
    lab.evaluate(
      (element, [name, act]) =>
        new Promise(
          (done) => (element.addEventListener(name, (event) => done(event.detail)), element.setAttribute(...act)),
        ),
      [name, act],
    );
  await idle(await labFrame(page));
  assert.equal((await next("change", ["rank", "1"])).rank, 1);
  assert.match((await next("error", ["rotate", "400"])).message, /rotate must be/);
  await assert.rejects(
    lab.evaluate((element) => element.set({ rank: -1 })),
    /rank must be/,
  );
  assert.equal(await lab.evaluate(async (element) => (await element.arrays()).slice(0, 2).text()), "PK");
  const asked = (await heard(page)).findLast((message) => message.subject === "lti.frameResize").height;
  assert.equal((await lab.boundingBox()).height, asked);
  assert.ok(
    await twin(await labFrame(page), "results").evaluate((region) => region.scrollHeight <= region.clientHeight),
  );
  await lab.evaluate((element) => element.setAttribute("height", "500"));
  assert.equal((await lab.boundingBox()).height, 500);
  await lab.evaluate((element) =>
    element.set({ seed: 7 }).then(() => new Promise((done) => element.addEventListener("change", done))),
  );
  assert.equal(await lab.evaluate(async (element) => (document.body.append(element), (await element.get()).seed)), 7);
});

test("the frame obeys only its parent", async () => {
  const page = await openHost(`${frameTag("source=ring")}<iframe srcdoc="sibling"></iframe>`);
  await idle(await labFrame(page));
  await (
    await labFrame(page, 1)
  ).evaluate(() => parent.frames[0].postMessage({ svdlab: "call", id: 1, call: "set", argument: { rank: 1 } }, "*"));
  await call(page, "report");
  assert.equal((await call(page, "get")).rank, 20);
});

test("the host scrolls by wheel across the lab, and a drag released outside ends", async () => {
  const page = await openHost(frameTag("source=ring&rank=2") + SPACE);
  const frame = await labFrame(page);
  await idle(frame);
  const thumb = await place(frame, "rotate", 0.5, 0.5);
  await page.mouse.move(thumb.x, thumb.y);
  await page.mouse.down();
  await page.mouse.move(1200, 750, { steps: 4 });
  await page.mouse.up();
  await page.mouse.move(thumb.x, thumb.y, { steps: 4 });
  await idle(frame);
  assert.equal((await get(frame)).rotate, 180);
  await twin(frame, "picture-input").hover();
  await page.mouse.wheel(0, 200);
  await page.waitForFunction(() => scrollY > 100);
  assert.match(await twin(frame, "zoom-fit").textContent(), /^1×/);
});

test("a finger scrolls the host across a lab of one picture and one slider", async () => {
  const page = await openHost(
    `${ELEMENT_SCRIPT}<svd-lab source="ring" controls="rank" views="none" labs="none" panels="result"></svd-lab>${SPACE}`,
    PHONE,
  );
  await page.locator("svd-lab").evaluate((element) => element.report());
  const frame = await labFrame(page);
  await idle(frame);
  const shown = await frame
    .locator(".twin:not(.scroll, .group)")
    .evaluateAll((twins) => twins.map((each) => each.dataset.id));
  assert.deepEqual(shown.sort(), ["fullscreen", "lab=image", "picture-result", "rank", "rank-field", "reset"]);
  const start = await place(frame, "picture-result", 0.5, 0.9);
  await swipe(page, [start, { x: start.x, y: start.y - 150 }]);
  await page.waitForFunction(() => scrollY > 80);
});

test("the pointer is true under a CSS transform, and full screen works", async () => {
  const page = await openHost(
    `<div style="transform: scale(0.6); transform-origin: 80px 40px">${frameTag("source=blank&tool=brush", 'allow="fullscreen"')}</div>`,
  );
  const frame = await labFrame(page);
  await idle(frame);
  const box = await twin(frame, "picture-input").evaluate((picture) => picture.getBoundingClientRect().toJSON());
  await page.mouse.click(32 + 0.6 * (box.x + box.width / 4), 16 + 0.6 * (box.y + box.height / 2));
  await idle(frame);
  const [x, y] = (await get(frame)).strokes.split(",").slice(4).map(Number);
  near(x, 64, 2);
  near(y, 128, 2);
  await twin(frame, "fullscreen").evaluate((button) => button.focus());
  await page.keyboard.press("Enter");
  await page.waitForFunction(() => document.fullscreenElement !== null);
});

test("a lab that has scrolled away is still printed", async () => {
  const page = await openHost(`${ELEMENT_SCRIPT}<svd-lab source="ring"></svd-lab><div style="height: 9000px"></div>`);
  const frame = await labFrame(page);
  await idle(frame);
  await page.evaluate(() => scrollTo(0, 8000));
  await frame.waitForSelector("canvas", { state: "detached" });
  const black = await frame.evaluate(() => {
    dispatchEvent(new Event("beforeprint"));
    const paper = document.getElementById("printed");
    const { data } = paper.getContext("2d").getImageData(0, 0, paper.width, paper.height);
    return data.filter((shade) => shade === 0).length / data.length;
  });
  assert.ok(black > 0.02 && black < 0.3, `${black} of it is black`);
  assert.equal(await frame.locator("#canvas").count(), 0);
});

test("twenty labs share a page, and each keeps its state while it is away", async () => {
  const labs = Array.from(
    { length: 20 },
    (_, i) => `<svd-lab source="disc" side="64" rank="${i + 1}" height="600"></svd-lab>`,
  );
  const page = await openHost(ELEMENT_SCRIPT + labs.join(""));
  await page
    .locator("svd-lab")
    .first()
    .evaluate((element) => element.set({ rotate: 5 }));
  assert.ok(page.frames().filter((frame) => frame.url().includes("disc")).length <= 3);
  for (const index of [...labs.keys(), 0]) {
    const lab = page.locator("svd-lab").nth(index);
    await lab.evaluate((element) => (element.scrollIntoView(), element.get()));
    await (await labFrame(page, index)).waitForSelector("canvas");
  }
  const frame = await labFrame(page);
  await idle(frame);
  assert.ok((await pixels(twin(frame, "picture-input"))).at(0.5, 0.5)[0] === 255);
  await twin(frame, "undo").click();
  assert.equal((await get(frame)).rotate, 0);
  await (await labFrame(page, 19)).waitForSelector("canvas", { state: "detached" });
  await page.waitForTimeout(500);
  const awake = (await Promise.all(page.frames().map((each) => each.locator("canvas").count()))).filter(Boolean).length;
  assert.ok(awake <= 3 && page.workers().length <= 2 * awake, `${awake} contexts, ${page.workers().length} workers`);
  assert.equal(
    (
      await page
        .locator("svd-lab")
        .last()
        .evaluate((element) => element.report())
    ).rank,
    20,
  );
});

test("a lost WebGL context and a dead worker come back", async () => {
  const page = await openHost(frameTag("source=ring&rank=3"));
  const frame = await labFrame(page);
  await idle(frame);
  const before = await pixels(twin(frame, "picture-result"));
  await frame
    .locator("canvas")
    .evaluate(
      (canvas) => (
        (canvas.dataset.old = ""),
        canvas.getContext("webgl2").getExtension("WEBGL_lose_context").loseContext()
      ),
    );
  await frame.waitForSelector("canvas:not([data-old])");
  await idle(frame);
  assert.deepEqual((await pixels(twin(frame, "picture-result"))).data, before.data);
  for (const worker of page.workers())
    await worker.evaluate(() => void (self.onmessage = () => reportError(new Error("killed"))));
  await call(page, "set", { source: "stripes" });
  assert.equal((await report(frame)).numerical_rank, 1);
});
