import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { resolve } from "node:path";
import { test } from "node:test";
import {
  drag,
  get,
  idle,
  nativeReport,
  near,
  openLab,
  python,
  report,
  saved,
  scratchFile,
  set,
  twin,
} from "./harness.js";
import { open, saveArrays } from "./tables.js";

const expected = JSON.parse(
  python(`import gzip, json, struct, zipfile
import numpy as np
from PIL import Image
random = np.random.default_rng(0)
def shares(x):
    x = x.reshape(len(x), -1).astype(float)
    s = np.linalg.svd(x - x.mean(0), compute_uv=False) ** 2
    return (s / s.sum()).tolist()
far = random.normal(size=(400, 8)) @ random.normal(size=(8, 270)) + random.normal(size=(400, 270)) + 3e6
far[:, 5] = 7.1
np.save("far.npy", far)
wide = random.normal(size=(12, 90))
open("wide.txt", "w", encoding="utf-16").write("\\r\\n".join("\\t".join(map(str, row)).replace(".", ",") for row in wide))
colour = random.integers(0, 256, (20, 5, 6, 3), dtype=np.uint8)
np.savez_compressed("colour.npz", x=colour, y=np.arange(20) % 2)
with zipfile.ZipFile("colour.zip", "w") as archive:
    archive.writestr("README.txt", "Twenty pictures.")
    for i, picture in enumerate(colour):
        with archive.open(f"group{i % 2}/{i}.png", "w") as entry: Image.fromarray(picture).save(entry, "png")
grey = colour[..., 0]
open("images.gz", "wb").write(gzip.compress(struct.pack(">4i", 0x803, *grey.shape) + grey.tobytes()))
open("labels.gz", "wb").write(gzip.compress(struct.pack(">2i", 0x801, 20) + bytes(range(20))))
print(json.dumps({"far.npy": shares(far), "wide.txt": shares(wide), "colour.npz": shares(colour), "colour.zip": shares(colour), "images.gz labels.gz": shares(grey)}))`),
);

test("every kind of file gives NumPy's shares, in the page and natively", async () => {
  const page = await openLab("lab=pca");
  for (const [list, shares] of Object.entries(expected)) {
    const names = list.split(" ");
    assert.equal(await open(page, ...names), undefined);
    for (const { explained_variance_ratio: found } of [
      await report(page),
      nativeReport("lab=pca", ...names.map((name) => `file=${name}`)),
    ]) {
      assert.equal(found.length, shares.length, list);
      shares.forEach((share, i) => near(found[i], share, 1e-6));
    }
  }
  await set(page, { components: 20, scale: true });
  await saveArrays(page, "pca.npz");
  const error = python(`import numpy as np
f = np.load("pca.npz")
print(abs(f["scores"] @ f["components"] * f["scale"] + f["mean"] - np.load("colour.npz")["x"][..., 0].reshape(20, -1)).max())`);
  near(Number(error), 0, 1e-3);
});

test("ill-scaled tables give NumPy's variances and components in the page", async () => {
  const page = await openLab("lab=pca");
  // The last shape is large enough to run in steps on two workers.
  for (const [sampleCount, featureCount] of [
    [200, 6],
    [40, 300],
    [1300, 1250],
  ]) {
    python(`import numpy as np
random = np.random.default_rng(1)
x = random.normal(size=(${sampleCount}, ${featureCount}))
x[:, :20] *= np.geomspace(40, 4, 20)[: x.shape[1]]
x[:, 3] = 1.7e12 + 1e10 * random.normal(size=len(x))
np.save("graded.npy", x)`);
    assert.equal(await open(page, "graded.npy"), undefined);
    await set(page, { components: 20 });
    const variances = (await report(page)).explained_variance.slice(0, 20);
    await saveArrays(page, "graded.npz");
    const oracle = JSON.parse(
      python(`import json
import numpy as np
x = np.load("graded.npy")
_, s, vt = np.linalg.svd(x - x.mean(0), full_matrices=False)
cosines = abs((np.load("graded.npz")["components"] * vt[:20]).sum(1))
print(json.dumps({"variances": (s**2 / (len(x) - 1)).tolist(), "minCosine": cosines.min()}))`),
    );
    variances.forEach((variance, i) => near(variance / oracle.variances[i], 1, 1e-4));
    assert.ok(oracle.minCosine >= 0.9999);
  }
});

test("the digits denoise by projection, and forgetting the mean rebuilds them worse", async () => {
  const page = await openLab("lab=pca&source=digits&view=denoise");
  const { components_for, psnr } = await report(page);
  assert.deepEqual(components_for, { 90: 21, 95: 29, 99: 41 });
  assert.ok(psnr[1] > psnr[0] + 1);
  await set(page, { view: "mistake" });
  const [right, wrong] = (await report(page)).psnr;
  const oracle = python(`import numpy as np
x = np.load(${JSON.stringify(resolve("assets/tables/digits_samples.npz"))})["images"].reshape(-1, 64).astype(float)
v = np.linalg.svd(x - x.mean(0), full_matrices=False)[2][:21]
for z in (x[:8] - x.mean(0), x[:8]): print(10 * np.log10(16**2 / np.mean((z - z @ v.T @ v) ** 2)))`).split("\n");
  near(right, Number(oracle[0]), 1e-3);
  near(wrong, Number(oracle[1]), 1e-3);
  assert.ok(right > wrong);
});

test("a drag moves the cloud, gaps are counted, and exported labels stay text", async () => {
  const page = await openLab("lab=pca");
  await drag(page, "cloud", [0.2, 0.15], [0.4, 0.15]);
  await idle(page);
  assert.ok((await get(page))["shift-x"] > 1);
  scratchFile("labels.csv", "name,a,b\n=1+1,1,2\n猫,3,5\nx,,1\ny,4,4\n");
  await open(page, "labels.csv");
  assert.match(await twin(page, "note").textContent(), /gaps: 1 row/);
  await page.getByRole("button", { name: "More options" }).click();
  const lines = readFileSync(await saved(page, twin(page, "save-scores")), "utf8").split("\r\n");
  assert.deepEqual(
    lines.slice(1, 4).map((line) => line.split(",")[0]),
    [`"'=1+1"`, '"猫"', '"y"'],
  );
  assert.deepEqual(
    lines.slice(0, 4).map((line) => line.split(",")[1]),
    ["index", "1", "2", "4"],
  );
});

test("a long fit shows progress and can be cancelled", async () => {
  const page = await openLab("lab=pca&source=birds");
  await page.evaluate(() => {
    const batch = Uint8Array.from({ length: 3073 * 4000 }, (_, i) => (i % 3073 ? 256 * Math.random() : 0));
    return window.svdlab.open(new File([batch], "batch.bin"));
  });
  assert.match(await twin(page, "progress").textContent(), /% done/);
  await twin(page, "cancel").press("Enter");
  assert.equal((await report(page)).samples, 150);
});
