"""What Simulator asks of whatever runs the firmware."""

from dataclasses import dataclass
from pathlib import Path
from typing import Protocol

from fadestone.sim.hardware import Hardware
from fadestone.wiring import Profile


class PowerLost(BaseException):
    """The supply has just been cut. Not an Exception, because no firmware can catch it."""


class McuReset(BaseException):
    """The watchdog or machine.reset() has just reset the processor."""


class FirmwareError(Exception):
    """An exception ended main.py. The text is its traceback; the board is at the REPL."""


@dataclass(frozen=True)
class Setup:
    """What a tier is built from."""

    hardware: Hardware
    profile: Profile  # to store on a board that has none
    flash: Path  # a folder that exists, and that outlives resets and power cuts
    blank: bool  # start with no firmware
    crashes: list[str]  # add the text of each traceback that the tier sees


class Tier(Protocol):
    """Simulator calls these from one thread at a time, and resets the Hardware itself."""

    def start(self) -> None:
        """Release the processor from reset. It runs only inside `run_until`."""

    def run_until(self, until_us: int) -> None:
        """Run the firmware, moving `hardware.clock.now_us` on to `until_us` or a little past.

        May stop early by raising PowerLost, McuReset or FirmwareError.
        """

    def stop(self) -> None:
        """Halt at once: nothing more that the firmware does may reach the flash or the parts."""

    def close(self) -> None:
        """Free every process, thread and file. It follows `stop`."""
