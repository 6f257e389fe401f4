"""A Simulator running against the wall clock, behind a serial port that any program can open."""

import contextlib
import math
import threading
import time
from collections.abc import Callable, Iterator
from typing import Self, TypeVar

from fadestone.sim.parts.usb import FIFO_BYTES
from fadestone.sim.ports import open_port
from fadestone.sim.serial_host import KEPT_BYTES, Listener
from fadestone.sim.simulator import Simulator
from fadestone.sim.tier import FirmwareError

_LONGEST_STEP_MS = 10
_LONGEST_DEBT_S = 0.1  # a computer that falls further behind does not race to catch up
_QUIET_WAIT_S, _BUSY_WAIT_S = 0.004, 0.0005
_BUSY_FOR_S = 0.05
_READ_BYTES = 1024

Result = TypeVar("Result")


class LiveBoard:
    """Use it in a `with`, and meanwhile reach the Simulator only through `call`.

    The port stays open through resets and power cuts, unless `vanishes` makes it drop its client
    and come back under the same name, as a Pico's does.
    """

    def __init__(
        self,
        sim: Simulator,
        speed: float | None = 1.0,
        *,
        use_socket: bool = False,
        vanishes: bool = False,
    ) -> None:
        self.sim = sim
        self.speed = speed
        self.paused = False
        self._vanishes = vanishes
        self._port = open_port(use_socket, stable_name=vanishes)
        self._connection = sim.serial.connections
        self._outgoing = bytearray()
        self._traffic_s = 0.0
        self._failure: BaseException | None = None
        self._closing = False
        self._turnstile, self._lock = threading.Lock(), threading.Lock()
        self._holder: int | None = None
        self._thread = threading.Thread(target=self._live, name="live board", daemon=True)

    def __enter__(self) -> Self:
        self.listeners.append(self._keep_output)
        self._thread.start()
        return self

    def __exit__(self, *_: object) -> None:
        self._closing = True
        self._thread.join()
        self.listeners.remove(self._keep_output)
        self._port.close()
        self.sim.hardware.usb.stall("port", False)
        self._raise_failure()

    @property
    def port(self) -> str:
        """A device's path or a socket:// URL, for pyserial's `serial_for_url`."""
        return self._port.name

    @property
    def listeners(self) -> list[Listener]:
        """Each is called with "in" or "out" and the bytes, in whichever thread runs the board."""
        return self.sim.serial.listeners

    @property
    def speed(self) -> float | None:
        """Virtual seconds for each real one. None is as fast as the computer can."""
        return self._speed

    @speed.setter
    def speed(self, speed: float | None) -> None:
        if speed is not None and not 0 < speed < math.inf:
            raise ValueError(f"speed must be above 0, or None for flat out, not {speed}")
        self._speed = speed

    def call(self, action: Callable[[Simulator], Result]) -> Result:
        """Run `action(sim)` between two steps, and return its result."""
        self._raise_failure()
        with self._turn():
            result = action(self.sim)
        if self._holder != threading.get_ident():
            self._await_replugging()
        return result

    def _await_replugging(self) -> None:
        """Or the caller could open a port that the board's thread is just about to take away."""
        while self._is_port_stale() and self._thread.is_alive():
            time.sleep(_BUSY_WAIT_S)

    def _is_port_stale(self) -> bool:
        return self._vanishes and self._connection != self.sim.serial.connections

    def pause(self) -> None:
        with self._turn():
            self.paused = True

    def resume(self) -> None:
        self.paused = False

    def step(self, ms: float) -> None:
        """Run for this long at once, paused or not."""
        self.call(lambda _: self._run(ms))

    @contextlib.contextmanager
    def _turn(self) -> Iterator[None]:
        if self._holder == threading.get_ident():
            yield
            return
        with self._turnstile:  # or a board running flat out would take the lock straight back
            self._lock.acquire()
        self._holder = threading.get_ident()
        try:
            yield
        finally:
            self._holder = None
            self._lock.release()

    def _raise_failure(self) -> None:
        if self._failure is not None:
            raise RuntimeError("the simulator has stopped") from self._failure

    def _live(self) -> None:
        try:
            self._keep_pace()
        except BaseException as error:
            self._failure = error

    def _keep_pace(self) -> None:
        clock, owed_ms, last_s = self.sim.hardware.clock, 0.0, time.monotonic()
        while not self._closing:
            with self._turn():
                now_s, speed = time.monotonic(), self._speed
                if self.paused:
                    owed_ms = 0
                elif speed is None:
                    owed_ms = _LONGEST_STEP_MS
                else:
                    owed_ms += (now_s - last_s) * speed * 1000
                    owed_ms = min(owed_ms, _LONGEST_DEBT_S * speed * 1000)
                last_s, began_us = now_s, clock.now_us
                listening = self._receive()
                self._run(max(0, min(owed_ms, _LONGEST_STEP_MS)))
                owed_ms -= (clock.now_us - began_us) / 1000
                self._send()
            if self.paused or (speed is not None and owed_ms < 1):
                busy = now_s - self._traffic_s < _BUSY_FOR_S
                wait = self._port.wait if listening else time.sleep
                wait(_BUSY_WAIT_S if busy else _QUIET_WAIT_S)

    def _run(self, ms: float) -> None:
        with contextlib.suppress(FirmwareError):  # it is in sim.crashes, and on the port
            self.sim.run(ms)

    def _receive(self) -> bool:
        """Pass on what a client wrote. False while the board's buffers hold the client off."""
        sim = self.sim
        if self._is_port_stale():
            self._outgoing.clear()
            self._port.unplug()
            if sim.powered:
                self._port.plug()
            self._connection = sim.serial.connections
        if sim.powered and len(sim.hardware.usb.unsent) >= FIFO_BYTES:
            return False
        if data := self._port.receive(_READ_BYTES):
            self._traffic_s = time.monotonic()
            sim.write(data)
        return True

    def _keep_output(self, direction: str, data: bytes) -> None:
        if direction == "out":
            self._outgoing += data
            del self._outgoing[:-KEPT_BYTES]

    def _send(self) -> None:
        if self._outgoing and (sent := self._port.send(bytes(self._outgoing))):
            self._traffic_s = time.monotonic()
            del self._outgoing[:sent]
        self.sim.hardware.usb.stall("port", bool(self._outgoing))
