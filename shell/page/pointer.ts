// Passes the mouse, a pen or fingers to the widgets, and leaves to the page what they have no use for.
// Buttons are not pressed from here: their twins take the click.
import type { Engine } from "./engine.ts";
import type { Screen } from "./screen.ts";
import type { Placed, Twins } from "./twins.ts";

const DRAGGED_ROLES = new Set(["slider", "picture", "plot"]);
// A finger that has moved this far sideways is dragging, not scrolling.
const TOUCH_SLOP = 6;

interface Point {
  x: number;
  y: number;
}

interface Drag {
  target: Placed;
  start: Point;
  pressed: boolean;
  pinched: boolean;
  fingers: Map<number, Point>;
}

export class Pointer {
  private readonly engine: Engine;
  private readonly layer: HTMLElement;
  private readonly screen: Screen;
  private readonly twins: Twins;
  private drag: Drag | null = null;

  constructor(engine: Engine, screen: Screen, twins: Twins, layer: HTMLElement) {
    this.engine = engine;
    this.layer = layer;
    this.screen = screen;
    this.twins = twins;
    layer.addEventListener("pointerdown", this.down);
    layer.addEventListener("pointermove", this.move);
    layer.addEventListener("pointerup", this.up);
    layer.addEventListener("pointercancel", this.up);
    layer.addEventListener("pointerleave", (event) => {
      if (!this.drag && event.pointerType !== "touch") this.moveTo(null);
    });
    layer.addEventListener("wheel", this.wheel, { passive: false });
  }

  get dragging(): boolean {
    return this.drag !== null;
  }

  moveTo(point: Point | null): void {
    const { left, top } = this.layer.getBoundingClientRect();
    this.engine.bridge.module._move_pointer((point?.x ?? NaN) - left, (point?.y ?? NaN) - top);
    this.screen.invalidate();
  }

  press(down: boolean): void {
    this.engine.bridge.module._press_pointer(down);
    this.screen.invalidate();
  }

  /** Zooms a picture about `at`, and then pans it by `by`. */
  zoom({ box, twin }: Placed, factor: number, at: Point, by: Point = { x: 0, y: 0 }): void {
    const { left, top, width, height } = box.getBoundingClientRect();
    this.twins.give(
      twin.id,
      [factor, (at.x - left) / width, (at.y - top) / height, by.x / width, by.y / height].join(" "),
    );
  }

  private readonly down = (event: PointerEvent): void => {
    const target = this.twins.at(event.target);
    const point = { x: event.clientX, y: event.clientY };
    const byTouch = event.pointerType === "touch";
    if (this.drag) {
      // A second finger pinches, unless the first is drawing: then it is more likely a palm.
      if (
        !byTouch ||
        target?.twin.role !== "picture" ||
        this.drag.target.twin.role !== "picture" ||
        this.drag.target.twin.value === "tool"
      )
        return;
      this.drag.fingers.set(event.pointerId, point);
      this.drag.pinched = true;
      this.press(false);
      return;
    }
    if (byTouch) this.moveTo(null);
    if (event.button !== 0 || !target || !DRAGGED_ROLES.has(target.twin.role)) return;
    this.drag = { target, start: point, pressed: false, pinched: false, fingers: new Map([[event.pointerId, point]]) };
    target.box.setPointerCapture(event.pointerId);
    target.box.addEventListener("lostpointercapture", this.up, { once: true });
    if (!byTouch || target.twin.keepsTouch) this.begin(this.drag);
    // Keeps the browser from moving the focus off what `begin` gave it to.
    event.preventDefault();
  };

  private begin(drag: Drag): void {
    drag.pressed = true;
    this.moveTo(drag.start);
    this.press(true);
    // After a drag on a plot, the arrow keys go on with the rank.
    const { box } = drag.target;
    const control =
      box.querySelector("input") ??
      (box.tabIndex >= 0 ? box : document.querySelector<HTMLElement>('[data-id="rank"] input'));
    control?.focus({ preventScroll: true, focusVisible: false });
  }

  private readonly move = (event: PointerEvent): void => {
    const { drag } = this;
    const point = { x: event.clientX, y: event.clientY };
    if (!drag) {
      if (event.pointerType !== "touch") this.moveTo(point);
      return;
    }
    if (!drag.fingers.has(event.pointerId)) return;
    const before = drag.fingers.get(event.pointerId) ?? point;
    drag.fingers.set(event.pointerId, point);
    if (drag.pinched) {
      this.pinch(drag, event.pointerId, before, point);
      return;
    }
    if (!drag.pressed && Math.abs(point.x - drag.start.x) > Math.max(TOUCH_SLOP, Math.abs(point.y - drag.start.y)))
      this.begin(drag);
    if (!drag.pressed) return;
    // Only secure pages are told of the moves between frames.
    const moves = isSecureContext && "getCoalescedEvents" in event ? event.getCoalescedEvents() : [];
    for (const { clientX: x, clientY: y } of moves.slice(0, -1)) this.moveTo({ x, y });
    this.moveTo(point);
  };

  private pinch(drag: Drag, moved: number, before: Point, now: Point): void {
    const other = [...drag.fingers].find(([id]) => id !== moved)?.[1];
    if (!other) return;
    const spread = (point: Point): number => Math.max(1, Math.hypot(point.x - other.x, point.y - other.y));
    const middle = { x: (before.x + other.x) / 2, y: (before.y + other.y) / 2 };
    this.zoom(drag.target, spread(now) / spread(before), middle, {
      x: (now.x - before.x) / 2,
      y: (now.y - before.y) / 2,
    });
    this.screen.draw();
  }

  private readonly up = (event: PointerEvent): void => {
    const { drag } = this;
    if (!drag?.fingers.delete(event.pointerId) || drag.fingers.size > 0) return;
    const tapped = event.type === "pointerup" && !drag.pressed && !drag.pinched;
    if (tapped) this.begin(drag);
    this.press(false);
    // After a tap on a picture or a plot its values stay in view.
    if (event.pointerType === "touch" && (!tapped || drag.target.twin.role === "slider")) this.moveTo(null);
    this.drag = null;
  };

  // A plain wheel zooms only where there is nothing for it to scroll. A pinch on a touchpad comes with Ctrl.
  private readonly wheel = (event: WheelEvent): void => {
    const target = this.twins.at(event.target);
    if (target?.twin.role !== "picture" || target.twin.disabled) return;
    const region = target.box.closest(".scroll");
    const scrolls = window.parent !== window || (region !== null && region.scrollHeight > region.clientHeight);
    if (scrolls && !event.ctrlKey) return;
    event.preventDefault();
    const notches = Math.max(-1, Math.min(1, event.deltaY / (event.deltaMode === 0 ? (event.ctrlKey ? 25 : 100) : 3)));
    this.zoom(target, 1.3 ** -notches, { x: event.clientX, y: event.clientY });
    this.screen.draw();
  };
}
