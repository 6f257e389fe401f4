"""The three printed parts. Each narrows away from the bed, so none needs supports."""

import shapely

from fadestone.wiring import TRAY_LEDS
from tools.hardware import bought, copper
from tools.hardware.layout import (
    CORNER_RADIUS,
    GROOVE,
    LEAD_DEPTH,
    LED_HEIGHT,
    POST,
    Layout,
)
from tools.hardware.shapes import Box, Outline, Solid, disc, union

M3_PILOT, M3_HOLE, M2_PILOT = 2.6, 3.4, 1.7
_PILLAR = 6.0
_GROOVE_DEPTH = 2.5  # outside the cups, where no wall is needed
_ABOVE_PARTS = 0.2  # walls end below the LEDs' faces, so that no light shines under them


def printed_parts(layout: Layout) -> list[Solid]:
    return [base(layout), grid(layout), top(layout)]


def _plate(layout: Layout) -> Outline:
    holes = union(disc(screw, M3_HOLE) for screw in layout.screws)
    return layout.outside.outline(CORNER_RADIUS) - holes


def _corner_marks(box: Box, reach: float) -> Outline:
    return union(Box.around(corner, 2 * reach, 2 * reach).outline() for corner in box.corners)


def _brackets(layout: Layout, box: Box) -> Outline:
    """Four corners that a board drops into."""
    room = box.grown(layout.size.clearance)
    return (room.grown(layout.size.baffle).outline() - room.outline()) & _corner_marks(box, 5)


def _usb_opening(layout: Layout) -> Box:
    middle = (layout.outside.right - layout.size.wall / 2, layout.pico.centre[1])
    return Box.around(middle, layout.size.wall, bought.USB_PLUG_WIDTH + 2 * layout.size.clearance)


def base(layout: Layout) -> Solid:
    size, rim = layout.size, layout.rim_z
    floor, outside = size.floor, layout.outside.outline(CORNER_RADIUS)
    hollow = layout.inside.outline(max(CORNER_RADIUS - size.wall, 0))
    solid = Solid("base").add(outside, 0, floor)
    posts = union(disc(screw, POST) for screw in layout.screws)
    pilots = union(disc(screw, M3_PILOT) for screw in layout.screws)
    solid.add((outside - hollow | posts) - pilots, floor, rim)

    holes = bought.pico_holes(layout)
    standoffs = union(disc(hole, 4.4) - disc(hole, M2_PILOT) for hole in holes)
    solid.add(standoffs, floor, floor + bought.PICO_LIFT)
    seats = [(layout.perfboard, floor + bought.PERFBOARD_LIFT, bought.PCB)]
    if layout.has_panel:
        seats.append((layout.lights, layout.leds_z - bought.FLEX, bought.FLEX + bought.SMALL_PARTS))
    for box, z, lip in seats:
        brackets = _brackets(layout, box)
        solid.add(brackets.envelope & _corner_marks(box, 3) | brackets, floor, z)
        solid.add(brackets, z, z + lip)
    solid.add(_led_supports(layout), floor, layout.leds_z - bought.FLEX)
    if layout.trays:
        rests = [Box.around(tray.centre, tray.width - 20, 4) for tray in layout.trays]
        solid.add(union(rest.outline() for rest in rests), floor, layout.leds_z - bought.PCB)

    # Openings run up to the rim, so that nothing is bridged. The grid closes them from above.
    usb = _usb_opening(layout)
    sill = bought.usb_z(layout) - bought.USB_PLUG_HEIGHT / 2 - size.clearance
    solid.cut(usb._replace(right=usb.right + 1).outline(), sill, rim)
    middle = layout.perfboard.centre[1]
    sound = [Box.around((usb.centre[0], middle + n * 5), size.wall + 1, 1.6) for n in range(-2, 3)]
    return solid.cut(union(slot.outline() for slot in sound), rim - size.inside_height / 2, rim)


def _led_supports(layout: Layout) -> Outline:
    """Rails for the strips. A panel gets pillars, because its wires leave from its back."""
    if not layout.has_panel:
        return union(strip.outline() for strip in bought.strips(layout))
    steps = [(n + 0.5) * layout.lights.width / 6 for n in range(6)]
    return union(Box.around((x, y), _PILLAR, _PILLAR).outline() for x in steps for y in steps)


def tray_windows(layout: Layout) -> list[Box]:
    size = layout.size
    length = TRAY_LEDS * size.stick_pitch
    return [Box.around(tray.centre, length, size.stick_width - 3) for tray in layout.trays]


def _wells(layout: Layout) -> list[Box]:
    """The shafts of light: one for each LED, so that a panel's shapes stay sharp."""
    size, pixels = layout.size, layout.profile.shape.cup_pixels
    step = layout.pitch / pixels
    wells = []
    for cup in layout.cups.values():
        room = cup.grown(-layout.cup_wall / 2)
        for across in range(pixels):
            for along in range(pixels):
                middle = (cup.left + (across + 0.5) * step, cup.front + (along + 0.5) * step)
                well = Box.around(middle, step - size.baffle, step - size.baffle)
                wells.append(Box(*(well.outline() & room.outline()).bounds))
    return wells


def grid(layout: Layout) -> Solid:
    size, pads, rim = layout.size, layout.profile.shape.pads, layout.rim_z
    z, foot = layout.pads_z, layout.leds_z + bought.SMALL_PARTS + _ABOVE_PARTS
    lead_z = z - LEAD_DEPTH
    routes = union(shapely.LineString(layout.route(pad)[-4:]) for pad in pads)
    channels = routes.buffer(layout.cup_wall / 2, cap_style="square", join_style="mitre")
    grooves = routes.buffer(GROOVE / 2, cap_style="square", join_style="mitre")
    mouths = [Box.around(layout.route(pad)[-1], 2 * layout.cup_wall, GROOVE) for pad in pads]

    solid = Solid("grid", face_down=True).add(_plate(layout), rim, z)
    solid.add(layout.playfield.grown(layout.cup_wall / 2).outline(), foot, rim)
    cradles = union(_brackets(layout, sensor) for sensor in layout.sensors)
    solid.add(cradles, rim - bought.SENSOR_HEIGHT / 2, rim)
    short_of_modules = union(sensor.grown(1.5).outline() for sensor in layout.sensors)
    solid.add(channels - short_of_modules, lead_z - _GROOVE_DEPTH, rim)
    usb = _usb_opening(layout)
    tongue = usb._replace(front=usb.front + size.clearance, back=usb.back - size.clearance)
    lintel = bought.usb_z(layout) + bought.USB_PLUG_HEIGHT / 2 + size.clearance
    solid.add(tongue.outline(), lintel, rim)

    wells = _wells(layout)
    if layout.trays:
        # These walls end above the LEDs, whose places differ from one maker's stick to the next.
        hoods = union(window.grown(size.baffle).outline() for window in tray_windows(layout))
        solid.add(hoods, layout.leds_z + LED_HEIGHT + size.clearance, rim)
        for seat, window in enumerate(tray_windows(layout)):
            centres = [layout.leds[led] for led in layout.profile.tray_leds(seat)]
            wells += [
                Box.around(at, size.stick_pitch - size.baffle, window.depth) for at in centres
            ]
    else:
        joints = union(box.grown(size.clearance).outline() for box in bought.strip_joints(layout))
        solid.cut(joints, foot, layout.leds_z + bought.WIRE_JOINT + size.clearance)
    solid.cut(union(well.outline() for well in wells), foot, z)
    solid.cut(grooves | union(mouth.outline() for mouth in mouths), min(foot, lead_z - 3), lead_z)
    return solid.cut(union(_joint_slot(layout, pad).outline() for pad in pads), foot, z)


def _joint_slot(layout: Layout, pad: str) -> Box:
    """Room for the solder, and the lead's way down into its groove. It opens to one cup only."""
    x, y = layout.joint(pad)
    if pad in layout.keys:
        return Box.around((x, y), 5, GROOVE)
    row = layout.cups[pad].front
    return Box(x - 2.5, row - GROOVE / 2, x + 2.5, max(y + 1, row + layout.cup_wall / 2))


def top(layout: Layout) -> Solid:
    floor = layout.pads_z + layout.size.cover
    hollows = [copper.cup_floor(layout, cup) for cup in layout.cups]
    hollows += [window.outline(2) for window in tray_windows(layout)]
    solid = Solid("top").add(_plate(layout), layout.pads_z, layout.face_z)
    return solid.cut(union(hollows) | layout.engraving, floor, layout.face_z)
