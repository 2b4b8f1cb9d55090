"""Usage: sweep.py FOLDER [PATTERN]

Writes the timing sweep's inputs, and prints its cases as JSON, each with the time that NumPy, SciPy, Pillow and
scikit-learn take natively on one thread from the same file. Where they have no quick counterpart, a case gives
the flops of its main product instead.
"""

import json
import os
import re
import sys
import timeit
from functools import partial

os.environ["OPENBLAS_NUM_THREADS"] = os.environ["OMP_NUM_THREADS"] = "1"

import numpy as np
from pca import smooth_pictures
from pictures import mosaic
from PIL import Image
from scipy import fft, linalg, ndimage
from sklearn.cluster import KMeans
from sklearn.decomposition import PCA

random = np.random.default_rng(2)


def write_inputs(stem: str, large: bool) -> None:
    picture = mosaic().crop((300, 500, 1700, 1500)).resize((1400, 1000) if large else (280, 200))
    for extension in ("png", "jpg", "tif"):
        picture.save(f"{stem}.{extension}")
    picture.resize((700, 500) if large else (140, 100)).save(f"{stem}-half.png")
    matrix = random.standard_normal((1000, 900) if large else (50, 45))
    np.save(f"{stem}-matrix.npy", matrix)
    np.savetxt(f"{stem}-matrix.csv", matrix, "%.6f", ",")
    np.savetxt(f"{stem}-table.csv", smooth_pictures(100_000 if large else 500, 30, random) / 7, "%.4f", ",")
    np.save(f"{stem}-set.npy", smooth_pictures(20_000 if large else 500, 900, random).reshape(-1, 30, 30))


def channels(path: str, mode: str = "L") -> np.ndarray:
    values = np.atleast_3d(np.asarray(Image.open(path).convert(mode), np.float32)).transpose(2, 0, 1) / 255
    return values + 0.1 * random.standard_normal(values.shape, np.float32)


def rebuilt(matrices: np.ndarray, full: bool = False) -> list[np.ndarray]:
    return [u[:, :20] * s[:20] @ vt[:20] for u, s, vt in (linalg.svd(a, full) for a in matrices)]


def other_bases(a: np.ndarray) -> None:
    rebuilt([a])
    for forward, back in [(fft.dctn, fft.idctn), (fft.fft2, fft.ifft2)]:
        c = forward(a)
        back(c * (abs(c) >= np.sort(abs(c), None)[-a.size // 30]))


def scores(path: str) -> np.ndarray:
    table = np.loadtxt(path, delimiter=",") if path.endswith("csv") else np.load(path).astype(np.float32)
    return PCA(20, svd_solver="covariance_eigh").fit_transform(table.reshape(len(table), -1))


def coding_flops(path: str, length: int = 64, passes: int = 11) -> float:
    """Dᵀ·Y for 256 atoms, on half of a sample in each iteration and half of all patches for the result and the DCT."""
    patches = np.prod(Image.open(path).size)
    return 256 * length * ((passes - 1) * min(patches, 65_000 * 64 / length) + 2 * patches)


NOISY = "size=2048 noise=gaussian"
LEARNS = f"lab=dictionary {NOISY}"
# The name, the scene, the file's ending, and the peer or a count of flops.
CASES = [
    ("Image: PNG", NOISY, ".png", lambda p: rebuilt(channels(p))),
    ("Image: JPEG, RGB", f"{NOISY} color=rgb", ".jpg", lambda p: rebuilt(channels(p, "RGB"))),
    ("Image: TIFF, YCbCr", f"{NOISY} color=ycbcr", ".tif", lambda p: rebuilt(channels(p, "YCbCr"))),
    (
        "Image: rotated, best rank",
        f"{NOISY} rotate=7 rank=best",
        ".png",
        lambda p: rebuilt([ndimage.rotate(channels(p)[0], 7, reshape=False, order=1)]),
    ),
    ("Image: turned", f"{NOISY} turn=30", ".png", lambda p: rebuilt([*channels(p)] * 2)),
    ("Image: layers", f"{NOISY} view=layers", ".png", lambda p: rebuilt(channels(p))),
    ("Image: full factors", f"{NOISY} view=factors form=full", ".png", lambda p: rebuilt(channels(p), True)),
    ("Image: other bases", f"{NOISY} view=bases", ".png", lambda p: other_bases(channels(p)[0])),
    ("Image: two rotations", f"{NOISY} view=rotations", "-half.png", lambda p: rebuilt([*channels(p)] * 16)),
    ("Matrix: CSV, factors", "lab=matrix", "-matrix.csv", lambda p: linalg.svd(np.loadtxt(p, delimiter=","))),
    ("Matrix: rank k", "lab=matrix view=sum rank=20", "-matrix.npy", lambda p: rebuilt([np.load(p)])),
    ("Matrix: pseudo-inverse", "lab=matrix view=inverse", "-matrix.npy", lambda p: linalg.pinv(np.load(p))),
    ("PCA: table", "lab=pca", "-table.csv", scores),
    ("PCA: pictures, denoised", "lab=pca view=denoise components=20", "-set.npy", scores),
    (
        "PCA: scores, k-means",
        "lab=pca view=scores groups=cluster clusters=10 components=20",
        "-set.npy",
        lambda p: KMeans(10, n_init=1, random_state=0).fit(scores(p)),
    ),
    ("Dictionary: K-SVD", LEARNS, "-half.png", coding_flops),
    ("Dictionary: colour", f"{LEARNS} color=rgb", "-half.png", lambda p: coding_flops(p, 192)),
    ("Dictionary: MOD, MP", f"{LEARNS} method=mod coder=mp", "-half.png", coding_flops),
    ("Dictionary: K-means, atom view", f"{LEARNS} method=kmeans view=atom", "-half.png", coding_flops),
    ("Dictionary: basis pursuit", f"{LEARNS} coder=bp", "-half.png", coding_flops),
    ("Dictionary: FOCUSS", f"{LEARNS} coder=focuss", "-half.png", coding_flops),
    ("Dictionary: inpainting", "lab=dictionary size=2048 task=inpaint", "-half.png", coding_flops),
    ("Dictionary: sweep", f"{LEARNS} view=sweep", "-half.png", coding_flops),
]


def main(folder: str, pattern: str = "") -> None:
    cases = []
    for size in ("small", "large"):
        write_inputs(f"{folder}/sweep-{size}", size == "large")
        for name, scene, ending, peer in CASES:
            if not re.search(pattern, name):
                continue
            case = {"name": name, "scene": scene, "file": f"{folder}/sweep-{size}{ending}"}
            if "dictionary" in scene:
                case["flops"] = float(peer(case["file"]))
            else:
                case["peer"] = 1000 * min(timeit.repeat(partial(peer, case["file"]), number=1, repeat=2))
            cases.append(case)
    print(json.dumps(cases))


if __name__ == "__main__":
    main(*sys.argv[1:])
