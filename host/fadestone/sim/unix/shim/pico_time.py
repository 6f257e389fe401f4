"""`time` on the host's virtual clock, wrapping as a Pico's does."""

import pico_calls as calls
from pico_link import call, reply

_MASK = (1 << 30) - 1
_HALF = 1 << 29
# Each reply brings the time along. A loop that does nothing but read it must still see it pass.
_FREE_READINGS = 16
_READINGS_US = 100

_readings = 0
_last_us = 0


def ticks_us() -> int:
    global _readings, _last_us
    _readings = _readings + 1 if reply[3] == _last_us else 0
    if _readings >= _FREE_READINGS:
        call(calls.SLEEP, _READINGS_US)
    _last_us = reply[3]
    return _last_us


def ticks_ms() -> int:
    ticks_us()
    return reply[2]


def ticks_add(ticks: int, delta: int) -> int:
    if not -_HALF < delta < _HALF:
        raise OverflowError("ticks interval overflow")
    return (ticks + delta) & _MASK


def ticks_diff(end: int, start: int) -> int:
    return ((end - start + _HALF) & _MASK) - _HALF


def sleep_us(us: int) -> None:
    call(calls.SLEEP, us)


def sleep_ms(ms: int) -> None:
    call(calls.SLEEP, ms * 1000)


def sleep(seconds: float) -> None:
    sleep_ms(int(seconds * 1000))


def time() -> int:
    return 1609459200 + ticks_ms() // 1000  # a Pico wakes on 1 January 2021
