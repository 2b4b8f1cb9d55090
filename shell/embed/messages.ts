// What a host page and the lab's frame post to each other.
import type { Report, Scene } from "../api.ts";

export interface ToLab {
  svdlab: "call";
  /** Comes back in the reply. */
  id: number | string;
  /** set, get, open, report, arrays or near */
  call: string;
  argument?: unknown;
}

export type FromLab =
  | { svdlab: "ready" }
  | { svdlab: "reply"; id: number | string; value?: unknown; error?: string }
  | { svdlab: "change"; scene: Scene }
  | { svdlab: "error"; message: string }
  | { svdlab: "step"; lesson: string; step: number }
  | { svdlab: "report"; report: Report }
  | { svdlab: "height"; height: number };
