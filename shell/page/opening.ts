// The ways in which a student brings a file: picker, drop and paste. And the way back, to the clipboard.
import { byId } from "./dom.ts";
import { isTyping } from "./keyboard.ts";
import { showNotice } from "./notices.ts";

export interface Opening {
  pick: () => void;
  paste: () => void;
}

const NO_PICTURE = "The clipboard holds no picture. Copy one first.";
const NO_TABLE = "The clipboard holds no table. Copy one first.";

function keptToItself(): never {
  throw new Error("The browser kept the clipboard to itself. Press Ctrl+V (⌘V on a Mac) to paste.");
}

const pastedFile = (text: string): File => new File([text], "The pasted text");

async function clipboardPicture(): Promise<Blob> {
  const items = await Promise.resolve()
    .then(() => navigator.clipboard.read())
    .catch(keptToItself);
  for (const item of items) {
    const type = item.types.find((candidate) => candidate.startsWith("image/"));
    if (type) return item.getType(type);
  }
  throw new Error(NO_PICTURE);
}

async function clipboardTable(): Promise<Blob> {
  const text = await Promise.resolve()
    .then(() => navigator.clipboard.readText())
    .catch(keptToItself);
  if (!text.trim()) throw new Error(NO_TABLE);
  return pastedFile(text);
}

export function copyText(text: string): void {
  Promise.resolve()
    .then(() => navigator.clipboard.writeText(text))
    .then(
      () => "Copied.",
      () => "The browser did not let this page write to the clipboard.",
    )
    .then(showNotice, reportError);
}

export function followFiles(
  open: (files: Promise<Blob> | Blob[]) => void,
  allowed: () => boolean,
  readsTables: () => boolean,
): Opening {
  const picker = byId("picker") as HTMLInputElement;
  // Systems do not all count these as pictures.
  const pictureTypes = `${picker.accept},.tif,.tiff,.pbm,.pgm,.ppm,.pnm,.pfm,.heic,.avif`;
  picker.onchange = () => {
    if (picker.files?.length) open([...picker.files]);
    // So that the same file can be picked again.
    picker.value = "";
  };
  const take = (event: Event, transfer: DataTransfer | null, otherwise: string): void => {
    // Also when nothing is opened: a browser would leave the lab to show a dropped file.
    event.preventDefault();
    // A spreadsheet puts a picture of its cells on the clipboard, beside their text.
    const text = readsTables() && event.type === "paste" ? (transfer?.getData("text/plain") ?? "") : "";
    if (!allowed()) showNotice(`This lab keeps to its own ${readsTables() ? "data" : "picture"}.`);
    else if (transfer?.files.length && !/\d\s/.test(text)) open([...transfer.files]);
    else if (text.trim()) open([pastedFile(text)]);
    else showNotice(otherwise);
  };
  addEventListener("dragover", (event) => {
    event.preventDefault();
  });
  addEventListener("drop", (event) => {
    take(event, event.dataTransfer, "That was not a file. Save it first, or copy and paste it.");
  });
  addEventListener("paste", (event) => {
    const { clipboardData } = event;
    // A field would run the lines of a table together.
    const forLab = readsTables()
      ? /[\t\n\r]/.test(clipboardData?.getData("text/plain").trim() ?? "")
      : clipboardData?.files.length;
    if (!isTyping(event.target) || forLab) take(event, clipboardData, readsTables() ? NO_TABLE : NO_PICTURE);
  });
  return {
    pick() {
      Object.assign(picker, { multiple: readsTables(), accept: readsTables() ? "" : pictureTypes }).click();
    },
    paste() {
      open(readsTables() ? clipboardTable() : clipboardPicture());
    },
  };
}
