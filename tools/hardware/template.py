"""The full-size template for the copper tape, as the top looks when it lies face down."""

from fadestone.wiring import ELECTRODES_PER_CHIP
from tools.hardware import copper
from tools.hardware.circuit import circuit_of
from tools.hardware.enclosure import M3_HOLE
from tools.hardware.layout import Layout
from tools.hardware.shapes import Box, disc
from tools.hardware.sheet import FAINT, INK, PAPER, Sheet

_COPPER = "#e3a47c"
_LEAD = "#1565c0"


def copper_template(layout: Layout) -> Sheet:
    size, field, outside = layout.size, layout.playfield, layout.outside
    shown = Box(outside.left, outside.front, field.right + 10, outside.back)
    under_heading = max(PAPER.back - 34 - shown.back, -shown.front)
    sheet = Sheet((PAPER.centre[0] + shown.centre[0], under_heading), mirrored=True)
    edge = [(shown.right, shown.front), *shown.corners[:2], (shown.right, shown.back)]
    sheet.line(edge, FAINT, dashed=True)
    for screw in layout.screws[:2]:
        sheet.shape(disc(screw, M3_HOLE), stroke=INK)
    sheet.text("Red's edge", (field.centre[0], shown.front + 2), colour=FAINT)

    for at, _ in copper.strips(layout):
        for start, end in ((-1.5, -4.5), (field.right + 1.5, field.right + 4.5)):
            sheet.line([(start, at), (end, at)])
            sheet.line([(at, start if start > 0 else -0.5), (at, end if start > 0 else -3)])

    sensors = circuit_of(layout.profile).refs("sensor")
    for pad in layout.profile.shape.pads:
        sheet.shape(copper.pad_outline(layout, pad), _COPPER, INK, name=f"pad-{pad}")
        sheet.shape(Box.around(layout.joint(pad), 3, 1.6).outline(0.7), _LEAD)
        chip, electrode = divmod(layout.profile.electrodes[pad], ELECTRODES_PER_CHIP)
        x, y = copper.pad_box(layout, pad).centre
        if pad in layout.cups and layout.profile.shape.cup_pixels % 2 == 0:
            x, y = x - size.panel_pitch / 2, y + size.panel_pitch / 2  # into a window
        sheet.text(pad, (x, y + 0.2), 3.4)
        sheet.text(f"{sensors[chip]}:{electrode}", (x, y - 2.5), 2.2, colour=_LEAD)

    sheet.heading(
        f"Fadestone {layout.profile.build}: copper, seen from behind",
        "1. Line up the dashed edge and the two holes with the back of the top. Mark the ticks "
        "and keys with a pin.",
        f"2. Lay tape from tick to tick: {size.border_tape:g} mm between and around the cups, "
        f"{size.tape:g} mm across them. Fill the keys with {size.border_tape:g} mm tape.",
        f"3. Trim the outside. Cut a {size.pad_gap:g} mm slit between every two pads, and peel it "
        "out. Press every crossing hard.",
        "4. Each lead joins its pad at the blue spot, and goes to the module and electrode named "
        "in blue.",
    )
    return sheet
