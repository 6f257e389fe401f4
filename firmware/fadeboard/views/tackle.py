"""Triple Tackle Toe: a dot, a triangle and a square in each cup, and keys that pick the size."""

from micropython import const

from engine_core.games.tackle import SMALL_SLOTS, Tackle
from fadeboard.light import animations, glyphs
from fadeboard.light.animations import blink, glide
from fadeboard.light.canvas import BREATHE
from fadeboard.light.glyphs import FREE_SLOTS, PIECES
from fadeboard.light.palette import WHITE
from fadeboard.profile import TRAY_LEDS
from fadeboard.sound import tunes
from fadeboard.views.view import NO_MOVE, View

TYPE_CHECKING = False
if TYPE_CHECKING:
    from fadeboard.light.canvas import Canvas
    from fadeboard.light.glyphs import Glyph

# The square is dimmest, or it would drown the two shapes inside it.
_LEVELS = (255, 235, 185)
_FREE = const(120)
_PREVIEW = const(150)
_POINTING_MS = const(1200)
_SKIP_START_MS = const(300)
_SKIP_MS = const(1500)
_DROP_MS = animations.length(animations.DROP)
_SHAKE_MS = animations.length(animations.SHAKE)
_EVERY_NTH = {2: 0o525, 3: 0o111, 4: 0o421}
# The tray and first LED of each size's three pieces.
_HANDS = ((0, 0), (0, 5), (1, 0))


class TackleView(View):
    rules = Tackle
    keys_pick = True
    line_hold_ms = 3600

    def reset(self) -> None:
        super().reset()
        game = self.match.game
        assert isinstance(game, Tackle)
        self._game = game
        self._styles = [0, 1, 2, 3]
        if not game.over:
            self._styles[game.turn] |= BREATHE  # a cue to the mover's pieces that needs no colour
        self._size = self._lifted = -1
        self._skipped = 0  # a bit for each seat
        self._pointing = False
        self._blink_ms = 0

    def piece(self, seat: int) -> "Glyph":
        return PIECES[2]

    def step(self, elapsed_ms: int) -> None:
        before = self.move_ms
        super().step(elapsed_ms)
        self._blink_ms = (self._blink_ms + elapsed_ms) % 4000
        if self._skipped and before < _SKIP_START_MS <= self.move_ms:
            self._sound(tunes.SKIP)
        if self.move_ms >= _SKIP_MS:
            self._skipped = 0
        if self.shake_ms >= _POINTING_MS:
            self._pointing = False

    def is_moving(self) -> bool:
        return self._lifted >= 0 or self._skipped != 0 or self._pointing or super().is_moving()

    def extra_pause_ms(self) -> int:
        return _SKIP_MS if self._skipped else 0

    def key(self, key: int) -> None:
        was_lifted = self._lifted >= 0
        self._size, self._lifted = key, -1
        self._skipped, self._pointing = 0, False
        self._sound(tunes.PUT_BACK if was_lifted else tunes.SIZES[key])

    def tap(self, cup: int) -> int:
        game, size = self._game, self._size
        if size < 0:
            self._pointing, self._skipped = True, 0
            return self._refuse()
        slot = cup * 3 + size
        owner = game.owner(slot)
        if slot == self._lifted:
            self._lifted = -1
            self._sound(tunes.PUT_BACK)
        elif owner == game.turn and game.tackle_left(owner):
            self._lifted, self._blink_ms = slot, 0
            self._sound(tunes.LIFT)
        elif owner < 0 and self._can_place():
            return slot + 32 * (self._lifted + 1)
        else:
            self._refuse(slot)
        return NO_MOVE

    def _can_place(self) -> bool:
        size = self._size
        return size >= 0 and (self._lifted >= 0 or self._game.in_hand(self._game.turn, size) > 0)

    def moved(self, seat: int, move: int) -> None:
        super().moved(seat, move)
        game = self._game
        self._landed = move & 31
        seat = (seat + 1) % game.players
        while seat != game.turn and not game.over:
            self._skipped |= 1 << seat
            seat = (seat + 1) % game.players
        self._sound(tunes.CLACK + tunes.GRIND if move >= 32 else tunes.CLACK)

    def draw(self, canvas: "Canvas", level: int) -> None:
        game = self._game
        if self._pointing or (self._skipped and self.move_ms >= _SKIP_START_MS):
            level = min(level, 110)
        dropping = self._landed if self.move_ms < _DROP_MS else -1
        shaking = self._shaken if self.shake_ms < _SHAKE_MS else -1
        stirred = (1 << dropping + 1 | 1 << shaking + 1 | 1 << self._lifted + 1) >> 1
        squares = 0
        for mask in game.masks:
            squares |= mask >> 2
        # Size by size, so that a cup's layers keep their order whoever owns them.
        for size in range(3):
            strength = level * _LEVELS[size] >> 8
            for seat in range(game.players):
                slots = (game.masks[seat] & ~stirred) >> size & SMALL_SLOTS
                nested, style = slots & squares if size == 1 else 0, self._styles[seat]
                if nested:
                    canvas.fill(nested, glyphs.NESTED_TRIANGLE, seat, strength, style, 3)
                if slots != nested:
                    canvas.fill(slots ^ nested, PIECES[size], seat, strength, style, 3)
            if stirred >> size & SMALL_SLOTS:
                self._draw_stirred(canvas, size, dropping, shaking)

    def _draw_stirred(self, canvas: "Canvas", size: int, dropping: int, shaking: int) -> None:
        lifted = self._lifted
        if dropping >= 0 and dropping % 3 == size:
            canvas.put(dropping // 3, glyphs.DUST, WHITE, glide(animations.DUST, self.move_ms))
            self._draw_piece(canvas, dropping, glide(animations.DROP, self.move_ms))
        if shaking >= 0 and shaking % 3 == size and shaking != dropping:
            self._draw_piece(canvas, shaking, glide(animations.SHAKE, self.shake_ms))
        if lifted >= 0 and lifted % 3 == size and lifted != dropping and lifted != shaking:
            canvas.put(lifted // 3, PIECES[size], WHITE, blink(self._blink_ms), self._game.turn)

    def _draw_piece(self, canvas: "Canvas", slot: int, level: int) -> None:
        seat, size = self._game.owner(slot), slot % 3
        if seat >= 0:
            level = level * _LEVELS[size] >> 8
            nested = size == 1 and self._game.owner(slot + 1) >= 0
            piece = glyphs.NESTED_TRIANGLE if nested else PIECES[size]
            canvas.put(slot // 3, piece, seat, level, self._styles[seat])

    def draw_turn(self, canvas: "Canvas", finger: int) -> None:
        game, size, seat = self._game, self._size, self._game.turn
        if self._can_place():
            free = ~sum(game.masks) >> size & SMALL_SLOTS
            if finger >= 0 and free >> 3 * finger & 1:
                free ^= 1 << 3 * finger
                canvas.put(finger, PIECES[size], seat, _PREVIEW, seat)
            canvas.fill(free, FREE_SLOTS[size], WHITE, _FREE, seat, 3)
        if not game.history and size < 0:
            canvas.put(canvas.seat_cup(seat), glyphs.CORNERS, seat, _PREVIEW, BREATHE)
        if self._pointing:
            # The keys lie along Red's edge, below these three cups.
            for key in range(3):
                canvas.wipe(key)
                canvas.put(key, PIECES[key], WHITE, blink(self.shake_ms))
        for skipped in range(game.players if self._skipped else 0):
            if self._skipped >> skipped & 1 and self.move_ms >= _SKIP_START_MS:
                level = blink(self.move_ms - _SKIP_START_MS)
                canvas.wipe(canvas.seat_cup(skipped))
                canvas.put(canvas.seat_cup(skipped), glyphs.CROSS, skipped, level)
        if self.is_hinting():
            self._draw_hint(canvas, seat)

    def _draw_hint(self, canvas: "Canvas", seat: int) -> None:
        """The piece blinks where it should go, and for a Tackle by turns where it stands."""
        slot, origin = self._hint & 31, (self._hint >> 5) - 1
        if not blink(self.hint_ms):
            slot = origin
        if slot >= 0:
            canvas.put(slot // 3, PIECES[slot % 3], WHITE, 255, seat)

    def draw_trays(self, canvas: "Canvas", mover: int) -> None:
        """The mover's small and medium pieces near Red; big ones and the Tackle near Blue."""
        if mover < 0:
            return
        for size in range(3):
            tray, first = _HANDS[size]
            level = 255 if self._size < 0 or self._size == size else 150
            canvas.tray(tray, (1 << self._game.in_hand(mover, size)) - 1 << first, mover, level)
        if self._game.tackle_left(mover):
            level = blink(self._blink_ms) if self._lifted >= 0 else 215
            canvas.tray(1, 1 << TRAY_LEDS - 1, WHITE, level)

    def draw_line(self, canvas: "Canvas", age_ms: int) -> None:
        """Chalk would hide which sizes won, so the three pieces light up and blink instead."""
        winner = self._game.winner or 0
        for slot in self._game.line:
            if age_ms >= 0:
                colour = winner if blink(age_ms // 2) else WHITE
                canvas.put(slot // 3, PIECES[slot % 3], colour, 255, winner)
            age_ms -= animations.LINE_CUP_MS

    def draw_busiest(self, canvas: "Canvas") -> None:
        players = self._game.players
        for seat in range(players):
            cups = _EVERY_NTH[players] << seat & (1 << min(9, 3 * players)) - 1
            for size in range(3):
                canvas.fill(cups, PIECES[size], seat, _LEVELS[size])
        canvas.tray(0, 0x0F, WHITE, 215)
