"""What the piezo's PWM sounds like, for the page and for WAV files."""

import math
import wave
from array import array
from collections.abc import Sequence
from typing import BinaryIO, NamedTuple

VOICE = (0.3, 0.0, 0.06, 0.0, 0.02)
"""The level of each harmonic: a square wave, dulled as a slate lid would dull it."""

SAMPLE_RATE = 44_100
_EASING = 1 - math.exp(-1 / (0.0005 * SAMPLE_RATE))  # half a millisecond, so that notes do not pop
_INAUDIBLE = 1e-5


class Change(NamedTuple):
    """From `ms` on the board's clock, the piezo sounds like this."""

    ms: float
    hertz: int
    loudness: float

    @classmethod
    def from_pwm(cls, ms: float, hertz: int, duty: float) -> "Change":
        # The fundamental of a pulse wave is loudest at half duty, and follows a sine.
        return cls(ms, hertz, round(math.sin(math.pi * duty), 4))


def write_wav(file: BinaryIO, changes: Sequence[Change], start_ms: float, end_ms: float) -> None:
    """Write the sound between two times as 16-bit mono."""

    def sample_at(ms: float) -> int:
        return round((min(max(ms, start_ms), end_ms) - start_ms) * SAMPLE_RATE / 1000)

    samples = array("h", bytes(2 * sample_at(end_ms)))
    phase = level = 0.0
    hertz = 0
    ends = [change.ms for change in changes[1:]] + [end_ms]
    for change, ends_ms in zip(changes, ends, strict=False):
        hertz = change.hertz or hertz
        # A harmonic above half the sample rate would fold back as a note that nobody played.
        harmonics = [
            (order, 32767 * share)
            for order, share in enumerate(VOICE, 1)
            if share and order * hertz < SAMPLE_RATE / 2
        ]
        for index in range(sample_at(change.ms), sample_at(ends_ms)):
            level += (change.loudness - level) * _EASING
            if level < _INAUDIBLE and not change.loudness:
                break
            phase += math.tau * hertz / SAMPLE_RATE
            wave_now = sum(share * math.sin(order * phase) for order, share in harmonics)
            samples[index] = round(level * wave_now)
    with wave.open(file, "wb") as wav:
        wav.setparams((1, 2, SAMPLE_RATE, len(samples), "NONE", ""))
        wav.writeframes(samples)
