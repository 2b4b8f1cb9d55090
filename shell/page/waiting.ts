// Says what the lab is doing when that takes long, since the old result stays on screen meanwhile.
import { byId, element } from "./dom.ts";
import type { Engine } from "./engine.ts";

const DELAY_MS = 800;

/** Returns what ends the wait. */
export function startWaiting(text: string): () => void {
  const line = element("p", {}, text);
  const timer = setTimeout(() => {
    byId("waiting").append(line);
  }, DELAY_MS);
  return () => {
    clearTimeout(timer);
    line.remove();
  };
}

export function followWaiting(engine: Engine): void {
  let wait: { after: number; end: () => void } | null = null;
  engine.listen(() => {
    const { ended, behind, progress } = engine;
    if (wait && wait.after !== ended) {
      wait.end();
      wait = null;
    }
    if (progress.shown > 0 && behind) wait ??= { after: ended, end: startWaiting("Working…") };
  });
}
