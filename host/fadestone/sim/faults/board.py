"""Faults of the LEDs, the serial line, the flash, the supply and the program itself."""

from collections.abc import Callable
from functools import partial

from fadestone.sim.faults.catalogue import Parameter, Rig, Undo, fault, swap
from fadestone.sim.hardware import Sabotage
from fadestone.sim.parts import leds
from fadestone.sim.parts.flash import TYPICAL_ERASE_US
from fadestone.sim.tier import McuReset, PowerLost

_NTH_WRITE = Parameter("write", 1, "which erase or program, counted from now", 1)
_CALL = Parameter("call", "i2c", "the call that it comes from", choices=("i2c", "leds", "pwm"))
_TIMES = Parameter("times", 1, "how many calls in a row", 1)


# LEDs and serial.


@fault("led-timing", "V5 LEDs: a pulse over 380 ns is a one, and frames within 280 us merge")
def _led_timing(rig: Rig) -> Undo:
    return swap(rig.hardware.leds, "revision", leds.V5, leds.ORIGINAL)


@fault("host-stalls", "The computer holds the port open and stops reading")
def _host_stalls(rig: Rig) -> Undo:
    rig.hardware.usb.stall(rig.name, True)
    return partial(rig.hardware.usb.stall, rig.name, False)


@fault("echo", "The computer sends back all that the board writes, from its last 256 bytes on")
def _echo(rig: Rig) -> Undo:
    rig.hardware.usb.host_write(rig.hardware.usb.recent)
    return swap(rig.hardware.usb, "echo", True, False)


# Flash, power and the program.


@fault("flash-full", "No more data fits on the flash")
def _flash_full(rig: Rig) -> Undo:
    return swap(rig.hardware.flash, "full", True, False)


@fault("slow-erase", "Worn flash erases slowly", Parameter("ms", 400, "for each block", 1, 5000))
def _slow_erase(rig: Rig, ms: int) -> Undo:
    return swap(rig.hardware.flash, "erase_us", ms * 1000, TYPICAL_ERASE_US)


def _at_write(rig: Rig, write: int, action: Callable[[], None]) -> Undo:
    rig.hardware.flash.at_write(rig.name, write, action)
    rig.is_spent = lambda: rig.name not in rig.hardware.flash.tripwires
    return partial(rig.hardware.flash.tripwires.pop, rig.name, None)


def _throw(kind: type[BaseException]) -> None:
    raise kind


@fault("power-cut", "The power fails during a write to flash, and stays off", _NTH_WRITE)
def _power_cut(rig: Rig, write: int) -> Undo:
    return _at_write(rig, write, partial(_throw, PowerLost))


@fault("interrupted-write", "Ctrl-C arrives during a write to flash", _NTH_WRITE)
def _interrupted_write(rig: Rig, write: int) -> Undo:
    return _at_write(rig, write, partial(rig.hardware.usb.host_write, b"\x03"))


@fault("mcu-reset", "The Pico alone resets; the MPR121 runs on and the LEDs stay lit")
def _mcu_reset(rig: Rig) -> None:
    rig.agenda.after(0, partial(_throw, McuReset))


def _sabotage(kind: str, rig: Rig, call: str, times: int) -> Undo:
    planted = rig.hardware.sabotage
    planted[call] = bug = Sabotage(kind, times)
    rig.is_spent = lambda: planted.get(call) is not bug
    return lambda: rig.is_spent() or planted.pop(call)


fault("exception", "A bug raises RuntimeError", _CALL, _TIMES)(partial(_sabotage, "exception"))
fault("out-of-memory", "A call raises MemoryError", _CALL, _TIMES)(partial(_sabotage, "memory"))
fault("hang", "A bug loops for ever", _CALL, _TIMES)(partial(_sabotage, "hang"))
