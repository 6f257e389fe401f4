"""The watchdog's registers over its model, and the ring oscillator's random bit."""

import random

from fadestone.sim.chip.cpu import Cpu, Registers
from fadestone.sim.parts import watchdog
from fadestone.sim.tier import McuReset

_LOAD, _TICK = 0x04, 0x2C
_TRIGGER = 1 << 31
_COUNTS_PER_MS = 2000  # an erratum: it counts down by two
_OSCILLATOR, _RANDOM_BIT = 0x40060000, 0x1C


class WatchdogRegisters(Registers):
    def __init__(self, cpu: Cpu, model: watchdog.Watchdog) -> None:
        super().__init__()
        self._cpu = cpu
        self._model = model
        cpu.attach(watchdog.CTRL, self)

    def read_uint32(self, offset: int) -> int:
        if offset == _LOAD or offset >= _TICK:
            return self.values.get(offset, 0)
        return self._model.read32(watchdog.CTRL + offset)

    def write_uint32(self, offset: int, value: int) -> None:
        self._cpu.sync()
        model = self._model
        self.values[offset] = value
        if offset == 0 and value & _TRIGGER:
            raise McuReset
        starts = offset == 0 and value & watchdog.ENABLE and not model.armed
        if starts or (offset == _LOAD and model.armed):
            model.arm(min(watchdog.LONGEST_MS, self.values.get(_LOAD, 0) // _COUNTS_PER_MS))
        elif offset == 0 or watchdog.SCRATCH <= watchdog.CTRL + offset < watchdog.CTRL + _TICK:
            model.write32(watchdog.CTRL + offset, value)


class RingOscillator(Registers):
    def __init__(self, cpu: Cpu, entropy: random.Random) -> None:
        super().__init__()
        self._entropy = entropy
        cpu.attach(_OSCILLATOR, self)

    def read_uint32(self, offset: int) -> int:
        return self._entropy.getrandbits(1) if offset == _RANDOM_BIT else 0xFFFFFFFF
