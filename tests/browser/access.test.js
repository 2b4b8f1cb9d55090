// WCAG 2.1 AA: axe-core, and the keyboard alone.
import assert from "node:assert/strict";
import { test } from "node:test";
import axe from "axe-core";
import { PHONE, get, idle, openLab, report, set, twin } from "./harness.js";
import { frameTag, labFrame, openHost } from "./hosts.js";

async function assertNoViolation(page, where) {
  await idle(page);
  await page.evaluate(axe.source);
  const { violations } = await page.evaluate(() => window.axe.run());
  assert.deepEqual(
    violations.map(({ id, nodes }) => `${id}: ${nodes[0].html}`),
    [],
    where,
  );
}

test("axe-core finds nothing in any view, panel or dialog", async () => {
  const page = await openLab("source=dots&side=64&tool=brush");
  await twin(page, "fold-More options").click();
  for (const view of ["compare", "wipe", "layers", "factors", "bases", "rotations"]) {
    await set(page, { view });
    await assertNoViolation(page, view);
  }
  await twin(page, "export").click();
  for (const [theme, id] of [
    ["light", "share"],
    ["dark", "share"],
    ["dark", "plot-spectrum-table"],
  ]) {
    await set(page, { theme });
    await twin(page, id).click();
    await page.evaluate(() => document.querySelector("details")?.toggleAttribute("open"));
    await assertNoViolation(page, `${id}, ${theme}`);
    await page.keyboard.press("Escape");
  }
  await assert.rejects(set(page, { rank: 0 }));
  await assertNoViolation(page, "a notice");
});

test("axe-core finds nothing on any sheet of a phone, where values can be typed", async () => {
  const page = await openLab("source=dots&side=64", PHONE);
  for (const sheet of ["picture", "draw", "views", "main", "more"]) {
    await twin(page, `sheet=${sheet}`).tap();
    await assertNoViolation(page, sheet);
  }
  await twin(page, "rotate-field").tap();
  await page.keyboard.type("-2,5\n");
  assert.equal((await get(page)).rotate, -2.5);
});

test("axe-core finds nothing in the other labs, whose scores the keyboard can point at", async () => {
  const page = await openLab("lab=matrix&source=shear&view=geometry");
  await assertNoViolation(page, "matrix");
  await set(page, { lab: "dictionary", task: "points" });
  await assertNoViolation(page, "dictionary");
  await set(page, { lab: "pca", source: "birds" });
  await assertNoViolation(page, "pca");
  await twin(page, "scores").press("ArrowDown");
  assert.ok(await page.locator("#key-pointer").isVisible());
});

test("Tab goes in, shows the focus at every stop, and comes out", async () => {
  const page = await openHost(`<button>before</button>${frameTag("source=ring")}<button id="after">after</button>`);
  const frame = await labFrame(page);
  await idle(frame);
  await page.getByText("before").focus();
  const stops = [];
  for (
    await page.keyboard.press("Tab");
    !(await page.locator("#after:focus").count());
    await page.keyboard.press("Tab")
  ) {
    const [id, outline] = await frame.evaluate(() => {
      const box = document.activeElement.closest(".twin");
      return [box.dataset.id, getComputedStyle(box).outlineStyle];
    });
    assert.equal(outline, "solid", id);
    assert.ok(stops.push(id) < 60);
  }
  for (const id of [
    "share",
    "source=ring",
    "open",
    "rotate",
    "rank",
    "rank-field",
    "view=compare",
    "picture-input",
    "plot-spectrum-table",
  ])
    assert.ok(stops.includes(id), id);
});

test("a shape can be drawn, and choices made, by keyboard alone", async () => {
  const page = await openLab("source=blank");
  const keys = async (...names) => {
    for (const name of names) await page.keyboard.press(name);
    await idle(page);
  };
  await twin(page, "draw").focus();
  await keys("Enter");
  await twin(page, "tool=brush").focus();
  await keys("ArrowRight", "ArrowRight", "ArrowRight");
  assert.equal((await get(page)).tool, "rectangle");
  await twin(page, "picture-input").focus();
  await keys("Enter", "Shift+ArrowRight", "Shift+ArrowDown", "Shift+ArrowDown", "Enter");
  const { numerical_rank: rank, singular_values: values } = await report(page);
  assert.deepEqual([rank, Math.round(values[0][0] ** 2)], [1, 11 * 21]);
  assert.equal(await twin(page, "sentence").getAttribute("role"), "status");
  assert.match(await twin(page, "sentence").textContent(), /is exact/);
});
