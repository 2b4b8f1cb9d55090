// From files to a dataset, for the labs that read tables rather than one picture.
import { codecsWorker } from "./codecs.ts";
import type { Bytes, Limits, TableOrder, TableReply } from "./protocol.ts";
import { askOnce, type Spawn } from "./workers.ts";

export type Parts = TableOrder["files"];

/** How the data of this name is read, or "" for a picture. See data_name() in web/tables/dataset.hpp. */
export function readingOf(name: string): string {
  return (/^https?:/.test(name) ? /\|(\w+)$/ : /_(matrix|samples)$/).exec(name)?.[1] ?? "";
}

/** In the order of their names, in which they are hashed and read. */
export function partsOf(files: Blob[]): Parts {
  return files
    .map((content) => ({ name: content instanceof File ? content.name : "The file", content }))
    .sort((a, b) => (a.name < b.name ? -1 : Number(a.name > b.name)));
}

async function importIn(worker: Worker, order: TableOrder): Promise<Bytes> {
  const reply = await askOnce<TableReply>(worker, order, `“${order.files[0]?.name ?? ""}”`);
  return reply === "codecs needed" ? importIn(await codecsWorker(), order) : reply.data;
}

export function importTable(files: Parts, reading: string, limits: Limits, spawn: Spawn): Promise<Bytes> {
  return importIn(spawn(), { files, reading, limits });
}
