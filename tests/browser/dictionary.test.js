// The dictionary lab in a browser, and its numbers beside NumPy's.
import assert from "node:assert/strict";
import { test } from "node:test";
import { LAPTOP, PHONE, drag, get, idle, nativeReport, near, openLab, place, python, report, twin } from "./harness.js";
import { frames } from "./keys.js";

const SMALL = "lab=dictionary&size=96&noise=gaussian&iterations=3";

test("denoising agrees with the paper's steps in NumPy, and K-means with SciPy", () => {
  nativeReport("lab=dictionary", "size=48", "noise=gaussian", "--arrays", "denoised.npz");
  nativeReport("lab=dictionary", "task=points", "method=kmeans", "cloud=clusters", "pause=3", "--arrays", "start.npz");
  nativeReport("lab=dictionary", "task=points", "method=kmeans", "cloud=clusters", "pause=5", "--arrays", "moved.npz");
  const [picture, centres] = JSON.parse(
    python(`
import numpy as np
from scipy.cluster.vq import kmeans2
data, start, moved = (np.load(name + ".npz") for name in ("denoised", "start", "moved"))
noisy, D = data["input"].astype(float), data["dictionary"].astype(float)
total, weight = 1.2 * noisy, np.full(noisy.shape, 1.2)
for top, left in np.ndindex(41, 41):
    at = np.s_[top : top + 8, left : left + 8]
    y = noisy[at].ravel(order="F") - noisy[at].mean()
    chosen, r = [], y
    while r @ r > 64 * (1.15 * 25 / 255) ** 2:
        chosen.append(np.argmax(abs(D.T @ r)))
        r = y - D[:, chosen] @ np.linalg.lstsq(D[:, chosen], y)[0]
    total[at] += noisy[at] - r.reshape(8, 8, order="F")
    weight[at] += 1
centres = kmeans2(start["input"].T, start["dictionary"].T, iter=2, minit="matrix")[0].T
print([float(np.sqrt(np.mean(d**2))) for d in (total / weight - data["reconstruction"], centres - moved["dictionary"])])`),
  );
  near(picture, 0, 1e-4);
  near(centres, 0, 1e-5);
});

const ITERATION = `
def omp(D, y):
    chosen, x = [], np.zeros(D.shape[1])
    for _ in range(3):
        chosen.append(np.argmax(abs(D.T @ (y - D @ x))))
        x[chosen] = np.linalg.lstsq(D[:, chosen], y)[0]
    return x

def mp(D, y):
    x = np.zeros(D.shape[1])
    for _ in range(12):
        c = D.T @ (y - D @ x)
        x[np.argmax(abs(c))] += c[np.argmax(abs(c))]
        if np.count_nonzero(x) == 3: break
    return x

def ksvd(D, X):
    for k in range(D.shape[1]):
        users = X[k] != 0
        u, s, vt = np.linalg.svd(Y[:, users] - D @ X[:, users] + np.outer(D[:, k], X[k, users]))
        D[:, k], X[k, users] = u[:, 0], s[0] * vt[0]
    return D

def mod(D, X):
    return np.linalg.lstsq(X.T, Y.T)[0].T
`;

test("an iteration of K-SVD and of MOD, with either greedy coder, agrees with NumPy", () => {
  for (const [method, coder] of ["ksvd omp", "ksvd mp", "mod omp", "mod mp"].map((pair) => pair.split(" "))) {
    const scene = ["lab=dictionary", "task=recover", "snr=20", `method=${method}`, `coder=${coder}`];
    nativeReport(...scene, "pause=4", "--arrays", "before.npz");
    const ours = nativeReport(...scene, "pause=5", "--arrays", "after.npz");
    const [coded, updated, alike] = JSON.parse(
      python(`
import numpy as np
Y, D = (np.load("before.npz")[name].astype(float) for name in ("input", "dictionary"))
${ITERATION}
X = np.array([${coder}(D, y) for y in Y.T]).T
coded = np.std(Y - D @ X, mean=0)
D = ${method}(D, X)
cosines = abs(np.sum(D * np.load("after.npz")["dictionary"], axis=0)) / np.linalg.norm(D, axis=0)
print([float(coded), float(np.std(Y - D @ X, mean=0)), int(np.sum(cosines > 0.999))])`),
    );
    near(ours.error_after_coding[4] / coded, 1, 1e-4);
    near(ours.error_by_iteration[4] / updated, 1, 1e-3);
    // An iteration ends by replacing the odd idle atom.
    assert.ok(alike >= 48, `${method} with ${coder}: ${alike}`);
  }
});

test("the PSNR of the filled pixels agrees with NumPy, in gray and in color, with and without noise", () => {
  for (const changes of [["color=grey"], ["color=rgb", "noise=gaussian", "source=astronaut"]]) {
    const scene = ["lab=dictionary", "task=inpaint", "size=64", "removed=5", "iterations=1", ...changes];
    const actual = nativeReport(...scene, "--arrays", "filled.npz");
    const [imagePsnr, filledPsnr] = JSON.parse(
      python(`
import numpy as np
data = np.load("filled.npz")
difference = data["reconstruction"].astype(float) - data["clean"]
print([float(-10 * np.log10(np.mean(d**2))) for d in (difference, difference[data["known"] == 0])])`),
    );
    near(actual.psnr, imagePsnr, 1e-3);
    near(actual.psnr_filled, filledPsnr, 1e-3);
  }
});

test("beside the DCT, K-SVD recovers the planted atoms as it does alone", () => {
  const [alone, besideDct] = ["ksvd", "dct"].map((method) =>
    nativeReport("lab=dictionary", "task=recover", `method=${method}`),
  );
  assert.ok(alone.recovered_atoms >= 43);
  assert.equal(besideDct.rival.recovered_atoms, alone.recovered_atoms);
});

test("the SVD wins on an upright checkerboard, and loses to K-SVD at 2°", () => {
  const [upright, rotated] = [0, 2].map((angle) =>
    nativeReport("lab=dictionary", "source=checkerboard", "noise=gaussian", `rotate=${angle}`),
  );
  assert.ok(upright.psnr_svd > upright.psnr);
  near(upright.psnr_svd - rotated.psnr_svd, 14, 1);
  assert.ok(upright.psnr - rotated.psnr < 3);
});

test("the page agrees with the native report, and can be stepped, undone and replayed", async () => {
  const page = await openLab(SMALL);
  const whole = await report(page);
  near(whole.psnr, nativeReport(...SMALL.split("&")).psnr, 0.02);
  for (const id of ["restart", "step", "step-atom"]) {
    await twin(page, id).press("Enter");
    await idle(page);
  }
  assert.deepEqual((await report(page)).error_by_iteration, whole.error_by_iteration.slice(0, 1));
  assert.equal(String((await get(page))["pause-atom"]), "1");
  await twin(page, "undo").press("Enter");
  await idle(page);
  assert.equal(String((await get(page))["pause-atom"]), "0");
  await twin(page, "run").press("Enter");
  while ((await get(page)).pause !== "end") await idle(page);
  assert.deepEqual(await report(page), whole);

  const corner = await place(page, "mosaic", 0.09, 0.03);
  await page.mouse.click(corner.x, corner.y);
  await idle(page);
  assert.equal((await report(page)).atom.number, 2);
});

for (const [input, options, press] of [
  ["mouse", LAPTOP, (page, { x, y }) => page.mouse.click(x, y)],
  ["touch", PHONE, (page, { x, y }) => page.touchscreen.tap(x, y)],
  ["keyboard", LAPTOP, (page) => twin(page, "run").press("Enter")],
]) {
  test(`Run and Replay by ${input} make one undo step, and not one for each iteration`, async () => {
    const page = await openLab("lab=dictionary&task=points&iterations=4&pause=1", options);
    const waitForPause = async (isReached) => {
      while (!isReached(String((await get(page)).pause))) await frames(page);
    };
    await press(page, await place(page, "run", 0.5, 0.5));
    await waitForPause((pause) => pause === "end");
    await idle(page);
    await press(page, await place(page, "run", 0.5, 0.5));
    await waitForPause((pause) => pause !== "end");
    await waitForPause((pause) => pause === "end");
    await idle(page);
    // The complete Replay ended where it began, so the one step left is the Run's.
    await twin(page, "undo").press("Enter");
    await idle(page);
    assert.equal(String((await get(page)).pause), "1");
    assert.equal(await twin(page, "undo").getAttribute("aria-disabled"), "true");
  });
}

test("a scratch is painted and filled in", async () => {
  const page = await openLab("lab=dictionary&task=inpaint&size=96&removed=0&iterations=1");
  await twin(page, "scratch").press("Enter");
  await idle(page);
  await drag(page, "picture-input", [0.1, 0.2], [0.9, 0.4]);
  await idle(page);
  const { psnr, psnr_input } = await report(page);
  assert.ok(psnr > psnr_input + 6, `${psnr} against ${psnr_input}`);
});

test("a phone reaches the method through its sheets", async () => {
  const page = await openLab("lab=dictionary&task=points", PHONE);
  for (const id of ["sheet=learn", "method=mod"]) {
    const { x, y } = await place(page, id, 0.5, 0.5);
    await page.touchscreen.tap(x, y);
    await idle(page);
  }
  assert.equal((await report(page)).method, "mod");
});
