// The canvas and its frames. A frame is drawn only after input or a result, and a lab that is off screen
// gives up its WebGL context and its workers, since a page may have only about 16 contexts.
import type { Engine } from "./engine.ts";
import { Pacing } from "./pacing.ts";
import type { Frame } from "./protocol.ts";

const SLEEP_AFTER_MS = 1000;
const RETRY_MS = 400;
const CHANGES_NOTHING = new Set([
  "frame",
  "get",
  "report",
  "schema",
  "limits",
  "dataNames",
  "mayOpen",
  "check",
  "save",
  "reading",
  "startGraphics",
  "stopGraphics",
]);

export class Screen {
  /** Called after each frame. */
  readonly onFrame: ((frame: Frame) => void)[] = [];
  /** Called when the graphics start afresh, which forgets scrolling. */
  onRestart: () => void = () => undefined;
  onUnsupported: () => void = () => undefined;

  private readonly engine: Engine;
  private readonly root: HTMLElement;
  private readonly pacing: Pacing;
  private readonly dark = matchMedia("(prefers-color-scheme: dark)");
  private canvas: HTMLCanvasElement | null = null;
  private release: (() => void) | null = null;
  private waiting: (() => void)[] = [];
  private visible = false;
  private near = false;
  private everStarted = false;
  private drawnRevision = 0;
  private request = 0;
  private frameTimer = 0;
  private sleepTimer = 0;

  constructor(engine: Engine, root: HTMLElement) {
    this.engine = engine;
    this.root = root;
    this.pacing = new Pacing(engine);
    engine.listen(({ progress }, op) => {
      if (!this.canvas || CHANGES_NOTHING.has(op)) return;
      const showsProgress = op === "reply" && engine.busy && progress.shown === this.drawnRevision;
      if (showsProgress) this.pacing.whenProgressIsDue(this.invalidate);
      else this.invalidate();
    });
    this.dark.addEventListener("change", this.invalidate);
    document.addEventListener("visibilitychange", this.flushIfUnseen);
    // Drawn at once, so that no stretched or empty canvas is ever painted.
    new ResizeObserver(this.draw).observe(root);
    this.followPixelRatio();
  }

  /** A page of its own is always in view. */
  start(): void {
    this.visible = window.parent === window;
    if (this.visible) {
      this.reconsider();
      return;
    }
    new IntersectionObserver((entries) => {
      this.visible = entries.at(-1)?.isIntersecting ?? false;
      this.reconsider();
    }).observe(this.root);
  }

  /** The page around the lab can tell that it is about to scroll into view, which a frame cannot. */
  setNear(near: boolean): void {
    this.near = near;
    this.reconsider();
  }

  /** A lab that is asleep wakes for just this call. */
  lendCanvas(use: (canvas: HTMLCanvasElement) => void): void {
    const asleep = !this.canvas;
    if (asleep && this.everStarted) this.startGraphics();
    if (this.canvas) use(this.canvas);
    if (asleep) this.stopGraphics();
    else this.draw();
  }

  get pending(): boolean {
    return this.request !== 0 || this.pacing.holdsProgress;
  }

  readonly invalidate = (): void => {
    if (this.canvas && this.request === 0) this.request = requestAnimationFrame(this.draw);
  };

  /** Resolves when the results now here are on screen, or at once if nothing can be seen. */
  drawn(): Promise<void> {
    if (this.drawnRevision === this.engine.progress.shown) return Promise.resolve();
    const { promise, resolve } = Promise.withResolvers<undefined>();
    this.waiting.push(() => {
      resolve(undefined);
    });
    this.invalidate();
    this.flushIfUnseen();
    return promise;
  }

  readonly draw = (): void => {
    cancelAnimationFrame(this.request);
    clearTimeout(this.frameTimer);
    this.request = 0;
    this.pacing.beginFrame();
    const { canvas } = this;
    const { clientWidth: width, clientHeight: height } = this.root;
    if (canvas && width > 0 && height > 0 && !matchMedia("print").matches) {
      const pixels = [Math.round(width * devicePixelRatio), Math.round(height * devicePixelRatio)] as const;
      // Setting a size clears the canvas, even to the size that it has.
      const resized = canvas.width !== pixels[0] || canvas.height !== pixels[1];
      if (resized) [canvas.width, canvas.height] = pixels;
      const hasNews = resized || this.drawnRevision !== this.engine.progress.shown;
      this.drawnRevision = this.engine.progress.shown;
      const frame = this.engine.call("frame", {
        width,
        height,
        // A hair over, so that rounding down gives the canvas's own size.
        scaleX: (pixels[0] + 0.01) / width,
        scaleY: (pixels[1] + 0.01) / height,
        hasNews,
        prefersDark: this.dark.matches,
        canFullscreen: window.parent !== window && document.fullscreenEnabled,
      }).value as Frame;
      if (!hasNews && this.pacing.awaitsResult) {
        this.invalidate();
      } else {
        this.engine.bridge.module._paint();
        this.pacing.painted();
      }
      const wait = frame.drawAt - performance.now();
      if ((frame.drawAt > 0 && wait <= 0) || this.drawnRevision !== this.engine.progress.shown) this.invalidate();
      else if (frame.drawAt > 0) this.frameTimer = window.setTimeout(this.invalidate, wait);
      for (const listener of this.onFrame) listener(frame);
    }
    this.flush();
  };

  private flush(): void {
    for (const resolve of this.waiting.splice(0)) resolve();
  }

  // Browsers give no animation frames to what is out of sight.
  private readonly flushIfUnseen = (): void => {
    if (!this.canvas || !this.visible || document.hidden) this.flush();
  };

  private followPixelRatio(): void {
    const changed = (): void => {
      this.invalidate();
      this.followPixelRatio();
    };
    matchMedia(`(resolution: ${String(devicePixelRatio)}dppx)`).addEventListener("change", changed, { once: true });
  }

  private reconsider(): void {
    clearTimeout(this.sleepTimer);
    this.flushIfUnseen();
    if (this.visible || this.near) {
      this.release ??= this.engine.hold();
      if (!this.canvas) this.startGraphics();
      return;
    }
    this.sleepTimer = window.setTimeout(() => {
      this.stopGraphics();
      this.release?.();
      this.release = null;
    }, SLEEP_AFTER_MS);
  }

  // Always on a new canvas, since a browser need not ever restore a context that it took away.
  private startGraphics(): void {
    const canvas = document.createElement("canvas");
    canvas.id = "canvas";
    canvas.ariaHidden = "true";
    // SDL is handed this same context, and cannot ask that it keep the parts that a frame leaves alone.
    canvas.getContext("webgl2", { preserveDrawingBuffer: true, alpha: false, depth: false, antialias: false });
    this.root.prepend(canvas);
    this.engine.bridge.module.canvas = canvas;
    const retry = (): void => {
      this.sleepTimer = window.setTimeout(() => {
        this.reconsider();
      }, RETRY_MS);
    };
    if (this.engine.call("startGraphics").error !== undefined) {
      canvas.remove();
      if (this.everStarted) retry();
      else this.onUnsupported();
      return;
    }
    canvas.addEventListener("webglcontextlost", () => {
      if (this.canvas !== canvas) return;
      this.stopGraphics();
      retry();
    });
    this.canvas = canvas;
    this.everStarted = true;
    this.drawnRevision = 0;
    this.onRestart();
    this.draw();
  }

  private stopGraphics(): void {
    const { canvas } = this;
    if (!canvas) return;
    this.canvas = null;
    this.engine.call("stopGraphics");
    canvas.getContext("webgl2")?.getExtension("WEBGL_lose_context")?.loseContext();
    canvas.remove();
    this.flush();
  }
}
