"""Runs clang-tidy on the files given, and skips those that have passed with the same contents before.

Eigen and Catch2 make a full run take many minutes. A pass is remembered by a hash of the file, the project
headers that it includes, its flags, the checks and the toolchain.
"""

import hashlib
import json
import os
import re
import shlex
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

ROOT = Path.cwd()
PASSED = Path(os.environ["SVDLAB_CACHE"]) / "tidy"
TIDY = os.environ["CLANG_TIDY"]
INCLUDE = re.compile(r'^#include "(.+)"', re.MULTILINE)


def flags_by_file() -> dict[Path, list[str]]:
    """Native flags where a file has them. The others are Emscripten's, spelled out for clang."""
    emscripten = subprocess.run(
        ["em++", "--cflags", "-msse4.2", "-msimd128"], check=True, capture_output=True, text=True
    )
    # The compiler finds the environment's libraries by itself. The linter lives in another prefix.
    libraries = ["-idirafter", os.environ["CMAKE_PREFIX_PATH"] + "/include"]
    flags = {}
    for preset, extra in (("wasm", shlex.split(emscripten.stdout)), ("native", libraries)):
        for entry in json.loads((ROOT / "build" / preset / "compile_commands.json").read_text()):
            words = shlex.split(entry["command"])
            own = [
                word
                for word in words[1 : words.index("-o")]
                if not (preset == "wasm" and word.startswith("-msse"))
            ]
            flags[Path(entry["file"])] = [*extra, *own]
    return flags


def gather(path: Path, found: dict[Path, str]) -> dict[Path, str]:
    if path not in found and path.exists():
        found[path] = path.read_text()
        for name in INCLUDE.findall(found[path]):
            gather(ROOT / name, found)
    return found


def check(path: Path, flags: list[str]) -> bool:
    inputs = [(ROOT / ".clang-tidy").read_text(), os.environ["CMAKE_PREFIX_PATH"], TIDY, *flags]
    text = "\0".join([*inputs, *gather(path, {}).values()]).replace(str(ROOT), "")
    stamp = PASSED / hashlib.sha256(text.encode()).hexdigest()
    if stamp.exists():
        return True
    result = subprocess.run(
        [TIDY, "--quiet", path, "--", *flags], check=False, capture_output=True, text=True
    )
    if result.returncode == 0:
        stamp.touch()
    else:
        print(result.stdout or result.stderr, flush=True)
    return result.returncode == 0


def main() -> int:
    PASSED.mkdir(parents=True, exist_ok=True)
    flags = flags_by_file()
    # A file that no preset builds, such as the example of using the package, gets the core's flags.
    plain = flags[ROOT / "core/random.cpp"]
    paths = [ROOT / name for name in sys.argv[1:]]
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        return int(not all(list(pool.map(lambda path: check(path, flags.get(path, plain)), paths))))


if __name__ == "__main__":
    sys.exit(main())
