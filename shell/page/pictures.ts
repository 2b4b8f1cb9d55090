// From a picture file to a raster, through the browser's own decoders where they serve.
import { cannotOpen, checkPixelCount, decodeInBrowser, isSvg, needsCodecs } from "../picture_files.ts";
import { codecsWorker } from "./codecs.ts";
import type { Bytes, ImportOrder, ImportReply, Limits } from "./protocol.ts";
import { drawSvg } from "./svg.ts";
import type { Spawn } from "./workers.ts";

export type { Limits };

export interface Imported {
  raster: Bytes;
  /** The raster as a PNG or PFM file, with none of the file's metadata. Never resolves unless it was asked for. */
  copy: Promise<Blob>;
}

export function nameOf(file: Blob): string {
  return file instanceof File ? `“${file.name}”` : "The file";
}

export function checkSize(size: number, name: string, limits: Limits): void {
  if (size === 0) throw new Error(`${name} is empty.`);
  if (size > limits.bytes) throw new Error(`${name} is larger than ${String(limits.bytes / 1e6)} MB.`);
}

/** An image element learns the size from the header, before any memory is taken for the pixels. */
export async function checkPixels(file: Blob, name: string, limits: Limits): Promise<void> {
  const image = new Image();
  // Without its type, which comes from its name, so that the content decides.
  image.src = URL.createObjectURL(file.slice());
  await new Promise((resolve) => (image.onload = image.onerror = resolve));
  URL.revokeObjectURL(image.src);
  checkPixelCount({ width: image.naturalWidth, height: image.naturalHeight }, name, limits);
}

async function pictureOf(bytes: Bytes, name: string, isUpload: boolean): Promise<ImportOrder["picture"]> {
  if (needsCodecs(bytes)) return bytes;
  if (!isSvg(bytes)) return decodeInBrowser(bytes, name);
  // The page itself draws it, for as long as its filters take.
  if (!isUpload) throw cannotOpen(name, "a link may not bring an SVG drawing. Download it, and open it here");
  return { bitmap: await drawSvg(new Blob([bytes]), name), orientation: 1 };
}

/** Each picture gets a worker of its own, whose memory goes with it. Only an upload needs a lossless copy. */
export async function importPicture(file: Blob, name: string, spawn: Spawn, wantsCopy: boolean): Promise<Imported> {
  const bytes = new Uint8Array(await file.arrayBuffer());
  const worker = needsCodecs(bytes) ? await codecsWorker() : spawn();
  const raster = Promise.withResolvers<Bytes>();
  const copy = Promise.withResolvers<Blob>();
  const fail = (error: unknown): void => {
    worker.terminate();
    raster.reject(error);
    copy.reject(error);
  };
  copy.promise.catch(() => undefined);
  worker.onmessage = ({ data }: MessageEvent<ImportReply>) => {
    if ("refusal" in data) fail(new Error(data.refusal));
    else if ("raster" in data) raster.resolve(data.raster);
    else copy.resolve(data.copy);
    if ("copy" in data || !wantsCopy) worker.terminate();
  };
  worker.onerror = (event) => {
    event.preventDefault();
    fail(new Error(`${name} is too large for this device's memory.`));
  };
  pictureOf(bytes, name, wantsCopy)
    .then((picture) => {
      const moved = "bitmap" in picture ? picture.bitmap : picture.buffer;
      worker.postMessage({ picture, name, wantsCopy } satisfies ImportOrder, [moved]);
    })
    .catch(fail);
  return { raster: await raster.promise, copy: copy.promise };
}
