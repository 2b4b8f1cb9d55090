// Finds the picture or the table behind a name in a scene: a sample, an upload or a teacher's address.
import { asset } from "./assets.ts";
import { checkPixels, checkSize, importPicture, type Imported, type Limits } from "./pictures.ts";
import type { Bytes, HashOrder } from "./protocol.ts";
import { importTable, readingOf, type Parts } from "./tables.ts";
import { assignOwner, isUpload } from "./upload_names.ts";
import { loadUpload, storeUpload } from "./upload_store.ts";
import { askOnce, type Spawn } from "./workers.ts";

// A larger dataset is kept as its files, which are read again when it is needed, and not as a second copy.
const MAX_KEPT_DATASET_BYTES = 32e6;

export class MissingUploadError extends Error {
  constructor() {
    super(
      "This scene uses a file that was opened elsewhere, and a link cannot carry it. Open that file or its experiment file here.",
    );
  }
}

export interface Upload {
  name: string;
  /** An encoded raster or dataset. */
  data: Bytes;
  /** The files from which `data` can be read again. */
  parts: Promise<Parts>;
}

export function isAddress(name: string): boolean {
  return /^https?:/.test(name);
}

async function download(address: string, limits: Limits): Promise<Blob> {
  const name = `“${address}”`;
  const response = await fetch(address, { credentials: "omit", referrerPolicy: "no-referrer" }).catch(() => {
    throw new Error(
      `${name} could not be loaded. Its server is out of reach, or does not let other pages read it ` +
        "(CORS: it must send Access-Control-Allow-Origin). You can download the file and open it here.",
    );
  });
  if (!response.ok || !response.body)
    throw new Error(`${name} could not be loaded: its server answered ${String(response.status)}.`);
  const reader = response.body.getReader();
  const parts: Bytes[] = [];
  let size = 0;
  for (let part = await reader.read(); !part.done; part = await reader.read()) {
    parts.push(part.value);
    if ((size += part.value.length) > limits.bytes) await reader.cancel();
  }
  checkSize(size, name, limits);
  return new Blob(parts);
}

export class Library {
  readonly limits: Limits;
  /**
   * A frame finds only the stored uploads that were opened in it, so a host cannot reach them by naming them in a
   * second frame. The history entry keeps the scope across a reload.
   */
  storeScope = window.parent === window ? "tab" : String(Math.random());
  private readonly getSpawn: (readsTables: boolean) => Promise<Spawn>;
  /** The uploads since the page was loaded, for when the store lacks them. */
  private readonly uploads = new Map<string, Promise<Parts>>();
  private readonly builtInNames = new Set<string>();

  constructor(getSpawn: (readsTables: boolean) => Promise<Spawn>, limits: Limits) {
    this.getSpawn = getSpawn;
    this.limits = limits;
  }

  /** Names and decodes the files of one dataset or, if `reading` is empty, one picture. `label` is for messages. */
  async importUpload(files: Parts, reading: string, label: string): Promise<Upload> {
    const order: HashOrder = { hashedFiles: files, reading };
    const naming = askOnce<{ name: string }>((await this.getSpawn(false))(), order, label);
    const [{ name }, decoded] = await Promise.all([naming, this.decodeUpload(files, reading, label)]);
    return { name, ...decoded };
  }

  /** Makes the upload available at once. Resolves to whether it would also survive a reload. */
  async addUpload(name: string, parts: Promise<Parts>): Promise<boolean> {
    this.uploads.set(name, parts);
    try {
      await storeUpload(`${this.storeScope}/${name}`, await parts);
      return true;
    } catch {
      return false;
    }
  }

  addBuiltInUploads(files: Map<string, Blob>): void {
    for (const [name, content] of files) {
      this.builtInNames.add(name);
      this.uploads.set(name, Promise.resolve([{ name, content }]));
    }
  }

  /** Whether the upload is part of this saved page, and so known to whoever serves the page. */
  isBuiltIn(name: string): boolean {
    return this.builtInNames.has(name);
  }

  /** What the host means by the upload `name`, which is never a student's file. */
  readonly getHostName = (name: string): string => (this.isBuiltIn(name) ? name : assignOwner(name, "host"));

  hasUpload(name: string): Promise<boolean> {
    return this.getParts(name).then(
      () => true,
      () => false,
    );
  }

  /** An upload as an experiment file holds it. */
  async exportUpload(name: string): Promise<Blob> {
    return new Blob(
      readingOf(name) ? [await this.data(name)] : (await this.getParts(name)).map((part) => part.content),
    );
  }

  /** The files behind a sample, an upload or an address. */
  async getParts(name: string): Promise<Parts> {
    if (isAddress(name)) {
      const address = name.replace(/\|\w+$/, "");
      return [{ name: address, content: await download(address, this.limits) }];
    }
    if (!isUpload(name)) return [{ name, content: new Blob([await asset(name)]) }];
    // The stored copy is preferred, since a file on disk may have changed after it was opened.
    const parts = await loadUpload(`${this.storeScope}/${name}`).catch(() => this.uploads.get(name));
    if (!parts) throw new MissingUploadError();
    return parts;
  }

  /** An encoded raster or dataset. */
  async data(name: string): Promise<Bytes> {
    const reading = readingOf(name);
    const parts = await this.getParts(name);
    if (reading) return importTable(parts, reading, this.limits, await this.getSpawn(true));
    return (await this.importPicture(parts, isUpload(name) ? "The experiment's picture" : `“${name}”`, false)).raster;
  }

  private async importPicture(parts: Parts, label: string, wantsCopy: boolean): Promise<Imported> {
    const file = new Blob(parts.map((part) => part.content));
    await checkPixels(file, label, this.limits);
    return importPicture(file, label, await this.getSpawn(false), wantsCopy);
  }

  private async decodeUpload(files: Parts, reading: string, label: string): Promise<Omit<Upload, "name">> {
    if (!reading) {
      const { raster, copy } = await this.importPicture(files, label, true);
      return { data: raster, parts: copy.then((content) => [{ name: label, content }]) };
    }
    const data = await importTable(files, reading, this.limits, await this.getSpawn(true));
    const parts = data.length > MAX_KEPT_DATASET_BYTES ? files : [{ name: label, content: new Blob([data]) }];
    return { data, parts: Promise.resolve(parts) };
  }
}
