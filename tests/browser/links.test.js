// The scene in the address.
import assert from "node:assert/strict";
import { test } from "node:test";
import { drag, get, idle, newPage, notice, openLab, report, set, site, twin } from "./harness.js";

test("the address follows the scene, and reset outlives a reload", async () => {
  const page = await openLab("source=ring&rank=2");
  await drag(page, "rotate", [0.5, 0.5], [1.1, 0.5]);
  await idle(page);
  assert.equal(new URL(page.url()).hash, "#v=1&rank=2&rotate=180&source=ring");
  await page.reload();
  assert.equal((await get(page)).rotate, 180);
  await twin(page, "reset").click();
  assert.equal(new URL(page.url()).hash, "#v=1&rank=2&source=ring");
});

test("a link that is followed while the address is being rewritten is not lost", async () => {
  for (const [link, key, value] of [
    ["source=disc", "source", "disc"],
    ["lesson=turns&step=1", "lab", "matrix"],
  ]) {
    const page = await openLab("source=ring");
    await page.evaluate(async (hash) => {
      const followed = new Promise((done) => addEventListener("hashchange", done));
      location.hash = hash;
      // The first edit comes before the link's event, and the second while its lab loads.
      window.svdlab.set({ rank: 2 });
      await followed;
      if (hash.startsWith("lesson")) window.svdlab.set({ rank: 3 });
    }, link);
    await page.waitForFunction((part) => location.hash.includes("v=1") && location.hash.includes(part), link);
    assert.equal((await get(page))[key], value);
    await set(page, { theme: "dark" });
    await page.waitForFunction(() => location.hash.includes("theme=dark"));
  }
});

test("a mangled link or a bad call names its cause, and the scene stays", async () => {
  const page = await openLab("source=ring&rank=2");
  const before = await get(page);
  for (const [hash, cause] of [
    ["strokes=brush,256,8,ff", /cut short/],
    ["rank=%E0%A4%A", /rank must be/],
    ["v=2", /newer release/],
    ["<b>x</b>=1", /“<b>x<\/b>”/],
  ]) {
    await page.goto(`${site}#${hash}`);
    assert.match(await notice(page), cause);
    await page.getByRole("button", { name: "Dismiss" }).click();
    assert.deepEqual(await get(page), before);
    assert.equal(new URL(page.url()).hash, "#v=1&rank=2&source=ring");
  }
  for (const [changes, cause] of [
    [{ rank: 3, rotate: NaN }, /rotate.*“NaN”/],
    [{ speed: 1 }, /“speed”/],
    [{ rank: "\ud800" }, /rank must be/],
    [{ source: "upload-0123456789abcdef" }, /cannot carry/],
  ]) {
    await assert.rejects(set(page, changes), cause);
    assert.deepEqual(await get(page), before);
  }
  await set(page, before);
  await set(page, { rank: null });
  assert.equal((await get(page)).rank, 20);
});

test("a sample that fails to download gets a sentence, and loads on the next try", async () => {
  const page = await openLab("source=ring");
  await page.route(/chelsea\.js/, (route) => route.abort(), { times: 1 });
  await assert.rejects(set(page, { source: "chelsea" }), /could not be downloaded/);
  assert.equal((await get(page)).source, "ring");
  await set(page, { source: "chelsea" });
  assert.equal((await report(page)).width, 451);
});

test("a browser without WebGL 2 or SIMD gets a sentence", async () => {
  const lacks = [
    [() => (HTMLCanvasElement.prototype.getContext = () => null), /needs WebGL 2/],
    [() => (WebAssembly.validate = () => false), /needs WebAssembly with SIMD/],
  ];
  for (const [cripple, sentence] of lacks) {
    const page = await newPage();
    await page.addInitScript(cripple);
    await page.goto(site);
    await page.getByText(sentence).waitFor();
    assert.ok(await page.getByText(sentence).isVisible());
  }
});
