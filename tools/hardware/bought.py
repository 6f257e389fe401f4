"""The room that each bought part needs, wires and solder included, where it is mounted."""

import shapely

from tools.hardware.layout import (
    LEAD_BUNDLE,
    LEAD_DEPTH,
    LED,
    LED_HEIGHT,
    STRIP_JOINTS,
    Layout,
)
from tools.hardware.shapes import Box, Point, Solid, union

FLEX = 0.4  # a panel or a strip, with its sticky tape
PCB = 1.6
SMALL_PARTS = 1.0  # the capacitors between LEDs
STRIP_WIDTH = 10.0
WIRE_JOINT = 3.0
PICO_LIFT, PICO_PCB, USB_SOCKET = 3.0, 1.0, 2.7
USB_PLUG_WIDTH, USB_PLUG_HEIGHT = 11.0, 8.5
PERFBOARD_LIFT = 2.0
CAPACITOR = 10.5  # lying down; the tallest thing on the perfboard
SENSOR_HEIGHT = 6.5  # foam tape, the board, and its sockets


def pico_holes(layout: Layout) -> list[Point]:
    return Box.around(layout.pico.centre, 47.0, 11.4).corners


def usb_z(layout: Layout) -> float:
    """The middle of the socket."""
    return layout.size.floor + PICO_LIFT + PICO_PCB + USB_SOCKET / 2


def strips(layout: Layout) -> list[Box]:
    """The mini's three pieces of strip, row 1 first."""
    field = layout.playfield
    rows = sorted({cup.centre[1] for cup in layout.cups.values()})
    return [Box.around((field.centre[0], y), field.width, STRIP_WIDTH) for y in rows]


def strip_joints(layout: Layout) -> list[Box]:
    return [
        box
        for strip in strips(layout)
        for box in (
            strip._replace(left=-STRIP_JOINTS, right=WIRE_JOINT),
            strip._replace(left=strip.right - WIRE_JOINT, right=strip.right + STRIP_JOINTS),
        )
    ]


def bought_parts(layout: Layout) -> list[Solid]:
    return [*_lights(layout), *_bay(layout), _leads(layout)]


def _lights(layout: Layout) -> list[Solid]:
    z = layout.leds_z
    leds = union(Box.around(centre, LED, LED).outline() for centre in layout.leds.values())
    parts = [Solid("LEDs").add(leds, z, z + LED_HEIGHT)]
    if layout.has_panel:
        panel = layout.lights.outline()
        sticks = union(tray.outline() for tray in layout.trays)
        return [
            *parts,
            Solid("panel").add(panel, z - FLEX, z).add(panel - leds, z, z + SMALL_PARTS),
            Solid("sticks").add(sticks, z - PCB, z).add(sticks - leds, z, z + SMALL_PARTS),
        ]
    pieces = union(strip.outline() for strip in strips(layout))
    joints = union(joint.outline() for joint in strip_joints(layout))
    return [
        *parts,
        Solid("strips").add(pieces, z - FLEX, z).add(pieces - leds - joints, z, z + SMALL_PARTS),
        Solid("strips' wires").add(joints, z, z + WIRE_JOINT),
    ]


def _bay(layout: Layout) -> list[Solid]:
    pico, floor, socket_z = layout.pico, layout.size.floor, usb_z(layout)
    socket = Box.around((pico.right - 1.5, pico.centre[1]), 5.6, 8.0)
    plug = Box.around((socket.right + 10, pico.centre[1]), 20, USB_PLUG_WIDTH)
    pico_z = floor + PICO_LIFT + PICO_PCB
    board, board_z = layout.perfboard, floor + PERFBOARD_LIFT + PCB
    sensors = union(sensor.outline() for sensor in layout.sensors)
    return [
        Solid("Pico").add(pico.outline(), pico_z - PICO_PCB, pico_z),
        Solid("Pico's parts")
        .add(socket.outline(), pico_z, pico_z + USB_SOCKET)
        .add(Box.around(pico.centre, 30, 11).outline(), pico_z, pico_z + USB_SOCKET),
        Solid("USB plug").add(
            plug.outline(), socket_z - USB_PLUG_HEIGHT / 2, socket_z + USB_PLUG_HEIGHT / 2
        ),
        Solid("perfboard").add(board.outline(), board_z - PCB, board_z),
        Solid("perfboard's parts").add(board.grown(-3).outline(), board_z, board_z + CAPACITOR),
        Solid("MPR121").add(sensors, layout.rim_z - SENSOR_HEIGHT, layout.rim_z),
    ]


def _leads(layout: Layout) -> Solid:
    pads, z = layout.profile.shape.pads, layout.pads_z - LEAD_DEPTH
    routes = union(shapely.LineString(layout.route(pad)) for pad in pads)
    joints = union(Box.around(layout.joint(pad), 3, LEAD_BUNDLE).outline() for pad in pads)
    bundle = routes.buffer(LEAD_BUNDLE / 2, cap_style="square", join_style="mitre")
    return Solid("leads").add(bundle, z - LEAD_BUNDLE, z).add(joints, z, layout.pads_z)
