"""Usage: subset_font.py FONT OUT.ttf CHARACTERS.txt...

Cuts a font down to the characters that the canvas draws, and fails if it lacks one.
"""

import sys
from pathlib import Path

from fontTools.pens.transformPen import TransformPen
from fontTools.pens.ttGlyphPen import TTGlyphPen
from fontTools.subset import Options, Subsetter
from fontTools.ttLib import TTFont

# Letters that Inter has no raised form of. Each is made from its capital.
RAISED = {"ᵀ": "T"}
SCALE, LIFT = 0.66, 0.33


def add_raised(font: TTFont, raised: str, letter: str) -> None:
    source, name = font.getBestCmap()[ord(letter)], f"raised{letter}"
    pen = TTGlyphPen(None)
    font.getGlyphSet()[source].draw(
        TransformPen(pen, (SCALE, 0, 0, SCALE, 0, LIFT * font["head"].unitsPerEm))
    )
    font["glyf"][name] = pen.glyph()
    font["hmtx"][name] = tuple(round(length * SCALE) for length in font["hmtx"][source])
    for table in font["cmap"].tables:
        table.cmap[ord(raised)] = name


def main(source: str, target: str, *lists: str) -> None:
    characters = set("".join(Path(path).read_text(encoding="utf-8") for path in lists)) - {"\n"}
    font = TTFont(source, recalcTimestamp=False)
    options = Options(
        hinting=False, layout_features=[], name_IDs=[0], drop_tables=["GSUB", "GPOS", "GDEF", "STAT"]
    )
    subsetter = Subsetter(options)
    subsetter.populate(text="".join(characters))
    subsetter.subset(font)
    for raised, letter in RAISED.items():
        add_raised(font, raised, letter)
    if missing := sorted(c for c in characters if ord(c) not in font.getBestCmap()):
        sys.exit(f"{source} has no glyph for {' '.join(missing)}")
    font.flavor = None
    font.save(target)


if __name__ == "__main__":
    main(*sys.argv[1:])
