// Keeps real HTML elements lying over the widgets that the canvas shows.
import type { Engine } from "./engine.ts";
import type { Twin } from "./protocol.ts";
import type { Screen } from "./screen.ts";
import { makeTwinElement, type TwinElement } from "./twin_elements.ts";

export interface Placed extends TwinElement {
  twin: Twin;
}

export class Twins {
  private readonly placed = new Map<string, Placed>();
  private readonly byBox = new WeakMap<Element, Placed>();
  private readonly engine: Engine;
  private readonly screen: Screen;
  private readonly layer: HTMLElement;
  private updating = false;

  constructor(engine: Engine, screen: Screen, layer: HTMLElement) {
    this.engine = engine;
    this.screen = screen;
    this.layer = layer;
    engine.listen(({ twins = [], order }) => {
      this.updating = true;
      for (const twin of twins) this.update(twin);
      if (order) this.arrange(order);
      this.updating = false;
    });
    screen.onRestart = () => {
      for (const { twin, box } of this.placed.values()) {
        if (twin.role === "scroll") this.give(twin.id, String(box.scrollTop));
      }
    };
  }

  /** The twin that an event's target belongs to. */
  at(target: EventTarget | null): Placed | undefined {
    const box = target instanceof Element ? target.closest(".twin") : null;
    return box ? this.byBox.get(box) : undefined;
  }

  give(id: string, input: string): void {
    this.engine.call("twin", { id, input, working: false });
  }

  private update(twin: Twin): void {
    let placed = this.placed.get(twin.id);
    if (!placed) {
      const made = makeTwinElement(twin.role, (input) => {
        this.give(twin.id, input);
        // Safari opens a picker or the clipboard only during the event itself.
        if (!this.updating) this.screen.draw();
      });
      placed = { ...made, twin };
      placed.box.classList.add("twin", twin.role);
      placed.box.dataset.id = twin.id;
      this.placed.set(twin.id, placed);
      this.byBox.set(placed.box, placed);
    }
    placed.twin = twin;
    const [left, top, width, height] = [twin.x, twin.y, twin.width, twin.height].map((length) => `${String(length)}px`);
    Object.assign(placed.box.style, { left, top, width, height, touchAction: twin.keepsTouch ? "none" : "" });
    if (twin.help) placed.box.title = twin.help;
    placed.update(twin);
  }

  // Moves as little as it can, since an element that is moved loses the focus.
  private arrange(order: string[]): void {
    const wanted = new Set(order);
    for (const [id, { box }] of this.placed) {
      if (wanted.has(id)) continue;
      box.remove();
      this.placed.delete(id);
    }
    const last = new Map<HTMLElement, Element>();
    for (const id of order) {
      const placed = this.placed.get(id);
      if (!placed) continue;
      const container = this.placed.get(placed.twin.parent)?.inside ?? this.layer;
      const isNewRegion = placed.twin.role === "scroll" && !placed.box.isConnected;
      const next = last.has(container)
        ? (last.get(container)?.nextElementSibling ?? null)
        : container.firstElementChild;
      if (next !== placed.box) container.insertBefore(placed.box, next);
      last.set(container, placed.box);
      // A region that comes back starts at its top.
      if (isNewRegion) {
        queueMicrotask(() => {
          this.give(id, "0");
        });
      }
    }
  }
}
