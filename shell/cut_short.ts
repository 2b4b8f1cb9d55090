// Firefox and Safari decode the first part of a file that is cut short and say nothing, which would give
// the spectrum of another picture. Each format says where it ends.

/** Whether a PNG, JPEG, GIF, WebP or BMP file stops before its end. */
export function isCutShort(bytes: Uint8Array): boolean {
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  // One character for each byte, so that marks can be searched for.
  const text = new TextDecoder("latin1").decode(bytes);
  const sizeAt = (offset: number): number => (bytes.byteLength < 16 ? Infinity : view.getUint32(offset, true));
  if (text.startsWith("PNG", 1)) return !text.includes("IEND");
  // A thumbnail inside has a scan and an end of its own, and phones append a video, so only the first scan
  // after the header's segments counts.
  if (text.startsWith("\xff\xd8")) return !text.includes("\xff\xd9", firstScan(view));
  if (text.startsWith("GIF8")) return !text.includes("\0;", text.length - 32);
  if (text.startsWith("RIFF")) return sizeAt(4) + 8 > text.length;
  return text.startsWith("BM") && sizeAt(2) > text.length;
}

function firstScan(jpeg: DataView): number {
  let at = 2;
  while (at + 4 <= jpeg.byteLength && jpeg.getUint8(at) === 0xff && jpeg.getUint8(at + 1) !== 0xda) {
    at += jpeg.getUint8(at + 1) === 0xff ? 1 : 2 + jpeg.getUint16(at + 2);
  }
  return at;
}
