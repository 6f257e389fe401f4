"""What every game's view offers to the screens of a match."""

from micropython import const

from fadeboard.light import animations, glyphs
from fadeboard.light.palette import WHITE
from fadeboard.sound import tunes

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from engine_core.games.base import Game
    from engine_core.match import Match
    from fadeboard.light.canvas import Canvas
    from fadeboard.light.glyphs import Glyph
    from fadeboard.sound.tunes import Tune

NO_MOVE = const(-1)
MENU = const(0)
ANCHOR = const(1)
HINT = const(2)

_LONG_AGO_MS = const(60000)
_EFFECT_MS = const(360)  # the longest animation of a move or a shake


class View:
    """Ages are in ms, and count up to a minute."""

    rules: "type[Game]"
    # Whether the keys pick something in play, so that `menu` and `hint` must be held.
    keys_pick = False
    line_hold_ms = 2200

    def __init__(self, match: "Match", sound: "Callable[[Tune], None]") -> None:
        self.match = match
        self._sound = sound
        self.reset()

    def reset(self) -> None:
        """Forget what was picked and what was moving, for a new round."""
        self.move_ms = self.shake_ms = self.hint_ms = _LONG_AGO_MS
        self._shaken = self._hint = self._landed = -1

    def step(self, elapsed_ms: int) -> None:
        if self.move_ms < _LONG_AGO_MS:
            self.move_ms += elapsed_ms
        if self.shake_ms < _LONG_AGO_MS:
            self.shake_ms += elapsed_ms
        if self.hint_ms < _LONG_AGO_MS:
            self.hint_ms += elapsed_ms

    def is_moving(self) -> bool:
        """Whether the picture needs redrawing. The waves do not count."""
        return self.move_ms < _EFFECT_MS or self.shake_ms < _EFFECT_MS or self.is_hinting()

    def extra_pause_ms(self) -> int:
        """How much longer than usual a bot should wait, for something to be seen first."""
        return 0

    def is_hinting(self) -> bool:
        return self.hint_ms < animations.HINT_MS

    def show_hint(self, move: int) -> None:
        self._hint, self.hint_ms = move, 0
        self._sound(tunes.HINT)

    def moved(self, seat: int, move: int) -> None:
        """The match has just taken this move: start its light and its sound."""
        self.reset()
        self.move_ms = 0

    def _refuse(self, cup: int = -1) -> int:
        self._shaken, self.shake_ms = cup, 0
        self._sound(tunes.REFUSE)
        return NO_MOVE

    def tap(self, cup: int) -> int:
        """The legal move that a tap makes for the mover, or NO_MOVE."""
        raise NotImplementedError

    def key(self, key: int) -> None:
        """A tap on `anchor`, or on any key where the keys pick."""
        self._refuse()

    def piece(self, seat: int) -> "Glyph":
        """The shape that stands for a player."""
        raise NotImplementedError

    def draw(self, canvas: "Canvas", level: int) -> None:
        """The pieces on the board, at this brightness."""
        raise NotImplementedError

    def draw_turn(self, canvas: "Canvas", finger: int) -> None:
        """Over the pieces: whose turn it is, the hint, and the preview under a finger (or -1)."""
        raise NotImplementedError

    def draw_trays(self, canvas: "Canvas", mover: int) -> None:
        """`mover` is -1 when it is nobody's turn."""
        raise NotImplementedError

    def draw_line(self, canvas: "Canvas", age_ms: int) -> None:
        """The winning line, place by place, from `age_ms` 0."""
        raise NotImplementedError

    def draw_busiest(self, canvas: "Canvas") -> None:
        """The board at its fullest, which sets the brightness of the whole match."""
        raise NotImplementedError


def draw_chalk(canvas: "Canvas", cup: int, stride: int, age_ms: int) -> None:
    """One cup of a winning line whose cups are `stride` apart: a flash, or a stroke of chalk."""
    canvas.put(cup, glyphs.WHOLE_LED, WHITE, 255 if age_ms < animations.LINE_FLASH_MS else 0)
    if stride == 1:
        stroke = glyphs.CHALK_ROW
    elif stride == canvas.width:
        stroke = glyphs.CHALK_COLUMN
    else:
        stroke = glyphs.CHALK_RISING if stride > canvas.width else glyphs.CHALK_FALLING
    canvas.put(cup, stroke, WHITE)
