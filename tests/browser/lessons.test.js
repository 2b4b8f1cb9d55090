// How the lessons behave in a browser. lesson_statements.test.js checks what they state.
import assert from "node:assert/strict";
import { mkdirSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import axe from "axe-core";
import { buildLessons } from "../../shell/build/lessons.ts";
import {
  LAPTOP,
  PHONE,
  drag,
  get,
  idle,
  nativeReport,
  newPage,
  notice,
  openLab,
  pixels,
  python,
  scratch,
  set,
  twin,
} from "./harness.js";
import { ELEMENT_SCRIPT, labFrame, openHost } from "./hosts.js";
import { enter, frames, tabTo } from "./keys.js";

const course = await buildLessons("assets/lessons");
const heading = (page, name) => page.getByRole("heading", { name }).waitFor();
const verdict = async (page, text) => {
  await page.getByRole("button", { name: "Check my answer" }).click();
  await page.locator(".task").getByText(text).waitFor();
};

test("in the single file, every task starts unsolved and is solved by keyboard alone, with live numbers", async () => {
  const page = await newPage({ viewport: { width: 390, height: 780 } });
  await page.goto(pathToFileURL("dist/svdlab.html").href);
  const check = async (text) => {
    await tabTo(page, ".task button");
    await page.keyboard.press("Enter");
    await page.locator(".task").getByText(text).waitFor();
    assert.doesNotMatch(await page.locator(".task").innerText(), /…|\{\{/);
  };
  await set(page, { lesson: course[0].name, step: 1 });
  for (const { title, task } of course.flatMap(({ steps }) => steps)) {
    await heading(page, title);
    assert.ok(await page.locator("details:not([open])").isVisible(), title);
    if (task) {
      await check(task.hint.split("}}").at(-1));
      for (const [key, value] of task.answer) await enter(page, key, value);
      await check("That is it");
    }
    await page.waitForSelector("#lesson:not(.stale)");
    assert.doesNotMatch(await page.locator("#lesson").textContent(), /…|\{\{|unavailable|infinit/, title);
    await tabTo(page, ".onward");
    await page.keyboard.press("Enter");
  }
  await heading(page, "Lessons");
});

test("on a phone, a step's controls are all in view beside its first result, with no fold or sheet", async () => {
  const page = await openLab("lab=matrix", { ...PHONE, viewport: { width: 390, height: 780 }, deviceScaleFactor: 1 });
  for (const { name, steps } of course) {
    for (const [index, { title, scene }] of steps.entries()) {
      if (Object.fromEntries(scene).controls === "all") continue;
      await page.evaluate((place) => (location.hash = place), `lesson=${name}&step=${index + 1}`);
      await heading(page, title);
      // The last step's results stay on screen until this one's are here.
      await page.evaluate(() => window.svdlab.set({}));
      await page.waitForSelector('[data-id="sheet-main"] .twin:is(.picture, .plot)');
      await frames(page);
      const [results, strip] = [twin(page, "sheet-main"), twin(page, "controls")];
      assert.ok((await results.boundingBox()).height >= 250, title);
      assert.ok(await strip.evaluate((region) => region.scrollHeight <= region.clientHeight), title);
      assert.equal(
        await page.locator('.disclosure, [data-id="sheet"], [data-id="sheet-main"] .slider').count(),
        0,
        title,
      );
    }
  }
});

test("the factors stay hidden until the student has predicted and takes a step", async () => {
  const page = await openLab("lesson=turns&step=4");
  const shown = async () => (await page.locator("#twins").ariaSnapshot()).includes("1.618");
  assert.equal(await shown(), false);
  await set(page, { applied: 1 });
  assert.equal(await shown(), true);
});

test("the digits' first component runs from a 3 to a 4", () => {
  nativeReport("lab=pca", "source=digits", "--arrays", "digits.npz");
  const ends = python(`import numpy as np
labels = np.load(${JSON.stringify(resolve("assets/tables/digits_samples.npz"))})["labels"]
scores = np.load("digits.npz")["scores"][:, 0]
means = [scores[labels == digit].mean() for digit in range(10)]
print(np.argmin(means), np.argmax(means))`);
  assert.equal(ends.trim(), "3 4");
});

test("a student finds the lessons, works a step, goes back and forward, and keeps their progress", async () => {
  const page = await openLab("source=ring");
  await twin(page, "lab=lessons").click();
  await page.getByRole("link", { name: "The denoising trick" }).click();
  await heading(page, "The rank of a ring");
  await idle(page);
  assert.equal(await page.getByRole("slider").count(), 1);
  await drag(page, "rank", [0.1, 0.5], [0.41, 0.5]);
  await idle(page);
  await verdict(page, "That is it");
  await page.getByRole("link", { name: /^1: .*, done$/ }).waitFor();
  await page.getByText("Show the explanation").click();
  assert.match(await page.locator("details").innerText(), /14\.7, 5\.22 and 3\.31/);
  await page.evaluate(axe.source);
  assert.deepEqual(
    (await page.evaluate(() => window.axe.run())).violations.map(({ id, nodes }) => `${id}: ${nodes[0].html}`),
    [],
  );

  await page.getByRole("link", { name: "Next step" }).click();
  await heading(page, "The ring, with noise");
  await page.goBack();
  await heading(page, "The rank of a ring");
  assert.equal((await get(page)).rank, 3);
  await page.goForward();
  await page.reload();
  await page.getByRole("link", { name: /^1: .*, done$/ }).waitFor();
  await page.getByRole("link", { name: "Explore from here" }).click();
  await twin(page, "open").waitFor();
  assert.deepEqual([(await get(page)).noise, await page.locator("#lesson").isHidden()], ["gaussian", true]);
});

test("on a phone the lesson lies above the lab, and on paper it is whole", async () => {
  const page = await openLab("lesson=two-degrees&step=3", PHONE);
  const [lesson, lab] = [await page.locator("#lesson").boundingBox(), await page.locator("#lab").boundingBox()];
  assert.ok(lesson.y + lesson.height <= lab.y + 1 && lab.height > 350);
  assert.ok((await page.locator("math").count()) > 3);
  const fonts = await page.evaluate(async () =>
    [...(await document.fonts.ready)].filter(({ status }) => status === "loaded").map(({ family }) => family),
  );
  assert.deepEqual(new Set(fonts), new Set(["Inter", "Lesson Math"]));
  await verdict(page, "Not yet");
  const hint = await page.locator(".task p").boundingBox();
  assert.ok(hint.y >= 0 && hint.y + hint.height <= lesson.height);
  await page.emulateMedia({ colorScheme: "dark" });
  await set(page, { theme: "dark" });
  await idle(page);
  await page.evaluate(() => dispatchEvent(new Event("beforeprint")));
  await page.emulateMedia({ media: "print" });
  assert.ok(await page.locator("#lesson").evaluate((panel) => panel.scrollHeight <= panel.clientHeight + 1));
  const paper = await pixels(page.locator("#printed"));
  const shades = paper.data.filter((_value, i) => i % 4 === 0);
  const share = (wanted) => shades.filter(wanted).length / shades.length;
  assert.ok(share((shade) => shade > 200) > 0.6, "the ground is light");
  assert.ok(share((shade) => shade < 80) > 0.03, "the boards are there");
});

test("a step starts at the top of its results, wherever the last was scrolled to", async () => {
  const page = await openLab("lesson=turns&step=2", PHONE);
  await twin(page, "sheet-main").evaluate((region) => (region.scrollTop = 200));
  await set(page, { step: 3 });
  assert.equal(await twin(page, "sheet-main").evaluate((region) => region.scrollTop), 0);
});

test("a step can be embedded alone, and tells its host when it is done", async () => {
  const page = await openHost(`${ELEMENT_SCRIPT}<svd-lab lesson="denoising" step="3" alone></svd-lab>`);
  const lab = page.locator("svd-lab");
  await lab.evaluate((element) => element.set({ rank: 1 }));
  const frame = await labFrame(page);
  assert.equal(await frame.getByRole("link").count(), 1);
  const event = lab.evaluate(
    (element) => new Promise((done) => element.addEventListener("step", ({ detail }) => done(detail))),
  );
  await verdict(frame, "That is it");
  assert.deepEqual(await event, { lesson: "denoising", step: 3 });
});

test("a check does not pass on a value that the report lacks", async () => {
  const page = await openLab("lesson=k-svd&step=3&task=points");
  await verdict(page, "Not yet");
  assert.equal(await page.getByRole("link", { name: /, done$/ }).count(), 0);
});

test("a verdict is removed when the scene changes, and one that is pending is dropped", async () => {
  const page = await openLab("lesson=denoising&step=1");
  const getVerdict = () => page.locator(".task p").textContent();
  await verdict(page, "Not yet");
  await set(page, { rank: 2 });
  assert.equal(await getVerdict(), "");

  await page.evaluate(async () => {
    document.querySelector(".task button").click();
    await window.svdlab.set({ rank: 3 });
  });
  await idle(page);
  assert.equal(await getVerdict(), "");
  assert.equal(await page.getByRole("link", { name: /, done$/ }).count(), 0);

  await verdict(page, "That is it");
  await set(page, { rank: 1 });
  assert.equal(await getVerdict(), "");
});

test("an explanation changes its words with the scene", async () => {
  const page = await openLab("lesson=denoising&step=2");
  await page.getByText("Show the explanation").click();
  await page.getByText(/The input is at 2\d(\.\d)?\sdB/).waitFor();
  await set(page, { "noise-level": 0 });
  await page.getByText("the input is the clean ring itself").waitFor();
  assert.doesNotMatch(await page.locator("details").textContent(), /The input is at/);
});

test("forgetting the progress can be undone, also after a second press and another step", async () => {
  const page = await openLab("lesson=contents", LAPTOP, () => {
    localStorage.setItem("svdlab-lessons", " turns/1 turns/2");
  });
  const getStored = () => page.evaluate(() => localStorage.getItem("svdlab-lessons").split(" ").sort());
  const restore = page.getByRole("button", { name: "Undo: restore my progress" });
  await page.getByText("2 of 4 steps done").waitFor();
  assert.equal(await restore.count(), 0);
  await page.getByRole("button", { name: "Forget my progress" }).dblclick();
  assert.equal(await page.getByText("2 of 4 steps done").count(), 0);
  assert.deepEqual(await getStored(), [""]);

  await page.getByRole("link", { name: "A picture is a sum of layers" }).click();
  await page.getByText("Show the explanation").click();
  await page.getByRole("link", { name: /^1: .*, done$/ }).waitFor();
  await page.getByRole("link", { name: "All lessons" }).click();
  await restore.click();
  await page.getByText("2 of 4 steps done").waitFor();
  assert.deepEqual(await getStored(), ["layers/1", "turns/1", "turns/2"]);
});

test("a wrong lesson or step in a link is named", async () => {
  assert.match(await notice(await openLab("lesson=algebra")), /no lesson “algebra”/);
  await assert.rejects(set(await openLab("source=ring"), { lesson: "layers", step: 9 }), /from 1 to 5/);
});

test("a wrong key fails the build with its file and line", async () => {
  const folder = join(scratch, "lessons");
  mkdirSync(folder);
  writeFileSync(join(folder, "mine.md"), "# Mine\n\n## First\n\n```scene\nsource=ring\nrnak=2\n```\n");
  await assert.rejects(buildLessons(folder), /mine\.md:7: There is no setting called “rnak”/);
});

test("a malformed conditional block fails the build", async () => {
  const directory = join(scratch, "blocks");
  mkdirSync(directory);
  for (const [text, message] of [
    ["{{if rank > 1}}High.", /mine\.md:5: A block is/],
    ["{{if rank}}High.{{end}}", /mine\.md:5: “rank” is not a comparison/],
  ]) {
    writeFileSync(join(directory, "mine.md"), `# Mine\n\n## First\n\n${text}\n\n\`\`\`scene\nsource=ring\n\`\`\`\n`);
    await assert.rejects(buildLessons(directory), message);
  }
});
