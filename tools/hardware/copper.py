"""The pads: a lattice of straight copper tape under each cup, and a solid patch under each key.

A lattice lets the light through its windows, and no fingertip fits into one.
"""

import math

from tools.hardware.layout import Layout
from tools.hardware.shapes import Box, Outline, union

_WIDEST_WINDOW = 7.5


def inner_strips(layout: Layout) -> list[float]:
    """The middle of each strip of tape across a cup, measured from the cup's edge."""
    size, pitch = layout.size, layout.pitch
    if layout.has_panel:
        return [n * size.panel_pitch for n in range(1, layout.profile.shape.cup_pixels)]
    span = pitch - size.border_tape + size.tape
    # An odd number of windows puts one over the LED.
    windows = math.ceil(span / (_WIDEST_WINDOW + size.tape)) | 1
    return [(size.border_tape - size.tape) / 2 + n * span / windows for n in range(1, windows)]


def strips(layout: Layout) -> list[tuple[float, float]]:
    """The middle and the width of every strip. The same ones run across and along the board."""
    size, cups = layout.size, layout.profile.shape.width
    borders = [(n * layout.pitch, size.border_tape) for n in range(cups + 1)]
    inner = [(n * layout.pitch + at, size.tape) for n in range(cups) for at in inner_strips(layout)]
    return sorted(borders + inner)


def pad_box(layout: Layout, pad: str) -> Box:
    half = layout.size.pad_gap / 2
    if pad in layout.cups:
        return layout.cups[pad].grown(-half)
    key = layout.keys[pad]
    return Box(key.left + half, key.front, key.right - half, key.back)


def pad_outline(layout: Layout, pad: str) -> Outline:
    box = pad_box(layout, pad).outline()
    if pad in layout.keys:
        return box
    side = layout.playfield.width
    return box & union(
        Box.around(*place).outline()
        for at, width in strips(layout)
        for place in (((at, side / 2), width, side), ((side / 2, at), side, width))
    )


def cup_floor(layout: Layout, cup: str) -> Outline:
    """The thin part of the top, which glows."""
    return layout.cups[cup].grown(-layout.size.ridge / 2).outline(3)
