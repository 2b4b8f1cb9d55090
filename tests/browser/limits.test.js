// Files and links past the limits, and names that look like code.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import {
  NATIVE,
  assertListsNear,
  get,
  idle,
  nativeReport,
  newPage,
  notice,
  openLab,
  python,
  report,
  saved,
  scratch,
  scratchFile,
  site,
  twin,
} from "./harness.js";
import { open } from "./tables.js";

python(`
import gzip, zipfile
from PIL import Image
def pack(name, *entries):
    with zipfile.ZipFile(name, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        for entry in entries:
            archive.writestr(*entry)
pack("bomb.zip", ("a.csv", bytes(110_000_000)), ("b.csv", bytes(110_000_000)))
pack("long.svdlab", ("scene.json", "[" * 5_000_000))
pack("nested.svdlab", ("scene.json", '{"rank":' + "[" * 100_000 + "]" * 100_000 + "}"))
open("bomb.gz", "wb").write(gzip.compress(bytes(210_000_000), 1))
open("nested.gz", "wb").write(gzip.compress(gzip.compress(gzip.compress(b"1,2\\n3,4"))))
Image.new("1", (12000, 11000)).save("huge.png")
pack("huge.zip", ("huge.png", open("huge.png", "rb").read()))
with zipfile.ZipFile("flipped.zip", "w") as archive:
    archive.writestr("a.csv", "1,2\\n3,4\\n5,7\\n")
whole = open("flipped.zip", "rb").read()
open("flipped.zip", "wb").write(whole.replace(b"5,7", b"5,8"))
with zipfile.ZipFile("flipped.svdlab", "w") as archive:
    archive.writestr("scene.json", '{"v": "1", "rank": "17"}')
stored = open("flipped.svdlab", "rb").read()
open("flipped.svdlab", "wb").write(stored.replace(b'"17"', b'"13"'))
open("half.zip", "wb").write(whole[:60])
`);

/** Asserts that the native program refuses the file `name` within 150 MB of memory. */
function assertNativeRefusal(name, cause) {
  const capped = ["-c", 'ulimit -d 150000 && exec "$@"', "sh", NATIVE, "report", "lab=pca", `file=${name}`];
  const { status, stderr } = spawnSync("sh", capped, { cwd: scratch, encoding: "utf8", timeout: 20_000 });
  assert.match(stderr, cause);
  assert.equal(status, 2);
}

test("past a limit, or damaged, a file is refused, natively within 150 MB", async () => {
  const page = await openLab("lab=pca");
  const before = await get(page);
  for (const [name, cause] of [
    ["bomb.zip", /too large when unpacked/],
    ["bomb.gz", /too large when unpacked/],
    ["nested.gz", /within too many archives/],
    ["huge.zip", /“huge.png”.*more than 120 megapixels/],
    ["flipped.zip", /damaged or cut short/],
    ["half.zip", /damaged or cut short/],
    ["flipped.svdlab", /damaged or cut short/],
    ["long.svdlab", /scene.json is too large/],
    ["nested.svdlab", /scene.json is damaged/],
  ]) {
    assert.match(await open(page, name), cause);
    assertNativeRefusal(name, cause);
  }
  assert.deepEqual(await get(page), before);
});

/** Opens a file through the picker, which takes a path and so suits large files. Returns the report. */
async function pickFile(page, path) {
  await page.locator("#picker").setInputFiles(path);
  await page.waitForFunction(
    () => location.hash.includes("upload-") || document.querySelector("#notice p")?.textContent,
    null,
    { timeout: 120_000 },
  );
  assert.match(page.url(), /upload-/, (await page.locator("#notice p").allTextContents()).join());
  return report(page);
}

test("an experiment file above the limit of other files reopens, in the page and natively", async () => {
  python(`
import numpy as np
random = np.random.default_rng(5)
np.save("large.npy", random.standard_normal((1_300_000, 20), "f4") * np.arange(1, 21, dtype="f4"))`);
  const page = await openLab("lab=pca");
  const expected = await pickFile(page, join(scratch, "large.npy"));
  assert.equal(expected.samples, 1_300_000);
  await twin(page, "share").click();
  const path = await saved(page, page.getByRole("button", { name: "Save experiment file" }));
  await page.context().close();
  assert.ok(statSync(path).size > 200e6, "the experiment file is too small to test the limit");
  assert.deepEqual(await pickFile(await openLab("source=ring"), path), expected);
  const { explained_variance } = nativeReport(`file=${path}`);
  assertListsNear(explained_variance, expected.explained_variance, 1e-6 * explained_variance[0]);
});

test("a file above its limit is refused before it is read, and only an experiment file has the higher limit", async () => {
  // Sparse files: a zip's directory is at its end, so a gap before the entries leaves it valid.
  python(`
import zipfile
for name, size, entry in ("long.zip", 201e6, "a.csv"), ("longest.svdlab", 551e6, "scene.json"):
    with open(name, "wb") as file:
        file.write(b"PK\\3\\4")
        file.seek(int(size))
        with zipfile.ZipFile(file, "w") as archive:
            archive.writestr(entry, "{}")
with open("long.csv", "wb") as file:
    file.truncate(201_000_000)
with zipfile.ZipFile("bomb.svdlab", "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
    archive.writestr("scene.json", "{}")
    archive.writestr("upload-0123456789abcdef_samples.table", bytes(210_000_000))`);
  const page = await openLab("lab=pca");
  for (const [name, cause] of [
    ["long.csv", /larger than 200 MB/],
    ["long.zip", /larger than 200 MB/],
    ["longest.svdlab", /larger than 550 MB/],
    ["bomb.svdlab", /too large when unpacked/],
  ]) {
    await page.locator("#picker").setInputFiles(join(scratch, name));
    await page.locator("#notice p", { hasText: name }).waitFor();
    assert.match(await notice(page), cause);
    assertNativeRefusal(name, cause);
  }
});

test("the longest and costliest links are refused or answered", async () => {
  const page = await openLab("source=ring");
  for (const [link, cause] of [
    [`strokes=${"line,9,1,ffffff,0,0,1,1;".repeat(2001)}`, /at most 2,000 strokes/],
    [`strokes=brush,9,1,ffffff${",0,0".repeat(40_001)}`, /40,000 points/],
    ["rank=3&".repeat(1001), /at most 1,000 keys/],
    [`controls=${"rank,".repeat(1000)}rank`, /at most 4,000 characters/],
    [`pins=${"|".repeat(1000)}`, /at most 3 pins/],
    [`lab=matrix&matrix=${"(".repeat(50_000)}`, /is not a number/],
    [`lab=pca&points=${"1,2;".repeat(30_000)}`, /points must be/],
  ]) {
    await page.goto(`${site}#${link}`);
    assert.match(await notice(page), cause);
    await page.getByRole("button", { name: "Dismiss" }).click();
  }
  // Pixel by pixel, each of these segments would cover the whole picture.
  await page.goto(`${site}#source=blank&side=512&strokes=brush-soft,1,64,ffffff,0,0${",1,1,-1,-1".repeat(19_000)}`);
  await idle(page);
  assert.equal(Math.round((await report(page)).singular_values[0][0]), 512);
});

test("names in any script stay text, also in a saved page", async () => {
  const names = ["</script><img src=x onerror=alert(1)>", "%s%n##id", "الطول 身長 🐈"];
  const labels = ["=cmd|' /c calc'!A0", "@SUM(1)", '\u202eкот"', "-1+2"];
  const rows = labels.map((label, i) => `${i},${i * i},${7 - 3 * (i % 2)},"${label.replace('"', '""')}"`);
  scratchFile("<i>names.csv", [`${names.join(",")},<b>kind</b>`, ...rows].join("\n"));
  const page = await openLab("lab=pca");
  assert.equal(await open(page, "<i>names.csv"), undefined);
  await twin(page, "share").click();
  const copy = await newPage();
  await copy.goto(
    pathToFileURL(await saved(page, page.getByRole("button", { name: "Save as one offline page" }))).href,
  );
  await idle(copy);
  assert.deepEqual(await report(copy), await report(page));
  assert.match(await twin(copy, "note").textContent(), /“<b>kind<\/b>”/);
  assert.equal(await copy.locator("img, #twins b").count(), 0);
  await copy.getByRole("button", { name: "More options" }).click();
  const firstCells = async (id) =>
    readFileSync(await saved(copy, twin(copy, id)), "utf8")
      .split("\r\n")
      .slice(1, -1)
      .map((line) => /^"(.*)"/s.exec(line)[1]);
  assert.deepEqual(await firstCells("save-components"), names);
  assert.deepEqual(await firstCells("save-scores"), [`'${labels[0]}`, "'@SUM(1)", '\u202eкот""', "'-1+2"]);
});

test("labels that our font lacks are drawn in the device's", async () => {
  const drawn = [];
  for (const label of ["אבג", "דהו", "אבג"]) {
    scratchFile("names.csv", `x,y,kind\n1,2,${label}\n2,1,b\n4,4,b`);
    const page = await openLab("lab=pca");
    await open(page, "names.csv");
    await idle(page);
    drawn.push(await twin(page, "results").screenshot());
  }
  assert.ok(drawn[0].equals(drawn[2]) && !drawn[0].equals(drawn[1]));
});

test("a sentence shows a name as typed, and keeps its own direction around it", async () => {
  scratchFile("names.csv", "x,y,نوع الزهرة,a*b\n1,2,p,u\n2,1,q,v\n4,4,q,w\n5,3,p,z");
  const page = await openLab("lab=pca", undefined, () => {
    const pen = OffscreenCanvasRenderingContext2D.prototype;
    const { fillText } = pen;
    window.painted = [];
    pen.fillText = function (text, ...place) {
      window.painted.push(text);
      fillText.call(this, text, ...place);
    };
  });
  await open(page, "names.csv");
  await idle(page);
  assert.deepEqual([...new Set(await page.evaluate(() => window.painted))], ["(“\u2068نوع الزهرة\u2069”)."]);
  assert.match(await page.locator("#lab").ariaSnapshot(), /column 4 \(“a\*b”\)/);
});
