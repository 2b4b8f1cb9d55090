// The expressions, templates and verdicts of the lessons. These tests need no browser and no build.
import assert from "node:assert/strict";
import { test } from "node:test";
import { evaluate, holds } from "../../shell/lessons/course.ts";
import { renderHtml, renderText } from "../../shell/lessons/template.ts";
import { judgeTask } from "../../shell/lessons/verdict.ts";

const FACTS = {
  lab: "image",
  rank: 3,
  psnr: null,
  psnr_input: 22.04,
  errors: [0.5, 0.25],
  psnr_by_rank: [12, null],
  sweep: { turn_ranks: [2, null] },
  dots: { missing: 0 },
  scene: { "shift-x": -6, scale: true },
};
const UNAVAILABLE_TERMS = [
  "recovered_atoms",
  "rival.recovered_atoms",
  "errors.2",
  "psnr.0",
  "sweep.turn_ranks.1",
  "dots",
  "lab",
  "lab.length",
  "constructor.length",
  "errors.map.length",
  "3x",
];

test("terms are paths and constants, and operators apply from left to right", () => {
  assert.equal(evaluate("rank + 1 * errors.1", FACTS), 1);
  assert.equal(evaluate("errors.length - -2", FACTS), 4);
  assert.equal(evaluate("scene.shift-x / 4 + scene.scale", FACTS), -0.5);
});

test("an unavailable term fails every comparison, on either side and inside a sum", () => {
  for (const term of UNAVAILABLE_TERMS) {
    for (const comparison of ["<", "<=", "=", ">=", ">", "~"]) {
      for (const other of ["40", "0", "exact", term]) {
        for (const operands of [
          [term, other],
          [other, term],
          [`rank + ${term}`, other],
        ]) {
          const condition = operands.join(` ${comparison} `);
          assert.equal(holds(condition, FACTS), false, condition);
        }
      }
    }
  }
});

test("a division by zero is unavailable, and not exact", () => {
  assert.equal(holds("rank / dots.missing > 2", FACTS), false);
  assert.equal(holds("rank / dots.missing = exact", FACTS), false);
});

test("only a null that is in the report is exact", () => {
  assert.equal(holds("psnr = exact", FACTS), true);
  assert.equal(holds("psnr_by_rank.1 = exact", FACTS), true);
  assert.equal(holds("psnr - psnr_input > 100", FACTS), true);
  assert.equal(holds("psnr_input = exact", FACTS), false);
  assert.equal(holds("psnr = exact", {}), false);
});

test("= allows one part in 10,000, and ~ rounds to the decimals of its constant", () => {
  assert.equal(holds("psnr_input = 22.041", FACTS), true);
  assert.equal(holds("psnr_input = 22.05", FACTS), false);
  for (const figure of ["22", "22.0", "22.04"]) assert.equal(holds(`psnr_input ~ ${figure}`, FACTS), true, figure);
  for (const figure of ["23", "22.1", "22.00"]) assert.equal(holds(`psnr_input ~ ${figure}`, FACTS), false, figure);
});

test("a block shows its first branch whose conditions all hold", () => {
  const template = "<{{if k = 1}}one{{else if k > 1, k < 5}}{{k}}{{else}}other{{end}}|{{if k >= 3}}large{{end}}>";
  assert.deepEqual(
    [{ k: 1 }, { k: 3 }, { k: 5 }, {}].map((facts) => renderText(template, facts)),
    ["<one|>", "<3|large>", "<other|large>", "<other|>"],
  );
});

test("before the first report, HTML has placeholders and no conditional text", () => {
  const template = "{{rank}}{{if rank > 0}} is positive{{else}} is zero{{end}}";
  assert.equal(renderHtml(template, null), '<span data-live="rank">…</span>');
  assert.equal(renderHtml(template, FACTS), '<span data-live="rank">3</span> is positive');
});

test("a value that is not finite is shown as a word, without its unit", () => {
  assert.equal(renderText("{{psnr}} dB, {{psnr_input}} dB, {{ssim * 100}}%", FACTS), "exact, 22 dB, unavailable");
  assert.equal(renderHtml("{{psnr}}&nbsp;dB.", FACTS), '<span data-live="psnr">exact</span>.');
});

test("a percentage has the digits of the lab's summary text", () => {
  assert.deepEqual(
    [0, 0.06384, 0.82, 0.99962, 0.999999, 1].map((fraction) => renderText("{{fraction * 100}}%", { fraction })),
    ["0%", "6.4%", "82.0%", "99.96%", "over 99.99%", "100%"],
  );
});

test("a task is not solved by a missing value, and its hint never shows one", () => {
  const task = { conditions: ["recovered_atoms >= 40"], hint: "You have {{recovered_atoms}}.", answer: [] };
  assert.deepEqual(judgeTask(task, { recovered_atoms: 48 }), { isSolved: true, text: "✓ That is it." });
  assert.deepEqual(judgeTask(task, { recovered_atoms: 1 }), { isSolved: false, text: "Not yet. You have 1." });
  const { isSolved, text } = judgeTask(task, FACTS);
  assert.equal(isSolved, false);
  assert.match(text, /^Not yet\. This scene lacks a number/);
});
