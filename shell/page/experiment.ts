// Experiment files, whose form web/readers/experiment.hpp gives.
import { zipSync } from "fflate";
import { codecsWorker } from "./codecs.ts";
import { checkSize, nameOf } from "./pictures.ts";
import type { Bytes, Experiment, ExperimentOrder, Limits } from "./protocol.ts";
import { readingOf } from "./tables.ts";
import { askOnce } from "./workers.ts";

export function zip(files: Record<string, Bytes>): Blob {
  return new Blob([zipSync(files, { level: 0 })], { type: "application/zip" });
}

export async function isZip(file: Blob): Promise<boolean> {
  return (await file.slice(0, 2).text()) === "PK";
}

/** Looks only at the zip's end, where its names are. An experiment has few. */
export async function isExperiment(file: Blob): Promise<boolean> {
  return (await isZip(file)) && (await file.slice(-4096).text()).includes("scene.json");
}

/** Refuses files that are opened together if they are empty or too large. An experiment file has a higher limit. */
export async function checkOpenedSize(files: [Blob, ...Blob[]], limits: Limits): Promise<void> {
  const name = nameOf(files[0]);
  const totalBytes = files.reduce((sum, { size }) => sum + size, 0);
  const hasHigherLimit = totalBytes > limits.bytes && files.length === 1 && (await isExperiment(files[0]));
  const bytes = hasHigherLimit ? limits.experimentBytes : limits.bytes;
  checkSize(totalBytes, files.length > 1 ? `${name}, with the other files,` : name, { ...limits, bytes });
}

/** An image is held as a PNG, or as a PFM file if it has floats. Only the latter starts with "P". */
function getEntryName(upload: string, content: Bytes): string {
  if (readingOf(upload)) return `${upload}.table`;
  return content[0] === "P".charCodeAt(0) ? `${upload}.pfm` : `${upload}.png`;
}

export async function writeExperiment({ scene, uploads }: Experiment): Promise<Blob> {
  const files: Record<string, Bytes> = {
    "scene.json": new TextEncoder().encode(JSON.stringify(Object.fromEntries(scene), null, 2)),
  };
  for (const [name, upload] of uploads) {
    const content = new Uint8Array(await upload.arrayBuffer());
    files[getEntryName(name, content)] = content;
  }
  // Uncompressed: the reader lets only a file of over 200 MB unpack to more than that.
  return zip(files);
}

export async function readExperiment(file: Blob, name: string): Promise<Experiment> {
  const experiment = new Uint8Array(await file.arrayBuffer());
  return askOnce(await codecsWorker(), { experiment, name } satisfies ExperimentOrder, name, [experiment.buffer]);
}
