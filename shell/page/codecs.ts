// The worker's module with the picture codecs and the reader of experiment files, which is downloaded when a file first needs it.
import { loadWorkerCode, type Spawn } from "./workers.ts";

let spawn: Spawn | undefined;

export async function codecsWorker(): Promise<Worker> {
  spawn ??= await loadWorkerCode("codecs");
  return spawn();
}
