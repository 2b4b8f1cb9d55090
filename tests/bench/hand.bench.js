// Whether the page keeps up with a hand: frames for each move of the rank, and the longest task.
import { DATA, launchChromium, ms, printTable, python } from "./browsers.js";
import { openLab, rest, sliderMoves } from "./lab.js";

async function rankMoves(browser) {
  const page = await openLab(browser, "512x512", { color: "rgb", noise: "gaussian" });
  const rows = [];
  for (const rank of [5, 50, 150, 250, 400, 500]) rows.push([rank, ...(await sliderMoves(page, "rank", rank))]);
  await page.close();
  printTable(
    "Moving the rank, 512×512 RGB",
    ["Rank", "Until the results are back, in ms", "Drawn in the next frame"],
    rows,
  );
}

async function longestTasks(browser) {
  const page = await openLab(browser, "1024x1024", { color: "rgb", noise: "gaussian", tool: "brush" });
  const rows = [];
  for (const id of ["rank", "noise-level", "rotate", "picture-input"]) {
    const target = page.locator(`[data-id="${id}"]`);
    await target.scrollIntoViewIfNeeded();
    const box = await target.boundingBox();
    await browser.startTracing(page, { categories: ["devtools.timeline"] });
    await page.mouse.move(box.x + 0.3 * box.width, box.y + box.height / 2);
    await page.mouse.down();
    await page.mouse.move(box.x + 0.8 * box.width, box.y + box.height / 2, { steps: 80 });
    await page.mouse.up();
    await rest(page);
    const events = JSON.parse(await browser.stopTracing()).traceEvents;
    const { pid, tid } = events.find((event) => event.name === "FireAnimationFrame");
    const calls = events.filter(
      (event) => event.name === "FunctionCall" && event.pid === pid && event.tid === tid && event.dur,
    );
    const longest = (field) => ms(Math.max(...calls.map((call) => call[field] ?? 0)) / 1000);
    rows.push([id, calls.length, longest("tdur"), longest("dur"), calls.filter((call) => call.dur > 16_000).length]);
  }
  await page.close();
  printTable(
    "The page's thread during a drag, 1024×1024 RGB",
    ["Dragging", "Tasks", "Longest, in ms of CPU", "Longest by the clock", "Over 16 ms by the clock"],
    rows,
  );
}

export default async function bench() {
  python("tests/bench/pictures.py", DATA, "512x512", "1024x1024");
  const browser = await launchChromium();
  await rankMoves(browser);
  await longestTasks(browser);
  await browser.close();
}
