// What the tests of the matrix lab and the PCA lab share.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { scratch, scratchFile } from "./harness.js";

/** Opens files of the scratch folder together. Resolves to the refusal, if there is one. */
export function open(page, ...names) {
  return page.evaluate(
    (files) =>
      window.svdlab
        .open(files.map(([name, text]) => new File([Uint8Array.from(atob(text), (c) => c.charCodeAt(0))], name)))
        .catch((error) => error.message),
    names.map((name) => [name, readFileSync(join(scratch, name), "base64")]),
  );
}

export async function saveArrays(page, name) {
  scratchFile(
    name,
    new Uint8Array(
      await page.evaluate(async () => [...new Uint8Array(await (await window.svdlab.arrays()).arrayBuffer())]),
    ),
  );
}
