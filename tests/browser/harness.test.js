// The harness's own assertions must be able to fail.
import assert from "node:assert/strict";
import { test } from "node:test";
import { assertListsNear, near } from "./harness.js";

test("near accepts only finite numbers within the tolerance", () => {
  near(0.5, 0, 0.5);
  assert.throws(() => near(0.6, 0, 0.5), /not within/);
  for (const value of [null, undefined, NaN, Infinity, "", "0", [], false]) {
    assert.throws(() => near(value, 0, 1), /actual is/);
    assert.throws(() => near(0, value, 1), /expected is/);
    assert.throws(() => near(0, 0, value), /tolerance is/);
  }
});

test("assertListsNear rejects empty lists and lists of different lengths", () => {
  assertListsNear([1, 2], [1, 2.1], 0.2);
  assert.throws(() => assertListsNear([1, 3], [1, 2], 0.2), /not within/);
  assert.throws(() => assertListsNear([], [], 1), /empty/);
  assert.throws(() => assertListsNear([1, 2], [1], 1), /lengths/);
  assert.throws(() => assertListsNear([1], [1, 2], 1), /lengths/);
});
