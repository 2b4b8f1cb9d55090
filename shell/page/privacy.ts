// Decides what the page around the lab may learn. While a scene or a pin uses data that the student opened,
// nothing derived from that data leaves the frame: no report, array, error, height or hash.
import type { Scene, SceneChanges } from "../api.ts";
import type { Engine } from "./engine.ts";
import type { ParamSchema } from "./protocol.ts";
import { assignOwner, isHostUpload, listUploads, renameUploads } from "./upload_names.ts";

export class PrivacyError extends Error {
  constructor() {
    super(
      "The scene uses a file that the student opened, so its results stay in the lab unless the student sends them.",
    );
  }
}

export class PrivacyGuard {
  private readonly engine: Engine;
  /** The newest revision that used a student's data, or -1. */
  private privateRevision = -1;

  constructor(engine: Engine) {
    this.engine = engine;
    engine.listen(({ link, progress }) => {
      if (link && this.usesStudentData) this.privateRevision = progress.current;
    });
  }

  /** Also true for a file that is not on this device, so that a host cannot test which files are. */
  get usesStudentData(): boolean {
    return listUploads(this.engine.link).some(this.isStudentUpload);
  }

  /** Also true while such a scene is still on screen or being evaluated, after the scene has changed. */
  get showsStudentData(): boolean {
    return this.engine.progress.shown <= this.privateRevision;
  }

  /** Whether the last failure may be that of such a scene. */
  get hasPrivateFailure(): boolean {
    return this.showsStudentData || this.engine.progress.failed <= this.privateRevision;
  }

  /** Settles as `request` does, unless any scene from now until then uses a student's data. */
  async guardResult<T>(request: () => Promise<T>): Promise<T> {
    const revision = this.engine.progress.current;
    this.checkPublicSince(revision);
    return request().finally(() => {
      this.checkPublicSince(revision);
    });
  }

  /** Withholds the error of `action` if a scene from `revision` on uses a student's data, and so may have caused it. */
  guardError(action: Promise<void>, revision: number): Promise<void> {
    return action.catch((error: unknown) => {
      this.checkPublicSince(revision);
      throw error;
    });
  }

  /** The scene with "upload" for each of the student's uploads, and without an edited copy of one. The host's
   * own uploads have the names that its links and experiment files use. */
  redactScene(scene: Scene): Scene {
    const rename = (name: string): string => (this.isStudentUpload(name) ? "upload" : assignOwner(name, "student"));
    const redacted = { ...scene };
    for (const [key, value] of Object.entries(scene)) {
      if (typeof value === "string") redacted[key] = renameUploads(value, rename);
    }
    if (redacted.source === "upload") {
      for (const key of this.listInlineDataKeys()) if (key in redacted) redacted[key] = "";
    }
    return redacted;
  }

  /** Turns a host's `changes` to `scene`, which may omit default values, into the lab's own terms: the inverse of `redactScene`. */
  translateChanges(changes: SceneChanges, scene: Scene): SceneChanges {
    const redacted = this.redactScene(scene);
    const translated: SceneChanges = {};
    // Assigning an empty address would also reset the inline data that the host cannot see.
    const isUnchanged = (key: string): boolean =>
      key === "url"
        ? changes.url === "" && !scene.url && redacted.source === "upload"
        : changes[key] === redacted[key] && redacted[key] !== scene[key];
    for (const [key, value] of Object.entries(changes)) {
      if (!isUnchanged(key))
        translated[key] = typeof value === "string" ? renameUploads(value, this.engine.library.getHostName) : value;
    }
    // Data from the host replaces the student's file, which would otherwise keep the scene private.
    const suppliesData = ["url", ...this.listInlineDataKeys()].some((key) => translated[key]);
    return suppliesData && redacted.source === "upload" ? { source: null, ...translated } : translated;
  }

  private readonly isStudentUpload = (name: string): boolean =>
    !isHostUpload(name) && !this.engine.library.isBuiltIn(name);

  private checkPublicSince(revision: number): void {
    if (this.privateRevision >= revision) throw new PrivacyError();
  }

  private listInlineDataKeys(): string[] {
    return (this.engine.ask("schema") as ParamSchema[]).filter((param) => param.isInlineData).map(({ key }) => key);
  }
}
