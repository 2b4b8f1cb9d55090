// Not every browser applies a WebP file's EXIF orientation, so it is taken out of the file and applied later.

const ORIENTATION_TAG = 274;

/** Returns the orientation, from 1 to 8, and leaves 1 in its place. */
export function takeWebpOrientation(bytes: Uint8Array): number {
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  const word = (at: number): string => String.fromCharCode(...bytes.subarray(at, at + 4));
  if (word(8) !== "WEBP") return 1;
  try {
    let chunk = 12;
    while (word(chunk) !== "EXIF") chunk += 8 + 2 * Math.ceil(view.getUint32(chunk + 4, true) / 2);
    const start = chunk + (word(chunk + 8) === "Exif" ? 14 : 8);
    const little = word(start).startsWith("II");
    const directory = start + view.getUint32(start + 4, little);
    for (let i = 0; i < view.getUint16(directory, little); i++) {
      const entry = directory + 2 + 12 * i;
      if (view.getUint16(entry, little) !== ORIENTATION_TAG) continue;
      const orientation = view.getUint16(entry + 8, little);
      view.setUint16(entry + 8, 1, little);
      return orientation;
    }
  } catch (error) {
    // The file ended first, as one without EXIF does.
    if (!(error instanceof RangeError)) throw error;
  }
  return 1;
}
