"""Turns the pads that are down into taps and holds. Reads no pin and no clock."""

from micropython import const

NOTHING = const(0)
LANDED = const(1)
TAPPED = const(2)
HELD = const(3)
CANCELLED = const(4)

HOLD_MS = const(900)
# A graze can fill the two readings that report it. This much later there has been a third, on the
# slowest clock too, and a 40 ms tap is still there.
_PROOF_MS = const(13)
_DECIDING_MS = const(30)
_OBJECT_MS = const(10000)
_RESEED_MS = const(12000)
_SLIDE_GAP_MS = const(15)


class Gestures:
    """One finger at a time. `pad` is where it is while it can still be a tap, else -1.

    `update` returns what just happened, and `subject` is the pad that it happened to.

    How long a pad reads as down proves nothing: a dip, a short or a long step stretches a graze to
    any length. So a finger taps or holds only once it is proved: felt afresh twice in a row, a few
    readings apart. While `wants_a_feel()`, the caller tells `feel` what it finds on `pad`.
    """

    def __init__(self) -> None:
        self.pad = self.subject = -1
        self.held_ms = 0
        self.down = 0
        self._proved = False
        self._felt_ms = -1  # what `held_ms` was at the first of the two feels
        self._steady_ms = 0  # since the pads last changed
        self._resting = 0  # pads that counted as objects before this finger came
        self._first = self._first_ms = 0  # the pads that have been down longest, and for how long

    def cancel(self) -> None:
        """Whatever is down now will do nothing, also when it lifts later."""
        self.pad = -1

    def wants_a_feel(self) -> bool:
        if self.pad < 0 or self._proved:
            return False
        return self._felt_ms < 0 or self.held_ms - self._felt_ms >= _PROOF_MS

    def feel(self, is_there: "bool | None") -> None:
        """None is a failed read, which tells nothing."""
        if is_there is not None:
            self._proved = is_there and self._felt_ms >= 0
            self._felt_ms = self.held_ms if is_there else -1

    def is_deciding(self) -> bool:
        """A finger has just landed, and a long step now could outlast it and lose its proof."""
        return self.pad >= 0 and not self._proved and self.held_ms < _DECIDING_MS

    def is_stuck(self) -> bool:
        """Something has lain on the pads for so long that it should become their baseline."""
        return self.down != 0 and self._steady_ms >= _RESEED_MS

    def update(self, down: int, elapsed_ms: int) -> int:
        """`down` has a bit for each pad; it is negative while the pads cannot be read."""
        if self._steady_ms < _RESEED_MS:
            self._steady_ms += elapsed_ms
        if down < 0:
            self.down = self._steady_ms = self._first = 0
            return self._end(CANCELLED)
        if self._first and self._first_ms < _OBJECT_MS:
            self._first_ms += elapsed_ms
        if down != self.down:
            return self._changed(down)
        if self.pad < 0:
            return NOTHING
        self.held_ms += elapsed_ms
        # Beside an object, only a brisk tap is plainly not a hand settling.
        if self.held_ms >= (HOLD_MS if self._resting else _OBJECT_MS):
            return self._end(CANCELLED)
        is_held = self._proved and self.held_ms - elapsed_ms < HOLD_MS <= self.held_ms
        return HELD if is_held else NOTHING

    def _changed(self, down: int) -> int:
        before, steady_ms = self.down, self._steady_ms
        self.down, self._steady_ms = down, 0
        self._first &= down
        if not self._first:
            self._first, self._first_ms = down, 0
        elif self._first_ms >= _OBJECT_MS:  # however often it was tapped around meanwhile
            self._resting |= self._first
        landed = down & ~before
        if not landed:
            clean = down == self._resting and self._proved
            return self._end(TAPPED if clean else CANCELLED)
        if landed & landed - 1 or before & ~down:
            return self._end(CANCELLED)
        # A second pad is a slide or a palm, unless all that was down is an object.
        if steady_ms < (_SLIDE_GAP_MS if before == self._resting else _OBJECT_MS):
            return self._end(CANCELLED)
        self._resting = before
        self.pad = self.held_ms = 0
        self._proved, self._felt_ms = False, -1
        while landed >> self.pad + 1:
            self.pad += 1
        self.subject = self.pad
        return LANDED

    def _end(self, gesture: int) -> int:
        self._resting &= self.down
        if self.pad < 0:
            return NOTHING
        self.pad = -1
        return gesture
