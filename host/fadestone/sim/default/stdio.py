"""sys.stdin, sys.stdout and select.poll over the USB model."""

from collections.abc import Iterator
from typing import Any

from fadestone.sim.default.processor import Processor

POLLIN, POLLOUT, POLLERR, POLLHUP = 1, 4, 8, 16
_CALL_US = 10
_GLANCE_US = 1000
_NOTHING: Iterator[tuple[object, int]] = iter(())


class RawStream:
    """The `.buffer` of either stream. It converts nothing, and reads block until satisfied."""

    def __init__(self, cpu: Processor) -> None:
        self._cpu = cpu
        self._usb = cpu.hardware.usb

    def read(self, count: int) -> bytes:
        cpu, usb = self._cpu, self._usb
        cpu.spend(_CALL_US)
        data = usb.read(count)
        while len(data) < count and not usb.interrupted:
            cpu.spend(_GLANCE_US)
            data += usb.read(count - len(data))
        self._notice_interrupt()
        return data

    def readinto(self, buffer: Any, count: int | None = None) -> int:
        count = len(buffer) if count is None else min(count, len(buffer))
        buffer[:count] = self.read(count)
        return count

    def readline(self) -> bytes:
        line = b""
        while not line.endswith(b"\n"):
            line += self.read(1)
        return line

    def write(self, data: Any, *span: int) -> int:
        """Takes `(data, count)` and `(data, offset, count)` too, as MicroPython's streams do."""
        data = data.encode() if isinstance(data, str) else bytes(memoryview(data))
        if span:
            data = data[span[0] if len(span) == 2 else 0 :][: span[-1]]
        self._cpu.spend(_CALL_US)
        sent = taken = self._usb.write(data, self._cpu.spend)
        while taken and sent < len(data):  # a stream tries again until a write takes nothing
            taken = self._usb.write(data[sent:], self._cpu.spend)
            sent += taken
        self._notice_interrupt()
        return sent

    def _notice_interrupt(self) -> None:
        if self._usb.interrupted:
            self._cpu.attend()
            self._cpu.spend(0)


class TextStream:
    """Reads CR as LF, and writes LF as CR LF in a write of its own."""

    def __init__(self, cpu: Processor) -> None:
        self.buffer = RawStream(cpu)

    def read(self, count: int) -> str:
        return "".join(self._character() for _ in range(count))

    def readline(self) -> str:
        line = ""
        while not line.endswith("\n"):
            line += self._character()
        return line

    def write(self, text: Any) -> int:
        data = text.encode() if isinstance(text, str) else bytes(memoryview(text))
        for number, part in enumerate(data.split(b"\n")):
            if number:
                self.buffer.write(b"\r\n")
            if part:
                self.buffer.write(part)
        return len(data)

    def _character(self) -> str:
        first = self.buffer.read(1)
        following = sum(first[0] >= lead for lead in (0xC0, 0xE0, 0xF0))
        return (first + self.buffer.read(following)).decode(errors="replace").replace("\r", "\n")


class Poll:
    """POLLOUT promises room for one byte, not for a line."""

    def __init__(self, cpu: Processor) -> None:
        self._cpu = cpu
        self._usb = cpu.hardware.usb
        self._masks: dict[object, int] = {}
        self._wanted = 0

    def register(self, stream: object, mask: int = POLLIN | POLLOUT) -> None:
        if not isinstance(stream, RawStream | TextStream):
            raise OSError("stream operation not supported")
        self._masks[stream] = mask
        self._wanted |= mask

    modify = register

    def unregister(self, stream: object) -> None:
        self._masks.pop(stream, None)

    def poll(self, timeout_ms: int = -1) -> list[tuple[object, int]]:
        cpu, usb = self._cpu, self._usb
        cpu.spend(_CALL_US)
        while True:
            ready = POLLIN if usb.ring else 0
            if self._wanted & POLLOUT and usb.room:
                ready |= POLLOUT
            if ready:
                found = [(each, mask & ready) for each, mask in self._masks.items() if mask & ready]
                if found:
                    return found
            if timeout_ms == 0:
                return []
            timeout_ms -= 1
            cpu.spend(_GLANCE_US)

    def ipoll(self, timeout_ms: int = -1, flags: int = 0) -> Iterator[tuple[object, int]]:
        if timeout_ms == 0 and self._wanted == POLLIN and not self._usb.ring:
            self._cpu.spend(_CALL_US)  # nearly every step of the firmware asks just this
            return _NOTHING
        return iter(self.poll(timeout_ms))
