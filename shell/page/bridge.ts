// Calls into the page's module, and copies what it lends.
import type { PageModule } from "svdlab:page";
import { freeNow } from "../memory.ts";
import { asset, runAsset } from "./assets.ts";
import { lendFonts } from "./lettering.ts";
import type { Answer, Bytes, Lent } from "./protocol.ts";

// More than this would hold up the page, so it is copied in pieces, a task for each. No picture is so large.
const MOST_AT_ONCE = 32e6;
const PIECE = 8e6;

async function inPieces(length: number, copy: (start: number, end: number) => void): Promise<void> {
  for (let start = 0; start < length; start += PIECE) {
    await new Promise((done) => setTimeout(done));
    copy(start, Math.min(length, start + PIECE));
  }
}

export class Bridge {
  readonly module: PageModule;
  /** Set while large bytes of an answer are still being filled in. */
  filling: Promise<void> | null = null;
  private delivering = Promise.resolve();

  private constructor(module: PageModule) {
    this.module = module;
  }

  static async load(): Promise<Bridge> {
    const [compiled] = await Promise.all([
      asset("page.wasm").then((bytes) => WebAssembly.compile(bytes)),
      runAsset("page.js"),
    ]);
    return Bridge.start(svdlabModule, compiled);
  }

  static async start(create: typeof svdlabModule, compiled: WebAssembly.Module): Promise<Bridge> {
    const module = await create({
      instantiateWasm(imports, done) {
        void WebAssembly.instantiate(compiled, imports).then(done);
      },
    });
    lendFonts(module);
    return new Bridge(module);
  }

  /** Leaves bytes for the next call that takes some. */
  deliver(bytes: Bytes): void {
    this.write(this.module._new_inbox(bytes.length), bytes);
  }

  /** The same for bytes of any size, which are then freed. `take` makes that next call. */
  async deliverThen<T>(bytes: Bytes, take: () => T): Promise<T> {
    if (bytes.length > MOST_AT_ONCE) {
      const pack = (start: number, end: number): void => {
        this.write(this.module._extend_parcel(bytes.length, end), bytes.subarray(start, end));
      };
      await (this.delivering = this.delivering.then(() => inPieces(bytes.length, pack)));
      this.module._deliver_parcel();
    } else {
      this.deliver(bytes);
    }
    freeNow(bytes);
    return take();
  }

  call(request: object): Answer {
    // A lone surrogate would be written as an escape that the module's parser refuses.
    const json = JSON.stringify({ ...request, keepsLent: this.filling !== null }, (_key, value: unknown) =>
      typeof value === "string" ? value.toWellFormed() : value,
    );
    const encoded = new TextEncoder().encode(json);
    this.write(this.module._new_call(encoded.length), encoded);
    const start = this.module._run_call();
    const heap = this.module.HEAPU8;
    const answer = JSON.parse(new TextDecoder().decode(heap.subarray(start, heap.indexOf(0, start)))) as Answer<Lent>;
    const copy = ([address, length]: Lent): Bytes => heap.slice(address, address + length);
    return {
      ...answer,
      postings: (answer.postings ?? []).map(({ lane, request, data = [] }) => ({
        lane,
        request: copy(request),
        data: data.map((lent) => lent && (lent[1] > MOST_AT_ONCE ? this.fill(lent) : copy(lent))),
      })),
      downloads: (answer.downloads ?? []).map((download) => ({
        ...download,
        files: Object.fromEntries(Object.entries(download.files).map(([name, lent]) => [name, copy(lent)])),
      })),
    };
  }

  private fill([address, length]: Lent): Bytes {
    const bytes = new Uint8Array(length);
    const copied = inPieces(length, (start, end) => {
      bytes.set(this.module.HEAPU8.subarray(address + start, address + end), start);
    });
    const filling = Promise.all([this.filling, copied]).then(() => {
      if (this.filling === filling) this.filling = null;
    });
    this.filling = filling;
    return bytes;
  }

  // The heap is looked up after the allocation, which may have moved it.
  private write(address: number, bytes: Bytes): void {
    this.module.HEAPU8.set(bytes, address);
  }
}
