"""The I2C bus between the Pico and its MPR121s, and the ways in which it fails."""

import math
import random

from fadestone.sim.parts.mpr121 import Mpr121

# MicroPython's numbers, which are not those of every host.
EIO, ETIMEDOUT = 5, 110
BITS_PER_BYTE = 9


class I2cBus:
    """Whole transfers raise OSError as machine.I2C does; a controller model can go bytewise."""

    def __init__(self, devices: dict[int, Mpr121], rng: random.Random) -> None:
        self.devices = devices
        self.held_for_pulses: float = 0  # SDA stays low until SCL has been pulsed this often
        self.garbage_reads = 0
        self.garbage_byte: int | None = 0xFF  # None: random bytes
        self._rng = rng
        self._selected: Mpr121 | None = None
        self._written = bytearray()
        self._garbled = False

    @property
    def stuck(self) -> bool:
        return self.held_for_pulses > 0

    def pulse_clock(self) -> None:
        """SCL was pulled low and let go by hand."""
        self.held_for_pulses = max(0, self.held_for_pulses - 1)

    def power_off(self) -> None:
        """A chip lets go of SDA with its power. A short, which no pulses would free, stays."""
        if self.held_for_pulses != math.inf:
            self.held_for_pulses = 0

    def write(self, address: int, data: bytes) -> None:
        self._device(address).write(data)

    def read(self, address: int, count: int, register: int | None = None) -> bytearray:
        """Read from `register` with a repeated START, or from where the pointer stands."""
        device = self.devices.get(address)
        if device is None or not device.present or self.held_for_pulses:
            raise self._failure()
        if device.scan.unsettled:
            device.scan.catch_up()
        data = device.read(count, register)
        if self.garbage_reads:
            self.garbage_reads -= 1
            return self._garbage(count)
        return data

    def start(self, address: int, reading: bool) -> bool:
        """A START or repeated START. True if a device acknowledges."""
        self.stop()
        try:
            self._selected = self._device(address)
        except OSError:
            return False
        self._selected.scan.catch_up()
        self._garbled = reading and self.garbage_reads > 0
        self.garbage_reads -= self._garbled
        return True

    def write_byte(self, value: int) -> bool:
        self._written.append(value)
        return self._selected is not None

    def read_byte(self) -> int:
        if self._selected is None:
            return 0xFF
        data = self._selected.read(1)
        return (self._garbage(1) if self._garbled else data)[0]

    def stop(self) -> None:
        if self._selected is not None and self._written:
            self._selected.write(bytes(self._written))
        self._selected = None
        self._written.clear()

    def _device(self, address: int) -> Mpr121:
        device = self.devices.get(address)
        if device is None or not device.present or self.held_for_pulses:
            raise self._failure()
        return device

    def _failure(self) -> OSError:
        return OSError(ETIMEDOUT if self.held_for_pulses else EIO)

    def _garbage(self, count: int) -> bytearray:
        if self.garbage_byte is None:
            return bytearray(self._rng.randbytes(count))
        return bytearray([self.garbage_byte]) * count
