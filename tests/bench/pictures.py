"""Usage: pictures.py FOLDER ROWSxCOLUMNS...

Writes each size of a mosaic of photographs, as column-major floats and as a colour PNG, and prints the time of
LAPACK's float SVD, through NumPy's BLAS on one thread. The kernels were tuned on the camera, so the mosaic leaves that out.
"""

import json
import os
import sys
import timeit
from functools import partial

os.environ["OPENBLAS_NUM_THREADS"] = "1"

import numpy as np
from PIL import Image
from scipy.linalg import svd

NAMES = ["astronaut", "coffee", "gravel", "rocket", "chelsea", "brick", "text"]


def mosaic() -> Image.Image:
    """Each tile has its own angle, so that no two share rows or columns."""
    whole = Image.new("RGB", (2048, 2048))
    for i in range(16):
        tile = (
            Image.open(f"assets/pictures/{NAMES[i % 7]}.webp")
            .convert("RGB")
            .resize((720, 720), Image.LANCZOS)
        )
        whole.paste(
            tile.rotate(23 * i, Image.BICUBIC).crop((104, 104, 616, 616)), (i % 4 * 512, i // 4 * 512)
        )
    return whole


def main(folder: str, *sizes: str) -> None:
    whole, times = mosaic(), {}
    for size in sizes:
        rows, columns = map(int, size.split("x"))
        picture = whole.crop((0, 0, max(columns, 512), max(rows, 512))).resize((columns, rows), Image.BOX)
        picture.save(f"{folder}/{size}.png", compress_level=1)
        grey = np.asfortranarray(np.array(picture) @ [0.299, 0.587, 0.114] / 255, np.float32)
        grey.T.tofile(f"{folder}/{size}.f32")
        seconds = timeit.repeat(
            partial(svd, grey, full_matrices=False), number=1, repeat=2 if rows > 1024 else 5
        )
        times[size] = {"time": 1000 * min(seconds), "first": float(np.linalg.norm(grey.astype(float), 2))}
    print(json.dumps(times))


if __name__ == "__main__":
    main(*sys.argv[1:])
