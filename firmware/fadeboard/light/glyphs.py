"""The shapes of play. A glyph has a mask for each size of cup: 1, 4x4 and 5x5 pixels.

Rows are drawn as their reader sees them. Some glyphs light a cup of one size only, which is how
one drawing serves every build.
"""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import TypeAlias

    Glyph: TypeAlias = tuple[int, int, int]


def glyph(four: str, five: str, one: int = 1) -> "Glyph":
    """The top row's first pixel becomes the mask's highest bit."""
    return one, _mask(four), _mask(five)


def on_panels(shape: "Glyph") -> "Glyph":
    return 0, shape[1], shape[2]


def _mask(rows: str) -> int:
    return int("0" + rows.replace(" ", "").replace(".", "0").replace("#", "1"), 2)


# fmt: off
HEART =         glyph("#..# #### #### .##.", ".#.#. ##### ##### .###. ..#..")
CRACKED_HEART = glyph("#..# #.## ##.# ..#.", ".#.#. ##.## ###.# .#.#. ..#..")
CROSS =         glyph("#..# .##. .##. #..#", "#...# .#.#. ..#.. .#.#. #...#")
CRACKED_CROSS = glyph("#..# .#.. ..#. #..#", "#...# .#.#. ..... ##.#. ...##")
NOUGHT =        glyph(".##. #..# #..# .##.", ".###. #...# #...# #...# .###.")
PEBBLE =        glyph(".... .##. .##. ....", "..... ..#.. .###. ..#.. .....")
SPECK =         glyph(".... ..#. .... ....", "..... ..... ..#.. ..... .....")
RING =          glyph("#### #..# #..# ####", ".###. #...# #...# #...# .###.")
SOLID =         glyph("#### #### #### ####", "##### ##### ##### ##### #####")
PLAY =          glyph(".#.. .##. .##. .#..", ".#... .##.. .###. .##.. .#...")
AGAIN =         glyph(".##. #..# #.## .#.#", ".###. #...# #..## #..## .#...")
CROWN =         glyph("#..# #### #### ....", "#.#.# #.#.# ##### ##### .....")
FLAME =         glyph("..#. .##. #### .##.", "..#.. .##.. .###. ##.## .###.")
LEVEL_GAME =    glyph("#### .... #### ....", "..... ##### ..... ##### .....")
ALERT =         glyph(".##. .##. .... .##.", "..#.. ..#.. ..#.. ..... ..#..")

# On panels only.
ANCHOR_MARK =   glyph(".... .##. .... ....", "..... ..#.. ..#.. ..... .....", 0)
DUST =          glyph(".#.. ...# #... ..#.", "#.#.. ....# #.... ....# #..#.", 0)
CORNERS =       glyph("#..# .... .... #..#", "#...# ..... ..... ..... #...#", 0)
CHALK_ROW =     glyph(".... #### .... ....", "..... ..... ##### ..... .....", 0)
CHALK_COLUMN =  glyph("..#. ..#. ..#. ..#.", "..#.. ..#.. ..#.. ..#.. ..#..", 0)
CHALK_RISING =  glyph("...# ..#. .#.. #...", "....# ...#. ..#.. .#... #....", 0)
CHALK_FALLING = glyph("#... .#.. ..#. ...#", "#.... .#... ..#.. ...#. ....#", 0)

# Tackle needs 5x5. The triangle points at its owner, and the square is open toward its owner.
PIECES = (
    glyph("", "..... ..... ..#.. ..... ....."),
    glyph("", "..... .###. ..... ..#.. ....."),
    glyph("", "##### #...# #...# #...# ##.##"),
)
FREE_SLOTS = (
    glyph("", "..... ..... ..#.. ..... ....."),
    glyph("", "..... .#.#. ..... ..#.. ....."),
    glyph("", "#...# ..... ..... ..... #...#"),
)

DIGITS = (
    glyph(".##. #..# #..# .##.", ".###. .#.#. .#.#. .#.#. .###."),
    glyph("..#. .##. ..#. ..#.", "..#.. .##.. ..#.. ..#.. .###."),
    glyph("##.. ..#. .#.. ###.", ".###. ...#. .###. .#... .###."),
    glyph("###. .##. ..#. ###.", ".###. ...#. ..##. ...#. .###."),
    glyph("#.#. #.#. ###. ..#.", ".#.#. .#.#. .###. ...#. ...#."),
    glyph("###. ##.. ..#. ##..", ".###. .#... .###. ...#. .###."),
    glyph("#... ###. #.#. ###.", ".###. .#... .###. .#.#. .###."),
    glyph("###. ..#. .#.. .#..", ".###. ...#. ..#.. ..#.. ..#.."),
    glyph(".### ##.# #.## ###.", ".###. .#.#. .###. .#.#. .###."),
    glyph("###. #.#. ###. ..#.", ".###. .#.#. .###. ...#. .###."),
)
# fmt: on

WHOLE_LED = (1, 0, 0)  # on the mini only
