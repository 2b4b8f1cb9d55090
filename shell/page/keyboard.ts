// Undo and redo, and a pointer that the arrow keys move over a picture. All other keys are the browser's.
import { byId } from "./dom.ts";
import type { Engine } from "./engine.ts";
import type { Pointer } from "./pointer.ts";
import type { Placed, Twins } from "./twins.ts";

const ARROWS: Record<string, [number, number] | undefined> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};
const ZOOMS: Record<string, number | undefined> = { "+": 2, "=": 2, "-": 0.5, "0": 0 };

export function isTyping(target: EventTarget | null): boolean {
  return target instanceof HTMLTextAreaElement || (target instanceof HTMLInputElement && target.type === "text");
}

class KeyPointer {
  private readonly pointer: Pointer;
  private readonly mark = byId("key-pointer");
  private at: { x: number; y: number } | null = null;
  private down = false;

  constructor(pointer: Pointer) {
    this.pointer = pointer;
  }

  /** Returns whether the key was one of its own. */
  take({ key, shiftKey }: KeyboardEvent, picture: Placed): boolean {
    const [arrow, zoom, presses] = [ARROWS[key], ZOOMS[key], key === "Enter" || key === " "];
    if (!arrow && zoom === undefined && !presses) return false;
    const { left, top, right, bottom } = picture.box.getBoundingClientRect();
    const { x, y } = this.at ?? { x: (left + right) / 2, y: (top + bottom) / 2 };
    const stride = Math.max(1, picture.twin.step) * (shiftKey ? 10 : 1);
    const [dx, dy] = arrow ?? [0, 0];
    this.at = {
      x: Math.max(left, Math.min(right - 1, x + dx * stride)),
      y: Math.max(top, Math.min(bottom - 1, y + dy * stride)),
    };
    this.mark.style.translate = `${String(this.at.x)}px ${String(this.at.y)}px`;
    this.mark.hidden = false;
    this.pointer.moveTo(this.at);
    if (zoom !== undefined) this.pointer.zoom(picture, zoom, this.at);
    if (presses) this.pointer.press((this.down = !this.down));
    return true;
  }

  leave(): void {
    if (!this.at) return;
    this.pointer.press((this.down = false));
    this.pointer.moveTo((this.at = null));
    this.mark.hidden = true;
  }
}

export function followKeyboard(engine: Engine, twins: Twins, pointer: Pointer): void {
  const keyPointer = new KeyPointer(pointer);
  const leave = (): void => {
    keyPointer.leave();
  };
  document.addEventListener("focusout", leave);
  document.addEventListener("pointerdown", leave, { capture: true });
  document.addEventListener("keydown", (event) => {
    if (event.altKey || isTyping(event.target) || document.querySelector("dialog[open]")) return;
    const key = event.key.toLowerCase();
    const focused = twins.at(event.target);
    if (event.ctrlKey || event.metaKey) {
      if (key !== "z" && (key !== "y" || event.metaKey)) return;
      leave();
      if (!pointer.dragging) engine.call(key === "y" || event.shiftKey ? "redo" : "undo");
      event.preventDefault();
    } else if (focused?.twin.role === "picture" && keyPointer.take(event, focused)) {
      event.preventDefault();
    }
  });
}
