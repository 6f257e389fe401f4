"""A passive piezo on a PWM pin: it sounds while the pin moves."""

from collections import deque
from typing import NamedTuple

from fadestone.sim.parts.clock import Clock

FULL_DUTY = 65535
REMEMBERED_TONES = 100_000
# Setting the pitch and then the duty takes two calls; what lies between them is not a note.
_SHORTEST_TONE_US = 500


class Tone(NamedTuple):
    start_ms: int
    hertz: int
    duration_ms: int


class Piezo:
    """A change of loudness continues a tone; a change of pitch starts another."""

    def __init__(self, clock: Clock) -> None:
        self.hertz = 0  # 0 while silent
        self.duty = 0  # of FULL_DUTY; 0 while silent
        self.pin_high = False  # silent, with the pin left high
        self._clock = clock
        self._since_us = 0
        self.changes: deque[tuple[float, int, float]] = deque(maxlen=REMEMBERED_TONES)
        self._ended: deque[Tone] = deque(maxlen=REMEMBERED_TONES)

    @property
    def tones(self) -> list[Tone]:
        """Everything heard, with the tone now sounding as far as it has got."""
        sounding = self._sounding()
        return [*self._ended, sounding] if sounding else list(self._ended)

    def drive(self, hertz: int, duty: int) -> None:
        self.pin_high = duty >= FULL_DUTY
        if not hertz or not 0 < duty < FULL_DUTY:
            hertz = duty = 0
        if hertz != self.hertz:
            if tone := self._sounding():
                self._ended.append(tone)
            self._since_us = self._clock.now_us
        elif duty == self.duty:
            return
        self.hertz, self.duty = hertz, duty
        self.changes.append((self._clock.now_us / 1000, hertz, duty / FULL_DUTY))

    def hold(self, high: bool) -> None:
        self.drive(0, FULL_DUTY if high else 0)

    def halt(self) -> None:
        """PWM.deinit() freezes the pin wherever it is. Mid-note, assume the worst."""
        self.hold(self.pin_high or self.duty > 0)

    def _sounding(self) -> Tone | None:
        length_us = self._clock.now_us - self._since_us
        if not self.hertz or length_us < _SHORTEST_TONE_US:
            return None
        return Tone(self._since_us // 1000, self.hertz, (length_us + 500) // 1000)
