"""Turns the pulses on the LED pin into bytes and their measured timing, for the chain's model."""

from collections.abc import Sequence
from typing import NamedTuple

from fadestone.sim.chip.cpu import Cpu
from fadestone.sim.chip.sabotage import spring_sabotage
from fadestone.sim.hardware import Hardware

# Between the longest zero and the shortest one of any data sheet. The chain applies its own limits.
_ONE_FROM_NS = 565
_PAUSE_NS = 5000


class Burst(NamedTuple):
    """Pulses that follow each other with no pause."""

    bits: str
    zero_highs: frozenset[int]
    one_highs: frozenset[int]
    duration_ns: float


def burst_of(highs_ns: Sequence[float], duration_ns: float) -> Burst:
    highs = [round(high) for high in highs_ns]
    return Burst(
        "".join("1" if high >= _ONE_FROM_NS else "0" for high in highs),
        frozenset(high for high in highs if high < _ONE_FROM_NS),
        frozenset(high for high in highs if high >= _ONE_FROM_NS),
        duration_ns,
    )


class LedWire:
    def __init__(self, cpu: Cpu, hardware: Hardware) -> None:
        self.timing_ns = (350, 900, 700, 550)  # stands in until a zero and a one are seen
        """Of the last frame: its longest zero, its shortest one, and the mean rest after each."""
        self._cpu = cpu
        self._hardware = hardware
        self._bursts: list[Burst] = []
        self._start_ns = self._end_ns = 0.0
        self._rose_ns: float | None = None
        self._quiet = cpu.alarm(self._deliver)

    def edge(self, high: bool) -> None:
        """The processor itself has moved the pin."""
        now_ns = self._cpu.timeline.nanos
        if high:
            self._rose_ns = now_ns
        elif self._rose_ns is not None:
            high_ns = now_ns - self._rose_ns
            self.add([burst_of([high_ns], high_ns)], self._rose_ns, now_ns)
            self._rose_ns = None

    def add(self, bursts: list[Burst], start_ns: float, end_ns: float) -> None:
        """The times may lie ahead: a state machine's pulses are worked out in advance."""
        if not self._bursts:
            self._start_ns = start_ns
        self._bursts += bursts
        self._end_ns = end_ns
        self._quiet.schedule(end_ns + _PAUSE_NS - self._cpu.timeline.nanos)

    def _deliver(self) -> None:
        bursts, self._bursts = self._bursts, []
        bits = "".join([burst.bits for burst in bursts])
        whole = len(bits) // 8
        if not whole:
            return  # a glitch, which the LEDs forget at the latch
        kinds = set(bursts)
        zero = max((high for kind in kinds for high in kind.zero_highs), default=self.timing_ns[0])
        one = min((high for kind in kinds for high in kind.one_highs), default=self.timing_ns[2])
        period = round((self._end_ns - self._start_ns) / len(bits))
        self.timing_ns = (zero, period - zero, one, period - one)
        self._cpu.sync()
        data = int(bits[: 8 * whole], 2).to_bytes(whole)
        self._hardware.leds.send(data, self.timing_ns, self._cpu.to_us(self._start_ns))
        spring_sabotage(self._cpu, self._hardware, "leds")
