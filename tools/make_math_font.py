"""Usage: make_math_font.py STIXTwoMath.woff2

Writes assets/fonts/math.woff2: the part of STIX Two Math that a linear algebra course needs. MathML takes its
roots, fractions and scripts from a font's MATH table, and many devices have no such font.
"""

import sys
from pathlib import Path

from fontTools.subset import Options, Subsetter
from fontTools.ttLib import TTFont

TARGET = Path(__file__).parent.parent / "assets" / "fonts" / "math.woff2"
RANGES = {
    "ASCII": (0x20, 0x7E),
    "Greek": (0x391, 0x3C9),
    "italic Latin": (0x1D434, 0x1D467),
    "italic Greek": (0x1D6FC, 0x1D71B),
}
SYMBOLS = "ℎℝ𝖳⊤⊥±×·⋅−′…⋯⋮⋱√∑∏∞∈≈≠≤≥→‖⟨⟩"


def main(source: str) -> None:
    font = TTFont(source, recalcTimestamp=False)
    subsetter = Subsetter(Options(hinting=False, layout_features=["ssty"], name_IDs=[0]))
    letters = [code for first, last in RANGES.values() for code in range(first, last + 1)]
    subsetter.populate(unicodes=letters, text=SYMBOLS)
    subsetter.subset(font)
    font.save(TARGET)


if __name__ == "__main__":
    main(*sys.argv[1:])
