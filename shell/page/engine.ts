// Keeps the page's module, the workers and the library going, and tells listeners what comes of each call.
import { freeNow } from "../memory.ts";
import { hasAsset } from "./assets.ts";
import { Bridge } from "./bridge.ts";
import { Library } from "./library.ts";
import type { Answer, Bytes, Pairs, Progress } from "./protocol.ts";
import { Lanes, loadWorkerCode, type Spawn } from "./workers.ts";

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

export class Engine {
  readonly bridge: Bridge;
  readonly library: Library;
  progress: Progress = { current: 0, shown: 0, settled: 0, failed: 0 };
  /** The scene as a link has it. */
  link: Pairs = [];

  private spawn: Spawn;
  /** Whether `spawn` starts workers with every lab, and not the first alone. */
  private hasAllLabs: boolean;
  private loadingAllLabs: Promise<void> | null = null;
  private readonly lanes: Lanes;
  private readonly listeners: ((answer: Answer, op: string) => void)[] = [];
  private holders = 0;
  private loading = 0;
  private timer = 0;
  private updateAt = 0;

  private constructor(bridge: Bridge, spawn: Spawn, hasAllLabs: boolean) {
    this.hasAllLabs = hasAllLabs;
    this.bridge = bridge;
    this.spawn = spawn;
    this.lanes = new Lanes(() => this.spawn(), {
      reply: (lane, bytes) => {
        this.call("reply", { lane }, bytes);
        freeNow(bytes);
      },
      lost: (lane) => this.call("lostWorker", { lane }),
    });
    const [bytes, pixels, experimentBytes] = this.ask("limits") as [number, number, number];
    const getSpawn = async (readsTables: boolean): Promise<Spawn> => {
      if (readsTables) await this.loadAllLabs();
      return this.spawn;
    };
    this.library = new Library(getSpawn, { bytes, pixels, experimentBytes });
  }

  static async load(needsAllLabs: boolean): Promise<Engine> {
    const hasAllLabs = needsAllLabs || hasAsset("worker-all.wasm");
    const [bridge, spawn] = await Promise.all([Bridge.load(), loadWorkerCode(hasAllLabs ? "all" : "first")]);
    return new Engine(bridge, spawn, hasAllLabs);
  }

  /** Replaces the workers with ones that have every lab. Until then the module posts no job of another lab. */
  private async loadAllLabs(): Promise<void> {
    if (this.hasAllLabs) return;
    this.loadingAllLabs ??= loadWorkerCode("all")
      .then((spawn) => {
        this.spawn = spawn;
        this.lanes.forgetWarmth();
        this.lanes.stopAll();
        this.hasAllLabs = true;
        if (this.holders > 0) this.lanes.warmUp();
        this.call("update");
      })
      .finally(() => (this.loadingAllLabs = null));
    return this.loadingAllLabs;
  }

  /** A link has the key `lab` unless its lab is the first. */
  private get lacksWorkerCode(): boolean {
    return !this.hasAllLabs && this.link.some(([key]) => key === "lab");
  }

  get busy(): boolean {
    return this.lanes.busy || this.loading > 0 || this.loadingAllLabs !== null || this.updateAt > 0;
  }

  /** The newest revision that was shown or given up. */
  get ended(): number {
    return Math.max(this.progress.shown, this.progress.failed);
  }

  /** Whether the screen still waits for the current scene. */
  get behind(): boolean {
    return this.progress.current > this.ended;
  }

  listen(listener: (answer: Answer, op: string) => void): void {
    this.listeners.push(listener);
  }

  /** Work goes on only while someone holds the engine. After the last release its workers are freed. */
  hold(): () => void {
    if (this.holders++ === 0) {
      this.lanes.warmUp();
      this.call("update");
    }
    return () => {
      this.holders--;
      setTimeout(() => {
        this.restIfIdle();
      });
    };
  }

  /** For what only reads. */
  ask(op: string, details: object = {}): unknown {
    return this.call(op, { ...details, working: false }).value;
  }

  call(op: string, details: object = {}, bytes?: Bytes): Answer {
    if (bytes) this.bridge.deliver(bytes);
    const answer = this.bridge.call({
      op,
      now: performance.now(),
      working: this.holders > 0,
      hasAllLabs: this.hasAllLabs,
      ...details,
    });
    this.progress = answer.progress;
    this.link = answer.link ?? this.link;
    if (answer.link && this.lacksWorkerCode) {
      this.loadAllLabs().catch((error: unknown) => {
        if (this.lacksWorkerCode && this.behind) this.call("failScene", { message: messageOf(error) });
      });
    }
    for (const { lane, request, data = [] } of answer.postings ?? [])
      this.lanes.post(lane, { request, data }, this.bridge.filling);
    for (const name of answer.loads ?? []) void this.fetch(name);
    this.wakeAt(this.holders > 0 ? answer.updateAt : 0);
    for (const listener of this.listeners) listener(answer, op);
    for (const lane of answer.hindering ?? []) this.lanes.stop(lane);
    if (op === "reply") this.restIfIdle();
    return answer;
  }

  private restIfIdle(): void {
    if (this.holders === 0 && !this.lanes.busy) this.lanes.stopAll();
  }

  private wakeAt(time: number): void {
    if (time === this.updateAt) return;
    this.updateAt = time;
    clearTimeout(this.timer);
    if (time === 0) return;
    this.timer = window.setTimeout(
      () => {
        this.updateAt = 0;
        this.call("update");
      },
      time - performance.now() + 1,
    );
  }

  private async fetch(name: string): Promise<void> {
    this.loading++;
    const data = await this.library.data(name).catch(messageOf);
    const arrive = (op: string, message?: string): void => {
      this.loading--;
      this.call(op, { name, message });
    };
    if (typeof data === "string") arrive("dataFailed", data);
    else
      await this.bridge.deliverThen(data, () => {
        arrive("data");
      });
  }
}
