// The licences of all that the page holds, read from the copies that it was built from.
import { readFileSync } from "node:fs";

const read = (path: string): string => readFileSync(path, "utf8").trim();

function cmakeValue(name: string): string {
  const value = new RegExp(`^${name}:\\w+=(.*)$`, "m").exec(read("build/wasm/CMakeCache.txt"))?.[1];
  if (value === undefined) throw new Error(`build/wasm has no ${name}.`);
  return value;
}

export function notices(): string {
  const emscripten = cmakeValue("CMAKE_TOOLCHAIN_FILE").replace(/\/cmake\/Modules\/.*/, "");
  const sections = {
    "SVD Lab": read("LICENSE"),
    "Pictures and libraries": read("assets/CREDITS.txt"),
    "Fashion-MNIST": read("assets/licences/fashion-mnist.txt"),
    "scikit-learn, for the digits": read("assets/licences/scikit-learn.txt"),
    "Dear ImGui": read(`${cmakeValue("SVDLAB_IMGUI_DIR")}/LICENSE.txt`),
    Emscripten: read(`${emscripten}/LICENSE`),
    musl: read(`${emscripten}/system/lib/libc/musl/COPYRIGHT`),
    Inter: read("node_modules/inter-ui/LICENSE.txt"),
    "STIX Two Math": read("assets/licences/stix-two.txt"),
    "noble-ciphers": read("node_modules/@noble/ciphers/LICENSE"),
    fflate: read("node_modules/fflate/LICENSE"),
    "idb-keyval": read("node_modules/idb-keyval/LICENCE"),
    "image-size": read("node_modules/image-size/LICENSE"),
    libtiff: read(`${cmakeValue("SVDLAB_tiff_DIR")}/LICENSE.md`),
    libnetpbm: read(`${cmakeValue("SVDLAB_netpbm_DIR")}/lib/libpgm1.c`).replace(/\*\/[^]*/, "*/"),
    libpng: read(`${cmakeValue("SVDLAB_png_DIR")}/LICENSE`),
    "libjpeg-turbo": read(`${cmakeValue("SVDLAB_jpeg_DIR")}/LICENSE.md`),
    zlib: read(`${cmakeValue("SVDLAB_zlib_DIR")}/LICENSE`),
    "libc++, and the Apache License 2.0": read(`${emscripten}/system/lib/libcxx/LICENSE.TXT`),
  };
  return Object.entries(sections)
    .map(([name, text]) => `${name}\n${"=".repeat(name.length)}\n\n${text}\n`)
    .join("\n\n");
}
