// The scene in the page's address.
import type { Pairs } from "./protocol.ts";

// Safari allows 100 changes of address in 30 seconds.
const BURST = 20;
const REFILL_MS = 400;

export function fragmentOf(pairs: Pairs): string {
  // These need no escaping in a fragment, and strokes are full of them.
  const encode = (text: string): string => encodeURIComponent(text).replace(/%(2C|3B|3A|2F)/g, decodeURIComponent);
  return pairs.map(([key, value]) => `${key}=${encode(value)}`).join("&");
}

export function pairsOf(fragment: string): Pairs {
  return [...new URLSearchParams(fragment.replace(/^#/, ""))];
}

export class Address {
  /** False until the page's first link has been opened or refused. */
  hasOpenedLink = false;
  private readonly getState: () => object;
  private wanted: Pairs | null = null;
  /** The address that the lab shows. Any other is a link still to be opened, and must not be written over. */
  private opened = location.href;
  private allowance = BURST;
  private counted = performance.now();
  private timer = 0;

  /** `getState` supplies what the history entry stores beside the address. */
  constructor(getState: () => object) {
    this.getState = getState;
  }

  get hasPendingWrite(): boolean {
    return this.wanted !== null;
  }

  /** During a drag it is written only now and then, so that the drag's end can be written at once. */
  show(pairs: Pairs, dragging: boolean): void {
    this.wanted = pairs;
    const now = performance.now();
    this.allowance = Math.min(BURST, this.allowance + (now - this.counted) / REFILL_MS);
    this.counted = now;
    if (!dragging && this.allowance >= 1) this.writeNow();
    else this.timer ||= window.setTimeout(this.writeNow, dragging ? 2 * REFILL_MS : REFILL_MS);
  }

  /** The link `href` has been opened or refused. What was to be written before it is dropped. */
  accept(href: string): void {
    this.hasOpenedLink = true;
    if (href !== location.href || href === this.opened) return;
    this.opened = href;
    this.wanted = null;
  }

  /** Begins a new entry of the history. */
  push(pairs: Pairs): void {
    this.change("pushState", pairs);
  }

  flush(): void {
    if (this.wanted) this.show(this.wanted, false);
  }

  /** Writes any change that is waiting for its turn. */
  readonly writeNow = (): void => {
    clearTimeout(this.timer);
    this.timer = 0;
    if (!this.wanted || location.href !== this.opened) return;
    this.change("replaceState", this.wanted);
  };

  private change(way: "pushState" | "replaceState", pairs: Pairs): void {
    this.wanted = null;
    this.allowance--;
    try {
      history[way](this.getState(), "", `${location.href.replace(/#.*/, "")}#${fragmentOf(pairs)}`);
    } catch {
      // Some frames may not change their address. Share still gives the scene.
    }
    this.opened = location.href;
  }
}
