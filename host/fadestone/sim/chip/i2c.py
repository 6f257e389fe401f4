"""An I2C controller, as far as the Pico SDK uses one, with the wire's time for every byte.

rp2040py's takes no time, and reports an absent chip as a timeout where a Pico says EIO.
"""

from collections import deque

from fadestone.sim.chip.cpu import CYCLE_NS, Cpu, Registers
from fadestone.sim.chip.sabotage import spring_sabotage
from fadestone.sim.hardware import Hardware
from fadestone.sim.parts.i2c import BITS_PER_BYTE, I2cBus

BASES = (0x40044000, 0x40048000)
_TARGET, _COMMAND, _HIGH_COUNT, _LOW_COUNT = 0x04, 0x10, 0x1C, 0x20
_RAW_INTERRUPTS, _CLEAR_ABORT, _CLEAR_STOP = 0x34, 0x54, 0x60
_ENABLE, _RX_LEVEL, _ABORT_SOURCE = 0x6C, 0x78, 0x80
_READ, _STOP, _RESTART = 1 << 8, 1 << 9, 1 << 10
_TX_EMPTY, _ABORTED, _STOPPED = 1 << 4, 1 << 6, 1 << 9
_ADDRESS_REFUSED = 1
_I2C_FUNCTION = 3
_STUCK_POLL_NS = 200_000


class I2cController(Registers):
    def __init__(self, cpu: Cpu, hardware: Hardware, index: int) -> None:
        super().__init__()
        self._cpu = cpu
        self._hardware = hardware
        self._index = index
        self._received: deque[int] = deque(maxlen=16)
        self._flags = _TX_EMPTY
        self._open: I2cBus | None = None  # between a START that was answered and its STOP
        self._reading = False
        cpu.attach(BASES[index], self)

    def read_uint32(self, offset: int) -> int:
        if offset == _RAW_INTERRUPTS:
            if not self._flags & _TX_EMPTY:
                self._cpu.stall(_STUCK_POLL_NS)
            return self._flags
        if offset == _RX_LEVEL:
            return len(self._received)
        if offset == _COMMAND:
            return self._received.popleft() if self._received else 0
        if offset == _ABORT_SOURCE:
            return _ADDRESS_REFUSED if self._flags & _ABORTED else 0
        if offset in (_CLEAR_ABORT, _CLEAR_STOP):
            self._flags &= ~(_ABORTED if offset == _CLEAR_ABORT else _STOPPED)
        return self.values.get(offset, 0)

    def write_uint32(self, offset: int, value: int) -> None:
        if offset == _COMMAND:
            self._cpu.sync()
            bits = self._transfer(value)
            cycles_per_bit = self.values.get(_HIGH_COUNT, 0) + self.values.get(_LOW_COUNT, 0)
            self._cpu.stall(bits * cycles_per_bit * CYCLE_NS)
            if self._hardware.sabotage and value & _STOP:
                spring_sabotage(self._cpu, self._hardware, "i2c")
        else:
            self.values[offset] = value
            if offset == _ENABLE and not value & 1:
                self._received.clear()

    def _transfer(self, command: int) -> int:
        """Returns the clock periods that it takes."""
        reading, bits = bool(command & _READ), BITS_PER_BYTE
        bus = self._open
        if bus is None or command & _RESTART or reading != self._reading:
            self._open = None
            bus = self._wired_bus()
            if bus and bus.stuck:
                self._flags &= ~_TX_EMPTY  # the byte never leaves
                return 0
            self._flags |= _TX_EMPTY
            if not (bus and bus.start(self.values.get(_TARGET, 0), reading)):
                self._flags |= _ABORTED | _STOPPED
                return bits + 2
            self._open, self._reading = bus, reading
            bits += BITS_PER_BYTE + 1
        if reading:
            self._received.append(bus.read_byte())
        else:
            bus.write_byte(command & 0xFF)
        if command & _STOP:
            bus.stop()
            self._open = None
            self._flags |= _STOPPED
            bits += 1
        return bits

    def _wired_bus(self) -> I2cBus | None:
        wiring, pins = self._hardware.wiring, self._cpu.mcu.gpio
        for place, pin in enumerate((wiring.sda_pin, wiring.scl_pin)):
            if pin % 4 != 2 * self._index + place or pins[pin].function_select != _I2C_FUNCTION:
                return None
        return self._hardware.i2c
