"""Records what a board does: the probe's marks, and every frame on the LED wire."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from enum import IntEnum
from typing import NamedTuple

from fadestone.sim import Simulator
from tools.bench.boards import Target, program

_MARK, _WEIGHT = 0x40058010, 0x40058014
_SETTLED_MS = 2500  # by then the firmware has loaded all that it loads unasked


class Mark(IntEnum):
    """As in on_board/probe.py."""

    END = 0
    STEP = 1
    FRAME = 2
    COLLECTION = 3
    SLICE = 4
    CHOSEN = 5


class Span(NamedTuple):
    mark: Mark
    start_us: int
    end_us: int
    writes: int  # of the flash
    erases: int

    @property
    def ms(self) -> float:
        return (self.end_us - self.start_us) / 1000


class Frame(NamedTuple):
    start_us: int
    end_us: int
    data: bytes


class Weight(NamedTuple):
    used: int
    just_collected: bool


class Trace:
    def __init__(self, sim: Simulator) -> None:
        self.sim = sim
        self.spans: list[Span] = []
        self.frames: list[Frame] = []
        self.weights: list[Weight] = []
        self._open: list[tuple[Mark, int, int, int]] = []
        hardware = sim.hardware
        self._write, self._send = hardware.watchdog.write32, hardware.leds.send
        hardware.watchdog.write32 = self._note_write  # type: ignore[method-assign]
        hardware.leds.send = self._note_frame  # type: ignore[method-assign]

    @property
    def now_us(self) -> int:
        return self.sim.hardware.clock.now_us

    def marked(self, mark: Mark) -> list[Span]:
        return [span for span in self.spans if span.mark == mark]

    def forget(self) -> None:
        self.spans.clear()
        self.weights.clear()
        del self.frames[:-1]

    def _note_write(self, address: int, value: int) -> None:
        flash = self.sim.hardware.flash
        if address == _WEIGHT:
            collecting = bool(self._open) and self._open[-1][0] == Mark.COLLECTION
            self.weights.append(Weight(value, collecting))
        elif address != _MARK:
            self._write(address, value)
        elif value != Mark.END:
            self._open.append((Mark(value), self.now_us, flash.writes, flash.erases))
        else:
            mark, start_us, writes, erases = self._open.pop()
            span = Span(mark, start_us, self.now_us, flash.writes - writes, flash.erases - erases)
            self.spans.append(span)

    def _note_frame(
        self, data: bytes, timing_ns: Sequence[int], start_us: int | None = None
    ) -> int:
        took_us = self._send(data, timing_ns, start_us)
        start_us = self.now_us if start_us is None else start_us
        self.frames.append(Frame(start_us, start_us + took_us, bytes(data)))
        # With no PIO, the unix port would wait here for the wire. A Pico does not.
        return 0


@contextmanager
def traced(target: Target, build: str, weighing: bool = False) -> Iterator[Trace]:
    """A board in its lobby, with the probe in place."""
    main = program("probe", WEIGHING=weighing, BARE_HEAP=target.bare_heap)
    with target.board(build, main) as sim:
        trace = Trace(sim)
        sim.run(_SETTLED_MS)
        trace.forget()
        yield trace
