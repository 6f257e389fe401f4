"""How each game looks and is touched. A new game registers its view here.

A view is imported only when its game is played, so the lobby's facts about it are here too.
"""

from fadeboard.light import glyphs, icons
from fadeboard.light.palette import CYAN, PINK, VIOLET, WHITE
from fadeboard.profile import BUILDS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from fadeboard.light.glyphs import Glyph
    from fadeboard.views.view import View

# The game; its view's module and class; the cups and the pixels a side that it needs; its icon.
_VIEWS = (
    ("fading", "fading", "FadingView", 3, 1, glyphs.CRACKED_HEART, PINK),
    ("fading4", "fading", "Fading4View", 4, 1, glyphs.DIGITS[4], VIOLET),
    ("classic", "classic", "ClassicView", 3, 1, icons.HASH, WHITE),
    ("tackle", "tackle", "TackleView", 3, 5, icons.NESTED, CYAN),
)
_BY_GAME = {entry[0]: entry for entry in _VIEWS}


def view_of(game: str) -> "type[View]":
    module, name = _BY_GAME[game][1:3]
    view: "type[View]" = getattr(__import__("fadeboard.views." + module, None, None, (name,)), name)
    return view


def icon_of(game: str) -> "tuple[Glyph, int]":
    """Its picture and its colour."""
    return _BY_GAME[game][5:]


def games_of(build: str) -> "tuple[str, ...]":
    """The games for which a build has enough cups, and enough pixels in each."""
    width, cup_side = BUILDS[build]
    return tuple([entry[0] for entry in _VIEWS if entry[3] <= width and entry[4] <= cup_side])
