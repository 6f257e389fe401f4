"""Capitals made of straight strokes, which a nozzle can follow and an STL file holds cheaply."""

from functools import cache

import shapely
from shapely.affinity import translate

from fadestone.errors import FadestoneError
from tools.hardware.shapes import Outline, Point, union

STROKE = 0.18  # of the letters' height
TIE = "\xa0"  # a space at which no line breaks
_UNIT = 0.12
_SPACING = 0.18

# Each stroke is its points, as a digit across and a digit up, on a grid six high.
_GLYPHS = {
    "A": "00 05 16 36 45 40|02 42",
    "B": "00 06 36 33|03 43 40 00", "C": "46 06 00 40", "D": "00 06 26 44 42 20 00",
    "E": "46 06 00 40|03 33", "F": "46 06 00|03 33", "G": "46 06 00 40 43 33",
    "H": "00 06|40 46|03 43", "I": "00 06", "J": "46 40 00 01", "K": "00 06|46 13 40|03 13",
    "L": "06 00 40", "M": "00 06|06 32 66|66 60", "N": "00 06|06 50|50 56",
    "O": "00 06 46 40 00", "P": "00 06 46 43 03", "Q": "00 06 46 40 00|22 40",
    "R": "00 06 46 43 03|23 40", "S": "46 16 05 04 42 41 30 00", "T": "06 46|26 20",
    "U": "06 00 40 46", "V": "06 30 66", "W": "06 00|00 34 60|60 66", "X": "00 46|06 40",
    "Y": "06 23 46|23 20", "Z": "06 46|46 00|00 40",
    "0": "10 01 05 16 36 45 41 30 10", "1": "05 26|26 20|00 40",
    "2": "06 46 44 01 00 40",
    "3": "06 46 40 00|13 43", "4": "06 02 42|45 40", "5": "46 06 03 43 40 00",
    "6": "36 06 00 40 43 03", "7": "06 46 45 10", "8": "00 06 46 40 00|03 43",
    "9": "10 40 46 06 03 43",
    ".": "00", ",": "11 00", ":": "01|05", ";": "11 00|15", "-": "03 33", "/": "00 46",
    "(": "16 04 02 10", ")": "06 14 12 00", "'": "06 05", "+": "03 43|21 25",
}  # fmt: skip


def _strokes(letter: str) -> list[list[tuple[int, int]]]:
    if letter not in _GLYPHS:
        cure = "Reword the legend, or add the letter to tools/hardware/lettering.py."
        raise FadestoneError(f"The top's lettering has no {letter!r}.", cure)
    strokes = _GLYPHS[letter].split("|")
    return [[(int(point[0]), int(point[1])) for point in stroke.split()] for stroke in strokes]


@cache
def _advance(letter: str) -> float:
    if letter in (" ", TIE):
        return 4 * _UNIT
    return max(x for stroke in _strokes(letter) for x, _ in stroke) * _UNIT + STROKE + _SPACING


def text_width(text: str, height: float) -> float:
    return (sum(map(_advance, text.upper())) - _SPACING) * height


def wrap(text: str, height: float, width: float) -> list[str]:
    lines: list[str] = []
    for word in text.split(" "):
        if lines and text_width(f"{lines[-1]} {word}", height) <= width:
            lines[-1] += f" {word}"
        else:
            lines.append(word)
    return lines


@cache
def _glyph(character: str, height: float) -> Outline:
    half = STROKE * height / 2
    lines = []
    for stroke in _strokes(character):
        points = [
            (half + across * _UNIT * height, half + up * (height - 2 * half) / 6)
            for across, up in stroke
        ]
        path = shapely.LineString(points) if len(points) > 1 else shapely.Point(points[0])
        lines.append(path.buffer(half, cap_style="square", join_style="mitre"))
    bounds = shapely.box(0, 0, (_advance(character) - _SPACING) * height, height)
    # Fewer corners, and none so close together that a mesh would merge them.
    return (union(lines) & bounds).simplify(half / 6)


def letter(text: str, at: Point, height: float) -> Outline:
    """The outline of a line of text that starts at `at`, on its baseline."""
    x, y = at
    glyphs = []
    for each in text.upper():
        if each not in (" ", TIE):
            glyphs.append(translate(_glyph(each, height), x, y))
        x += _advance(each) * height
    return shapely.multipolygons(shapely.get_parts(glyphs))
