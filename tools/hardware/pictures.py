"""The build guide's pictures, drawn from the STL files and the bought parts' sizes."""

import numpy as np

from tools.hardware import bought, copper
from tools.hardware.layout import LEAD_DEPTH, LED_HEIGHT, Layout
from tools.hardware.render import Body, Label, extruded, render
from tools.hardware.shapes import Box, Point, Prism, disc, union
from tools.hardware.stl import Triangles

_WHITE, _SLATE, _GREY, _BLACK = (244, 238, 222), (72, 80, 94), (140, 146, 156), (52, 52, 56)
_COPPER = (222, 140, 84)
_COLOURS = {
    "LEDs": (255, 236, 170), "panel": _BLACK, "sticks": _BLACK, "strips": _WHITE,
    "strips' wires": (205, 70, 60), "Pico": (40, 140, 80), "Pico's parts": (200, 204, 208),
    "USB plug": _BLACK, "perfboard": (200, 160, 90), "MPR121": (50, 100, 200),
    "leads": (255, 214, 0),
}  # fmt: skip
_ON_THE_GRID = ("MPR121", "leads")


def _moved(bodies: list[Body], up: float) -> list[Body]:
    return [body._replace(triangles=body.triangles + np.array([0, 0, up])) for body in bodies]


def _top(layout: Layout, mesh: Triangles) -> list[Body]:
    """As printed, with a change of filament above the cups' floors."""
    face = mesh[:, :, 2].min(axis=1) > layout.face_z - 0.01
    # At this size a letter's walls would hide its floor, so it is drawn flush.
    letters = extruded(Prism(layout.engraving, layout.face_z, layout.face_z + 0.02))
    return [Body(mesh[face], _SLATE), Body(mesh[~face], _WHITE), Body(letters, _WHITE, inked=False)]


def _perfboard_parts(layout: Layout) -> tuple[list[Body], list[Label]]:
    """One way to arrange them, with the piezo by the sound slots."""
    board, z = layout.perfboard, layout.size.floor + bought.PERFBOARD_LIFT + bought.PCB

    def at(across: float, along: float) -> Point:
        return board.left + across * board.width, board.front + along * board.depth

    resistors = union(Box.around(at(0.3, along), 7, 2.5).outline(1) for along in (0.44, 0.54))
    parts = (
        ("U2 and C2", Box.around(at(0.45, 0.2), 19, 6.5).outline(), 4, _BLACK),
        ("R1 and R2", resistors, 2.5, _WHITE),
        ("Piezo", disc(at(0.72, 0.62), 12.2), 6.5, _BLACK),
        ("C1, lying down", Box.around(at(0.35, 0.82), 13, 10).outline(1), 10, (50, 70, 140)),
    )
    bodies = [Body(extruded(Prism(shape, z, z + high)), colour) for _, shape, high, colour in parts]
    spots = [(text, shape.representative_point(), z + high) for text, shape, high, _ in parts]
    return bodies, [Label(text, (spot.x, spot.y, high)) for text, spot, high in spots]


def _base_labels(layout: Layout) -> list[Label]:
    firsts = {"First LED: data in": 0}
    for seat, player in enumerate(("Red", "Blue")[: len(layout.trays)]):
        firsts[f"{player}'s tray: data in"] = layout.profile.tray_leds(seat)[0]
    z = layout.leds_z + LED_HEIGHT
    labels = [Label(text, (*layout.leds[led], z)) for text, led in firsts.items()]
    return [*labels, Label("Pico", (*layout.pico.centre, bought.usb_z(layout) + 1))]


def _from_below(layout: Layout, bodies: list[Body]) -> bytes:
    spots = {
        "Slot for a3's lead": layout.joint("a3"),
        "Groove for row 2": (layout.pitch * 1.4, layout.pitch),
        "Groove for the keys": (layout.pitch * 1.4, layout.keys["menu"].centre[1]),
    }
    for index, sensor in enumerate(layout.sensors):
        spots[f"U{3 + index}: MPR121"] = sensor.centre
    labels = [Label(text, (-x, y, LEAD_DEPTH - layout.pads_z)) for text, (x, y) in spots.items()]
    turned = [body._replace(triangles=body.triangles * (-1, 1, -1)) for body in bodies]
    return render(turned, 0, 88, labels)


def _exploded(layout: Layout, layers: dict[str, list[Body]]) -> bytes:
    outside, step = layout.outside, 0.45 * layout.outside.depth
    edge = (outside.right, outside.centre[1])
    spots = {
        "Base": (*edge, layout.rim_z / 3),
        "Grid": (*edge, layout.pads_z),
        "Copper tape": (layout.playfield.right - 1, layout.pitch / 2, layout.pads_z),
        "Top": (*edge, layout.face_z),
    }
    bodies, labels = [], []
    for level, (name, (x, y, z)) in enumerate(spots.items()):
        bodies += _moved(layers[name], level * step)
        labels.append(Label(name, (x, y, z + level * step)))
    return render(bodies, 22, 24, labels, width=800)


def pictures(layout: Layout, meshes: dict[str, Triangles]) -> dict[str, bytes]:
    base, base_labels = _perfboard_parts(layout)
    base.append(Body(meshes["base"], _GREY))
    grid = [Body(meshes["grid"], _GREY)]
    for part in bought.bought_parts(layout):
        if part.name in _COLOURS:
            bodies = [Body(extruded(step), _COLOURS[part.name]) for step in part.steps]
            (grid if part.name in _ON_THE_GRID else base).extend(bodies)
    top = _top(layout, meshes["top"])
    metal = union(copper.pad_outline(layout, pad) for pad in layout.profile.shape.pads)
    pads = [Body(extruded(Prism(metal, layout.pads_z, layout.pads_z + 0.1)), _COPPER)]
    layers = {"Base": base, "Grid": grid, "Copper tape": pads, "Top": top}
    return {
        "assembled.png": render(base + grid + top, 10, 58, width=1000),
        "exploded.png": _exploded(layout, layers),
        "base.png": render(base, 10, 66, base_labels + _base_labels(layout)),
        "grid.png": _from_below(layout, grid + pads),
    }
