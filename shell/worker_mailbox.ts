// Bytes and pictures into and out of a worker's module, which holds one message at a time.
import type { WorkerModule } from "svdlab:worker";
import type { Bytes, Decoded } from "./page/protocol.ts";
import { cannotOpen } from "./picture_files.ts";

// Phones refuse a canvas of much more than 16 megapixels, so a photograph is read in strips.
const STRIP_PIXELS = 1 << 22;

/** The heap is looked up after `address` was allocated, which may have moved it. */
export function write(module: WorkerModule, address: number, bytes: ArrayLike<number>): void {
  module.HEAPU8.set(bytes, address);
}

export function put(module: WorkerModule, bytes: Uint8Array): void {
  write(module, module._new_message(bytes.length), bytes);
}

/** Good until the next call of the module. */
export function peek(module: WorkerModule): Bytes {
  const start = module._message_start();
  return module.HEAPU8.subarray(start, start + module._message_size());
}

export const take = (module: WorkerModule): Bytes => peek(module).slice();

export const takeText = (module: WorkerModule): string => new TextDecoder().decode(take(module));

export function canvasOf(width: number, height: number): OffscreenCanvasRenderingContext2D {
  const context = new OffscreenCanvas(width, height).getContext("2d", { willReadFrequently: true });
  if (!context) throw new Error("There is no memory for a canvas.");
  return context;
}

/** Leaves the picture as the message, an encoded Raster. */
export function putBitmap(module: WorkerModule, { bitmap, orientation }: Decoded): void {
  const { width, height } = bitmap;
  const rows = Math.min(height, 8192, Math.ceil(STRIP_PIXELS / width));
  const strip = canvasOf(width, rows);
  const start = module._new_message(4 * width * height);
  strip.fillStyle = "white";
  for (let top = 0; top < height; top += rows) {
    // A canvas keeps colour multiplied by alpha, so blending here loses less than reading it back would.
    strip.fillRect(0, 0, width, rows);
    strip.drawImage(bitmap, 0, -top);
    write(module, start + 4 * width * top, strip.getImageData(0, 0, width, Math.min(rows, height - top)).data);
  }
  bitmap.close();
  module._import_picture(width, height, orientation);
}

/** The same from a file that is already the message, in the module with the codecs. */
export function decodeMessage(module: WorkerModule, name: string): void {
  if (!module._decode_picture()) throw cannotOpen(name, takeText(module));
}
