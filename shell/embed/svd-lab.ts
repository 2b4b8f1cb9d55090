// <svd-lab>: a frame of the lab, with scene keys as attributes.
import type { Report, Scene, SceneChanges, SvdLab } from "../api.ts";
import type { FromLab, ToLab } from "./messages.ts";

export type { Report, Scene, SceneChanges, SvdLab };

export interface SvdLabEventMap extends Omit<HTMLElementEventMap, "change" | "error"> {
  /** The scene has changed. */
  change: CustomEvent<Scene>;
  /** A key, a value or an address was refused. */
  error: CustomEvent<{ message: string }>;
  /** The student has completed a step of a lesson. */
  step: CustomEvent<{ lesson: string; step: number }>;
  /** The student has chosen to send the report of a scene that uses their own file. */
  report: CustomEvent<Report>;
}

export interface SvdLabElement extends SvdLab, Omit<HTMLElement, "addEventListener"> {
  addEventListener<Name extends keyof SvdLabEventMap>(
    name: Name,
    listener: (event: SvdLabEventMap[Name]) => void,
    options?: boolean | AddEventListenerOptions,
  ): void;
}

declare global {
  interface HTMLElementTagNameMap {
    "svd-lab": SvdLabElement & HTMLElement;
  }
}

const OWN_ATTRIBUTE =
  /^(src|height|id|class|style|title|slot|part|hidden|inert|lang|dir|role|tabindex|translate|on.*|data-.*|aria-.*|[^a-z].*)$/;
const FIRST_HEIGHT = "720px";
const scriptAddress = document.currentScript instanceof HTMLScriptElement ? document.currentScript.src : "";
let labCount = 0;

interface Pending {
  message: ToLab;
  resolve: (value: unknown) => void;
  reject: (error: Error) => void;
}

class Lab extends HTMLElement implements SvdLab {
  readonly #frame = document.createElement("iframe");
  readonly #pending = new Map<ToLab["id"], Pending>();
  readonly #nearness = new IntersectionObserver(
    (entries) => {
      this.#setNear(entries.at(-1)?.isIntersecting ?? false);
    },
    { rootMargin: "400px" },
  );
  #address = "";
  #calls = 0;
  #ready = false;
  #near = false;
  #wanted = FIRST_HEIGHT;
  /** The open scene, for when the element is moved and its frame has no storage to restore it from. */
  #scene: SceneChanges | null = null;

  constructor() {
    super();
    const style = new CSSStyleSheet();
    style.replaceSync(
      ":host{display:block}:host([hidden]){display:none}iframe{display:block;width:100%;min-height:100%;max-height:100%;border:0}",
    );
    const root = this.attachShadow({ mode: "open" });
    root.adoptedStyleSheets = [style];
    root.append(this.#frame);
    // The lab keeps its state under this name across a move or a reload: see page/tab_state.ts.
    this.#frame.name = `svd-lab ${String(++labCount)} ${location.pathname}`;
    this.#frame.allow = "fullscreen; clipboard-read";
    new MutationObserver((records) => {
      this.#attributesChanged(records.map((record) => record.attributeName ?? ""));
    }).observe(this, { attributes: true });
  }

  connectedCallback(): void {
    addEventListener("message", this.#receive);
    this.#nearness.observe(this);
    this.#present();
    if (this.#pending.size > 0) this.#start();
  }

  disconnectedCallback(): void {
    removeEventListener("message", this.#receive);
    this.#nearness.disconnect();
    this.#frame.removeAttribute("src");
    this.#ready = false;
  }

  set(changes: SceneChanges): Promise<void> {
    return this.#call("set", changes);
  }

  get(): Promise<Scene> {
    return this.#call("get");
  }

  open(file: Blob | Blob[]): Promise<void> {
    return this.#call("open", file);
  }

  report(): Promise<Report> {
    return this.#call("report");
  }

  arrays(): Promise<Blob> {
    return this.#call("arrays");
  }

  #keys(names: string[]): SceneChanges {
    return Object.fromEntries(
      names.filter((name) => !OWN_ATTRIBUTE.test(name)).map((name) => [name, this.getAttribute(name)]),
    );
  }

  // With a height from its attribute or from CSS the lab fits that box. Otherwise it gets what it asks for.
  #present(): void {
    const height = this.getAttribute("height");
    this.#frame.title = this.title || "SVD Lab";
    this.#frame.style.height = height === null ? this.#wanted : /^\d+$/.test(height) ? `${height}px` : height;
  }

  #start(): void {
    if (!this.isConnected || this.#frame.hasAttribute("src")) return;
    const address = new URL(
      this.getAttribute("src") ?? "index.html",
      this.hasAttribute("src") ? document.baseURI : scriptAddress || document.baseURI,
    );
    const keys = new URLSearchParams(address.hash.slice(1));
    for (const [key, value] of Object.entries(this.#keys(this.getAttributeNames()))) keys.set(key, String(value));
    address.hash = keys.toString();
    // A lab that has run is found again by its first address, and `set` then brings the changed attributes.
    if (!this.#scene) this.#address = address.href;
    this.#frame.src = this.#address;
    if (this.#scene) this.#send("set", this.#scene);
  }

  #setNear(near: boolean): void {
    this.#near = near;
    if (near) this.#start();
    if (this.#ready) this.#send("near", near);
  }

  #attributesChanged(names: string[]): void {
    this.#present();
    const changes = this.#keys(names);
    if (this.#frame.hasAttribute("src") && Object.keys(changes).length > 0) this.#send("set", changes);
  }

  /** A call whose failure the error event reports. */
  #send(call: string, argument: unknown): void {
    this.#call(call, argument).catch(() => undefined);
  }

  #call<T>(call: string, argument?: unknown): Promise<T> {
    this.#start();
    return new Promise<unknown>((resolve, reject) => {
      const message: ToLab = { svdlab: "call", id: ++this.#calls, call, argument };
      if (this.#ready) this.#post(message);
      this.#pending.set(message.id, { message, resolve, reject });
    }) as Promise<T>;
  }

  // A host's own sandbox takes the frame's origin away, and then it cannot be named.
  #post(message: ToLab): void {
    this.#frame.contentWindow?.postMessage(message, "*");
  }

  readonly #receive = ({ source, data }: MessageEvent<FromLab | null>): void => {
    if (source === null || source !== this.#frame.contentWindow) return;
    if (data?.svdlab === "ready") {
      this.#ready = true;
      for (const { message } of this.#pending.values()) this.#post(message);
      this.#send("near", this.#near);
    } else if (data?.svdlab === "reply") {
      const pending = this.#pending.get(data.id);
      this.#pending.delete(data.id);
      if (data.error === undefined) pending?.resolve(data.value);
      else pending?.reject(new Error(data.error));
    } else if (data?.svdlab === "height") {
      this.#wanted = `${String(data.height)}px`;
      this.#present();
    } else if (data?.svdlab === "change") {
      this.#scene = data.scene;
      this.dispatchEvent(new CustomEvent("change", { detail: data.scene, bubbles: true }));
    } else if (data?.svdlab === "step") {
      this.dispatchEvent(new CustomEvent("step", { detail: { lesson: data.lesson, step: data.step }, bubbles: true }));
    } else if (data?.svdlab === "report") {
      this.dispatchEvent(new CustomEvent("report", { detail: data.report, bubbles: true }));
    } else if (data?.svdlab === "error") {
      this.dispatchEvent(new CustomEvent("error", { detail: { message: data.message } }));
    }
  };
}

if (!customElements.get("svd-lab")) customElements.define("svd-lab", Lab);
