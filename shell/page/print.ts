// Paper gets a copy of the canvas, drawn afresh: light, sharp, and tall enough that nothing is scrolled away.
import { element } from "./dom.ts";
import type { Engine } from "./engine.ts";
import type { Frame } from "./protocol.ts";
import type { Screen } from "./screen.ts";

const SCALE = 2;
const [LEAST_WIDTH, MOST_WIDTH, USUAL_HEIGHT, MOST_HEIGHT] = [900, 1280, 760, 1600];

function copyForPaper(engine: Engine, canvas: HTMLCanvasElement): HTMLCanvasElement {
  const width = Math.max(LEAST_WIDTH, Math.min(MOST_WIDTH, canvas.clientWidth));
  const layOut = (height: number): Frame => {
    const settings = { width, height, scaleX: SCALE, scaleY: SCALE, forPaper: true };
    return engine.call("frame", settings).value as Frame;
  };
  // A strip of controls, and a region that was scrolled, each take a frame to settle.
  layOut(USUAL_HEIGHT);
  const height = Math.min(MOST_HEIGHT, Math.ceil(layOut(USUAL_HEIGHT).height));
  layOut(height);
  // Setting the size that it has would clear the canvas, unknown to the renderer.
  const pixels = [SCALE * width, SCALE * height] as const;
  if (canvas.width !== pixels[0] || canvas.height !== pixels[1]) [canvas.width, canvas.height] = pixels;
  layOut(height);
  engine.bridge.module._paint();
  const copy = element("canvas", { id: "printed", width: canvas.width, height: canvas.height });
  copy.getContext("2d")?.drawImage(canvas, 0, 0);
  return copy;
}

export function followPrinting(engine: Engine, screen: Screen): void {
  addEventListener("beforeprint", () => {
    document.getElementById("printed")?.remove();
    screen.lendCanvas((canvas) => {
      canvas.after(copyForPaper(engine, canvas));
    });
  });
  addEventListener("afterprint", () => {
    document.getElementById("printed")?.remove();
    screen.invalidate();
  });
}
