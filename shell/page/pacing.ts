// Without a GPU, painting takes the cores from the workers and holds up their next jobs. So frames that show no
// new scene are held back.
import type { Engine } from "./engine.ts";

// A frame that would only show that an edit has begun waits for its result, and a costly one waits longer.
const RESULT_WAIT = { costs: 2, shortestMs: 25, longestMs: 60 };
// Frames that only show progress are this many times their own cost apart.
const PROGRESS_GAP = { costs: 10, shortestMs: 50, longestMs: 400 };

export class Pacing {
  private drawnAt = 0;
  private paintCost = 0;
  private behindSince: number | null = null;
  private timer = 0;

  constructor(engine: Engine) {
    engine.listen(() => {
      this.behindSince = engine.behind ? (this.behindSince ?? performance.now()) : null;
    });
  }

  get holdsProgress(): boolean {
    return this.timer !== 0;
  }

  get awaitsResult(): boolean {
    return this.behindSince !== null && this.drawnAt < this.behindSince + this.lengthOf(RESULT_WAIT);
  }

  beginFrame(): void {
    clearTimeout(this.timer);
    this.timer = 0;
    this.drawnAt = performance.now();
  }

  painted(): void {
    const start = this.drawnAt;
    // The browser's own part comes before the next task. A frame with no change costs nothing.
    setTimeout(() => (this.paintCost = Math.max(performance.now() - start, 0.8 * this.paintCost)));
  }

  /** Calls `show` when progress is next worth a frame, unless one comes sooner. */
  whenProgressIsDue(show: () => void): void {
    if (this.timer !== 0) return;
    const gap = this.lengthOf(PROGRESS_GAP);
    // Looks again when the time is up, since the last frame's cost may not be known yet.
    this.timer = window.setTimeout(
      () => {
        this.timer = 0;
        if (this.lengthOf(PROGRESS_GAP) > gap) this.whenProgressIsDue(show);
        else show();
      },
      this.drawnAt + gap - performance.now(),
    );
  }

  private lengthOf({ costs, shortestMs, longestMs }: typeof PROGRESS_GAP): number {
    return Math.min(Math.max(costs * this.paintCost, shortestMs), longestMs);
  }
}
