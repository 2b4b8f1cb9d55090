// Changes of the scene and requests for its results, as promises over the engine's progress.
import type { Report, Scene } from "../api.ts";
import { fileOf } from "./downloads.ts";
import type { Engine } from "./engine.ts";
import type { Answer } from "./protocol.ts";
import type { Screen } from "./screen.ts";

export class Controller {
  private readonly engine: Engine;
  private readonly screen: Screen;
  private readonly watchers = new Set<(answer: Answer) => void>();
  private lastFailure = "";

  constructor(engine: Engine, screen: Screen) {
    this.engine = engine;
    this.screen = screen;
    engine.listen((answer) => {
      this.lastFailure = answer.failure ?? this.lastFailure;
      for (const watch of [...this.watchers]) watch(answer);
    });
  }

  getScene(): Scene {
    return this.engine.ask("get") as Scene;
  }

  /** Makes the engine call `op`, and returns the revision of the changed scene. Throws if it is rejected. */
  changeScene(op: string, details: object): number {
    const revisionBefore = this.engine.progress.current;
    const { error, progress } = this.engine.call(op, details);
    if (error !== undefined) throw new Error(error);
    // A failure may already have rolled the change back, under the next revision.
    return Math.min(progress.current, revisionBefore + 1);
  }

  /** Rejects if the scene of `revision` or a later one fails first. */
  async waitUntilDrawn(revision: number): Promise<void> {
    await this.waitFor(
      ({ progress: { shown, failed } }) => (shown >= revision && failed < revision) || undefined,
      revision,
    );
    await this.screen.drawn();
  }

  /** Resolves when the current scene has been shown or has failed. */
  async waitUntilEvaluated(): Promise<void> {
    await this.waitFor(() => !this.engine.behind || undefined, Infinity);
  }

  report(): Promise<Report> {
    return this.waitFor(({ progress }) =>
      progress.settled === progress.current ? (this.engine.ask("report") as Report) : undefined,
    );
  }

  async arrays(): Promise<Blob> {
    const download = this.waitFor(({ downloads }) =>
      downloads?.find(({ name, files }) => name === "" && Object.keys(files).length > 0),
    );
    this.engine.call("arrays");
    return fileOf(await download);
  }

  /** Keeps the engine working until `getValue` gives a value, or the scene of `revision` or a later one fails. */
  private async waitFor<T>(
    getValue: (answer: Answer) => T | undefined,
    revision = this.engine.progress.current,
  ): Promise<T> {
    const { promise, resolve, reject } = Promise.withResolvers<T>();
    const watch = (answer: Answer): void => {
      // `getValue` may itself call the engine.
      this.watchers.delete(watch);
      const value = getValue(answer);
      if (value !== undefined) resolve(value);
      else if (answer.progress.failed >= revision) reject(new Error(this.lastFailure));
      else this.watchers.add(watch);
    };
    const release = this.engine.hold();
    watch({ progress: this.engine.progress, updateAt: 0 });
    return promise.finally(release);
  }
}
