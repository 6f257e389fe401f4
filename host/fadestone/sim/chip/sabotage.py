"""The simulator's planted bugs, as far as they can be planted from outside the chip."""

import math

from fadestone.errors import FadestoneError
from fadestone.sim.chip.cpu import Cpu
from fadestone.sim.hardware import Hardware


def spring_sabotage(cpu: Cpu, hardware: Hardware, call: str) -> None:
    kind = hardware.take_sabotage(call)
    if kind == "hang":
        cpu.stall(math.inf)
    elif kind:
        raise FadestoneError(
            "An exception cannot be planted in the emulated chip.",
            "Use this fault on the default or the micropython tier.",
        )
