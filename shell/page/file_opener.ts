// Opens a picture, the files of one dataset, or an experiment file.
import type { Controller } from "./controller.ts";
import type { Engine } from "./engine.ts";
import { checkOpenedSize, isExperiment, isZip, readExperiment } from "./experiment.ts";
import type { Navigation } from "./navigation.ts";
import { appendNotice } from "./notices.ts";
import { nameOf } from "./pictures.ts";
import type { Experiment, Origin } from "./protocol.ts";
import { partsOf } from "./tables.ts";
import { assignOwner, isUpload, renameUploadsInScene, type Owner } from "./upload_names.ts";
import { startWaiting } from "./waiting.ts";

/** `owner` decides whether a host may read the results, and `origin` whether restrictions apply. */
export interface OpenOptions {
  owner: Owner;
  origin: Origin;
}

const NOT_STORED =
  "This browser does not let the lab store your file, so a reload will lose it. " +
  "Keep the original, or save an experiment file under Share.";

export class FileOpener {
  private readonly engine: Engine;
  private readonly controller: Controller;
  private readonly navigation: Navigation;
  private openCount = 0;

  constructor(engine: Engine, controller: Controller, navigation: Navigation) {
    this.engine = engine;
    this.controller = controller;
    this.navigation = navigation;
  }

  /** Resolves when the results are drawn and the data would survive a reload. */
  async open(given: Blob | Blob[], options: OpenOptions): Promise<void> {
    const [file, ...otherFiles] = [given].flat();
    if (!file || ![file, ...otherFiles].every((each) => each instanceof Blob))
      throw new Error("open takes a File, or a list of them.");
    const { engine } = this;
    const openIndex = ++this.openCount;
    const reading = engine.ask("reading") as string;
    const { sessionKey } = this.navigation;
    const checkNotSuperseded = (): void => {
      if (
        openIndex !== this.openCount ||
        reading !== engine.ask("reading") ||
        sessionKey !== this.navigation.sessionKey
      )
        throw new DOMException(
          `${nameOf(file)} was passed over for a file, a lab or a step opened after it.`,
          "AbortError",
        );
    };
    await checkOpenedSize([file, ...otherFiles], engine.library.limits);
    const endWaiting = startWaiting(otherFiles.length > 0 ? "Reading the files…" : "Reading the file…");
    let isStored: boolean;
    if (await (reading ? isExperiment(file) : isZip(file))) {
      const experiment = await readExperiment(file, nameOf(file)).finally(endWaiting);
      checkNotSuperseded();
      isStored = await this.openExperiment(experiment, options);
    } else {
      const upload = await engine.library
        .importUpload(partsOf(reading ? [file, ...otherFiles] : [file]), reading, nameOf(file))
        .finally(endWaiting);
      // The session must know whether the scene's own upload is missing, since this one then replaces it.
      if ((engine.ask("dataNames") as string[]).some(isUpload)) await this.controller.waitUntilEvaluated();
      checkNotSuperseded();
      const name = assignOwner(upload.name, options.owner);
      const storing = engine.library.addUpload(name, upload.parts);
      await this.controller.waitUntilDrawn(
        await engine.bridge.deliverThen(upload.data, () => {
          checkNotSuperseded();
          return this.controller.changeScene("open", { name, origin: options.origin });
        }),
      );
      isStored = await storing.finally(startWaiting("Storing the file for a reload…"));
    }
    if (!isStored && options.owner === "student") appendNotice(NOT_STORED);
  }

  /** Resolves to whether all of its uploads were stored. */
  private async openExperiment({ scene, uploads }: Experiment, { owner, origin }: OpenOptions): Promise<boolean> {
    const { library } = this.engine;
    const rename = (name: string): string => assignOwner(name, owner);
    let isStored = true;
    for (const [savedName, content] of uploads) {
      const name = rename(savedName);
      // Results are cached by name, so the content of a name never changes.
      if (await library.hasUpload(name)) continue;
      if (!(await library.addUpload(name, Promise.resolve([{ name, content }])))) isStored = false;
    }
    await this.controller.waitUntilDrawn(this.navigation.openExperiment(renameUploadsInScene(scene, rename), origin));
    return isStored;
  }
}
