// Runs in a Web Worker: a lane of jobs, or the naming or import of one picture, table or experiment file.
import createModule, { type WorkerModule } from "svdlab:worker";
import { freeNow } from "./memory.ts";
import type { ExperimentOrder, HashOrder, ImportOrder, ImportReply, JobOrder, TableOrder } from "./page/protocol.ts";
import { Refusal } from "./picture_files.ts";
import { openExperiment } from "./worker_experiment.ts";
import { nameUpload } from "./worker_hash.ts";
import { canvasOf, decodeMessage, put, putBitmap, take, write } from "./worker_mailbox.ts";

function runJob(module: WorkerModule, { request, data }: JobOrder): void {
  data.forEach((bytes, position) => {
    if (bytes) write(module, module._data_buffer(position, bytes.length), bytes);
    if (bytes) freeNow(bytes);
  });
  put(module, request);
  module._run_job();
  const bytes = take(module);
  postMessage(bytes, { transfer: [bytes.buffer] });
}

/** Encodes the raster that is the message without loss: as a PNG, or as a PFM file if it holds floats. */
async function encodeLossless(module: WorkerModule): Promise<Blob> {
  if (TIER === "codecs") {
    module._encode_lossless();
    return new Blob([take(module)]);
  }
  const width = module._raster_width();
  module._export_picture();
  const pixels = new ImageData(new Uint8ClampedArray(take(module).buffer), width);
  const kept = canvasOf(pixels.width, pixels.height);
  kept.putImageData(pixels, 0, 0);
  return kept.canvas.convertToBlob();
}

async function importPicture(module: WorkerModule, { picture, name, wantsCopy }: ImportOrder): Promise<void> {
  if ("bitmap" in picture) {
    putBitmap(module, picture);
  } else {
    put(module, picture);
    freeNow(picture);
    decodeMessage(module, name);
  }
  const raster = take(module);
  postMessage({ raster } satisfies ImportReply, { transfer: [raster.buffer] });
  if (wantsCopy) postMessage({ copy: await encodeLossless(module) } satisfies ImportReply);
}

// The first message brings the compiled module, and each later one an order.
onmessage = ({ data: compiled }: MessageEvent<WebAssembly.Module>) => {
  const ready = createModule({
    instantiateWasm(imports, done) {
      done(new WebAssembly.Instance(compiled, imports));
    },
  });

  onmessage = ({
    data: order,
  }: MessageEvent<JobOrder | ImportOrder | TableOrder | ExperimentOrder | HashOrder | "warm up">) => {
    ready
      .then(async (module) => {
        if (order === "warm up") module._warm_up();
        else if ("picture" in order) await importPicture(module, order);
        else if ("request" in order) runJob(module, order);
        else if ("experiment" in order) openExperiment(module, order);
        else if ("hashedFiles" in order) await nameUpload(module, order);
        // Imported here, so that the bundler leaves it out of the first download.
        else if (TIER !== "first") await (await import("./worker_tables.ts")).importTable(module, order);
      })
      .catch((error: unknown) => {
        if (error instanceof Refusal) {
          postMessage({ refusal: error.message } satisfies ImportReply);
        } else {
          // Replies are matched to orders by their sequence, so none may follow one that is missing.
          onmessage = null;
          reportError(error);
        }
      });
  };
};
