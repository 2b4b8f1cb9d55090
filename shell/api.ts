/** A scene's keys and values. docs/scenes.md lists them. */
export type Scene = Record<string, string | number | boolean>;

/** Values to change. Null returns a key to its default. */
export type SceneChanges = Record<string, string | number | boolean | null>;

/** The same JSON as `svdlab report` prints. A PSNR of null means exact. */
export interface Report {
  lab: string;
  [field: string]: unknown;
}

/** What `window.svdlab` and `<svd-lab>` offer. A rejection's message names the cause. */
export interface SvdLab {
  /** Resolves when the main picture and spectrum of the changed scene are drawn. */
  set(changes: SceneChanges): Promise<void>;
  get(): Promise<Scene>;
  /** Loads a picture or an experiment file. */
  open(file: Blob | Blob[]): Promise<void>;
  /** Resolves once all work for the scene is done. For a host, rejects while the scene uses a student's file. */
  report(): Promise<Report>;
  /** The scene's arrays as a NumPy `.npz`. */
  arrays(): Promise<Blob>;
}
