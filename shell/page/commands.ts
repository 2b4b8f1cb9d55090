// Runs what the interface asks of the page: commands, notices, downloads and tables.
import { fileOf, save } from "./downloads.ts";
import { messageOf } from "./engine.ts";
import type { Lab } from "./lab.ts";
import { hideNotice, showNotice, showTable } from "./notices.ts";
import { copyText, followFiles } from "./opening.ts";
import { showShare } from "./share.ts";

function showError(error: unknown): void {
  if (!(error instanceof DOMException && error.name === "AbortError")) showNotice(messageOf(error));
}

export function installCommandHandlers({ engine, navigation, opener }: Lab): void {
  const open = (files: Promise<Blob> | Blob[]): void => {
    Promise.resolve<Blob | Blob[]>(files)
      .then((content) => opener.open(content, { owner: "student", origin: "student" }))
      .catch(showError);
  };
  const { pick, paste } = followFiles(
    open,
    () => engine.ask("mayOpen") === true,
    () => engine.ask("reading") !== "",
  );
  const actions: Record<string, ((argument: string) => void) | undefined> = {
    lessons: () => void navigation.applyChanges({ lesson: "contents" }).catch(showError),
    copy: copyText,
    open: pick,
    paste,
    share: () => {
      showShare(engine, navigation);
    },
    fullscreen: () =>
      void (document.fullscreenElement ? document.exitFullscreen() : document.documentElement.requestFullscreen()),
  };
  engine.listen(({ link, notice, commands = [], downloads = [], table }) => {
    if (notice !== undefined) showNotice(notice);
    else if (link) hideNotice();
    // A command is a word, and perhaps some text after it.
    for (const [, word = "", text = ""] of commands.map((command) => /^(\w+) ?([^]*)/.exec(command) ?? []))
      actions[word]?.(text);
    for (const download of downloads.filter(({ name }) => name !== "")) {
      void fileOf(download).then((file) => {
        save(download.name, file);
      });
    }
    if (table) showTable(table);
  });
}
