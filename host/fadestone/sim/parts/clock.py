"""Virtual time, and the Pico's wrapping view of it."""

TICKS_PERIOD = 1 << 30
TICKS_MASK = TICKS_PERIOD - 1
NEVER = 1 << 62


class Clock:
    """`now_us` never wraps or restarts. Whoever runs the MCU moves it on."""

    __slots__ = ("now_us", "start_ms", "ticks_offset_us")

    def __init__(self, start_ms: int = 0) -> None:
        self.now_us = 0
        self.start_ms = start_ms
        self.ticks_offset_us = start_ms * 1000

    def restart_ticks(self) -> None:
        """After a reset the tick counters begin again at `start_ms`."""
        self.ticks_offset_us = self.start_ms * 1000 - self.now_us

    def ticks_ms(self) -> int:
        return (self.now_us + self.ticks_offset_us) // 1000 & TICKS_MASK

    def ticks_us(self) -> int:
        return (self.now_us + self.ticks_offset_us) & TICKS_MASK
