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
        game = self.match.game
        for cup in range(game.width * game.width):
            seat = game.owner(cup)
            if seat < 0:
                continue
            if cup == self._landed and self.move_ms < _DROP_MS:
                shape = sized(self.piece(seat), jump(animations.DROP_SIZE, self.move_ms))
                canvas.put(cup, glyphs.DUST, WHITE, glide(animations.DUST, self.move_ms))
                canvas.put(cup, shape, seat, glide(animations.DROP, self.move_ms), seat)
            elif cup == self._shaken and self.shake_ms < _SHAKE_MS:
                strength = glide(animations.SHAKE, self.shake_ms)
                side = jump(animations.SHAKE_SIDE, self.shake_ms)
                canvas.put_aside(cup, self.piece(seat), seat, strength, seat, side)
            else:
                self._draw_stone(canvas, cup, seat, level)

    def _draw_stone(self, canvas: "Canvas", cup: int, seat: int, level: int) -> None:
        canvas.put(cup, self.piece(seat), seat, level, seat)

    def _glow_colour(self) -> int:
        return self.match.game.turn

    def _is_clear(self, cup: int) -> bool:
        return self.match.game.owner(cup) < 0

    def draw_turn(self, canvas: "Canvas", finger: int) -> None:
        game, colour = self.match.game, self._glow_colour()
        for cup in range(game.width * game.width):
            if not self._is_clear(cup):
                continue
            if cup == finger:
                canvas.put(cup, self.piece(game.turn), colour, _PREVIEW, game.turn)
            else:
                canvas.glow(cup, colour)
        if self.is_hinting():
            canvas.put(self._hint & CUP, glyphs.RING, WHITE, animations.blink(self.hint_ms))

    def _in_hand(self, seat: int) -> int:
        return 0

    def draw_trays(self, canvas: "Canvas", mover: int) -> None:
        """From the player's left, the stones in hand; from their right, the score."""
        match = self.match
        for seat in range(canvas.trays):
            in_hand = self._in_hand(seat) if mover >= 0 else 0
            score = min(match.score[seat], TRAY_LEDS // 2)
            for place in range(TRAY_LEDS):
                if place >= TRAY_LEDS - score:
                    if match.flame == seat:
                        canvas.tray(seat, place, FLAME, 255, PULSE)
                    else:
                        canvas.tray(seat, place, WHITE, 215)
                elif place < in_hand:
                    canvas.tray(seat, place, seat, 255)
                elif seat == mover:
                    canvas.tray(seat, place, seat, 135)

    def draw_line(self, canvas: "Canvas", age_ms: int) -> None:
        game = self.match.game
        line, winner = game.line, game.winner or 0
        for cup in line:
            if age_ms >= 0:
                canvas.put(cup, self.piece(winner), winner, 255, winner)
                draw_chalk(canvas, cup, abs(line[1] - line[0]), age_ms)
            age_ms -= animations.LINE_CUP_MS

    def draw_busiest(self, canvas: "Canvas") -> None:
        for cup in range(canvas.width * canvas.width):
            seat = cup & 1
            if cup < 2 * self.most_stones:
                canvas.put(cup, self.piece(seat), seat)
            else:
                canvas.glow(cup, WHITE)
        for place in range(TRAY_LEDS):
            canvas.tray(0, place, WHITE, 190)
            canvas.tray(1, place, WHITE, 135)
