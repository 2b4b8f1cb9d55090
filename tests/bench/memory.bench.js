// The browser's memory over many edits of the largest picture.
import { readFileSync } from "node:fs";
import { DATA, launchChromium, printTable, python } from "./browsers.js";
import { openLab, rest } from "./lab.js";

// Proportional set sizes, on Linux: of the tab with its workers, and of all the browser's processes.
async function megabytes(session) {
  const { processInfo } = await session.send("SystemInfo.getProcessInfo");
  const sizes = processInfo.map(
    ({ id }) => /^Pss: +(\d+)/m.exec(readFileSync(`/proc/${id}/smaps_rollup`, "utf8"))[1] / 976.6,
  );
  return [
    Math.max(...sizes.filter((_, i) => processInfo[i].type === "renderer")),
    sizes.reduce((sum, size) => sum + size),
  ];
}

export default async function bench() {
  if (process.platform !== "linux") return;
  python("tests/bench/pictures.py", DATA, "2048x2048");
  const browser = await launchChromium();
  const session = await browser.newBrowserCDPSession();
  const blank = await browser.newPage();
  const before = await megabytes(session);
  await blank.close();
  let page = await openLab(browser, "2048x2048", { color: "rgb" });
  const rows = [];
  const read = async (state) => {
    await rest(page);
    rows.push([state, ...(await megabytes(session)).map((size, i) => (size - before[i]).toFixed(0))]);
  };
  await read("Opened");
  for (const [first, end] of [
    [0, 250],
    [250, 500],
    [500, 1000],
  ]) {
    await page.evaluate(
      async ([from, to]) => {
        for (let edit = from; edit < to; edit++) {
          void window.svdlab.set(
            [{ rank: 1 + ((edit * 37) % 2048) }, { noise: "gaussian", seed: edit }, { rotate: (edit % 90) + 0.5 }][
              edit % 3
            ],
          );
          if (edit % 10 === 0) await new Promise((done) => setTimeout(done, 100));
        }
      },
      [first, end],
    );
    await read(`After ${end} edits of rank, noise and rotation`);
  }
  for (const color of ["grey", "rgb"]) {
    await page.close();
    page = await openLab(browser, "2048x2048", { color, noise: "gaussian", lab: "dictionary" });
    await read(`The dictionary lab, denoising in ${color}`);
  }
  await browser.close();
  printTable("Memory over a blank tab's, 2048×2048 RGB, in MB", ["State", "The tab", "The whole browser"], rows);
}
