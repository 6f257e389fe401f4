"""Refuses dimensions that cannot work, each with its reason and the key to change."""

from collections.abc import Iterator
from itertools import combinations

from fadestone.errors import FadestoneError
from fadestone.wiring import TRAY_LEDS
from tools.hardware import bought, copper, inscription
from tools.hardware.enclosure import base, grid, tray_windows
from tools.hardware.layout import LEAD_BUNDLE, LEAD_DEPTH, LED, LED_HEIGHT, Layout
from tools.hardware.lettering import STROKE
from tools.hardware.sensing import FINGERTIP, LEAST_COUNTS, Sensing
from tools.hardware.shapes import Box, Prism, disc, union

LED_DISTANCE = 4.0  # closer than this, an LED's switching shows in a pad's readings
_THINNEST_SHEET = 0.6  # three layers
_SIGNAL_OVER_THRESHOLD = 1.5
_SCREW_HEAD = 5.6
_SLIVER_MM2 = 0.01

_Fault = tuple[str, str]  # the cause and the cure

# The keys that move or size each part, for when two of them collide.
_KEYS = {
    "MPR121": "bay_width, sensor_width",
    "perfboard": "bay_width, perfboard_width",
    "perfboard's parts": "inside_height, bay_width, perfboard_width",
    "Pico": "bay_width, wall",
    "LEDs": "baffle, panel_pitch",
    "sticks": "stick_length, stick_width",
    "USB plug": "inside_height, wall",
    "leads": "inside_height, deck, border_tape",
}


class CannotWork(FadestoneError):
    pass


def check(layout: Layout, cardboard: bool = False) -> Sensing:
    """Raise CannotWork at the first fault. Later checks rely on what earlier ones have shown."""
    for faults in (_printing, _heights, _tape, _bed, _words, _collisions):
        _refuse(layout, faults(layout))
    sensing = Sensing(layout, cardboard)
    _refuse(layout, _signals(sensing))
    return sensing


def _refuse(layout: Layout, faults: Iterator[_Fault]) -> None:
    for cause, cure in faults:
        raise CannotWork(f"The {layout.profile.build} cannot work: {cause}.", f"{cure}.")


def _printing(layout: Layout) -> Iterator[_Fault]:
    size = layout.size
    for key in ("wall", "baffle", "ridge"):
        if getattr(size, key) < 2 * size.nozzle:
            yield (
                f"a {key} of {getattr(size, key):g} mm is too thin to print with a "
                f"{size.nozzle:g} mm nozzle",
                f'Make "{key}" at least {2 * size.nozzle:g}',
            )
    for key in ("floor", "deck", "cover"):
        if getattr(size, key) < _THINNEST_SHEET:
            cause = f"a {key} of {getattr(size, key):g} mm is too thin to print"
            yield cause, f'Make "{key}" at least {_THINNEST_SHEET:g}'
    if size.letter_height * STROKE < size.nozzle:
        yield (
            f"letters {size.letter_height:g} mm high are too fine for a {size.nozzle:g} mm nozzle",
            f'Make "letter_height" at least {size.nozzle / STROKE + 0.05:.1f}',
        )


def _heights(layout: Layout) -> Iterator[_Fault]:
    key = "panel_gap" if layout.has_panel else "strip_gap"
    least = LED_HEIGHT + LED_DISTANCE + LEAD_BUNDLE + LEAD_DEPTH
    if layout.light_gap < least:
        cause = f"the pads' leads would pass within {LED_DISTANCE:g} mm of the LEDs' noise"
        yield cause, f'Make "{key}" at least {least:g}'
    below = bought.PCB + bought.WIRE_JOINT if layout.has_panel else 1
    if (short := layout.size.floor + below - layout.leds_z) > 0:
        cure = f'Add {short:.1f} to "inside_height", or take it from "{key}"'
        yield "there is no room under the LEDs for their supports and wires", cure


def _tape(layout: Layout) -> Iterator[_Fault]:
    size = layout.size
    if size.border_tape - size.pad_gap < 2:
        cure = 'Make "border_tape" at least 2 more than "pad_gap"'
        yield "the slit leaves under 1 mm of copper around a cup", cure
    if layout.pitch - size.ridge < 2 * FINGERTIP:
        yield "a cup is under two fingertips wide", 'Reduce "ridge", or use LEDs further apart'
    metal, floor = copper.pad_outline(layout, "a1"), copper.cup_floor(layout, "a1")
    for row in layout.profile.cup_leds("a1"):
        for led in row:
            face = Box.around(layout.leds[led], LED, LED).grown(-0.01).outline()
            if face.intersects(metal):
                yield "the copper would cover an LED", 'Use narrower "tape" or "border_tape"'
            if not floor.contains(face):
                yield "a ridge would cover an LED", 'Reduce "ridge"'
    if layout.has_panel and (TRAY_LEDS - 1) * size.stick_pitch + LED > size.stick_length:
        yield "a stick is shorter than its LEDs", 'Measure "stick_length" and "stick_pitch" again'


def _bed(layout: Layout) -> Iterator[_Fault]:
    size, part = layout.size, layout.outside
    needs, has = sorted((part.width, part.depth)), sorted((size.bed_width, size.bed_depth))
    if needs[0] > has[0] or needs[1] > has[1]:
        yield (
            f"its parts are {part.width:.1f} x {part.depth:.1f} mm, larger than the "
            f"{size.bed_width:g} x {size.bed_depth:g} mm bed",
            'Set "bed_width" and "bed_depth" for a larger printer, reduce "bay_width" or '
            '"letter_height", or choose a smaller build with --profile',
        )


def _words(layout: Layout) -> Iterator[_Fault]:
    face, lines = layout.outside.grown(-1).outline(), inscription.lines(layout)
    cure = 'Reduce "letter_height", or increase "bay_width"'
    taken = union(
        [
            *(copper.cup_floor(layout, cup) for cup in layout.cups),
            *(window.outline() for window in tray_windows(layout)),
            *(disc(screw, _SCREW_HEAD) for screw in layout.screws),
        ]
    )
    for line in lines:
        if taken.intersects(line.box.outline()):
            yield f'"{line.text}" runs into a cup, a tray or a screw on the top', cure
        if not face.contains(line.box.outline()):
            yield f'"{line.text}" runs off the top', cure
    for (one, a), (other, b) in combinations([(line, line.box) for line in lines], 2):
        if a.left < b.right and b.left < a.right and a.front < b.back and b.front < a.back:
            yield f'"{one.text}" runs into "{other.text}" on the top', cure


def _collide(one: list[Prism], other: list[Prism]) -> bool:
    return any(
        min(a.top, b.top) > max(a.bottom, b.bottom) and (a.outline & b.outline).area > _SLIVER_MM2
        for a in one
        for b in other
    )


def _collisions(layout: Layout) -> Iterator[_Fault]:
    parts = [*bought.bought_parts(layout), base(layout), grid(layout)]  # the top is above all
    layers = {part.name: part.layers() for part in parts}
    for one, other in combinations(layers, 2):
        if _collide(layers[one], layers[other]):
            keys = _KEYS.get(one) or _KEYS.get(other) or "inside_height, bay_width, clearance"
            yield f"the {one} and the {other} would be in each other's way", f"Look at {keys}"


def _signals(sensing: Sensing) -> Iterator[_Fault]:
    threshold = sensing.layout.profile.touch_threshold
    least = max(LEAST_COUNTS, _SIGNAL_OVER_THRESHOLD * threshold)
    name, pad = min(sensing.pads.items(), key=lambda each: each[1].counts())
    if pad.counts() < least:
        key = '"card"' if sensing.cardboard else '"cover" or "cup_depth"'
        yield (
            f"the cover is too thick to sense through with these pads. Through "
            f"{pad.cover_mm:g} mm, a finger on {name} gives {int(pad.counts())} counts, and a "
            f"touch_threshold of {threshold} needs {least:g}",
            f'Reduce {key}, or use wider "tape"',
        )
    if not sensing.handover_mm():
        cause = "a finger would be lost between two pads, so a slide would place a stone"
        yield cause, 'Reduce "pad_gap", "ridge" or "cup_depth"'
