"""Things that are to happen at a set virtual time."""

import heapq
import itertools
from collections.abc import Callable

from fadestone.sim.parts.clock import NEVER, Clock


class Agenda:
    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self._entries: list[tuple[int, int, Callable[[], None]]] = []
        self._order = itertools.count()

    @property
    def next_us(self) -> int:
        return self._entries[0][0] if self._entries else NEVER

    def after(self, ms: float, action: Callable[[], None]) -> None:
        due_us = self._clock.now_us + round(ms * 1000)
        heapq.heappush(self._entries, (due_us, next(self._order), action))

    def take_due(self) -> Callable[[], None] | None:
        return heapq.heappop(self._entries)[2] if self.next_us <= self._clock.now_us else None
