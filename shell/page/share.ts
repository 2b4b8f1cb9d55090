// The Share dialog: a link, two snippets and two files.
import type { Scene } from "../api.ts";
import { singleFile } from "../single_file.ts";
import { fragmentOf } from "./address.ts";
import { assetText, packAsset, packedAsset } from "./assets.ts";
import { button, element, showDialog } from "./dom.ts";
import { save } from "./downloads.ts";
import { messageOf, type Engine } from "./engine.ts";
import { writeExperiment } from "./experiment.ts";
import { isAddress, MissingUploadError } from "./library.ts";
import type { Navigation } from "./navigation.ts";
import type { Pairs, ParamSchema } from "./protocol.ts";
import { shareChoices } from "./share_choices.ts";
import { readingOf } from "./tables.ts";
import { isUpload } from "./upload_names.ts";

const page = (): string => location.href.replace(/#.*/, "");
const link = (scene: Pairs): string => `${page()}#${fragmentOf(scene)}`;

// Written by the browser from inert elements, so that every value stays text.
function markup(tag: string, attributes: Pairs): string {
  const made = document.implementation.createHTMLDocument().createElement(tag);
  for (const [name, value] of attributes) made.setAttribute(name, value);
  return made.outerHTML;
}

function frameSnippet(scene: Pairs): string {
  const attributes = {
    src: link(scene),
    title: "SVD Lab",
    width: "100%",
    height: "720",
    style: "border: 0",
    allow: "fullscreen",
    loading: "lazy",
    "data-external": "1",
  };
  return markup("iframe", Object.entries(attributes));
}

async function elementSnippet(scene: Pairs): Promise<string> {
  // The single file has no script beside it, so its snippet brings the script along.
  if (document.body.dataset.build === "site")
    return `${markup("script", [["src", new URL("svd-lab.js", page()).href]])}\n${markup("svd-lab", scene)}`;
  return `<script>${await assetText("svd-lab.js")}</script>\n${markup("svd-lab", [["src", page()], ...scene])}`;
}

// A picture at an address is taken along too, so that the file works offline.
async function experimentFile(engine: Engine, scene: Pairs): Promise<Blob> {
  const [main = "", ...pinned] = engine.ask("dataNames") as string[];
  const uploads = new Map<string, Blob>();
  const { library } = engine;
  for (const name of [main, ...pinned].filter(isUpload)) {
    const file = await library.exportUpload(name).catch((error: unknown) => {
      if (!(error instanceof MissingUploadError)) throw error;
      throw new Error(
        name === main
          ? "Nothing was saved: the file of this scene is not on this device. Open it first."
          : "Nothing was saved: the picture of a pin is not on this device. Open it first, or remove the pins.",
      );
    });
    uploads.set(name, file);
  }
  if (!isAddress(main)) return writeExperiment({ scene, uploads });
  const reading = readingOf(main);
  const { name, data, parts } = await library.importUpload(await library.getParts(main), reading, "The picture");
  uploads.set(name, new Blob(reading ? [data] : (await parts).map((part) => part.content)));
  return writeExperiment({
    scene: [...scene.filter(([key]) => key !== "url" && key !== "source"), ["source", name]],
    uploads,
  });
}

async function pageCopy(engine: Engine, scene: Pairs): Promise<Blob> {
  const assets = Object.fromEntries(
    await Promise.all(ASSET_NAMES.map(async (name) => [name, await packedAsset(name)] as const)),
  );
  assets.experiment = await packAsset(await experimentFile(engine, scene));
  return new Blob([singleFile(await assetText("page.html"), assets)]);
}

function cautions(engine: Engine): HTMLElement[] {
  const texts = [];
  if ((engine.ask("dataNames") as string[]).some(isUpload)) {
    texts.push("A link or a snippet cannot carry the file that you opened. The two files below hold it.");
  }
  if (!location.protocol.startsWith("http") || ["localhost", "127.0.0.1", "[::1]"].includes(location.hostname)) {
    texts.push(
      "This page is on your own computer, so its links work only here. Put it on a web server, or hand out the page as a file.",
    );
  }
  return texts.map((text) => element("p", { className: "caution" }, text));
}

export function showShare(engine: Engine, navigation: Navigation): void {
  const status = element("p", { role: "status" });
  const say = (text: string): void => {
    status.textContent = text;
  };
  const scene = (): Pairs => choices.apply(engine.link);
  const texts = (
    [
      ["Link", link],
      ["Frame, for any course page", frameSnippet],
      ["Element, where scripts are allowed", elementSnippet],
    ] as const
  ).map(([title, make]) => {
    const field = element("textarea", { readOnly: true, rows: 2, spellcheck: false });
    const copy = button("Copy", () => {
      field.select();
      // Frames are seldom granted the clipboard, but may always copy a selection.
      // eslint-disable-next-line @typescript-eslint/no-deprecated
      say(document.execCommand("copy") ? "Copied." : "Press Ctrl+C to copy.");
    });
    copy.ariaLabel = `Copy: ${title}`;
    return {
      row: element("div", { className: "copy" }, element("label", {}, title, field), copy),
      refresh: async () => (field.value = await make(scene())),
    };
  });
  const refresh = (): void => {
    for (const text of texts) void text.refresh();
  };
  const choices = shareChoices(
    engine.ask("schema") as ParamSchema[],
    engine.ask("get") as Scene,
    navigation.shareChoices,
    () => {
      refresh();
      navigation.writeAddress();
    },
  );
  const saving = (title: string, name: string, make: typeof pageCopy): HTMLElement =>
    button(title, () => {
      say("Preparing the file…");
      make(engine, scene()).then(
        (file) => {
          save(name, file);
          say(`Saved as ${name}.`);
        },
        (error: unknown) => {
          say(messageOf(error));
        },
      );
    });
  const notices = button("Licences and credits", () => {
    void assetText("NOTICES.txt").then((text) =>
      showDialog("Licences and credits", element("pre", { tabIndex: 0 }, text)),
    );
  });
  notices.className = "quiet";
  refresh();
  const files = element(
    "div",
    { className: "row" },
    saving("Save experiment file", "experiment.svdlab", experimentFile),
    saving("Save as one offline page", "svdlab.html", pageCopy),
    notices,
  );
  showDialog(
    "Share this experiment",
    ...cautions(engine),
    choices.element,
    ...texts.map((text) => text.row),
    files,
    status,
  );
}
