"""The view of games in which a cup holds one stone."""

from micropython import const

from engine_core.games.fading import CUP
from fadeboard.light import animations, glyphs
from fadeboard.light.animations import glide, jump
from fadeboard.light.canvas import PULSE
from fadeboard.light.palette import FLAME, WHITE
from fadeboard.profile import TRAY_LEDS
from fadeboard.sound import tunes
from fadeboard.views.view import View, draw_chalk

TYPE_CHECKING = False
if TYPE_CHECKING:
    from fadeboard.light.canvas import Canvas
    from fadeboard.light.glyphs import Glyph

_PREVIEW = const(112)
_DROP_MS = animations.length(animations.DUST)
_SHAKE_MS = animations.length(animations.SHAKE)


def sized(whole: "Glyph", size: int) -> "Glyph":
    return whole if size == 2 else glyphs.PEBBLE if size else glyphs.SPECK


class StonesView(View):
    most_stones = 5  # that one player can have on the board

    def tap(self, cup: int) -> int:
        return self._refuse(cup) if self.match.game.owner(cup) >= 0 else cup

    def moved(self, seat: int, move: int) -> None:
        super().moved(seat, move)
        self._landed = move & CUP
        self._sound(self._sound_of(move))

    def _sound_of(self, move: int) -> "tunes.Tune":
        return tunes.CLACK

    def draw(self, canvas: "Canvas", level: int) -> None:
        game, stirred = self.match.game, 0
        if self.move_ms < _DROP_MS and self._landed >= 0:
            cup, age_ms = self._landed, self.move_ms
            seat, stirred = game.owner(cup), 1 << cup
            shape = sized(self.piece(seat), jump(animations.DROP_SIZE, age_ms))
            canvas.put(cup, glyphs.DUST, WHITE, glide(animations.DUST, age_ms))
            canvas.put(cup, shape, seat, glide(animations.DROP, age_ms), seat)
        if self.shake_ms < _SHAKE_MS and self._shaken >= 0 and not stirred >> self._shaken & 1:
            cup, age_ms = self._shaken, self.shake_ms
            seat, stirred = game.owner(cup), stirred | 1 << cup
            strength, side = glide(animations.SHAKE, age_ms), jump(animations.SHAKE_SIDE, age_ms)
            canvas.put_aside(cup, self.piece(seat), seat, strength, seat, side)
        self._draw_stones(canvas, game.masks[0] & ~stirred, 0, level)
        self._draw_stones(canvas, game.masks[1] & ~stirred, 1, level)

    def _draw_stones(self, canvas: "Canvas", cups: int, seat: int, level: int) -> None:
        canvas.fill(cups, self.piece(seat), seat, level, seat)

    def _glow_colour(self) -> int:
        return self.match.game.turn

    def _unclear_cups(self) -> int:
        masks = self.match.game.masks
        return masks[0] | masks[1]

    def draw_turn(self, canvas: "Canvas", finger: int) -> None:
        clear, colour = canvas.every_cup() & ~self._unclear_cups(), self._glow_colour()
        if finger >= 0 and clear >> finger & 1:
            clear ^= 1 << finger
            seat = self.match.game.turn
            canvas.put(finger, self.piece(seat), colour, _PREVIEW, seat)
        canvas.glow(clear, colour)
        if self.is_hinting():
            canvas.put(self._hint & CUP, glyphs.RING, WHITE, animations.blink(self.hint_ms))

    def _in_hand(self, seat: int) -> int:
        return 0

    def draw_trays(self, canvas: "Canvas", mover: int) -> None:
        """From the player's left, the stones in hand; from their right, the score."""
        match = self.match
        for seat in range(canvas.trays):
            left = 0xFF >> min(match.score[seat], TRAY_LEDS // 2)
            if match.flame == seat:
                canvas.tray(seat, 0xFF ^ left, FLAME, 255, PULSE)
            elif left != 0xFF:
                canvas.tray(seat, 0xFF ^ left, WHITE, 215)
            in_hand = (1 << self._in_hand(seat)) - 1 & left if mover >= 0 else 0
            if in_hand:
                canvas.tray(seat, in_hand, seat, 255)
            if seat == mover:
                canvas.tray(seat, left ^ in_hand, seat, 135)

    def draw_line(self, canvas: "Canvas", age_ms: int) -> None:
        game = self.match.game
        line, winner = game.line, game.winner or 0
        for cup in line:
            if age_ms >= 0:
                canvas.put(cup, self.piece(winner), winner, 255, winner)
                draw_chalk(canvas, cup, abs(line[1] - line[0]), age_ms)
            age_ms -= animations.LINE_CUP_MS

    def draw_busiest(self, canvas: "Canvas") -> None:
        stones = (1 << 2 * self.most_stones) - 1 & canvas.every_cup()
        for seat in range(2):
            canvas.fill(stones & 0x5555 << seat, self.piece(seat), seat, 255)
        canvas.glow(canvas.every_cup() ^ stones, WHITE)
        canvas.tray(0, 0xFF, WHITE, 190)
        canvas.tray(1, 0xFF, WHITE, 135)
