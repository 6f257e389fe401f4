"""Every way in which the simulated parts can be made to fail."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from fadestone.sim.agenda import Agenda
from fadestone.sim.hardware import Hardware, Sabotage
from fadestone.sim.parts import capacitance, leds
from fadestone.sim.parts.electrode import Electrode
from fadestone.sim.parts.flash import TYPICAL_ERASE_US
from fadestone.sim.tier import McuReset, PowerLost

Undo = Callable[[], object]
_IDLE_COUNTS = 724  # where auto-configuration puts a pad at 3.3 V
_MANY = 1_000_000


@dataclass(frozen=True)
class Parameter:
    """Its type is its default's. A text without `choices` is `all`, or pads joined by commas."""

    name: str
    default: bool | int | float | str
    summary: str
    low: float = 0
    high: float = _MANY
    choices: tuple[str, ...] = ()


@dataclass(frozen=True)
class Fault:
    """`apply` returns what undoes it, or None if it is over as soon as it has happened."""

    name: str
    summary: str
    parameters: tuple[Parameter, ...]
    apply: Callable[..., Undo | None]


@dataclass(frozen=True)
class Rig:
    """What a fault works on. It calls `end` when it has run its course."""

    hardware: Hardware
    agenda: Agenda
    name: str
    end: Callable[[], None]

    def pads(self, names: str) -> list[Electrode]:
        pads, wanted = self.hardware.pads, names.split(",")
        return [electrode for pad, electrode in pads.items() if pad in wanted or "all" in wanted]


CATALOGUE: dict[str, Fault] = {}
_Apply = Callable[..., Undo | None]


def _fault(name: str, summary: str, *parameters: Parameter) -> Callable[[_Apply], _Apply]:
    def register(apply: _Apply) -> _Apply:
        CATALOGUE[name] = Fault(name, summary, parameters, apply)
        return apply

    return register


def _pad(default: str) -> Parameter:
    return Parameter("pad", default, "a pad, several joined by commas, or all")


_CHIP = Parameter("chip", 0, "which MPR121", 0, 3)
_NTH_WRITE = Parameter("write", 1, "which erase or program, counted from now", 1)
_CALL = Parameter("call", "i2c", "the call that it comes from", choices=("i2c", "leds", "pwm"))
_TIMES = Parameter("times", 1, "how many calls in a row", 1)


def _swap(part: object, attribute: str, faulty: object, sound: object) -> Undo:
    setattr(part, attribute, faulty)
    return partial(setattr, part, attribute, sound)


def _on_pads(pads: list[Electrode], change: Callable[[Electrode, bool], None]) -> Undo:
    def switch(on: bool) -> None:
        for electrode in pads:
            change(electrode, on)

    switch(True)
    return partial(switch, False)


# Pads.


def _add_noise(rig: Rig, deviation: Callable[[], float]) -> Undo:
    gauss = rig.hardware.rng(f"{rig.name} {rig.hardware.clock.now_us}").gauss
    chips = rig.hardware.chips
    for chip in chips:
        chip.set_noise(rig.name, lambda: gauss(0, deviation()))

    def undo() -> None:
        for chip in chips:
            chip.set_noise(rig.name, None)

    return undo


@_fault(
    "noise",
    "Random noise on every reading",
    Parameter("counts", 1.5, "standard deviation", 0, 500),
)
def _noise(rig: Rig, counts: float) -> Undo:
    return _add_noise(rig, lambda: counts)


@_fault(
    "led-noise",
    "Noise coupled from the LEDs, which grows with their current",
    Parameter("counts", 1.0, "standard deviation for each 100 mA of light", 0, 500),
)
def _led_noise(rig: Rig, counts: float) -> Undo:
    chain = rig.hardware.leds
    return _add_noise(rig, lambda: counts * chain.lit_ma / 100)


@_fault(
    "dip",
    "Every pad drops at once for a moment, as when the supply sags",
    Parameter("counts", 20.0, "how far", 0, 500),
    Parameter("ms", 10.0, "how long", 0, 60_000),
)
def _dip(rig: Rig, counts: float, ms: float) -> Undo:
    share = counts / (_IDLE_COUNTS - counts)
    rig.agenda.after(ms, rig.end)
    return _on_pads(rig.pads("all"), lambda pad, on: pad.add(rig.name, on * pad.idle_pf * share))


@_fault(
    "drift",
    "Capacitance creeps with warmth or damp; what has crept stays",
    Parameter("pf_per_minute", 1.0, "how fast", -600, 600),
    _pad("all"),
)
def _drift(rig: Rig, pf_per_minute: float, pad: str) -> Undo:
    return _on_pads(rig.pads(pad), lambda each, on: each.drift(on * pf_per_minute / 60))


@_fault(
    "thick-cover",
    "A thicker cover, through which a finger adds less",
    Parameter("mm", 3.0, "its thickness", 0.05, 50),
)
def _thick_cover(rig: Rig, mm: float) -> Undo:
    usual, thick = {pad: pad.finger_pf for pad in rig.pads("all")}, capacitance.finger_pf(mm)
    return _on_pads(list(usual), lambda pad, on: pad.set_finger(thick if on else usual[pad]))


@_fault("finger-down", "A finger rests on a pad, even through power-on", _pad("b2"))
def _finger_down(rig: Rig, pad: str) -> Undo:
    return _on_pads(rig.pads(pad), lambda each, on: each.press(on))


@_fault(
    "added-capacitance",
    "An object or a clip lead on a pad",
    _pad("b2"),
    Parameter("pf", 10.0, "how much", -20, 5000),
)
def _added_capacitance(rig: Rig, pad: str, pf: float) -> Undo:
    return _on_pads(rig.pads(pad), lambda each, on: each.add(rig.name, on * pf))


@_fault("shorted-pad", "A pad touches ground", _pad("b2"))
def _shorted_pad(rig: Rig, pad: str) -> Undo:
    return _on_pads(rig.pads(pad), Electrode.short)


# The MPR121 and its bus.


@_fault("touch-absent", "An MPR121 is unplugged; it comes back with its registers reset", _CHIP)
def _touch_absent(rig: Rig, chip: int) -> Undo:
    rig.hardware.chips[chip].reset()
    return _swap(rig.hardware.chips[chip], "present", False, True)


@_fault("touch-reset", "An MPR121 resets itself, with no error on the bus", _CHIP)
def _touch_reset(rig: Rig, chip: int) -> None:
    rig.hardware.chips[chip].reset()


@_fault("over-current", "Over-current on REXT stops an MPR121 each time it is started", _CHIP)
def _over_current(rig: Rig, chip: int) -> Undo:
    rig.hardware.chips[chip].overload(True)
    return partial(rig.hardware.chips[chip].overload, False)


@_fault(
    "low-idle",
    "An MPR121 answers properly, but its pads idle at 13 counts",
    Parameter("flagged", False, "whether it sets its out-of-range bits"),
    _CHIP,
)
def _low_idle(rig: Rig, flagged: bool, chip: int) -> Undo:
    rig.hardware.chips[chip].starve(True, flagged)
    return partial(rig.hardware.chips[chip].starve, False)


@_fault(
    "oscillator",
    "An MPR121's 1 kHz clock is at the edge of its tolerance",
    Parameter("khz", 0.65, "its rate", 0.65, 1.35),
    _CHIP,
)
def _oscillator(rig: Rig, khz: float, chip: int) -> Undo:
    rig.hardware.chips[chip].set_oscillator(khz)
    return partial(rig.hardware.chips[chip].set_oscillator, 1.0)


@_fault(
    "stuck-bus",
    "SDA is held low, and every transfer times out",
    Parameter("pulses", 9, "the SCL pulses that free it; 0 is a short that none do", 0, 100),
)
def _stuck_bus(rig: Rig, pulses: int) -> Undo:
    return _swap(rig.hardware.i2c, "held_for_pulses", pulses or math.inf, 0)


@_fault(
    "garbage-reads",
    "Reads succeed but return nonsense",
    Parameter("reads", 1, "how many in a row", 1),
    Parameter("fill", "ones", "the bytes returned", choices=("ones", "zeros", "random")),
)
def _garbage_reads(rig: Rig, reads: int, fill: str) -> Undo:
    rig.hardware.i2c.garbage_byte = {"ones": 0xFF, "zeros": 0}.get(fill)
    return _swap(rig.hardware.i2c, "garbage_reads", reads, 0)


# LEDs and serial.


@_fault("led-timing", "V5 LEDs: a pulse over 380 ns is a one, and frames within 280 us merge")
def _led_timing(rig: Rig) -> Undo:
    return _swap(rig.hardware.leds, "revision", leds.V5, leds.ORIGINAL)


@_fault("host-stalls", "The computer holds the port open and stops reading")
def _host_stalls(rig: Rig) -> Undo:
    rig.hardware.usb.stall(rig.name, True)
    return partial(rig.hardware.usb.stall, rig.name, False)


@_fault("echo", "The computer sends back all that the board writes, from its last 256 bytes on")
def _echo(rig: Rig) -> Undo:
    rig.hardware.usb.host_write(rig.hardware.usb.recent)
    return _swap(rig.hardware.usb, "echo", True, False)


# Flash, power and the program.


@_fault("flash-full", "No more data fits on the flash")
def _flash_full(rig: Rig) -> Undo:
    return _swap(rig.hardware.flash, "full", True, False)


@_fault("slow-erase", "Worn flash erases slowly", Parameter("ms", 400, "for each block", 1, 5000))
def _slow_erase(rig: Rig, ms: int) -> Undo:
    return _swap(rig.hardware.flash, "erase_us", ms * 1000, TYPICAL_ERASE_US)


def _at_write(rig: Rig, write: int, action: Callable[[], None]) -> Undo:
    def trip() -> None:
        rig.end()
        action()

    rig.hardware.flash.at_write(rig.name, write, trip)
    return partial(rig.hardware.flash.tripwires.pop, rig.name, None)


def _throw(kind: type[BaseException]) -> None:
    raise kind


@_fault("power-cut", "The power fails during a write to flash, and stays off", _NTH_WRITE)
def _power_cut(rig: Rig, write: int) -> Undo:
    return _at_write(rig, write, partial(_throw, PowerLost))


@_fault("interrupted-write", "Ctrl-C arrives during a write to flash", _NTH_WRITE)
def _interrupted_write(rig: Rig, write: int) -> Undo:
    return _at_write(rig, write, partial(rig.hardware.usb.host_write, b"\x03"))


@_fault("mcu-reset", "The Pico alone resets; the MPR121 runs on and the LEDs stay lit")
def _mcu_reset(rig: Rig) -> None:
    rig.agenda.after(0, partial(_throw, McuReset))


def _sabotage(kind: str, rig: Rig, call: str, times: int) -> Undo:
    rig.hardware.sabotage[call] = Sabotage(kind, times, rig.end)
    return partial(rig.hardware.sabotage.pop, call, None)


_fault("exception", "A bug raises RuntimeError", _CALL, _TIMES)(partial(_sabotage, "exception"))
_fault("out-of-memory", "A call raises MemoryError", _CALL, _TIMES)(partial(_sabotage, "memory"))
_fault("hang", "A bug loops for ever", _CALL, _TIMES)(partial(_sabotage, "hang"))
