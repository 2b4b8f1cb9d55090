// Pictures that a student brings.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import {
  LAPTOP,
  get,
  idle,
  native,
  nativeReport,
  near,
  newPage,
  notice,
  openLab,
  pixels,
  python,
  report,
  scratch,
  scratchFile,
  set,
  twin,
} from "./harness.js";

python(`
import numpy as np
from PIL import Image
y, x = np.mgrid[:60, :90]
scene = np.stack([x * 2.8, y * 4, 255.0 * ((x < 30) & (y < 20))], -1).astype("uint8")
Image.fromarray(scene).save("plain.png")
Image.fromarray(np.dstack([scene, np.where(x < 45, 255, 0).astype("uint8")])).save("clear.png")
undo = [None, 0, 3, 1, 5, 2, 6, 4]
for tag, step in enumerate(undo, 1):
    exif = Image.Exif()
    exif[274] = tag
    picture = Image.fromarray(scene)
    (picture if step is None else picture.transpose(step)).save(f"exif{tag}.jpg", exif=exif, quality=98, subsampling=0)
large = Image.fromarray(np.random.default_rng(1).integers(0, 256, (30, 50, 3), dtype="uint8")).resize((3000, 1800), Image.BICUBIC)
large.save("large.jpg")
for kind in "png", "tif", "bmp":
    large.resize((300, 180)).save(f"whole.{kind}")
Image.new("1", (12000, 11000)).save("huge.png")
`);
const path = (name) => join(scratch, name);
const cutShort = (name) => readFileSync(path(name)).subarray(0, readFileSync(path(name)).length * 0.6);

async function pick(page, file) {
  const [chooser] = await Promise.all([page.waitForEvent("filechooser"), twin(page, "open").click()]);
  await chooser.setFiles(file);
}

const open = (page, name) =>
  page.evaluate(
    ([bytes, name]) => window.svdlab.open(new File([Uint8Array.from(atob(bytes), (c) => c.charCodeAt(0))], name)),
    [readFileSync(path(name), "base64"), name],
  );

const uploaded = (page) => page.waitForFunction(() => location.hash.includes("upload-"));

test("a picked picture gives the native program's numbers, over white where it is clear", async () => {
  const page = await openLab("color=rgb");
  await pick(page, path("clear.png"));
  await uploaded(page);
  await idle(page);
  assert.deepEqual((await report(page)).singular_values, nativeReport("file=clear.png", "color=rgb").singular_values);
  assert.deepEqual((await pixels(twin(page, "picture-input"))).at(0.8, 0.5), [255, 255, 255]);
  assert.match(await twin(page, "about").textContent(), /A link cannot carry it/);
});

test("a picture can be dropped or pasted", async () => {
  const page = await openLab("source=ring", { ...LAPTOP, permissions: ["clipboard-read", "clipboard-write"] });
  const session = await page.context().newCDPSession(page);
  for (const type of ["dragEnter", "dragOver", "drop"]) {
    await session.send("Input.dispatchDragEvent", {
      type,
      x: 600,
      y: 300,
      data: { items: [], files: [path("plain.png")], dragOperationsMask: 1 },
    });
  }
  await uploaded(page);
  assert.equal((await report(page)).width, 90);
  await page.evaluate(
    (bytes) =>
      navigator.clipboard.write([
        new ClipboardItem({ "image/png": new Blob([new Uint8Array(bytes)], { type: "image/png" }) }),
      ]),
    [...readFileSync(path("whole.png"))],
  );
  for (const paste of [() => page.keyboard.press("Control+v"), () => twin(page, "paste").click()]) {
    await set(page, { source: "ring" });
    await paste();
    await uploaded(page);
    assert.equal((await report(page)).width, 300);
  }
});

test("all eight orientations arrive upright, in the page and natively", async () => {
  const page = await openLab("color=rgb");
  for (let tag = 1; tag <= 8; tag++) {
    await open(page, `exif${tag}.jpg`);
    const input = await pixels(twin(page, "picture-input"));
    assert.ok(input.width > input.height && input.at(0.2, 0.2)[2] > 240, `orientation ${tag}`);
    nativeReport(`file=exif${tag}.jpg`, "color=rgb", "--arrays", `exif${tag}.npz`);
  }
  const gaps = python(`
import numpy as np
from PIL import Image
print(max(np.abs(np.load(f"exif{tag}.npz")["clean"] - np.array(Image.open("plain.png")) / 255).max() for tag in range(1, 9)))`);
  assert.ok(Number(gaps) < 0.03, gaps);
});

test("a large picture is shrunk to size, as Pillow's box filter would", async () => {
  const page = await openLab();
  await open(page, "large.jpg");
  const shown = await report(page);
  assert.deepEqual([shown.width, shown.height], [512, 307]);
  await set(page, { size: 100 });
  const expected = JSON.parse(
    python(`
import numpy as np
from PIL import Image
grey = np.array(Image.open("large.jpg")) @ [0.299, 0.587, 0.114] / 255
print(np.linalg.svd(grey.reshape(60, 30, 100, 30).mean((1, 3)), compute_uv=False).tolist())`),
  );
  (await report(page)).singular_values[0].forEach((value, i) => near(value, expected[i], 2e-4 * expected[0]));
});

test("a bad file gets a message with its cause, and the scene stays", async () => {
  const page = await openLab("source=ring&rank=2");
  const before = await get(page);
  const cases = [
    ["<b>notes.png", "Just words.", /“<b>notes.png” is not a picture/],
    ["half.png", cutShort("whole.png"), /“half.png”.*cut short/],
    ["half.jpg", cutShort("large.jpg"), /“half.jpg”.*cut short/],
    ["nothing.png", "", /“nothing.png” is empty/],
    ["broken.svdlab", "PK\u0003\u0004", /“broken.svdlab”.*cut short/],
    ["huge.png", readFileSync(path("huge.png")), /more than 120 megapixels/],
    ["half.tif", cutShort("whole.tif"), /“half.tif”.*cut short/],
    ["half.bmp", cutShort("whole.bmp"), /“half.bmp”.*cut short/],
    ["half.svg", "<svg xmlns='http://www.w3.org/2000/svg'><rect", /“half.svg”.*cut short/],
    ["huge.pgm", "P5 20000 20000 255\n", /“huge.pgm”.*more than 120 megapixels/],
  ];
  for (const [name, content, message] of cases) {
    await pick(page, scratchFile(name, content));
    assert.match(await notice(page), message);
    await page.getByRole("button", { name: "Dismiss" }).click();
    assert.deepEqual(await get(page), before);
    const { status, stdout, stderr } = native("report", `file=${name}`);
    assert.deepEqual([status, stdout, stderr.trim().split("\n").length], [2, "", 1]);
    assert.match(stderr, message);
  }
});

test("an upload survives undo and a reload, and is not left for another tab", async () => {
  const page = await openLab("source=ring&rank=2");
  const requests = [];
  page.on("request", (request) => requests.push(request));
  await open(page, "plain.png");
  const opened = await report(page);
  await twin(page, "undo").click();
  assert.equal((await report(page)).width, 15);
  await twin(page, "redo").click();
  assert.deepEqual(await report(page), opened);
  await page.reload();
  assert.deepEqual(await report(page), opened);
  assert.ok(
    requests.every(
      (request) => request.method() === "GET" && new URL(request.url()).origin === new URL(page.url()).origin,
    ),
  );

  const next = await page.context().newPage();
  const link = page.url();
  await page.close();
  await next.goto(link);
  assert.match(await notice(next), /a link cannot carry it/);
  await idle(next);
  assert.deepEqual([next.url(), (await get(next)).rank], [link, 2]);
  await assert.rejects(report(next), /a link cannot carry it/);
});

test("with storage denied an upload still opens", async () => {
  const page = await newPage();
  await page.addInitScript(() => {
    for (const name of ["sessionStorage", "indexedDB"])
      Object.defineProperty(window, name, { get: () => structuredClone(() => {}) });
  });
  await page.goto((await openLab("source=ring")).url());
  await open(page, "plain.png");
  assert.equal((await report(page)).width, 90);
});

test("of two files opened together, the later one stays", async () => {
  const page = await openLab("source=ring");
  await Promise.allSettled([open(page, "large.jpg"), open(page, "plain.png")]);
  assert.equal((await report(page)).width, 90);
});
