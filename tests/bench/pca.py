"""The PCA benchmark's data and native peers.

pca.py make FOLDER    writes five batches of CIFAR-10's shape, and 10,000 pictures of 28 × 28
pca.py time FILE...   times the peers on these batches, and prints JSON
pca.py check PROGRAM FOLDER   compares the native program's shares with scikit-learn's on hard tables
"""

import json
import subprocess
import sys
import time

import numpy as np
from sklearn.decomposition import PCA


def smooth_pictures(count, features, random):
    """A power-law spectrum, as photographs have."""
    factors = random.standard_normal((count, 200), np.float32) / np.arange(1, 201, dtype=np.float32) ** 0.7
    values = 30 * factors @ random.standard_normal((200, features), np.float32)
    return np.clip(values + random.integers(112, 144, values.shape, np.uint8), 0, 255).astype(np.uint8)


def make(folder):
    random = np.random.default_rng(0)
    for batch in range(1, 6):
        labels = random.integers(0, 10, (10_000, 1), np.uint8)
        np.hstack([labels, smooth_pictures(10_000, 3072, random)]).tofile(f"{folder}/data_batch_{batch}.bin")
    np.save(f"{folder}/small.npy", smooth_pictures(10_000, 784, random).reshape(-1, 28, 28))


def time_peers(*paths):
    x = np.vstack([np.fromfile(path, np.uint8).reshape(-1, 3073)[:, 1:] for path in paths])
    start = time.perf_counter()
    np.linalg.svd(np.cov(x, rowvar=False))
    result = {"numpy": 1000 * (time.perf_counter() - start)}
    start = time.perf_counter()
    PCA(svd_solver="covariance_eigh").fit(x.astype(np.float32))
    result["sklearn"] = 1000 * (time.perf_counter() - start)
    result["shares"] = (
        PCA(svd_solver="covariance_eigh").fit(x.astype(float)).explained_variance_ratio_.tolist()
    )
    print(json.dumps(result))


def check_hard_tables(program, folder):
    random = np.random.default_rng(1)
    rows = []
    for shape in [(300, 12), (2000, 700), (40, 900), (600, 1500)]:
        x = random.standard_normal(shape) * np.geomspace(1, 0.01, shape[1])
        differences = []
        for table in (x, x + 1e6, np.where(np.arange(shape[1]) == 1, 7, x)):
            np.save(f"{folder}/hard.npy", table)
            report = json.loads(
                subprocess.check_output([program, "report", "lab=pca", f"file={folder}/hard.npy"])
            )
            theirs = PCA(svd_solver="full").fit(table).explained_variance_ratio_
            differences.append(f"{abs(report['explained_variance_ratio'] - theirs).max():.0e}")
        rows.append(["{} × {}".format(*shape), *differences])
    print(json.dumps(rows))


if __name__ == "__main__":
    {"make": make, "time": time_peers, "check": check_hard_tables}[sys.argv[1]](*sys.argv[2:])
