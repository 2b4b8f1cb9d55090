// Starts the page and joins its parts. The shell knows no lab.
import type { SvdLab } from "../api.ts";
import { installCommandHandlers } from "./commands.ts";
import { Controller } from "./controller.ts";
import { byId } from "./dom.ts";
import { Engine, messageOf } from "./engine.ts";
import { FileOpener } from "./file_opener.ts";
import { listenToHost, talkToHost, tellHost } from "./host.ts";
import { followKeyboard } from "./keyboard.ts";
import type { Lab } from "./lab.ts";
import { Navigation } from "./navigation.ts";
import { Pointer } from "./pointer.ts";
import { followPrinting } from "./print.ts";
import { PrivacyGuard } from "./privacy.ts";
import { Screen } from "./screen.ts";
import { Twins } from "./twins.ts";
import { startHeartbeat } from "./upload_store.ts";
import { followWaiting } from "./waiting.ts";

declare global {
  interface Window {
    svdlab: SvdLab;
  }
}

const UPDATE = "A current version of Chrome, Edge, Firefox or Safari has it.";
// A module with one function that returns a vector.
const SIMD_PROBE = [
  0, 97, 115, 109, 1, 0, 0, 0, 1, 5, 1, 96, 0, 1, 123, 3, 2, 1, 0, 10, 8, 1, 6, 0, 65, 0, 253, 15, 11,
];

function giveUp(sentence: string): void {
  Object.assign(byId("status"), { textContent: sentence, hidden: false, role: "alert" });
  tellHost({ svdlab: "error", message: sentence });
}

async function start(): Promise<Lab> {
  if (typeof WebAssembly !== "object" || !WebAssembly.validate(new Uint8Array(SIMD_PROBE))) {
    throw new Error(`SVD Lab needs WebAssembly with SIMD, which this browser lacks or has switched off. ${UPDATE}`);
  }
  const engine = await Engine.load(/[#&]lab=/.test(location.hash));
  // First, so that it has seen each change before any other listener acts on it.
  const privacy = new PrivacyGuard(engine);
  const [root, layer] = [byId("lab"), byId("twins")];
  const screen = new Screen(engine, root);
  const twins = new Twins(engine, screen, layer);
  const pointer = new Pointer(engine, screen, twins, layer);
  const controller = new Controller(engine, screen);
  const navigation = new Navigation(engine, screen, controller);
  const opener = new FileOpener(engine, controller, navigation);
  const lab = { engine, screen, controller, navigation, opener, privacy };
  startHeartbeat();
  followKeyboard(engine, twins, pointer);
  followPrinting(engine, screen);
  followWaiting(engine);
  installCommandHandlers(lab);
  talkToHost(lab);
  screen.onUnsupported = () => {
    giveUp(`SVD Lab needs WebGL 2, which this browser lacks or has switched off. ${UPDATE}`);
  };
  screen.onFrame.push(({ dark, cursor }) => {
    byId("status").hidden = true;
    document.documentElement.dataset.theme = dark ? "dark" : "light";
    if (layer.style.cursor !== cursor) layer.style.cursor = cursor;
    root.dataset.busy = String(engine.busy || screen.pending);
  });
  await navigation.start(pointer);
  screen.start();
  return lab;
}

const loading = start();
loading.catch((error: unknown) => {
  giveUp(messageOf(error));
});
listenToHost(loading);

async function startInOrder<T>(call: (lab: Lab) => T | Promise<T>): Promise<T> {
  const lab = await loading;
  return lab.navigation.startInOrder(() => call(lab));
}

// The page's own script is bound by no restriction, and what it opens is the student's.
window.svdlab = {
  async set(changes) {
    const { navigation, controller } = await loading;
    await controller.waitUntilDrawn(await navigation.applyChanges(changes));
  },
  get: () => startInOrder(({ controller }) => controller.getScene()),
  open: (file) => startInOrder(({ opener }) => opener.open(file, { owner: "student", origin: "host" })),
  report: () => startInOrder(({ controller }) => controller.report()),
  arrays: () => startInOrder(({ controller }) => controller.arrays()),
};
