// Each picture format gives the pixels that were saved, in the page and natively.
import assert from "node:assert/strict";
import { test } from "node:test";
import {
  assertListsNear,
  nativeReport,
  openLab,
  python,
  report,
  saved,
  scratchFile,
  serve,
  set,
  twin,
} from "./harness.js";
import { open, saveArrays } from "./tables.js";

// Every file's name ends in .dat, so that only its content can tell. NAME.npy holds what it should give.
const tolerances = JSON.parse(
  python(`
import json, struct, zipfile
import numpy as np, tifffile
from PIL import Image
y, x = np.mgrid[:20, :30]
deep = np.dstack([x * 2111 + y, y * 3001 + x, (x + y) * 1301]).astype("uint16")
rgb, grey = (deep >> 8).astype("uint8"), deep[..., 0]
picture, tolerances = Image.fromarray(rgb), {}
def expect(name, values, tolerance=1e-6):
    np.save(name, np.atleast_3d(values) * np.ones(3))
    tolerances[name] = tolerance
    return name + ".dat"
def with_pillow(name, image, kind, tolerance=1e-6, **options):
    image.save(name + ".dat", kind, **options)
    seen = np.array(Image.open(name + ".dat").convert("RGBA")) / 255
    expect(name, seen[..., :3] * seen[..., 3:] + 1 - seen[..., 3:], tolerance)
clear = picture.copy()
clear.putalpha(picture.getchannel(1))
with_pillow("png-palette", picture.quantize(16), "png", bits=4)
with_pillow("png-alpha", clear.convert("LA"), "png", 1 / 255)
with_pillow("png-animated", picture, "png", save_all=True, append_images=[picture.rotate(90)])
with_pillow("gif-animated", picture, "gif", save_all=True, append_images=[picture.rotate(90)])
with_pillow("jpeg-progressive", picture, "jpeg", 2 / 255, progressive=True)
with_pillow("jpeg-cmyk", picture.convert("CMYK"), "jpeg", 2 / 255)
with_pillow("tiff-pages", picture, "tiff", compression="tiff_lzw", save_all=True, append_images=[picture.rotate(90)])
with_pillow("tiff-fax", picture.convert("1"), "tiff", compression="group4")
with_pillow("tiff-jpeg", picture, "tiff", 2 / 255, compression="jpeg")
with_pillow("tiff-palette", picture.quantize(16), "tiff")
with_pillow("tiff-alpha", clear, "tiff", 1 / 255)
with_pillow("ppm", picture, "ppm")
turned = Image.Exif()
turned[274] = 6
picture.save(expect("webp-turned", np.rot90(rgb, -1) / 255), "webp", lossless=True, exif=turned)
Image.fromarray(grey).save(expect("png-16", grey / 65535), "png")
Image.fromarray(grey).save(expect("pgm-16", grey / 65535), "ppm")
tifffile.imwrite(expect("tiff-16", deep / 65535), deep.transpose(2, 0, 1), photometric="rgb", planarconfig="separate", tile=(16, 16), compression="zlib", predictor=True, byteorder=">")
tifffile.imwrite(expect("tiff-negative", 1 - grey / 65535), grey, photometric="miniswhite", rowsperstrip=7, bigtiff=True)
tifffile.imwrite(expect("tiff-float", grey / 65535), grey / 65535)
levels = (rgb >> [3, 2, 3]).astype("<u2")
with open(expect("bmp-565", levels / [31, 63, 31], 2 / 255), "wb") as bmp:
    bmp.write(struct.pack("<2s3I3i2H9I", b"BM", 1266, 0, 66, 40, 30, -20, 1, 16, 3, 1200, 0, 0, 0, 0, 0xF800, 0x7E0, 0x1F))
    bmp.write((levels @ [2048, 32, 1]).astype("<u2").tobytes())
with open(expect("bmp-runs", np.array([[0, 1, 0, 1, 1, 0, 1, 0]])), "wb") as bmp:
    bmp.write(struct.pack("<2s3I3i2H8I", b"BM", 72, 0, 62, 40, 8, 1, 1, 4, 2, 10, 0, 0, 2, 0, 0, 0xFFFFFF))
    bmp.write(bytes([3, 0x01, 0, 5, 0x11, 0x01, 0x00, 0, 0, 1]))
with zipfile.ZipFile("faces.zip", "w") as faces:
    for name in "ppm", "tiff-jpeg", "png-palette", "pgm-16":
        faces.write(name + ".dat")
print(json.dumps(tolerances))`),
);

const SVG = `<?xml version="1.0"?>
<svg xmlns="http://www.w3.org/2000/svg" width="80mm" height="40mm" viewBox="0 0 8 4"><rect width="2" height="4"/></svg>`;

test("each format gives its saved pixels, by its content", async () => {
  const page = await openLab("source=ring&color=rgb&rank=1");
  for (const name of Object.keys(tolerances)) {
    assert.equal(await open(page, `${name}.dat`), undefined);
    await saveArrays(page, `${name}.page.npz`);
    nativeReport(`file=${name}.dat`, "color=rgb", "--arrays", `${name}.native.npz`);
  }
  const beyond = python(`
import numpy as np
for name, tolerance in ${JSON.stringify(tolerances)}.items():
    for where in "page", "native":
        gap = np.abs(np.load(f"{name}.{where}.npz")["clean"] - np.load(name + ".npy")).max()
        if gap > tolerance:
            print(name, where, gap)`);
  assert.equal(beyond, "");
});

test("16 bits outlast a reload and an experiment file, and only they download the codecs", async () => {
  const page = await openLab("source=ring&color=rgb");
  const loaded = () => page.evaluate(() => "worker-codecs.wasm" in window.svdlabAssets);
  await open(page, "png-palette.dat");
  assert.equal(await loaded(), false);
  await open(page, "tiff-16.dat");
  assert.equal(await loaded(), true);
  const { singular_values } = await report(page);
  await page.reload();
  assert.deepEqual((await report(page)).singular_values, singular_values);
  await twin(page, "share").click();
  const experiment = await saved(page, page.getByRole("button", { name: "Save experiment file" }));
  assert.deepEqual(nativeReport(`file=${experiment}`).singular_values, singular_values);
});

test("an SVG drawing opens from a file but not from a link, and HEIC gets advice", async () => {
  const page = await openLab("source=ring");
  scratchFile("bar.dat", SVG);
  assert.equal(await open(page, "bar.dat"), undefined);
  for (const shown of [await report(page), nativeReport("file=bar.dat")]) {
    assert.deepEqual([shown.width, shown.height, shown.numerical_rank], [512, 256, 1]);
    assert.equal(Math.round(shown.singular_values[0][0] ** 2 / 256), 384);
  }
  const url = await serve((_, response) => response.setHeader("access-control-allow-origin", "*").end(SVG));
  await assert.rejects(set(page, { url }), /a link may not bring an SVG/);
  scratchFile("photo.jpg", "\0\0\0\x18ftypheic\0\0\0\0mif1heic");
  assert.match(await open(page, "photo.jpg"), /is a HEIC picture.*Export it as JPEG/);
});

test("a set of pictures may mix formats", async () => {
  const page = await openLab("lab=pca");
  assert.equal(await open(page, "faces.zip"), undefined);
  const [shown, expected] = [await report(page), nativeReport("lab=pca", "file=faces.zip")];
  assert.deepEqual([shown.samples, shown.features], [4, 1800]);
  assertListsNear(shown.explained_variance_ratio, expected.explained_variance_ratio, 1e-12);
});
