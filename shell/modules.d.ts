// What the bundler supplies: see build/bundle.ts.

interface ModuleOptions {
  instantiateWasm(imports: WebAssembly.Imports, done: (instance: WebAssembly.Instance) => void): void;
}

declare module "svdlab:page" {
  /** web/platform/browser/page_module.cpp */
  export interface PageModule {
    HEAPU8: Uint8Array<ArrayBuffer>;
    canvas?: HTMLCanvasElement;
    typeset(
      start: number,
      length: number,
      size: number,
      bold: number,
      ink: number,
      width: number,
      height: number,
    ): number;
    _new_inbox(size: number): number;
    _new_call(size: number): number;
    _run_call(): number;
    _move_pointer(x: number, y: number): void;
    _paint(): void;
    _extend_parcel(whole: number, size: number): number;
    _deliver_parcel(): void;
    _press_pointer(down: boolean): void;
  }
}

declare module "svdlab:worker" {
  /** The other modules of web/platform/browser. Each tier has only some of these. */
  export interface WorkerModule {
    HEAPU8: Uint8Array<ArrayBuffer>;
    _data_buffer(position: number, size: number): number;
    _new_message(size: number): number;
    _message_start(): number;
    _message_size(): number;
    _warm_up(): void;
    _run_job(): void;
    _import_picture(width: number, height: number, orientation: number): void;
    _raster_width(): number;
    _export_picture(): void;
    _decode_picture(): number;
    _encode_lossless(): void;
    _name_part(): void;
    _begin_table(): void;
    _add_file(): void;
    _read_on(): number;
    _show_part(): void;
    _add_text(): number;
    _add_picture(): number;
    _finish_table(): number;
    _hash_message(): void;
    _name_upload(): void;
    _hold_experiment(): void;
    _open_experiment(): number;
    _next_part(): number;
  }
  export default function create(options: ModuleOptions): Promise<WorkerModule>;
}

/** Changes with the build, so that a cache never mixes two. */
declare const BUILD_ID: string;
/** Every asset that the single file holds. */
declare const ASSET_NAMES: string[];

/** Left by the script that goes with a page module. */
declare function svdlabModule(options: ModuleOptions): Promise<import("svdlab:page").PageModule>;
/** Of a worker's module. */
declare const TIER: import("./page/assets.ts").Tier;
