// Plain Web Workers, made from a blob so that they start in a sandboxed frame and from file://.
import { asset, scriptAddress, type Tier } from "./assets.ts";
import type { Bytes, JobOrder } from "./protocol.ts";

export type Spawn = () => Worker;

export async function loadWorkerCode(tier: Tier): Promise<Spawn> {
  const [address, compiled] = await Promise.all([
    scriptAddress(`worker-${tier}.js`),
    asset(`worker-${tier}.wasm`).then((bytes) => WebAssembly.compile(bytes)),
  ]);
  return () => {
    const worker = new Worker(address);
    worker.postMessage(compiled);
    return worker;
  };
}

interface Lane {
  worker: Worker;
  unanswered: number;
}

export interface LaneEvents {
  reply(lane: number, bytes: Bytes): void;
  lost(lane: number): void;
}

/** One worker for each lane, started when it is first needed. */
export class Lanes {
  private readonly lanes = new Map<number, Lane>();
  private readonly spawn: Spawn;
  private readonly events: LaneEvents;
  private warmed = false;

  constructor(spawn: Spawn, events: LaneEvents) {
    this.spawn = spawn;
    this.events = events;
  }

  get busy(): boolean {
    return [...this.lanes.values()].some((lane) => lane.unanswered > 0);
  }

  /** Workers share compiled code, so one can get it optimised for all while the first picture loads. */
  warmUp(): void {
    if (!this.warmed) this.start(0).worker.postMessage("warm up");
    this.warmed = true;
  }

  private start(index: number): Lane {
    const running = this.lanes.get(index);
    if (running) return running;
    const lane = { worker: this.spawn(), unanswered: 0 };
    lane.worker.onmessage = ({ data }: MessageEvent<Bytes>) => {
      lane.unanswered--;
      this.events.reply(index, data);
    };
    lane.worker.onerror = (event) => {
      event.preventDefault();
      this.stop(index);
    };
    this.lanes.set(index, lane);
    return lane;
  }

  /** With `filling`, the order's bytes are not whole before that. */
  post(index: number, order: JobOrder, filling: Promise<void> | null): void {
    const lane = this.start(index);
    lane.unanswered++;
    const send = (): void => {
      lane.worker.postMessage(
        order,
        [order.request, ...order.data].flatMap((bytes) => (bytes ? [bytes.buffer] : [])),
      );
    };
    if (filling) void filling.then(send);
    else send();
  }

  /** The next workers may have other code. */
  forgetWarmth(): void {
    this.warmed = false;
  }

  stopAll(): void {
    for (const index of [...this.lanes.keys()]) this.stop(index);
  }

  stop(index: number): void {
    const worker = this.lanes.get(index)?.worker;
    if (!worker) return;
    worker.onmessage = worker.onerror = null;
    worker.terminate();
    this.lanes.delete(index);
    this.events.lost(index);
  }
}

/** Gives a new worker one order about the file `name`, and ends it, so that its memory goes too. */
export function askOnce<Reply>(
  worker: Worker,
  order: object,
  name: string,
  moved: Transferable[] = [],
): Promise<Reply> {
  return new Promise<Reply>((resolve, reject) => {
    worker.onmessage = ({ data }: MessageEvent<Reply & { refusal?: string }>) => {
      if (data.refusal === undefined) resolve(data);
      else reject(new Error(data.refusal));
    };
    worker.onerror = (event) => {
      event.preventDefault();
      reject(new Error(`${name} is too large for this device's memory.`));
    };
    worker.postMessage(order, moved);
  }).finally(() => {
    worker.terminate();
  });
}
