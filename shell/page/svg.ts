// Only a page can draw an SVG file. As an image it runs no script and loads nothing.
import { unreadable } from "../picture_files.ts";

// As kLargestSide. A drawing has no pixels of its own, so it gets as many as are kept.
const SIDE = 2048;

export async function drawSvg(file: Blob, name: string): Promise<ImageBitmap> {
  const image = new Image();
  image.src = URL.createObjectURL(new Blob([file], { type: "image/svg+xml" }));
  try {
    await image.decode();
    const scale = SIDE / Math.max(image.naturalWidth, image.naturalHeight);
    const side = (own: number): number => Math.max(1, Math.round(own * scale));
    const canvas = new OffscreenCanvas(side(image.naturalWidth), side(image.naturalHeight));
    const context = canvas.getContext("2d", { willReadFrequently: true });
    context?.drawImage(image, 0, 0, canvas.width, canvas.height);
    return canvas.transferToImageBitmap();
  } catch {
    throw unreadable(name);
  } finally {
    URL.revokeObjectURL(image.src);
  }
}
