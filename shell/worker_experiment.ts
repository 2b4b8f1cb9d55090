// In a worker of its own: fetches the parts of an experiment file from web/readers/experiment.hpp.
import type { WorkerModule } from "svdlab:worker";
import { freeNow } from "./memory.ts";
import type { Experiment, ExperimentOrder } from "./page/protocol.ts";
import { Refusal } from "./picture_files.ts";
import { peek, put, takeText } from "./worker_mailbox.ts";

export function openExperiment(module: WorkerModule, { experiment, name }: ExperimentOrder): void {
  put(module, experiment);
  freeNow(experiment);
  module._hold_experiment();
  put(module, new TextEncoder().encode(name));
  const keys = module._open_experiment();
  if (keys < 0) throw new Refusal(takeText(module));
  const { scene, uploads }: Experiment = { scene: [], uploads: new Map() };
  while (module._next_part()) {
    const key = takeText(module);
    module._next_part();
    if (scene.length < keys) scene.push([key, takeText(module)]);
    else uploads.set(key, new Blob([peek(module)]));
  }
  postMessage({ scene, uploads } satisfies Experiment);
}
