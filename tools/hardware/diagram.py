"""The wiring diagram. Parts have fixed places, and every wire and flag comes from the circuit."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import pairwise
from xml.etree import ElementTree

import schemdraw
from schemdraw import elements
from schemdraw.types import Side

from tools.hardware.circuit import FIVE_VOLTS, GROUND, RAILS, THREE_VOLTS, Circuit, Pin
from tools.hardware.shapes import Point

_STEP = 0.7  # from one pin to the next
_LEAD = 0.7
_INK = "#222222"
_COLOURS = {
    FIVE_VOLTS: "#c62828", THREE_VOLTS: "#d96c00", GROUND: _INK, "Pad": "#a1552b",
    "SDA": "#1565c0", "SCL": "#8a7a00", "LED": "#2e7d32", "Into": "#2e7d32",
    "Sound": "#6a1b9a", "Into BZ1": "#6a1b9a",
}  # fmt: skip
_FILLS = {"pico": "#dcefdc", "sensor": "#dce8f7", "shifter": "#e8e8e8"}
_Pins = Sequence[str | None]  # pins from the top down; None leaves a gap


@dataclass
class Diagram:
    """`pins` has where each pin's lead ends, and `outwards` which way it points along x."""

    circuit: Circuit
    drawing: schemdraw.Drawing
    pins: dict[Pin, Point] = field(default_factory=dict)
    outwards: dict[Pin, int] = field(default_factory=dict)

    def svg(self) -> str:
        # The CAD libraries give SVG a prefix for the whole process as they are imported.
        ElementTree.register_namespace("", "http://www.w3.org/2000/svg")
        text = self.drawing.get_imagedata("svg").decode()
        text = text.replace('font-family="sans"', 'font-family="sans-serif"')  # browsers' name
        return re.sub(r"\d+\.\d{3,}", lambda number: f"{float(number[0]):.2f}", text) + "\n"

    def box(self, ref: str, top_left: Point, width: float, left: _Pins, right: _Pins) -> None:
        part, rows = self.circuit.parts[ref], max(len(left), len(right))
        chip = elements.Ic(size=(width, (rows + 0.4) * _STEP))
        sides: dict[Side, _Pins] = {"L": left, "R": right}
        for side, names in sides.items():
            chip.side(side, pad=0.7 * _STEP, leadlen=_LEAD, label_size=12, pinlabel_size=10)
            for row, name in enumerate(names):
                if name:
                    leg = str(self.circuit.leg(Pin(ref, name)) or "")
                    slot = f"{rows - row}/{rows}"
                    chip.pin(side, name, leg, slot=slot, anchorname=f"at {name}")
        x, y = top_left
        chip.label(f"{ref}  {part.name}", loc="top", fontsize=13)
        chip.right().at((x, y - (rows - 0.3) * _STEP)).fill(_FILLS.get(part.kind, "#fdf5d7"))
        self.drawing.add(chip)
        for direction, names in ((-1, left), (1, right)):
            for name in filter(None, names):
                self._note(Pin(ref, name), chip.absanchors[f"at {name}"], direction)

    def inline(self, ref: str, part: elements.Element2Term, start: Point, names: str) -> None:
        part.length(2).at(start).right().label(
            f"{ref}  {self.circuit.parts[ref].name}", fontsize=12, ofst=0.2
        )
        self.drawing.add(part)
        self._note(Pin(ref, names[0]), part.absanchors["start"], -1)
        self._note(Pin(ref, names[1]), part.absanchors["end"], 1)

    def _note(self, pin: Pin, at: Sequence[float], direction: int) -> None:
        self.pins[pin], self.outwards[pin] = (round(at[0], 4), round(at[1], 4)), direction

    def line(self, points: list[Point], colour: str) -> None:
        for start, end in pairwise(points):
            if start != end:
                self.drawing.add(elements.Line().at(start).to(end).color(colour))

    def flag(self, pin: Pin, text: str, colour: str) -> None:
        """Pins with the same flag are joined."""
        tag = elements.Tag(width=max(1.25, 0.5 + 0.22 * len(text))).at(self.pins[pin])
        tag.theta(0 if self.outwards[pin] > 0 else 180).label(text, fontsize=11).color(colour)
        self.drawing.add(tag)


def _place(diagram: Diagram) -> None:
    circuit, profile = diagram.circuit, diagram.circuit.profile
    sda, scl, led, piezo = (
        f"GP{pin}" for pin in (profile.sda_pin, profile.scl_pin, profile.led_pin, profile.piezo_pin)
    )
    signals = [sda, scl, None, None, led, None, None, piezo]
    diagram.box("U1", (0, 0), 3.4, ["VBUS", "3V3", "GND"], signals)

    # The modules stand above the Pico, and the LEDs' chain runs to the right of it.
    for index, ref in enumerate(circuit.refs("sensor")):
        used = [pin.name for pins in circuit.nets.values() for pin in pins if pin.ref == ref]
        electrodes = sorted(filter(str.isdigit, used), key=int)
        left = ["3V3", "GND", "ADDR", *[None] * 7, "SDA", "SCL"]
        diagram.box(ref, (10 + 10.5 * index, 14 * _STEP), 3, left, electrodes)

    row = diagram.pins[Pin("U1", led)][1]
    grounds = [pin.name for pin in circuit.nets[GROUND] if pin.ref == "U2"]
    diagram.box("U2", (10, row), 3, ["1A", *grounds[:4]], ["1Y", "VCC", *grounds[4:]])
    diagram.inline("R1", elements.Resistor(), (15.6, row), "12")
    for index, ref in enumerate(circuit.refs("strip", "panel", "stick")):
        out = ["DOUT"] if any(Pin(ref, "DOUT") in pins for pins in circuit.nets.values()) else []
        diagram.box(ref, (20.5, row - 5 * _STEP * index), 3, ["DIN", "5V", "GND"], out)

    bottom = row - 11 * _STEP
    diagram.inline("R2", elements.Resistor(), (6.5, bottom), "12")
    diagram.inline("BZ1", elements.Crystal(), (9.5, bottom), "12")
    diagram.inline("C1", elements.Capacitor2(polar=True), (0.7, bottom + 3 * _STEP), "+-")
    diagram.inline("C2", elements.Capacitor(), (0.7, bottom), "12")


def _join(diagram: Diagram, net: str, pins: list[Pin], colour: str) -> None:
    source, *others = pins
    x, y = diagram.pins[source]
    if net in ("SDA", "SCL"):
        # A bus along the bottom of the modules, with a riser to each.
        ends = sorted((diagram.pins[pin] for pin in others), reverse=True)
        for index, (end_x, end_y) in enumerate(ends):
            riser = end_x - (2.2 if net == "SDA" else 1.7)
            diagram.line([(x, y), (riser, y), (riser, end_y), (end_x, end_y)], colour)
            if index:
                shared = end_x == ends[index - 1][0]  # ADDR is on this line too
                branch = (riser, end_y if shared else y)
                diagram.drawing.add(elements.Dot().at(branch).color(colour))
        return
    end_x, end_y = diagram.pins[others[0]]
    if end_x > x:
        middle = (x + end_x) / 2
        diagram.line([(x, y), (middle, y), (middle, end_y), (end_x, end_y)], colour)
    else:  # back to the left, between one box and the next
        between = end_y + 1.9 * _STEP
        diagram.line([(x, y), (x, between), (end_x, between), (end_x, end_y)], colour)


def diagram_of(circuit: Circuit) -> Diagram:
    drawing = schemdraw.Drawing(canvas="svg", show=False)
    drawing.config(color=_INK, bgcolor="white", lw=1.6, margin=0.7)
    diagram = Diagram(circuit, drawing)
    _place(diagram)
    for net, pins in circuit.nets.items():
        colour = _COLOURS.get(net) or _COLOURS[net.split()[0]]
        if net in RAILS:
            for pin in pins:
                diagram.flag(pin, net, colour)
        elif net.startswith("Pad"):
            diagram.flag(pins[0], pins[1].ref, colour)
        else:
            _join(diagram, net, pins, colour)
    notes = [
        (f"Fadestone {circuit.profile.build}", 20, 14),
        ("Flags with the same name are joined.", 12, 12.5),
        ("Brown flags are the copper pads.", 12, 11.7),
        ("Numbers outside U1 and U2 are legs.", 12, 10.9),
        ("Wires join only at a dot.", 12, 10.1),
    ]
    for text, size, height in notes:
        label = elements.Label().at((-2, height * _STEP)).label(text, fontsize=size, halign="left")
        drawing.add(label)
    return diagram
