import { element } from "./dom.ts";
import { zip } from "./experiment.ts";
import type { Download } from "./protocol.ts";

export async function fileOf({ form, files, width }: Download): Promise<Blob> {
  if (form === "zip") return zip(files);
  const content = Object.values(files)[0] ?? new Uint8Array();
  if (form === "plain") return new Blob([content]);
  const pixels = new ImageData(new Uint8ClampedArray(content.buffer), width);
  const canvas = new OffscreenCanvas(pixels.width, pixels.height);
  canvas.getContext("2d")?.putImageData(pixels, 0, 0);
  return canvas.convertToBlob();
}

export function save(name: string, content: Blob): void {
  // With any other type, a browser may add an ending of its own to the name.
  const href = URL.createObjectURL(new Blob([content], { type: "application/octet-stream" }));
  element("a", { href, download: name }).click();
  setTimeout(() => {
    URL.revokeObjectURL(href);
  }, 60_000);
}
