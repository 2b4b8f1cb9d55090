// In a worker of its own: names an upload as make_upload_name() in web/session/content_names.hpp describes.
import type { WorkerModule } from "svdlab:worker";
import type { HashOrder } from "./page/protocol.ts";
import { Refusal } from "./picture_files.ts";
import { put, takeText } from "./worker_mailbox.ts";

const CHUNK_BYTES = 1 << 22;

export async function nameUpload(module: WorkerModule, { hashedFiles, reading }: HashOrder): Promise<void> {
  const hashed = new Blob(
    hashedFiles.flatMap(({ name, content }) => (hashedFiles.length > 1 ? [name, content] : [content])),
  );
  for (let start = 0; start < hashed.size; start += CHUNK_BYTES) {
    const chunk = await hashed
      .slice(start, start + CHUNK_BYTES)
      .arrayBuffer()
      .catch((error: unknown) => {
        // The file has been changed or removed since it was picked.
        throw new Refusal((error as DOMException).message);
      });
    put(module, new Uint8Array(chunk));
    module._hash_message();
  }
  put(module, new TextEncoder().encode(reading));
  module._name_upload();
  postMessage({ name: takeText(module) });
}
