// The page and the native program against each other, and against NumPy, SciPy and scikit-image.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { resolve } from "node:path";
import { test } from "node:test";
import { PNG } from "pngjs";
import { idle, native, nativeReport, near, openLab, python, report, saved, scratch, set, twin } from "./harness.js";

const numberAfter = (text, label) => Number(new RegExp(`${label}:? \\[?\\s*([-\\d.]+)`).exec(text)[1]);

test("the same scene gives the same report in the page and natively", async () => {
  const page = await openLab();
  const scenes = [
    "noise=gaussian rotate=2 rank=best",
    "source=chelsea color=ycbcr size=200 noise=specks rotate=-100 turn=20 seed=4000000000",
    "source=dots background=0.75 rank=2 threshold=true strokes=brush-soft,256,9,404040,5,5,40,70;ellipse-outline,128,3,ffffff,9,9,50,30",
    "source=diagonal side=64 rank=9 view=bases",
    "source=ratings rank=3",
  ];
  const compare = (ours, theirs, path) => {
    if (typeof theirs === "number") return near(ours, theirs, 2e-4 * Math.max(1, Math.abs(theirs)));
    if (theirs === null || typeof theirs !== "object") return assert.equal(ours, theirs, path);
    assert.deepEqual(Object.keys(ours), Object.keys(theirs), path);
    for (const key of Object.keys(theirs)) compare(ours[key], theirs[key], `${path}.${key}`);
  };
  for (const scene of scenes) {
    await page.evaluate(
      (hash) => new Promise((done) => (addEventListener("hashchange", done), (location.hash = hash))),
      scene.replaceAll(" ", "&"),
    );
    compare(await report(page), nativeReport(...scene.split(" ")), scene);
  }
});

test("the arrays and the report agree with the outside oracles", () => {
  const shown = nativeReport(
    "source=chelsea",
    "color=rgb",
    "rotate=93",
    "noise=gaussian",
    "rank=30",
    "view=bases",
    "--arrays",
    "cat.npz",
  );
  const oracle = JSON.parse(
    python(`
import json
import numpy as np
from PIL import Image
from scipy import fft, ndimage
from skimage.metrics import peak_signal_noise_ratio as psnr, structural_similarity
d = {name: array.astype(float) for name, array in np.load("cat.npz").items()}
photo = np.array(Image.open(${JSON.stringify(resolve("assets/pictures/chelsea.webp"))})) / 255
clean = ndimage.rotate(np.rot90(photo), 3, reshape=False, order=1, mode="reflect")
u, s, vt = np.linalg.svd(d["input"].transpose(2, 0, 1), full_matrices=False)
rank = lambda k: (u[..., :k] * s[:, None, :k] @ vt[:, :k]).transpose(1, 2, 0)
c = fft.dctn(d["input"], axes=(0, 1), norm="ortho")
cut = np.sort(np.abs(c).reshape(-1, 3), 0)[-30 * (451 + 300 + 1)]
print(json.dumps({
    "shapes": [d[name].shape for name in ("clean", "input", "reconstruction", "u", "s", "vt")],
    "gaps": [np.abs(a - b).max() for a, b in [(d["clean"], clean), (d["s"] / s.max(), s / s.max()), (d["reconstruction"], rank(30)),
             ((d["u"] * d["s"][:, None] @ d["vt"]).transpose(1, 2, 0), d["input"])]],
    "psnr": psnr(clean, rank(30), data_range=1),
    "at200": psnr(clean, rank(200), data_range=1),
    "input": psnr(clean, d["input"], data_range=1),
    "ssim": structural_similarity(clean, rank(30), gaussian_weights=True, use_sample_covariance=False, data_range=1, channel_axis=2),
    "dct": psnr(clean, fft.idctn(c * (np.abs(c) >= cut), axes=(0, 1), norm="ortho"), data_range=1)}))`),
  );
  assert.deepEqual(oracle.shapes, [
    [451, 300, 3],
    [451, 300, 3],
    [451, 300, 3],
    [3, 451, 300],
    [3, 300],
    [3, 300, 300],
  ]);
  oracle.gaps.forEach((gap, i) => near(gap, 0, [1e-5, 1e-5, 5e-4, 1e-4][i]));
  near(shown.psnr, oracle.psnr, 1e-3);
  near(shown.psnr_by_rank[199], oracle.at200, 1e-3);
  near(shown.psnr_input, oracle.input, 1e-3);
  near(shown.psnr_input, 20 * Math.log10(255 / 25), 0.05);
  near(shown.ssim, oracle.ssim, 1e-4);
  near(shown.bases.dct, oracle.dct, 1e-3);
});

test("the exported NumPy script reproduces the numbers on screen", async () => {
  const page = await openLab("size=120&noise=gaussian");
  await twin(page, "export").click();
  for (const changes of [
    { rank: "noise" },
    { source: "coffee", color: "ycbcr", rank: 9, "layers-off": "3" },
    { source: "dots", color: "rgb", threshold: true },
    { source: "ratings", rank: 3 },
  ]) {
    await set(page, changes);
    await idle(page);
    await saved(page, twin(page, "save-arrays-.npz"));
    const printed = python(readFileSync(await saved(page, twin(page, "save-script-.py")), "utf8"));
    const shown = await report(page);
    near(numberAfter(printed, "singular values"), shown.singular_values[0][0], 1e-3);
    near(numberAfter(printed, "energy kept"), 100 * shown.energy_kept, 1e-3);
    assert.equal(numberAfter(printed, "numbers stored"), shown.numbers_stored);
    near(numberAfter(printed, "PSNR of the input"), shown.psnr_input, 1e-3);
    near(numberAfter(printed, "PSNR of the result"), shown.psnr, 1e-3);
    if (shown.ratings) near(numberAfter(printed, "held-out error"), shown.ratings.rmse, 1e-3);
  }
});

test("the exported NumPy script calls a result exact only where the screen does", async () => {
  const page = await openLab();
  await twin(page, "export").click();
  const { numerical_rank: numericalRank } = await report(page);
  for (const [changes, isExact] of [
    [{ rank: numericalRank - 4 }, false],
    [{ rank: numericalRank }, true],
    [{ source: "dots", rank: 1, threshold: true }, true],
  ]) {
    await set(page, changes);
    await idle(page);
    await saved(page, twin(page, "save-arrays-.npz"));
    const output = python(readFileSync(await saved(page, twin(page, "save-script-.py")), "utf8"));
    const { psnr } = await report(page);
    assert.equal(psnr === null, isExact);
    assert.equal(output.includes("PSNR of the result: exact"), isExact);
    if (isExact) continue;
    assert.ok(psnr > 90);
    near(numberAfter(output, "PSNR of the result"), psnr, 0.05);
  }
});

test("the other labs' NumPy scripts reproduce their numbers", async () => {
  const cases = [
    ["lab=matrix&rank=2", "error of rank k", (shown) => shown.error],
    ["lab=pca&source=digits", "variances", (shown) => shown.explained_variance[0]],
    ["lab=dictionary&source=ring&noise=gaussian&iterations=2", "PSNR", (shown) => shown.psnr],
    ["lab=dictionary&task=recover&iterations=20", "recovered", (shown) => shown.recovered_atoms],
  ];
  for (const [scene, words, figureOf] of cases) {
    const page = await openLab(scene);
    await twin(page, "export").click();
    await saved(page, twin(page, "save-arrays-.npz"));
    const printed = python(readFileSync(await saved(page, twin(page, "save-script-.py")), "utf8"));
    near(numberAfter(printed, words), figureOf(await report(page)), 1e-3);
  }
});

test("pictures and plots are saved as PNG, and plotted values as CSV", async () => {
  const page = await openLab("source=chelsea&color=rgb");
  await twin(page, "export").click();
  await saved(page, twin(page, "save-input-PNG"));
  await saved(page, twin(page, "save-spectrum-CSV"));
  const plot = PNG.sync.read(readFileSync(await saved(page, twin(page, "save-psnr-PNG"))));
  assert.deepEqual([plot.width, plot.height], [1280, 800]);
  assert.ok(plot.data.filter((value, i) => i % 4 === 0 && value === 0xbb).length > 1000, "the curve's colour");
  const [gap, header, red] = JSON.parse(
    python(`
import csv, json
import numpy as np
from PIL import Image
gap = np.abs(np.array(Image.open("svdlab-input.png").convert("RGB"), int) - Image.open(${JSON.stringify(resolve("assets/pictures/chelsea.webp"))})).max()
rows = list(csv.reader(open("svdlab-spectrum.csv", encoding="utf-8-sig")))
print(json.dumps([int(gap), rows[0], [float(row[2]) for row in rows[1:]]]))`),
  );
  assert.equal(gap, 0);
  assert.deepEqual(header, ["index i", "σᵢ: RMS of R, G, B", "R", "G", "B"]);
  (await report(page)).singular_values[0].forEach((value, i) => near(red[i], value, 1e-6 * value));
});

test("the command line refuses bad input with one message and status 2", () => {
  const cases = [
    ["nois=1", /“nois”/],
    ["rotate=NaN", /“NaN”/],
    ["rank", /KEY=VALUE/],
    ["file=absent.png", /absent.png/],
    ["url=http://localhost/a.png", /only in a browser/],
    ["--arrays=/absent/a.npz", /could not be written/],
    ["--fast", /--fast/],
  ];
  for (const [argument, message] of cases) {
    const { status, stdout, stderr } = native("report", "source=ring", argument);
    assert.deepEqual([status, stdout], [2, ""], argument);
    assert.match(stderr, message);
  }
});

test("the native program takes a screenshot without a display", () => {
  const { status, stderr } = native("screenshot", "shot.png", "source=blank", "background=0.2", "theme=dark");
  assert.equal(status, 0, stderr);
  const { width, height, data } = PNG.sync.read(readFileSync(resolve(scratch, "shot.png")));
  assert.deepEqual([width, height], [1280, 800]);
  assert.deepEqual([...data.subarray(4 * (280 * width + 780)).subarray(0, 3)], [51, 51, 51]);
});
