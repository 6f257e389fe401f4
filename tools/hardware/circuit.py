"""What is soldered to what. The pin table, the diagram and the parts list all come from this."""

from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

from fadestone.wiring import ELECTRODES_PER_CHIP, Profile

FIVE_VOLTS, THREE_VOLTS, GROUND = RAILS = ("5V", "3V3", "GND")

_GPIO_LEGS = (1, 2, 4, 5, 6, 7, 9, 10, 11, 12, 14, 15, 16, 17, 19, 20, 21, 22, 24, 25, 26, 27, 29)
PICO_LEGS = {f"GP{gpio}": leg for gpio, leg in enumerate(_GPIO_LEGS)} | {
    "GP26": 31, "GP27": 32, "GP28": 34, "3V3": 36, "GND": 38, "VBUS": 40,
}  # fmt: skip
SHIFTER_LEGS = {
    "1OE": 1, "1A": 2, "1Y": 3, "2OE": 4, "2A": 5, "GND": 7,
    "3A": 9, "3OE": 10, "4A": 12, "4OE": 13, "VCC": 14,
}  # fmt: skip
_ADDRESS_NETS = {0x5A: GROUND, 0x5B: THREE_VOLTS, 0x5C: "SDA", 0x5D: "SCL"}


class Part(NamedTuple):
    """`kind` is its key in the parts list."""

    kind: str
    name: str


class Pin(NamedTuple):
    ref: str
    name: str


@dataclass(frozen=True)
class Circuit:
    profile: Profile
    parts: dict[str, Part]
    nets: dict[str, list[Pin]]

    def refs(self, *kinds: str) -> list[str]:
        return [ref for ref, part in self.parts.items() if part.kind in kinds]

    def leg(self, pin: Pin) -> int | None:
        legs = {"pico": PICO_LEGS, "shifter": SHIFTER_LEGS}
        return legs.get(self.parts[pin.ref].kind, {}).get(pin.name)


def _chain(profile: Profile) -> list[Part]:
    if profile.shape.has_panel:
        trays = [Part("stick", f"{player}'s tray") for player in ("Red", "Blue")]
        return [Part("panel", "16x16 panel"), *trays]
    cups = profile.led_order
    return [Part("strip", " ".join(cups[first : first + 3])) for first in range(0, len(cups), 3)]


def circuit_of(profile: Profile) -> Circuit:
    sensors = {f"U{3 + index}": address for index, address in enumerate(profile.addresses)}
    chain = {f"D{1 + index}": part for index, part in enumerate(_chain(profile))}
    parts = {
        "U1": Part("pico", "Pico"),
        "U2": Part("shifter", "74AHCT125"),
        **{ref: Part("sensor", f"MPR121 0x{address:X}") for ref, address in sensors.items()},
        **chain,
        "R1": Part("data resistor", "330 Ω"),
        "R2": Part("piezo resistor", "220 Ω"),
        "C1": Part("bulk capacitor", "1000 µF"),
        "C2": Part("decoupling capacitor", "100 nF"),
        "BZ1": Part("piezo", "piezo"),
        **{pad: Part("pad", "pad") for pad in profile.shape.pads},
    }
    # The shifter's unused inputs are grounded too: a floating one oscillates.
    shifter_grounds = [f"U2.{pin}" for pin in SHIFTER_LEGS if pin not in ("1A", "1Y", "VCC")]
    nets = {
        FIVE_VOLTS: ["U1.VBUS", "U2.VCC", "C1.+", "C2.1", *(f"{ref}.5V" for ref in chain)],
        THREE_VOLTS: ["U1.3V3", *(f"{ref}.3V3" for ref in sensors)],
        GROUND: [
            *("U1.GND", *shifter_grounds, "C1.-", "C2.2", "BZ1.2"),
            *(f"{ref}.GND" for ref in (*sensors, *chain)),
        ],
        "SDA": [f"U1.GP{profile.sda_pin}", *(f"{ref}.SDA" for ref in sensors)],
        "SCL": [f"U1.GP{profile.scl_pin}", *(f"{ref}.SCL" for ref in sensors)],
        "LED data, 3.3 V": [f"U1.GP{profile.led_pin}", "U2.1A"],
        "LED data, 5 V": ["U2.1Y", "R1.1"],
        "Into D1": ["R1.2", "D1.DIN"],
        **{f"Into {to}": [f"{ref}.DOUT", f"{to}.DIN"] for ref, to in pairwise(chain)},
        "Sound": [f"U1.GP{profile.piezo_pin}", "R2.1"],
        "Into BZ1": ["R2.2", "BZ1.1"],
    }
    for ref, address in sensors.items():
        nets[_ADDRESS_NETS[address]].append(f"{ref}.ADDR")
    for pad in profile.shape.pads:
        chip, electrode = divmod(profile.electrodes[pad], ELECTRODES_PER_CHIP)
        nets[f"Pad {pad}"] = [f"{list(sensors)[chip]}.{electrode}", f"{pad}.lead"]
    wired = {net: [Pin(*pin.split(".")) for pin in pins] for net, pins in nets.items()}
    return Circuit(profile, parts, wired)
