"""Writes the PCA lab's built-in data into assets/tables.

Usage: make_tables.py DIGITS.csv.gz FASHION-IMAGES.gz FASHION-LABELS.gz

The first is scikit-learn's copy of the digits, and the others are Fashion-MNIST's test files.
"""

import gzip
import sys
from pathlib import Path

import numpy as np

FOLDER = Path(__file__).parent.parent / "assets" / "tables"
GARMENTS = ["T-shirt", "trousers", "pullover", "dress", "coat", "sandal", "shirt", "sneaker", "bag", "boot"]
FASHION_COUNT = 2000


def read_idx(path, header_bytes):
    with gzip.open(path) as file:
        return np.frombuffer(file.read(), np.uint8, offset=header_bytes)


def made_up_birds():
    """Three kinds that differ in size and shape. Mass in grams swamps the rest until it is standardised."""
    random = np.random.default_rng(1)
    kinds = {"wader": [52, 11, 205, 78, 640], "duck": [44, 20, 255, 46, 980], "gull": [47, 16, 330, 60, 820]}
    lines = ["kind,bill (mm),bill depth (mm),wing (mm),leg (mm),mass (g)"]
    for kind, means in kinds.items():
        for _ in range(50):
            size = random.normal() * np.array([0.04, 0.04, 0.04, 0.04, 0.12])
            values = means * (1 + size + 0.05 * random.normal(size=5))
            lines.append(",".join([kind, *(f"{x:.1f}" for x in values[:4]), f"{values[4]:.0f}"]))
    return "\n".join(lines) + "\n"


def main(digits_path, images_path, labels_path):
    digits = np.loadtxt(digits_path, delimiter=",").astype(np.uint8)
    np.savez_compressed(
        FOLDER / "digits_samples.npz", images=digits[:, :64].reshape(-1, 8, 8), labels=digits[:, 64]
    )
    images = read_idx(images_path, 16).reshape(-1, 28, 28)[:FASHION_COUNT]
    labels = np.array(GARMENTS)[read_idx(labels_path, 8)[:FASHION_COUNT]]
    np.savez_compressed(FOLDER / "fashion_samples.npz", images=images, labels=labels)
    (FOLDER / "birds_samples.csv").write_text(made_up_birds())


if __name__ == "__main__":
    main(*sys.argv[1:])
