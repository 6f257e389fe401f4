"""The mini with no printer: a card face over the same copper, on a crate of corrugated strips."""

import shapely

from tools.hardware import bought, copper
from tools.hardware.enclosure import M3_HOLE
from tools.hardware.layout import LED, Layout
from tools.hardware.shapes import Box, Outline, disc, union
from tools.hardware.sheet import FAINT, INK, PAPER, Sheet
from tools.hardware.template import copper_template

_BOARD = 3.0  # corrugated cardboard's thickness
_OVERHANG = 8.0


def sheets(layout: Layout) -> list[Sheet]:
    return [_face(layout), copper_template(layout), _floor(layout), _strips(layout)]


def _centred_sheet(layout: Layout) -> Sheet:
    return Sheet((PAPER.centre[0] - layout.outside.centre[0], 40 - layout.outside.front))


def _face(layout: Layout) -> Sheet:
    sheet = _centred_sheet(layout)
    sheet.shape(layout.outside.outline(), stroke=INK)
    # Only lines and letters: toner is carbon, and a solid black would join the pads.
    for cup in layout.cups:
        sheet.shape(copper.cup_floor(layout, cup), stroke=INK)
    for screw in layout.screws[:2]:
        sheet.shape(disc(screw, M3_HOLE), stroke=FAINT)
    sheet.shape(layout.engraving, INK)
    sheet.heading(
        "Cardboard mini: the face",
        "Print this on thin white card (160 g/m²), and cut along the outer line.",
        "Cover the cups and keys with one layer of clear tape, to keep the card dry.",
        "The copper goes on its back: use the next page. Prick the two circles to line them up.",
        "Score the slits lightly, and tear the copper out: a firm cut would go through the card.",
    )
    return sheet


def _floor(layout: Layout) -> Sheet:
    sheet = _centred_sheet(layout)
    sheet.shape(layout.outside.outline(), stroke=INK)
    side = layout.playfield.width
    for at in _walls(layout):
        sheet.line([(at, 0), (at, side)], FAINT, dashed=True)
        sheet.line([(0, at), (side, at)], FAINT, dashed=True)
    for strip in bought.strips(layout):
        sheet.shape(strip.outline(), stroke=INK)
    for place, cup in enumerate(layout.profile.led_order):
        x, y = layout.leds[place]
        sheet.shape(Box.around((x, y), LED, LED).outline(), "#fdf5d7", INK)
        sheet.text(str(place + 1), (x, y - 1.1))
        sheet.text(cup, (x, y + 8), colour=FAINT)
    pico = layout.pico
    clear_of_crate = Box.around((pico.centre[0], -_BOARD - pico.depth / 2), pico.width, pico.depth)
    boxes = [("Pico", clear_of_crate), ("Perfboard", layout.perfboard)]
    for name, box in boxes + [("MPR121", sensor) for sensor in layout.sensors]:
        sheet.shape(box.outline(1), stroke=INK)
        sheet.text(name, box.centre)
    for y in _props(layout):
        sheet.line([(layout.outside.left, y), (layout.outside.right, y)], FAINT, dashed=True)
    sheet.text("Red's edge", (layout.playfield.centre[0], layout.outside.front - 5), colour=FAINT)
    sheet.heading(
        "Cardboard mini: the floor",
        "Glue this to corrugated cardboard, and cut along the outer line.",
        "Stick the three pieces of LED strip down so that their arrows lead from 1 to 9.",
        "The crate and the props of the next page stand on the dashed lines.",
    )
    return sheet


def _walls(layout: Layout) -> list[float]:
    return [n * layout.pitch for n in range(layout.profile.shape.width + 1)]


def _props(layout: Layout) -> list[float]:
    """Two plain strips hold up the face's front and back edges."""
    return [layout.outside.front + _BOARD, layout.outside.back - _BOARD]


def _strips(layout: Layout) -> Sheet:
    height, side = layout.size.strip_gap + 2, layout.playfield.width
    walls = _walls(layout)
    blank = shapely.box(-_OVERHANG, 0, side + _OVERHANG, height)

    def notches(places: list[float], width: float, low: float, high: float) -> Outline:
        return union(shapely.box(x - width / 2, low, x + width / 2, high) for x in places)

    rows = [strip.centre[1] for strip in bought.strips(layout)]
    across = blank - notches(walls, _BOARD, 0, height / 2)
    along = blank - notches(walls, _BOARD, height / 2, height)
    along -= notches(rows, bought.STRIP_WIDTH + 1, 0, bought.WIRE_JOINT)
    pieces = [("Left to right", across)] * len(walls) + [("Front to back", along)] * len(walls)
    prop = Box.around((side / 2, height / 2), layout.outside.width, height).outline()
    pieces += [("Prop", prop)] * len(_props(layout))
    sheet = Sheet()
    for row, (name, outline) in enumerate(pieces):
        sheet.origin = (PAPER.centre[0] - side / 2, (len(pieces) - row - 1) * (height + 5) + 12)
        sheet.shape(outline, "#f0e2c8", INK)
        sheet.text(name, (side / 2, height / 2))
    sheet.heading(
        "Cardboard mini: the crate",
        f"Glue this to corrugated cardboard about {_BOARD:g} mm thick, and cut out the strips.",
        "Slot them together, with the wide notches down, over the LED strips.",
        "Each lead runs to the right along a left-to-right strip, 3 mm down, through the slots.",
    )
    return sheet
