// What passes between the shell, the page's module (web/platform/browser/outbox.cpp) and the workers.

export type Bytes = Uint8Array<ArrayBuffer>;
export type Pairs = [key: string, value: string][];

/** An address and a length in the module's memory, good until the next call. */
export type Lent = [address: number, length: number];

/** Revisions of the scene: the newest, and the newest that has reached each state. */
export interface Progress {
  current: number;
  shown: number;
  settled: number;
  failed: number;
}

export interface Twin {
  id: string;
  parent: string;
  role: string;
  label: string;
  help: string;
  x: number;
  y: number;
  width: number;
  height: number;
  value: string;
  spokenValue: string;
  min: number;
  max: number;
  step: number;
  disabled: boolean;
  keepsTouch: boolean;
}

export interface ParamSchema {
  key: string;
  label: string;
  initial: string;
  isRestriction: boolean;
  /** Whether it holds numbers in place of the source. */
  isInlineData: boolean;
  /** Whether the open lab lacks it. `controls` and `lock` may still name it. */
  isOfOtherLab: boolean;
  hasControl: boolean;
  choices: [value: string, label: string][];
}

/** As Origin in web/session/access_policy.hpp. */
export type Origin = "student" | "host";

/** An EditorState, as web/session/saved_state.hpp writes it. Each step has one scene for each lab. */
export interface SavedState {
  steps: Pairs[][];
  position: number;
  start: Pairs;
  restrictions: Pairs[];
}

export interface Table {
  title: string;
  rows: string[][];
}

export interface Frame {
  /** When the next frame is due without any input, or 0. */
  drawAt: number;
  height: number;
  dark: boolean;
  cursor: string;
}

export interface Download<Content = Bytes> {
  name: string;
  form: "plain" | "zip" | "png";
  width: number;
  files: Record<string, Content>;
}

export interface Answer<Content = Bytes> {
  value?: unknown;
  error?: string;
  progress: Progress;
  updateAt: number;
  /** Present when the scene has changed. */
  link?: Pairs;
  notice?: string;
  /** Present when the evaluation of a scene has failed. */
  failure?: string;
  hindering?: number[];
  loads?: string[];
  postings?: { lane: number; request: Content; data?: (Content | null)[] }[];
  commands?: string[];
  downloads?: Download<Content>[];
  table?: Table;
  /** The twins that changed, and the order of all if that did. */
  twins?: Twin[];
  order?: string[];
}

export interface JobOrder {
  request: Bytes;
  data: (Bytes | null)[];
}

export interface Limits {
  bytes: number;
  pixels: number;
  experimentBytes: number;
}

export interface Decoded {
  bitmap: ImageBitmap;
  /** As in EXIF, and still to be undone. */
  orientation: number;
}

export interface ImportOrder {
  /** Decoded by the browser, or a file for the worker's own codecs. */
  picture: Decoded | Bytes;
  name: string;
  wantsCopy: boolean;
}

export type ImportReply = { raster: Bytes } | { copy: Blob } | { refusal: string };

export interface TableOrder {
  files: { name: string; content: Blob }[];
  reading: string;
  limits: Limits;
}

export type TableReply = { data: Bytes } | "codecs needed";

export interface HashOrder {
  /** In the order of their names. */
  hashedFiles: TableOrder["files"];
  reading: string;
}

export interface Experiment {
  scene: Pairs;
  /** PNG files and datasets, by name. */
  uploads: Map<string, Blob>;
}

export interface ExperimentOrder {
  experiment: Bytes;
  name: string;
}
