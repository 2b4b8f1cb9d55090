// Sets text in the device's own fonts, for web/widgets/lettering.hpp.
import type { PageModule } from "svdlab:page";

/** A name runs in the direction of its first letter. If a sentence quotes it, the punctuation around it does not. */
const isolateName = (text: string): string => text.replace(/^(\(?“)?(.*?)(”\p{P}*)?$/su, "$1\u2068$2\u2069$3");

export function lendFonts(module: PageModule): void {
  let pen: OffscreenCanvasRenderingContext2D | null = null;
  module.typeset = (start, length, size, bold, ink, width, height) => {
    pen ??= new OffscreenCanvas(1, 1).getContext("2d", { willReadFrequently: true });
    if (!pen) return 0;
    const text = isolateName(new TextDecoder().decode(module.HEAPU8.subarray(start, start + length)));
    if (ink) Object.assign(pen.canvas, { width, height });
    pen.font = `${bold ? "600" : "400"} ${String(size)}px system-ui, sans-serif`;
    if (ink) {
      pen.fillText(text, 0, Math.round(height / 2 + 0.36 * size));
      const { data } = pen.getImageData(0, 0, width, height);
      module.HEAPU8.set(
        data.filter((_value, i) => i % 4 === 3),
        ink,
      );
    }
    return pen.measureText(text).width;
  };
}
