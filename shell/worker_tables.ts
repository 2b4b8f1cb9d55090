// In a worker of its own: decodes text and pictures for web/readers/importer.hpp, which makes one dataset.
import { imageSize } from "image-size";
import type { WorkerModule } from "svdlab:worker";
import { freeNow } from "./memory.ts";
import type { Bytes, Limits, TableOrder, TableReply } from "./page/protocol.ts";
import { checkPixelCount, decodeInBrowser, needsCodecs, Refusal, unreadable } from "./picture_files.ts";
import { decodeMessage, peek, put, putBitmap, take, takeText } from "./worker_mailbox.ts";

// As the enum Need.
const [NOTHING, TEXT] = [1, 2];
const WANTED = "a table, an array or a picture";

class CodecsNeeded extends Error {}

/** UTF-16 by its byte-order mark, else UTF-8, else what Windows saves in western Europe. */
function textOf(bytes: Uint8Array): string {
  const mark = String(bytes.subarray(0, 2));
  try {
    return new TextDecoder(mark === "255,254" ? "utf-16le" : mark === "254,255" ? "utf-16be" : "utf-8", {
      fatal: true,
    }).decode(bytes);
  } catch {
    return new TextDecoder("windows-1252").decode(bytes);
  }
}

/** A worker has no image element to ask. */
function sizeInHeader(bytes: Bytes, name: string): { width: number; height: number } {
  try {
    return imageSize(bytes.slice());
  } catch {
    throw unreadable(name, WANTED);
  }
}

class Feeder {
  private readonly module: WorkerModule;
  private readonly limits: Limits;

  constructor(module: WorkerModule, limits: Limits) {
    this.module = module;
    this.limits = limits;
  }

  name(text: string): void {
    put(this.module, new TextEncoder().encode(text));
    this.module._name_part();
  }

  check(outcome: number): number {
    if (!outcome) throw new Refusal(takeText(this.module));
    return outcome;
  }

  async add(name: string, bytes: Bytes): Promise<void> {
    const { module } = this;
    this.name(name);
    put(module, bytes);
    freeNow(bytes);
    module._add_file();
    for (let need; (need = this.check(module._read_on())) !== NOTHING;) {
      const part = takeText(module);
      module._show_part();
      if (need === TEXT) {
        const utf8 = new TextEncoder().encode(textOf(peek(module)));
        put(module, utf8);
        freeNow(utf8);
        this.check(module._add_text());
      } else {
        await this.decodePicture(`“${part}”`);
        this.check(module._add_picture());
      }
    }
  }

  private async decodePicture(name: string): Promise<void> {
    const bytes = peek(this.module);
    if (needsCodecs(bytes)) {
      if (TIER !== "codecs") throw new CodecsNeeded();
      decodeMessage(this.module, name);
    } else {
      checkPixelCount(sizeInHeader(bytes, name), name, this.limits);
      putBitmap(this.module, await decodeInBrowser(bytes, name, WANTED));
    }
  }
}

export async function importTable(module: WorkerModule, { files, reading, limits }: TableOrder): Promise<void> {
  const feeder = new Feeder(module, limits);
  try {
    feeder.name(reading);
    module._begin_table();
    for (const { name, content } of files) await feeder.add(name, new Uint8Array(await content.arrayBuffer()));
    feeder.name(files[0]?.name ?? "");
    feeder.check(module._finish_table());
    const data = take(module);
    postMessage({ data } satisfies TableReply, { transfer: [data.buffer] });
  } catch (error) {
    // A DOMException says that a file has gone or changed since it was picked.
    if (!(error instanceof CodecsNeeded)) throw error instanceof DOMException ? new Refusal(error.message) : error;
    postMessage("codecs needed" satisfies TableReply);
  }
}
