// What the lessons state, against the native lab's reports.
import assert from "node:assert/strict";
import { test } from "node:test";
import { buildLessons } from "../../shell/build/lessons.ts";
import { CONDITION, evaluate, holds } from "../../shell/lessons/course.ts";
import { DIRECTIVE, findExpressions, renderText, selectBranches } from "../../shell/lessons/template.ts";
import { judgeTask } from "../../shell/lessons/verdict.ts";
import { nativeReport } from "./harness.js";

const course = await buildLessons("assets/lessons");

const expandValues = (key, ...values) => values.map((value) => [[key, String(value)]]);

/** For each control, the assignments that cover its range: both ends, and values that make a result exact or empty. */
const CONTROL_STATES = {
  applied: expandValues("applied", 0, 3),
  atom: expandValues("atom", 1, 100),
  atoms: expandValues("atoms", 1, 1024),
  components: expandValues("components", 1, 64),
  correlation: expandValues("correlation", -1, 0, 1),
  draw: expandValues("strokes", "", "rectangle,64,2,ffffff,0,0,63,63", "line,64,1,ffffff,0,0,63,63"),
  energy: expandValues("energy", 0, 95, 100),
  form: expandValues("form", "full", "truncated"),
  "layers-off": expandValues("layers-off", "", "1"),
  matrix: expandValues("matrix", "7", "0,0;0,0", "1,2;2,4", "1,2,3", "1,0,0;0,2,0;0,0,3"),
  "noise-known": expandValues("noise-known", true, false),
  "noise-level": expandValues("noise-level", 0, 0.001, 1, 255),
  "patch-x": expandValues("patch-x", 0, 54),
  "patch-y": expandValues("patch-y", 0),
  pause: [
    ...expandValues("pause", 0, 1, 3, "end"),
    [
      ["pause", "0"],
      ["pause-atom", "1"],
    ],
  ],
  pc1: expandValues("pc1", -3, 3),
  pc2: expandValues("pc2", 3),
  pc3: expandValues("pc3", 3),
  pc4: expandValues("pc4", 3),
  rank: expandValues("rank", 1, 2, 3, 20, 256, 2048),
  rotate: expandValues("rotate", 0, 2, -45, 90),
  rule: expandValues("rank", "energy", "noise", "best"),
  scale: expandValues("scale", false, true),
  seed: expandValues("seed", 1, 2, 3),
  "shift-x": expandValues("shift-x", -10, 0, 10),
  "shift-y": expandValues("shift-y", 0, 10),
  sparsity: expandValues("sparsity", 1, "auto"),
  turn: expandValues("turn", 0, 90),
  undo: [[]],
  unit: expandValues("unit", 0.1, 1, 10),
  unrated: expandValues("unrated", 0, 40, 95),
};

// Figures that define a term, and so are not measurements of the lab.
const DEFINITIONS = ["3 dB more means half the squared error"];

function computeFacts(...scenes) {
  const pairs = scenes.flat();
  const scene = Object.fromEntries(pairs.map(([key, value]) => [key, value === "true" || Number(value)]));
  return { ...nativeReport(...pairs.map((pair) => pair.join("="))), scene };
}

function describeFailures(conditions, facts) {
  return conditions
    .filter((condition) => !holds(condition, facts))
    .map((condition) => `${condition}, but it is ${evaluate(CONDITION.exec(condition)[1], facts)}`);
}

/** Returns every combination of the states of the step's controls and views. */
function listStates({ scene }) {
  const { controls, views = "none" } = Object.fromEntries(scene);
  // A step with every control has no state of its own to cover.
  if (controls === "all") return [[]];
  const dimensions = controls.split(",").map((name) => CONTROL_STATES[name] ?? assert.fail(`No states for ${name}.`));
  if (views !== "none") dimensions.push(expandValues("view", ...views.split(",")));
  const combinations = dimensions.reduce(
    (states, dimension) => states.flatMap((state) => dimension.map((changes) => [...state, ...changes])),
    [[]],
  );
  // The rule and the slider both assign `rank`, so some combinations are the same scene.
  return [...new Map(combinations.map((state) => [[...new Map(state)].join(), state])).values()];
}

function listTemplates({ question, explanation, task }) {
  return [question, explanation, task?.hint ?? ""];
}

/** Returns the fixed percentages, decibels, decimals and thousands of the step's prose. */
function listFixedFigures(step) {
  let prose = listTemplates(step)
    .join(" ")
    .replace(DIRECTIVE, " ")
    .replace(/<math.*?<\/math>|\{\{.*?\}\}/gs, " x ")
    .replaceAll("&nbsp;", " ");
  for (const definition of DEFINITIONS) prose = prose.replace(definition, "");
  const figures = prose.match(/\d+(?:[.,]\d+)+|\d+(?=%| dB)/g) ?? [];
  return figures.map((figure) => Number(figure.replaceAll(",", "")));
}

function listCheckedConstants({ claims, task }) {
  const words = [
    ...claims.flatMap(({ changes, conditions }) => [...changes.map(([, value]) => value), ...conditions]),
    ...(task?.conditions ?? []),
  ].flatMap((text) => text.split(" "));
  return words.map(Number).filter(Number.isFinite);
}

for (const lesson of course) {
  test(`every claim and answer in “${lesson.title}” holds`, () => {
    const failures = [];
    for (const { title, scene, claims, task } of lesson.steps) {
      const answers = task ? [{ line: title, changes: task.answer, conditions: task.conditions }] : [];
      for (const { line, changes, conditions } of [...claims, ...answers]) {
        const isRandom = /noise|dots|ratings|turn|pca|dictionary/.test([scene, changes].join());
        const hasSeed = changes.some(([key]) => key === "seed");
        for (const seed of isRandom && !hasSeed ? [1, 2, 3] : [1]) {
          const facts = computeFacts(scene, [["seed", seed]], changes);
          failures.push(...describeFailures(conditions, facts).map((text) => `${line}, seed ${seed}: ${text}`));
        }
      }
    }
    assert.deepEqual(failures, []);
  });

  test(`in every state of its controls, “${lesson.title}” shows finite numbers and keeps its invariants`, () => {
    const failures = [];
    for (const step of lesson.steps) {
      const templates = listTemplates(step);
      const invariants = step.claims.flatMap(({ isInvariant, conditions }) => (isInvariant ? conditions : []));
      if (invariants.length === 0 && !templates.join().includes("{{")) continue;
      for (const state of listStates(step)) {
        const facts = computeFacts(step.scene, state);
        const nonFinite = templates
          .flatMap((template) => findExpressions(selectBranches(template, facts)))
          .filter((expression) => !Number.isFinite(evaluate(expression, facts)))
          .map((expression) => `{{${expression}}} is ${evaluate(expression, facts)}`);
        const label = `${step.title}, ${state.map((pair) => pair.join("=")).join(" ")}`;
        failures.push(...[...nonFinite, ...describeFailures(invariants, facts)].map((text) => `${label}: ${text}`));
      }
    }
    assert.deepEqual(failures, []);
  });
}

test("every fixed figure of a step is a constant of one of its claims or of its check", () => {
  const failures = course.flatMap(({ steps }) =>
    steps.flatMap((step) => {
      const constants = listCheckedConstants(step);
      const isChecked = (figure) =>
        constants.some((value) => [value, 100 * value].some((x) => Math.abs(x - figure) < 1e-9));
      return listFixedFigures(step).flatMap((figure) => (isChecked(figure) ? [] : [`${step.title}: ${figure}`]));
    }),
  );
  assert.deepEqual(failures, []);
});

test("the recovery step says “nearly all” only once that is so, and is not solved in another task", () => {
  const { scene, explanation, task } = course.find(({ name }) => name === "k-svd").steps[2];
  const renderAt = (pause) => renderText(explanation, computeFacts(scene, [["pause", pause]]));
  assert.doesNotMatch(renderAt("0"), /Nearly all/);
  assert.match(renderAt("end"), /Nearly all of them\. K-SVD has (4\d|50),/);
  assert.equal(judgeTask(task, computeFacts(scene, [["task", "points"]])).isSolved, false);
});
