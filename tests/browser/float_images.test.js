// Images with floating-point, signed or 32-bit samples keep their values, up to one scale factor.
import assert from "node:assert/strict";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { assertListsNear, idle, nativeReport, newPage, openLab, python, report, saved, set, twin } from "./harness.js";
import { open, saveArrays } from "./tables.js";

// NAME.npy holds the values that NAME.dat must give.
const names = JSON.parse(
  python(`
import json
import numpy as np, tifffile
random = np.random.default_rng(3)
rank3 = random.normal(size=(40, 3)) @ random.normal(size=(3, 30))
integers = random.integers(-5, 6, (40, 3)) @ random.integers(-5, 6, (3, 30))
positive = random.random((40, 3)) @ random.random((3, 30))
color = np.dstack([rank3, integers / 9, positive])
names = []
def expect(name, values):
    np.save(name, np.atleast_3d(values) * np.ones(3))
    names.append(name)
    return name + ".dat"
def normalize(values):
    return values / np.abs(values).max()
tifffile.imwrite(expect("signed", normalize(rank3)), rank3.astype("f4"))
tifffile.imwrite(expect("within-one", normalize(rank3) / 2), normalize(rank3) / 2, byteorder=">")
tifffile.imwrite(expect("tiny", normalize(positive)), (positive * 1e-7).astype("f4"))
tifffile.imwrite(expect("huge", normalize(positive)), positive * 1e30, tile=(16, 16), compression="zlib")
tifffile.imwrite(expect("int8", normalize(integers)), integers.astype("i1"))
tifffile.imwrite(expect("int16", normalize(integers)), (integers * 99).astype("i2"))
tifffile.imwrite(expect("int32", normalize(integers)), (integers * 9_999_991).astype("i4"))
tifffile.imwrite(expect("uint32", normalize(positive)), (positive * 1e9).astype("u4"))
tifffile.imwrite(expect("color", normalize(color)), color.astype("f4"), photometric="rgb")
with open(expect("pfm", normalize(color)), "wb") as file:
    file.write(b"PF\\n30 40\\n1.0\\n" + color[::-1].astype(">f4").tobytes())
filled = integers.astype(float)
filled[5, 7] = (integers[4:7, 6:9].sum() - integers[5, 7]) / 8
for name, marker, dtype in ("lowest", -3.4e38, "f4"), ("nan", np.nan, "f8"), ("tagged", -9999, "i2"):
    values = integers.astype(dtype)
    values[5, 7] = marker
    tags = [(42113, "s", 0, "-9999")] if name == "tagged" else []
    tifffile.imwrite(expect(name, normalize(filled)), values, extratags=tags)
print(json.dumps(names))`),
);

/** Returns a line for each image whose array `clean` in NAME.SUFFIX.npz differs from NAME.npy. */
const listMismatches = (suffix) =>
  python(`
import numpy as np
for name in ${JSON.stringify(names)}:
    error = np.abs(np.load(f"{name}.${suffix}.npz")["clean"] - np.load(name + ".npy")).max()
    if not error < 3e-7:
        print(name, error)`);

test("float, signed and 32-bit images keep their values natively", () => {
  for (const name of names) {
    const { numerical_rank } = nativeReport(`file=${name}.dat`, "color=rgb", "--arrays", `${name}.native.npz`);
    if (!["lowest", "nan", "tagged"].includes(name)) assert.equal(numerical_rank, 3, name);
  }
  assert.equal(listMismatches("native"), "");
});

test("float, signed and 32-bit images keep their values in the page", async () => {
  const page = await openLab("source=ring&color=rgb&rank=1");
  for (const name of names) {
    assert.equal(await open(page, `${name}.dat`), undefined);
    await saveArrays(page, `${name}.page.npz`);
  }
  assert.equal(listMismatches("page"), "");
});

test("the image lab states the divisor, negative values and missing pixels", async () => {
  const peak = python(`import numpy as np, tifffile\nprint(np.abs(tifffile.imread("int8.dat")).max())`).trim();
  const expected =
    `The file's values are divided by ${peak}. Negative values are kept, and drawn as black. ` +
    "Missing pixels, filled in with a mean of others: 1.";
  assert.equal(nativeReport("file=tagged.dat").note, expected);
  const page = await openLab("source=ring");
  assert.equal(await open(page, "lowest.dat"), undefined);
  assert.equal((await report(page)).note, expected);
  await idle(page);
  assert.ok((await twin(page, "note").textContent()).includes(expected));
  await set(page, { source: "ring" });
  assert.equal((await report(page)).note, undefined);
});

for (const name of ["color", "lowest"]) {
  test(`the float image ${name} is the same after a reload, in an experiment file and in an offline page`, async () => {
    const page = await openLab("source=ring&color=rgb&rank=2");
    assert.equal(await open(page, `${name}.dat`), undefined);
    const expected = await report(page);
    await page.reload();
    assert.deepEqual(await report(page), expected);

    await twin(page, "share").click();
    const experimentPath = await saved(page, page.getByRole("button", { name: "Save experiment file" }));
    const offlinePath = await saved(page, page.getByRole("button", { name: "Save as one offline page" }));
    const actual = nativeReport(`file=${experimentPath}`);
    assert.equal(actual.numerical_rank, expected.numerical_rank);
    assertListsNear(actual.singular_values.flat(), expected.singular_values.flat(), 1e-5);

    const reopened = await openLab("source=ring");
    assert.equal(await open(reopened, "experiment.svdlab"), undefined);
    assert.deepEqual(await report(reopened), expected);

    const offline = await newPage();
    await offline.goto(pathToFileURL(offlinePath).href);
    await idle(offline);
    assert.deepEqual(await report(offline), expected);
  });
}

test("PCA of a set of float images uses their values, on one scale", async () => {
  const expected = JSON.parse(
    python(`
import io, json, zipfile
import numpy as np, tifffile
images = (np.random.default_rng(4).normal(size=(5, 6, 8)) * np.arange(1, 6)[:, None, None]).astype("f4")
byte_image = np.arange(48, dtype="u1").reshape(6, 8)
with zipfile.ZipFile("float.zip", "w") as archive:
    for index, image in enumerate([*images[:2], byte_image, *images[2:]]):
        file = io.BytesIO()
        tifffile.imwrite(file, image)
        archive.writestr(f"{index}.tif", file.getvalue())
table = np.vstack([255 * images.reshape(5, -1).astype(float), byte_image.ravel()])
print(json.dumps((np.linalg.svd(table, compute_uv=False) ** 2 / 5).tolist()))`),
  );
  const page = await openLab("lab=pca&center=false");
  assert.equal(await open(page, "float.zip"), undefined);
  for (const actual of [await report(page), nativeReport("lab=pca", "center=false", "file=float.zip")])
    assertListsNear(actual.explained_variance, expected, 1e-5 * expected[0]);
});
