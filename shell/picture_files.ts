// What a picture file is, by its first bytes, and its way through the browser's decoders. For page and workers.
import { isCutShort } from "./cut_short.ts";
import type { Bytes, Decoded, Limits } from "./page/protocol.ts";
import { takeWebpOrientation } from "./webp_orientation.ts";

/** A message for the student, as opposed to a crash. */
export class Refusal extends Error {}

export const cannotOpen = (name: string, cause: string): Refusal => new Refusal(`${name} cannot be opened: ${cause}.`);

const startOf = (bytes: Bytes): string => new TextDecoder("latin1").decode(bytes.subarray(0, 512));

/** TIFF, Netpbm and 16-bit PNG, which a browser would refuse or cut down to 8 bits. */
export function needsCodecs(bytes: Bytes): boolean {
  // Only the browser turns a PNG upright.
  return /^(II[*+]\0|MM\0[*+]|P[1-6fF][\s#]|.PNG.{20}\cP(?!.*eXIf))/s.test(startOf(bytes));
}

export const isSvg = (bytes: Bytes): boolean => /^(ï»¿)?\s*<(\?xml|!--|!DOCTYPE svg|svg)/.test(startOf(bytes));

export function checkPixelCount(
  { width, height }: { width: number; height: number },
  name: string,
  limits: Limits,
): void {
  if (width * height > limits.pixels)
    throw cannotOpen(name, `it has more than ${String(limits.pixels / 1e6)} megapixels`);
}

/** `wanted` is what the file would have to be, for the message. */
export function unreadable(name: string, wanted = "a picture that this browser can read"): Refusal {
  return new Refusal(`${name} is not ${wanted}, or it is damaged or cut short.`);
}

export async function decodeInBrowser(bytes: Bytes, name: string, wanted?: string): Promise<Decoded> {
  if (isCutShort(bytes)) throw new Refusal(`${name} is cut short: it ends before the picture does.`);
  const options: ImageBitmapOptions = { colorSpaceConversion: "none", imageOrientation: "from-image" };
  const orientation = takeWebpOrientation(bytes);
  const bitmap = await createImageBitmap(new Blob([bytes]), options).catch(() => {
    if (!/^.{4}ftyp.{0,32}he[iv][cx]/s.test(startOf(bytes))) throw unreadable(name, wanted);
    throw new Refusal(
      `${name} is a HEIC picture, which this browser cannot read. Export it as JPEG or PNG from Photos or Preview. ` +
        "On an iPhone, Settings → Camera → Formats → Most Compatible takes JPEG pictures.",
    );
  });
  return { bitmap, orientation };
}
