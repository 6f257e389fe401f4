"""What to buy. The electronic parts are counted from the circuit, and the rest from the layout."""

import csv
import io
import math
from typing import NamedTuple

from tools.hardware import copper
from tools.hardware.circuit import Circuit
from tools.hardware.enclosure import printed_parts
from tools.hardware.layout import Layout

_PLA_G_PER_MM3 = 0.00124
_PLA_USD_PER_G = 0.025


class Item(NamedTuple):
    name: str
    search: str
    number: str
    avoid: str
    usd: float
    """A rough price for one."""


class Row(NamedTuple):
    quantity: int
    refs: str
    item: Item


_LEDS_TO_AVOID = "RGBW (SK6812), 12 V (WS2811, WS2815) and clocked (APA102) LEDs"


def _catalogue(layout: Layout) -> dict[str, Item]:
    size = layout.size
    panel = f"{layout.lights.width:g} x {layout.lights.width:g} mm"
    return {
        "pico": Item(
            "Raspberry Pi Pico", "Raspberry Pi Pico (a Pico 2 works too)", "Raspberry Pi SC0915",
            "Soldered headers (Pico H), which do not fit the base; USB-C clones with other pins", 4,
        ),
        "shifter": Item(
            "Level shifter", "74AHCT125 DIP-14", "Texas Instruments SN74AHCT125N",
            "74HC125 and 74AHC125 (no T); bidirectional I2C shifters (BSS138, TXS0108)", 1,
        ),
        "sensor": Item(
            "Touch module",
            f"MPR121 breakout, at most {size.sensor_length:g} x {size.sensor_width:g} mm",
            "Adafruit 1982",
            "Boards with ADDR tied to ground by a trace: cut it before you wire ADDR to anything "
            "else, or 3V3 is shorted. Never feed it 5 V", 8,
        ),
        "strip": Item(
            "LED strip, a piece of 3 LEDs",
            f"WS2812B strip 5 V, {1000 / size.strip_pitch:.0f} LEDs a metre, 10 mm wide, IP30",
            "Adafruit 1376 (slide its sleeve off)",
            f"Another number of LEDs a metre; a poured waterproof coat; {_LEDS_TO_AVOID}", 1.5,
        ),
        "panel": Item(
            "LED panel", f"WS2812B 16x16 flexible panel 5 V, {panel}", "",
            f"Rigid panels and other sizes; {_LEDS_TO_AVOID}", 18,
        ),
        "stick": Item(
            "LED stick",
            f"WS2812B 8 LED stick, at most {size.stick_length:g} x {size.stick_width:g} mm",
            "Adafruit 1426", _LEDS_TO_AVOID, 4,
        ),
        "data resistor": Item(
            "Data resistor", "330 ohm resistor 1/4 W", "Yageo CFR-25JB-52-330R",
            "Anything outside 300-500 ohms", 0.1,
        ),
        "piezo resistor": Item(
            "Piezo resistor", "220 ohm resistor 1/4 W", "Yageo CFR-25JB-52-220R",
            "Anything under 100 ohms", 0.1,
        ),
        "bulk capacitor": Item(
            "Bulk capacitor", "1000 uF 10 V radial electrolytic capacitor", "Panasonic ECA-1AM102",
            "A can over 10 mm across; a rating under 6.3 V", 0.6,
        ),
        "decoupling capacitor": Item(
            "Shifter's capacitor", "100 nF ceramic capacitor, through-hole",
            "Kemet C315C104M5U5TA", "", 0.2,
        ),
        "piezo": Item(
            "Piezo", "passive piezo buzzer 12 mm", "TDK PS1240P02BT",
            "An active buzzer, which has one pitch; a magnetic one, which overloads the pin", 1,
        ),
    }  # fmt: skip


def _metres(millimetres: float) -> int:
    """With a fifth to spare."""
    return math.ceil(1.2 * millimetres / 1000)


def _materials(layout: Layout) -> list[tuple[int, Item]]:
    size, side = layout.size, layout.playfield.width
    inner = layout.profile.shape.width * len(copper.inner_strips(layout))
    borders = 2 * (len(copper.strips(layout)) - inner) * side
    borders += math.ceil(size.key_depth / size.border_tape) * side
    leads = sum(map(layout.lead_length, layout.profile.shape.pads))
    *dark, white = (
        _PLA_G_PER_MM3 * sum(each.outline.area * (each.top - each.bottom) for each in part.layers())
        for part in printed_parts(layout)
    )

    def tape(width: float, length: float) -> tuple[int, Item]:
        search = f"copper foil tape {width:g} mm with conductive adhesive"
        avoid = "Plain adhesive (most slug tape), which insulates the crossings; aluminium"
        return 1, Item(f"Copper tape, {width:g} mm: {_metres(length)} m", search, "", avoid, 4)

    def filament(name: str, grams: float, search: str, avoid: str) -> tuple[int, Item]:
        grams = 10 * math.ceil(grams / 10)
        return 1, Item(f"{name}: {grams} g", search, "", avoid, grams * _PLA_USD_PER_G)

    perfboard = f"double-sided perfboard {size.perfboard_width:g} x {size.perfboard_length:g} mm"
    conductive = "Conductive, carbon-fibre and metal-filled filament"
    return [
        (1, Item("Perfboard", perfboard, "", "", 1)),
        tape(size.tape, 2 * inner * side),
        tape(size.border_tape, borders),
        (1, Item(f"Wire for the pads: {_metres(leads)} m", "30 AWG wire-wrap wire", "",
                 "Thicker wire, which overfills the grooves; shielded wire", 4)),
        (1, Item("Hook-up wire: 3 m", "24 AWG stranded silicone wire", "", "Jumper leads", 3)),
        (1, Item("USB cable", "micro-USB data cable", "", "Charge-only cables", 3)),
        (len(layout.screws), Item("Screw for the top", "M3 x 10 self-tapping pan head", "",
                                  "Countersunk heads, which split the top", 0.1)),
        (4, Item("Screw for the Pico", "M2 x 4 self-tapping pan head", "", "", 0.1)),
        (1, Item("Foam tape", "double-sided foam tape 1 mm", "", "", 2)),
        filament("Filament for the top", white, "white PLA", conductive),
        filament("Filament for the grid and base", sum(dark), "black PLA", conductive),
    ]  # fmt: skip


def rows(circuit: Circuit, layout: Layout) -> list[Row]:
    catalogue = _catalogue(layout)
    kinds = dict.fromkeys(part.kind for part in circuit.parts.values() if part.kind != "pad")
    electronics = [
        Row(len(circuit.refs(kind)), " ".join(circuit.refs(kind)), catalogue[kind])
        for kind in kinds
    ]
    return electronics + [Row(quantity, "", item) for quantity, item in _materials(layout)]


def as_csv(listed: list[Row]) -> str:
    text = io.StringIO()
    writer = csv.writer(text, lineterminator="\n")
    heads = ("Quantity", "References", "Part", "Search for", "Maker's part number", "Avoid")
    writer.writerow((*heads, "Estimated price each (USD)"))
    for quantity, refs, item in listed:
        writer.writerow((quantity, refs, *item[:-1], f"{item.usd:.2f}"))
    return text.getvalue()
