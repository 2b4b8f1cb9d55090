import assert from "node:assert/strict";
import { test } from "node:test";
import {
  assertListsNear,
  drag,
  get,
  idle,
  LAPTOP,
  nativeReport,
  near,
  openLab,
  python,
  report,
  scratchFile,
  set,
  twin,
} from "./harness.js";
import { open, saveArrays } from "./tables.js";

test("a student types, copies, pastes and drags a matrix", async () => {
  const page = await openLab("lab=matrix&matrix=1,0;0,1", {
    ...LAPTOP,
    permissions: ["clipboard-read", "clipboard-write"],
  });
  await twin(page, "entry-2-2").fill("sqrt(5)");
  await page.keyboard.press("Enter");
  assert.deepEqual((await report(page)).singular_values, [Math.sqrt(5), 1]);
  await twin(page, "copy-numpy").click();
  await idle(page);
  assert.equal(
    python(
      `import numpy as np\n${await page.evaluate(() => navigator.clipboard.readText())}\nprint(np.allclose(U @ S @ Vt, A))`,
    ),
    "True\n",
  );

  await page.evaluate(() => navigator.clipboard.writeText("3\t0\r\n0\t0,5\r\n0\t0\r\n"));
  await twin(page, "entry-1-1").press("ControlOrMeta+v");
  await twin(page, "edit-copy").click();
  await idle(page);
  assert.equal((await get(page)).matrix, "3,0;0,0.5;0,0");

  await page.evaluate(() => window.svdlab.set({ matrix: "0,0;0,1", view: "geometry" }));
  await drag(page, "plane", [0.5, 0.5], [0.8, 0.5]);
  await idle(page);
  assert.match((await get(page)).matrix, /^1\.\d,0;0,1$/);
  await page.keyboard.press("ControlOrMeta+z");
  assert.equal((await get(page)).matrix, "0,0;0,1");
});

test("By hand copies every matrix of the derivation, with the signs that Factors has", async () => {
  const page = await openLab("lab=matrix&matrix=1,-2,0;-3,1,4", {
    ...LAPTOP,
    permissions: ["clipboard-read", "clipboard-write"],
  });
  const copyLatex = async () => {
    await twin(page, "copy-latex").click();
    await idle(page);
    return (await page.evaluate(() => navigator.clipboard.readText())).split("\\quad\n");
  };
  const factors = await copyLatex();
  await set(page, { view: "steps" });
  const steps = await copyLatex();
  assert.deepEqual(
    steps.map((statement) => statement.split(" = ")[0]),
    ["A", "A^\\top A", "V", "Av_i", "u_i", "U", "\\Sigma", "V^\\top"],
  );
  assert.deepEqual([steps[0], ...steps.slice(5)], factors);
});

test("a large matrix matches NumPy to 1e-13·σ₁, and outlasts a bad file and a reload", async () => {
  const expected = JSON.parse(
    python(`import numpy as np
a = np.random.default_rng(0).normal(size=(70, 45)) * np.logspace(0, -12, 45)
np.save("a.npy", np.asfortranarray(a.astype(">f8")))
print(np.linalg.svd(a, compute_uv=False).tolist())`),
  );
  const page = await openLab("lab=matrix");
  assert.equal(await open(page, "a.npy"), undefined);
  scratchFile("ragged.csv", "1,2,3\n4,5\n6,7,8\n");
  assert.match(await open(page, "ragged.csv"), /line 2 has 2 values/);
  await page.reload();
  for (const { singular_values } of [await report(page), nativeReport("lab=matrix", "file=a.npy")]) {
    assertListsNear(singular_values, expected, 1e-13 * expected[0]);
  }
  await saveArrays(page, "factors.npz");
  near(
    Number(
      python(
        `import numpy as np\nf = np.load("factors.npz")\nprint(abs(f["u"] * f["s"] @ f["vt"] - np.load("a.npy")).max())`,
      ),
    ),
    0,
    1e-13 * expected[0],
  );
});
