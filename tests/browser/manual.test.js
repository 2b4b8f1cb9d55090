// The manual says what the program does.
import assert from "node:assert/strict";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { buildLessons } from "../../shell/build/lessons.ts";
import { native, scratch } from "./harness.js";

test("docs/scenes.md ends with the output of svdlab keys", () => {
  const manual = readFileSync("docs/scenes.md", "utf8");
  assert.equal(manual.slice(manual.indexOf("| Key |")), native("keys").stdout);
});

test("svdlab keys lists each other lab's keys", () => {
  for (const [lab, key] of Object.entries({ matrix: "form", pca: "components", dictionary: "coder" })) {
    const { stdout, stderr } = native("keys", `lab=${lab}`);
    assert.ok(stdout.includes(`| \`${key}\` |`), stderr);
  }
});

test("docs/teaching.md lists every lesson, and its example builds", async () => {
  const manual = readFileSync("docs/teaching.md", "utf8");
  for (const { name } of await buildLessons("assets/lessons")) assert.ok(manual.includes(`| \`${name}\` |`), name);
  mkdirSync(join(scratch, "example"));
  writeFileSync(join(scratch, "example/10-stripes.md"), /````md\n([^]*)````/.exec(manual)[1]);
  const [{ name, steps }] = await buildLessons(join(scratch, "example"));
  assert.deepEqual([name, steps[0].claims.length, steps[0].task.answer], ["stripes", 2, [["rank", "1"]]]);
});
