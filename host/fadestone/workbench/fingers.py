"""The fingers of everyone who has the page open, as the pads feel them."""

from collections import deque
from collections.abc import Hashable

from fadestone.sim import Simulator

# A click can be over in a millisecond, and a burst can arrive at once; no finger is that quick.
_SHORTEST_MS = 70
_WAITING_LIMIT = 32


class Fingers:
    """Plays each change of the touched pads in order, and for long enough to be felt."""

    def __init__(self, sim: Simulator) -> None:
        self._sim = sim
        self._hands: dict[Hashable, frozenset[str]] = {}
        self._waiting: deque[frozenset[str]] = deque()
        self._down: frozenset[str] = frozenset()
        self._moving = False

    def place(self, hand: Hashable, pads: frozenset[str]) -> None:
        """`hand` now touches these pads and no others."""
        self._hands[hand] = pads
        if not pads:
            del self._hands[hand]
        touched = frozenset[str]().union(*self._hands.values())
        if len(self._waiting) == _WAITING_LIMIT:
            self._waiting.pop()
        if touched != (self._waiting[-1] if self._waiting else self._down):
            self._waiting.append(touched)
        if not self._moving:
            self._move()

    def _move(self) -> None:
        self._moving = bool(self._waiting)
        if self._moving:
            touched = self._waiting.popleft()
            for pad in touched - self._down:
                self._sim.touch(pad)
            for pad in self._down - touched:
                self._sim.release(pad)
            self._down = touched
            self._sim.after(_SHORTEST_MS, self._move)
