"""USB serial: `sys.stdin`, `sys.stdout` and `select`. `print` takes the process's own stdout."""

import io
import sys

import pico_calls as calls
from pico_link import call, reply

POLLIN = calls.POLLIN
POLLOUT = calls.POLLOUT
POLLERR = 8
POLLHUP = 16
_FREE_POLLS = 8


class _Bytes(io.IOBase):
    def readinto(self, buffer: bytearray, size: int = -1) -> int:
        size = len(buffer) if size < 0 else min(size, len(buffer))
        return call(calls.SERIAL_READ, size, 0, 0, b"", buffer)

    def read(self, size: int) -> bytes:
        buffer = bytearray(size)
        self.readinto(buffer)
        return bytes(buffer)

    def write(self, data: bytes | str, size: int = -1) -> int:
        payload = data.encode() if isinstance(data, str) else data
        return call(calls.SERIAL_WRITE, size, 0, 0, payload)


class _Text(io.IOBase):
    def __init__(self) -> None:
        self.buffer = _Bytes()

    def read(self, size: int) -> str:
        return self.buffer.read(size).replace(b"\r", b"\n").decode()

    def readline(self) -> str:
        line = ""
        while not line.endswith("\n"):
            line += self.read(1)
        return line

    def write(self, text: str) -> int:
        return sys.stdout.write(text)


stdio = _Text()


class poll:  # noqa: N801
    """Every stream that can be registered is the one serial line."""

    def __init__(self) -> None:
        self._masks: dict[object, int] = {}
        self._wanted = 0
        self._answers: dict[int, tuple[tuple[object, int], ...]] = {}
        self._idle_polls = 0

    def register(self, stream: object, mask: int = POLLIN | POLLOUT) -> None:
        self._masks[stream] = mask
        self._prepare()

    modify = register

    def unregister(self, stream: object) -> None:
        self._masks.pop(stream, None)
        self._prepare()

    def _prepare(self) -> None:
        """Build every possible answer now, so that `ipoll` allocates nothing."""
        self._wanted = 0
        for mask in self._masks.values():
            self._wanted |= mask
        for ready in (0, POLLIN, POLLOUT, POLLIN | POLLOUT):
            pairs = ((stream, mask & ready) for stream, mask in self._masks.items())
            self._answers[ready] = tuple(pair for pair in pairs if pair[1])

    def ipoll(self, timeout_ms: int = -1, flags: int = 0) -> tuple[tuple[object, int], ...]:
        if not reply[4] & self._wanted:
            self._idle_polls += 1
            if timeout_ms or self._idle_polls >= _FREE_POLLS:
                self._idle_polls = 0
                call(calls.SERIAL_WAIT, self._wanted, timeout_ms)
        return self._answers[reply[4]]

    def poll(self, timeout_ms: int = -1) -> list[tuple[object, int]]:
        return list(self.ipoll(timeout_ms))
