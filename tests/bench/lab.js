// The real page, with a clock on its workers.
import { DATA, median, ms, root } from "./browsers.js";

export const pictureFile = (size) => `${DATA}/${size}.png`;

// Jobs are timed inside their worker, so that the page's own delays do not count. The times stay there until
// they are asked for, since sending each one would take a core from the other workers.
export function instrument() {
  const nameOf = ({ request }) => request && new TextDecoder().decode(request.subarray(8, 8 + request[4]));
  function clock(nameOf) {
    let name, start;
    self.jobs = [];
    addEventListener("message", ({ data }) => ([name, start] = [nameOf(data), performance.now()]));
    const post = postMessage;
    self.postMessage = (...reply) => (
      post(...reply),
      name && self.jobs.push({ name, time: performance.now() - start })
    );
  }
  // When the first job of each name was sent, and when it was answered.
  Object.assign(window, { sent: {}, answered: {} });
  window.Worker = class extends Worker {
    names = [];
    constructor(address) {
      const code = `(${clock})(${nameOf}); importScripts("${address}")`;
      super(URL.createObjectURL(new Blob([code], { type: "text/javascript" })));
      this.addEventListener("message", () => {
        window.lastReply = performance.now();
        window.answered[this.names.shift()] ??= window.lastReply;
      });
    }
    postMessage(order, transfer) {
      const name = nameOf(order);
      if (name) this.names.push(name);
      window.sent[name] ??= performance.now();
      super.postMessage(order, transfer);
    }
  };
  addEventListener("DOMContentLoaded", () =>
    window.svdlab?.set({}).then(() => (window.firstPicture = performance.now())),
  );
}

/** The jobs since the last call, worker by worker. */
export async function takeJobs(page) {
  return (await Promise.all(page.workers().map((worker) => worker.evaluate(() => self.jobs.splice(0))))).flat();
}

export function rest(page) {
  return page.evaluate(async () => {
    for (let quiet = 0; quiet < 3;) {
      await new Promise((done) => setTimeout(done, 30));
      quiet = document.getElementById("lab").dataset.busy === "false" ? quiet + 1 : 0;
    }
  });
}

/** Without a size, the page opens as it does for a student. */
export async function openLab(browser, size, changes) {
  const page = await browser.newPage({ viewport: { width: 1280, height: 800 } });
  await page.addInitScript(instrument);
  await page.goto(`${root}dist/site/index.html${size ? "#source=ring&size=2048" : ""}`);
  if (size) {
    await page.evaluate(
      async ([path, values]) => {
        await window.svdlab.open(await (await fetch(path)).blob());
        await window.svdlab.set(values);
      },
      [`/${pictureFile(size)}`, changes],
    );
  }
  await rest(page);
  return page;
}

async function move(changes) {
  // Just after a frame, which is when a drag changes the scene. The first after a rest is off the beat.
  await new Promise(requestAnimationFrame);
  await new Promise((done) => requestAnimationFrame(() => setTimeout(done)));
  const start = performance.now();
  let frames = 0;
  let counting = true;
  const count = () => counting && (frames++, requestAnimationFrame(count));
  requestAnimationFrame(count);
  await window.svdlab.set(changes);
  counting = false;
  return { frames, work: window.lastReply - start };
}

/** Nine steps from `first`: the time until the results are back, and how many are drawn in the next frame. */
export async function sliderMoves(page, key, first) {
  const runs = [];
  for (let step = 0; step < 9; step++) {
    await rest(page);
    runs.push(await page.evaluate(move, { [key]: first + step }));
  }
  return [ms(median(runs.map((run) => run.work))), `${runs.filter((run) => run.frames <= 1).length} of 9`];
}
