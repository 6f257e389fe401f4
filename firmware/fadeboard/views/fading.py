"""Fading Tic Tac Toe: hearts and crosses that crack, sink, or are anchored."""

from engine_core.games.fading import ANCHORED, Fading, Fading4
from fadeboard.light import animations, glyphs
from fadeboard.light.animations import glide, jump
from fadeboard.light.canvas import PULSE
from fadeboard.light.palette import PALE, WHITE
from fadeboard.sound import tunes
from fadeboard.views.stones import StonesView, sized

TYPE_CHECKING = False
if TYPE_CHECKING:
    from fadeboard.light.canvas import Canvas
    from fadeboard.light.glyphs import Glyph

_WHOLE = (glyphs.HEART, glyphs.CROSS)
_CRACKED = (glyphs.CRACKED_HEART, glyphs.CRACKED_CROSS)
_SINK_MS = animations.length(animations.SINK)


class FadingView(StonesView):
    rules = Fading
    most_stones = 3

    def reset(self) -> None:
        super().reset()
        game = self.match.game
        assert isinstance(game, Fading)
        self._game = game
        self._armed = False
        self._sinker = 0
        self._cracked = [-1, -1]
        if self.match.options["fade"] == "shown" and not game.over:
            self._cracked = [game.cracked_cup(0), game.cracked_cup(1)]

    def piece(self, seat: int) -> "Glyph":
        return _WHOLE[seat]

    def tap(self, cup: int) -> int:
        move = super().tap(cup)
        return move | ANCHORED if self._armed and move >= 0 else move

    def key(self, key: int) -> None:
        if not self._game.anchor_left(self._game.turn):
            self._refuse()
            return
        self._armed = not self._armed
        self._sound(tunes.ARM if self._armed else tunes.DISARM)

    def show_hint(self, move: int) -> None:
        super().show_hint(move)
        self._armed = move >= ANCHORED

    def moved(self, seat: int, move: int) -> None:
        super().moved(seat, move)
        self._sinker = seat

    def _sound_of(self, move: int) -> "tunes.Tune":
        return tunes.MOVES[(move >= ANCHORED) + 2 * (self._game.sunk >= 0)]

    def _is_sinking(self) -> bool:
        return self.move_ms < _SINK_MS and self._game.sunk >= 0

    def draw(self, canvas: "Canvas", level: int) -> None:
        super().draw(canvas, level)
        if self._is_sinking():
            seat, age_ms = self._sinker, self.move_ms
            shape = sized(_CRACKED[seat], jump(animations.SINK_SIZE, age_ms))
            canvas.put(self._game.sunk, shape, seat, glide(animations.SINK, age_ms), seat)

    def _draw_stones(self, canvas: "Canvas", cups: int, seat: int, level: int) -> None:
        cracked, anchored = self._cracked[seat], self._game.anchored_cup(seat)
        if cracked >= 0 and cups >> cracked & 1:
            cups ^= 1 << cracked
            canvas.put(cracked, _CRACKED[seat], seat, level, seat | PULSE)
        canvas.fill(cups, _WHOLE[seat], seat, level, seat)
        if anchored >= 0 and cups >> anchored & 1:
            canvas.put(anchored, glyphs.WHOLE_LED, PALE + seat, level)
            canvas.put(anchored, glyphs.ANCHOR_MARK, WHITE, level, seat)

    def _glow_colour(self) -> int:
        return WHITE if self._armed else self._game.turn

    def _unclear_cups(self) -> int:
        game = self._game
        return game.masks[0] | game.masks[1] | (1 << game.sunk if self._is_sinking() else 0)

    def _in_hand(self, seat: int) -> int:
        return self._game.in_hand(seat)


class Fading4View(FadingView):
    rules = Fading4
    most_stones = 4
