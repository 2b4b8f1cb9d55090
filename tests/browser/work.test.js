// A student's work is never discarded, and a teacher's restrictions hold.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { basename } from "node:path";
import { test } from "node:test";
import {
  LAPTOP,
  PHONE,
  drag,
  get,
  idle,
  native,
  nativeReport,
  newPage,
  notice,
  openLab,
  place,
  report,
  saved,
  set,
  site,
  swipe,
  twin,
} from "./harness.js";
import { ELEMENT_SCRIPT, frameTag, labFrame, openHost } from "./hosts.js";

const PICTURE = "assets/pictures/text.webp";
const STROKES = "brush,256,8,ffffff,20,200,100,-30";
const MISSING = "upload-0123456789abcdef";

async function click(page, id) {
  await twin(page, id).click();
  await idle(page);
}

async function clickText(page, name) {
  await page.getByRole("link", { name }).or(page.getByRole("button", { name })).first().click();
  await idle(page);
}

async function reload(page) {
  await page.reload();
  await idle(page);
}

async function drawStroke(page) {
  await drag(page, "picture-input", [0.2, 0.3], [0.7, 0.6]);
  await idle(page);
  const { strokes } = await get(page);
  assert.notEqual(strokes, "");
  return strokes;
}

async function pickFile(page, file) {
  const { source } = await get(page);
  await page.locator("#picker").setInputFiles(file);
  await page.waitForFunction((before) => location.hash.includes("upload-") && !location.hash.includes(before), source);
  await idle(page);
}

const openBytes = (page, name, bytes) =>
  page.evaluate(
    ([fileName, content]) => window.svdlab.open(new File([new Uint8Array(content)], fileName)),
    [name, [...bytes]],
  );

test("each lab keeps its work across switches and a reload, and Reset stays in the lab", async () => {
  const page = await openLab("lab=pca&count=9");
  await openBytes(page, "table.csv", Buffer.from("a,b,c\n1,2,3\n2,1,5\n4,4,1\n0,3,2\n"));
  const tableReport = await report(page);
  await click(page, "lab=image");
  await pickFile(page, PICTURE);
  await click(page, "draw");
  await drawStroke(page);
  const imageScene = await get(page);
  await click(page, "lab=matrix");
  await set(page, { matrix: "1,2;3,4" });
  await reload(page);
  await click(page, "lab=image");
  assert.deepEqual(await get(page), imageScene);
  assert.equal((await report(page)).width, 448);
  await click(page, "reset");
  assert.equal(new URL(page.url()).hash, "#v=1");
  await click(page, "lab=matrix");
  assert.equal((await get(page)).matrix, "1,2;3,4");
  await click(page, "lab=pca");
  assert.deepEqual(await report(page), tableReport);
  await click(page, "reset");
  assert.equal(new URL(page.url()).hash, "#v=1&count=9&lab=pca");
});

test("a reload keeps the last of many quick edits, which the address does not hold yet", async () => {
  const page = await openLab("source=ring");
  await Promise.all([
    page.waitForEvent("load"),
    page.evaluate(async () => {
      for (let seed = 2; seed <= 60; seed++) window.svdlab.set({ seed });
      await window.svdlab.get();
      location.reload();
    }),
  ]);
  assert.equal((await get(page)).seed, 60);
});

test("an embedded lab keeps its work when its host page is reloaded", async () => {
  const page = await openHost(
    `${ELEMENT_SCRIPT}<svd-lab source="ring" height="300"></svd-lab>${frameTag("source=ring")}`,
  );
  const scenes = [];
  for (const index of [0, 1]) {
    const frame = await labFrame(page, index);
    await set(frame, { lab: "matrix", rank: index });
    await set(frame, { lab: "image", rank: 3 + index });
    await openBytes(frame, "text.webp", readFileSync(PICTURE));
    scenes.push(await get(frame));
  }
  await page.reload();
  for (const index of [0, 1]) {
    const frame = await labFrame(page, index);
    assert.deepEqual([await get(frame), (await report(frame)).width], [scenes[index], 448]);
    await set(frame, { lab: "matrix" });
    assert.equal((await get(frame)).rank, index);
  }
});

test("a step cannot be explored in a lab that the link excludes", async () => {
  const page = await openLab("source=ring&labs=image,lessons");
  for (const [lesson, linkCount] of [
    ["pca", 0],
    ["layers", 1],
  ]) {
    await set(page, { lesson, step: 1 });
    assert.equal(await page.getByRole("link", { name: "Explore from here" }).count(), linkCount);
  }
});

test("calls apply in their order, and null is the default of the lab that the call opens", async () => {
  const page = await openLab("source=ring&rank=7");
  const labs = await page.evaluate(async () => {
    const calls = [
      { lab: "matrix" },
      { lesson: "pca", step: 1 },
      { lab: "dictionary", size: 32 },
      { lab: "image" },
    ].map(window.svdlab.set);
    const { lab } = await window.svdlab.get();
    await Promise.all(calls);
    return [lab, (await window.svdlab.get()).lab];
  });
  assert.deepEqual(labs, ["image", "image"]);
  await set(page, { lab: "matrix", rank: 1 });
  await set(page, { lab: "image" });
  await set(page, { lab: "matrix", rank: null });
  assert.equal((await get(page)).rank, 2);
});

test("a lab whose code cannot be downloaded says so, and loads on the next try", async () => {
  const page = await openLab("source=ring");
  await page.route(/worker-all\.wasm/, (route) => route.abort(), { times: 1 });
  await click(page, "lab=pca");
  assert.match(await notice(page), /could not be downloaded/);
  await click(page, "repair");
  assert.equal((await report(page)).samples, 40);
});

test("a lesson step keeps its work, and an exploration has a way back", async () => {
  const page = await openLab(`source=blank&strokes=${STROKES}&lock=seed`);
  await click(page, "lab=lessons");
  await set(page, { lesson: "layers", step: 3 });
  await idle(page);
  const stepStrokes = await drawStroke(page);
  await clickText(page, "Next step");
  await reload(page);
  await clickText(page, /^3: /);
  assert.equal((await get(page)).strokes, stepStrokes);

  await clickText(page, "Explore from here");
  const explored = await get(page);
  assert.deepEqual([explored.strokes, explored.controls, explored.lock], [stepStrokes, "all", "seed"]);
  const exploredStrokes = await drawStroke(page);
  await reload(page);
  await clickText(page, "Back to the lesson");
  assert.equal((await get(page)).strokes, stepStrokes);
  await clickText(page, "Explore from here");
  assert.equal((await get(page)).strokes, exploredStrokes);
  await page.goBack();
  await clickText(page, "All lessons");
  await clickText(page, "Close the lessons");
  const main = await get(page);
  assert.deepEqual([main.strokes, main.lock], [STROKES, "seed"]);
  assert.equal(await twin(page, "reset").getAttribute("aria-disabled"), "true");
});

test("restrictions that a script adds during a lesson also hold outside it", async () => {
  const page = await openLab("source=ring");
  await set(page, { lesson: "denoising", step: 1, lock: "rotate" });
  await set(page, await get(page));
  await clickText(page, "Explore from here");
  assert.deepEqual([(await get(page)).lock, (await get(page)).controls], ["rotate", "all"]);
});

test("Share remembers its ticks, also after a reload", async () => {
  const page = await openLab("source=ring&lock=view");
  const getLink = () => page.getByRole("textbox", { name: "Link" }).inputValue();
  await click(page, "share");
  await page.getByText("Choose what students see").click();
  await page.getByRole("group", { name: "Locked" }).getByLabel("Rotate", { exact: true }).check();
  assert.equal(await getLink(), `${site}#v=1&source=ring&lock=rotate,view`);
  await reload(page);
  await click(page, "share");
  assert.equal(await getLink(), `${site}#v=1&source=ring&lock=rotate,view`);
  assert.ok(await page.getByRole("group", { name: "Locked" }).getByLabel("Rotate", { exact: true }).isChecked());
});

test("a link whose upload is missing stays whole, and takes the file when it is opened", async () => {
  const sender = await openLab("source=ring");
  await pickFile(sender, PICTURE);
  await set(sender, { strokes: STROKES, rank: 4, threshold: true });
  const [scene, expected] = [await get(sender), await report(sender)];
  for (const source of [scene.source, MISSING]) {
    const link = new URL(sender.url()).hash.slice(1).replace(scene.source, source);
    const page = await openLab(link);
    assert.equal(new URL(page.url()).hash, `#${link}`);
    assert.deepEqual(await get(page), { ...scene, source });
    await assert.rejects(report(page), /cannot carry/);
    assert.equal(await page.locator(".twin.picture, .twin.plot").count(), 0);
    await click(page, "share");
    await page.getByRole("button", { name: "Save experiment file" }).click();
    await page.getByText("Nothing was saved").waitFor();
    await page.keyboard.press("Escape");

    const [chooser] = await Promise.all([page.waitForEvent("filechooser"), twin(page, "repair").click()]);
    await chooser.setFiles(PICTURE);
    await twin(page, "picture-input").waitFor();
    assert.deepEqual([await get(page), await report(page)], [scene, expected]);
    assert.equal(await page.getByText("could not be confirmed").count(), source === MISSING ? 1 : 0);

    const keys = [...new URLSearchParams(link)].map((pair) => pair.join("="));
    const file = `file=${process.cwd()}/${PICTURE}`;
    assert.equal(nativeReport(...keys, file).psnr.toFixed(2), expected.psnr.toFixed(2));
    assert.equal(/could not be confirmed/.test(native("report", ...keys, file).stderr), source === MISSING);
  }
});

test("an upload survives a reload without crypto.subtle, and after another tab uploads days later", async () => {
  const page = await openLab("source=ring", LAPTOP, () => delete Crypto.prototype.subtle);
  await openBytes(page, "text.webp", readFileSync(PICTURE));
  const otherTab = await page.context().newPage();
  await otherTab.addInitScript(() => {
    const { now } = Date;
    Date.now = () => now() + 3 * 24 * 3600 * 1000;
  });
  await otherTab.goto(`${site}#source=ring`);
  await openBytes(otherTab, "other.webp", readFileSync("assets/pictures/thumbnails.webp"));
  await otherTab.close();
  await reload(page);
  assert.equal((await report(page)).width, 448);
});

test("a dataset of over 32 MB survives a reload", async () => {
  const page = await openLab("lab=pca");
  await page.evaluate(() => {
    const header = "{'descr': '<f4', 'fortran_order': False, 'shape': (530000, 8)}".padEnd(117) + "\n";
    const values = Float32Array.from({ length: 530000 * 8 }, (_value, index) => Math.sin(index * (1 + (index % 8))));
    return window.svdlab.open(
      new File([Uint8Array.of(0x93), "NUMPY", Uint8Array.of(1, 0, 118, 0), header, values], "large.npy"),
    );
  });
  const expected = await report(page);
  await page.reload();
  assert.deepEqual(await report(page), expected);
});

test("where storage is denied, the student is told at once", async () => {
  const page = await openLab("source=ring", LAPTOP, () => {
    Storage.prototype.setItem = () => {
      throw new DOMException("Denied", "SecurityError");
    };
  });
  await pickFile(page, PICTURE);
  assert.match(await notice(page), /a reload will lose it/);
});

test("each export's script reads the arrays of its own scene", async () => {
  const page = await openLab("source=ring");
  await click(page, "export");
  const names = [];
  for (const rank of [1, 2]) {
    await set(page, { rank });
    await idle(page);
    names.push(basename(await saved(page, twin(page, "save-arrays-.npz"))));
    assert.ok(
      readFileSync(await saved(page, twin(page, "save-script-.py")), "utf8").includes(`np.load("${names.at(-1)}")`),
    );
  }
  assert.notEqual(names[0], names[1]);
});

test("on a phone a tool draws only on the Draw sheet, also after Reset", async () => {
  const swipeInput = async (page) => {
    await swipe(page, [await place(page, "picture-input", 0.2, 0.5), await place(page, "picture-input", 0.8, 0.6)]);
    await idle(page);
    return (await get(page)).strokes;
  };
  const received = await openLab(`source=blank&side=64&tool=brush&strokes=${STROKES}`, PHONE);
  assert.equal(await swipeInput(received), STROKES);
  const page = await openLab("source=blank&side=64", PHONE);
  await click(page, "sheet=draw");
  assert.notEqual(await swipeInput(page), "");
  await click(page, "reset");
  assert.equal((await get(page)).strokes, "");
  assert.notEqual(await swipeInput(page), "");
});

test("a locked view and locked layers stay as the teacher set them", async () => {
  const page = await openLab("source=ring&view=layers&layers-off=2&lock=view,layers-off");
  assert.ok(await twin(page, "view=wipe").isDisabled());
  await click(page, "source=checkerboard");
  await click(page, "draw");
  const scene = await get(page);
  assert.deepEqual([scene.source, scene.view, scene["layers-off"]], ["checkerboard", "layers", "2"]);
});

test("no sequence of clicks on tabs, lessons, Share and Reset loses work or loosens a restriction", async () => {
  let seed = 5;
  const pick = (list) =>
    list[Math.floor(((seed = (Math.imul(seed, 1664525) + 1013904223) >>> 0) / 2 ** 32) * list.length)];
  const restrictions = { lock: "rotate,atoms", controls: "rank,seed,rotate,atoms,undo,share,export" };
  const page = await newPage();
  await page.goto(`${site}#${new URLSearchParams({ source: "ring", rotate: 3, ...restrictions })}`);
  // The work is one seed for each scene. The two picture labs share theirs.
  const expectedSeeds = new Map();
  let step = null;
  let exploredStep = null;
  const openSession = () => step ?? (exploredStep ? `explore ${exploredStep}` : "main");
  const getSceneId = (lab) => `${openSession()}/${lab === "dictionary" ? "image" : lab}`;
  const isVisible = (name) => page.getByRole("link", { name, exact: true }).isVisible();
  const useCounts = {};
  const listActions = async () => ({
    reload: () => reload(page),
    ...(step === null && {
      tab: () => click(page, `lab=${pick(["image", "matrix", "pca", "dictionary"])}`),
      share: async () => {
        await click(page, "share");
        await page.locator("dialog details").evaluate((details) => (details.open = true));
        await page.getByRole("group", { name: "Locked" }).getByRole("button", { name: "None" }).click();
        await page.keyboard.press("Escape");
      },
      reset: async () => {
        const before = await get(page);
        await twin(page, "reset").click({ force: true });
        assert.equal((await get(page)).lab, before.lab);
        if ((await get(page)).seed !== before.seed) await click(page, "undo");
      },
      lessons: async () => {
        await click(page, "lab=lessons");
        if (pick([true, false])) return clickText(page, "Close the lessons");
        await clickText(page, "The denoising trick");
        [step, exploredStep] = ["1", null];
      },
    }),
    ...(step !== null && {
      step: () => clickText(page, new RegExp(`^${(step = pick(["1", "2"]))}: `)),
      contents: async () => {
        await clickText(page, "All lessons");
        await clickText(page, "Close the lessons");
        step = null;
      },
      explore: async () => {
        await clickText(page, "Explore from here");
        // The step's seed has changed since its last exploration, so the open lab starts from the step.
        expectedSeeds.set(`explore ${step}/image`, expectedSeeds.get(`${step}/image`));
        [step, exploredStep] = [null, step];
      },
    }),
    ...((await isVisible("Back to the lesson")) && {
      back: async () => {
        await clickText(page, "Back to the lesson");
        [step, exploredStep] = [exploredStep, null];
      },
    }),
  });
  await set(page, { lab: "dictionary", iterations: 1 });
  for (let index = 0; index < 60; index++) {
    await set(page, { seed: 100 + index });
    expectedSeeds.set(getSceneId((await get(page)).lab), 100 + index);
    await idle(page);
    // Among the three least used, so that the actions deep in a lesson are reached too.
    const actions = Object.entries(await listActions()).sort(([a], [b]) => (useCounts[a] ?? 0) - (useCounts[b] ?? 0));
    const [name, act] = pick(actions.slice(0, 3));
    await act();
    useCounts[name] = (useCounts[name] ?? 0) + 1;
    const scene = await get(page);
    const context = `after action ${index}, ${name}, at ${page.url()}`;
    assert.equal(scene.seed, expectedSeeds.get(getSceneId(scene.lab)) ?? 1, context);
    if (step === null) assert.deepEqual({ lock: scene.lock, controls: scene.controls }, restrictions, context);
    if (openSession() === "main" && "rotate" in scene) assert.equal(scene.rotate, 3, context);
  }
  assert.equal(Object.keys(useCounts).length, 9, JSON.stringify(useCounts));
});
