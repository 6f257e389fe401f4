"""Where everything lies. The origin is cup a1's outer corner: x runs right, y away from Red.

Heights count from the table. The cups and LEDs are on the left, and a bay on the right holds the
electronics, under the legend.
"""

from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

from fadestone.wiring import ELECTRODES_PER_CHIP, KEYS, PANEL_SIDE, Profile
from tools.hardware import inscription
from tools.hardware.dimensions import Dimensions
from tools.hardware.shapes import Box, Outline, Point

LED = 5.0  # a WS2812B is this square
LED_HEIGHT = 1.6
PICO_LENGTH, PICO_WIDTH = 51.0, 21.0
STRIP_JOINTS = 6.0  # room for wires at each end of a piece of strip
GROOVE = 2.0  # takes eight wire-wrap wires
LEAD_DEPTH = 3.0  # from the pads down to the leads
LEAD_BUNDLE = 1.2
POST = 7.0
CORNER_RADIUS = 5.0
_LEAD_SLACK = 30.0  # from the end of the groove to the module's pin, and for stripping


@dataclass(frozen=True)
class Layout:
    profile: Profile
    size: Dimensions

    @property
    def has_panel(self) -> bool:
        return self.profile.shape.has_panel

    @property
    def pitch(self) -> float:
        """From one cup to the next."""
        if self.has_panel:
            return self.size.panel_pitch * self.profile.shape.cup_pixels
        return self.size.strip_pitch

    @property
    def playfield(self) -> Box:
        side = self.pitch * self.profile.shape.width
        return Box(0, 0, side, side)

    @property
    def lights(self) -> Box:
        """The panel, or the three strips and their wires."""
        if self.has_panel:
            return Box(0, 0, PANEL_SIDE * self.size.panel_pitch, PANEL_SIDE * self.size.panel_pitch)
        side = self.playfield.width
        return Box(-STRIP_JOINTS, 0, side + STRIP_JOINTS, side)

    @property
    def cup_wall(self) -> float:
        """A wall between cups has a groove for leads along its middle."""
        return GROOVE + 2 * self.size.baffle

    @cached_property
    def cups(self) -> dict[str, Box]:
        """Each cup's whole square, out to the middle of its walls."""
        shape, pitch = self.profile.shape, self.pitch
        places = {cup: divmod(index, shape.width) for index, cup in enumerate(shape.cups)}
        return {
            cup: Box(column * pitch, row * pitch, (column + 1) * pitch, (row + 1) * pitch)
            for cup, (row, column) in places.items()
        }

    @cached_property
    def trays(self) -> tuple[Box, ...]:
        """The sticks: Red's, then Blue's."""
        if not self.has_panel:
            return ()
        size = self.size
        away = self.cup_wall / 2 + size.baffle + size.stick_width / 2
        return tuple(
            Box.around((self.playfield.centre[0], y), size.stick_length, size.stick_width)
            for y in (-away, self.lights.back + away)
        )

    @cached_property
    def keys(self) -> dict[str, Box]:
        back = self.trays[0].front - 0.5 if self.trays else -4.0
        front = back - self.size.key_depth
        return {
            key: Box(column * self.pitch, front, (column + 1) * self.pitch, back)
            for column, key in enumerate(KEYS)
        }

    @cached_property
    def leds(self) -> dict[int, Point]:
        """The middle of every LED, by its place in the chain."""
        profile, size = self.profile, self.size
        if not self.has_panel:
            return {place: self.cups[cup].centre for place, cup in enumerate(profile.led_order)}
        leds = {
            profile.panel_led(x, y): ((x + 0.5) * size.panel_pitch, (y + 0.5) * size.panel_pitch)
            for x in range(PANEL_SIDE)
            for y in range(PANEL_SIDE)
        }
        for seat, tray in enumerate(self.trays):
            places = profile.tray_leds(seat)
            # Blue faces Red, so Blue's left is on the right.
            step = -size.stick_pitch if seat else size.stick_pitch
            for along, place in enumerate(places):
                leds[place] = (
                    tray.centre[0] + (along - (len(places) - 1) / 2) * step,
                    tray.centre[1],
                )
        return leds

    @property
    def legend_span(self) -> tuple[float, float]:
        return self.playfield.right + 3, self.lights.right + self.size.bay_width - 2.5

    @cached_property
    def outside(self) -> Box:
        size = self.size
        left = self.lights.left - size.wall - (4 if self.has_panel else 2.5)
        front = self.keys["menu"].front - inscription.notes_depth(self) - 2.5
        behind = self.trays[1].back + 2.5 if self.trays else self.lights.back + 14
        sensors = len(self.profile.addresses) * (size.sensor_length + 6)
        bay = PICO_WIDTH + sensors + size.perfboard_length + 2 * self._corner + 6
        legend = inscription.column_depth(self) + 2 * self._corner
        back = max(behind + size.wall, front + bay, front + legend)
        return Box(left, front, self.lights.right + size.bay_width, back)

    @cached_property
    def engraving(self) -> Outline:
        return inscription.engraving(self)

    @property
    def inside(self) -> Box:
        return self.outside.grown(-self.size.wall)

    @property
    def _corner(self) -> float:
        """How much of an edge a corner's post takes."""
        return CORNER_RADIUS + POST / 2 + self.size.clearance + self.size.baffle + 0.5

    @property
    def legend_box(self) -> Box:
        left, right = self.legend_span
        return Box(left, self.outside.front + self._corner, right, self.outside.back - self._corner)

    @property
    def screws(self) -> list[Point]:
        screws = self.outside.grown(-CORNER_RADIUS).corners
        if self.trays:  # the corner there belongs to the first key's note
            screws[0] = (screws[0][0], self.trays[0].centre[1])
        return screws

    @property
    def pico(self) -> Box:
        """Its USB socket points right."""
        right, front = self.inside.right - self.size.clearance, self.outside.front + self._corner
        return Box(right - PICO_LENGTH, front, right, front + PICO_WIDTH)

    @property
    def perfboard(self) -> Box:
        size = self.size
        right, back = self.inside.right - size.clearance, self.outside.back - self._corner
        return Box(right - size.perfboard_width, back - size.perfboard_length, right, back)

    @property
    def lane(self) -> float:
        """The x at which the leads of all rows run along the bay."""
        return self.lights.right + self.cup_wall / 2 + 1.5

    @cached_property
    def sensors(self) -> list[Box]:
        """The MPR121 modules, which hang from the grid so that the leads never move."""
        size, count = self.size, len(self.profile.addresses)
        middle = (self.lane + 8 + size.sensor_width / 2, self.perfboard.front - 6)
        step = size.sensor_length + 6
        return [
            Box.around(
                (middle[0], middle[1] - size.sensor_length / 2 - (count - 1 - index) * step),
                size.sensor_width,
                size.sensor_length,
            )
            for index in range(count)
        ]

    def joint(self, pad: str) -> Point:
        """Where a pad's lead is soldered on: a cup's is on its frame, beside a groove."""
        if pad in self.keys:
            return self.keys[pad].right - 7, self.keys[pad].centre[1]
        size, cup = self.size, self.cups[pad]
        return cup.right - 5, cup.front + (size.border_tape + size.pad_gap) / 4

    def route(self, pad: str) -> list[Point]:
        """A lead's way along the grid's grooves, from its joint to its module."""
        x, y = self.joint(pad)
        row = y if pad in self.keys else self.cups[pad].front
        sensor = self.sensors[self.profile.electrodes[pad] // ELECTRODES_PER_CHIP]
        end = sensor.centre[1]
        points = [(x, y), (x, row), (self.lane, row), (self.lane, end), (sensor.left - 2, end)]
        return list(dict.fromkeys(points))

    def lead_length(self, pad: str) -> float:
        route = self.route(pad)
        along = sum(abs(a[0] - b[0]) + abs(a[1] - b[1]) for a, b in pairwise(route))
        return along + _LEAD_SLACK

    @property
    def light_gap(self) -> float:
        return self.size.panel_gap if self.has_panel else self.size.strip_gap

    @property
    def rim_z(self) -> float:
        """The top of the base's wall."""
        return self.size.floor + self.size.inside_height

    @property
    def pads_z(self) -> float:
        return self.rim_z + self.size.deck

    @property
    def leds_z(self) -> float:
        """The surface that the LEDs are soldered to."""
        return self.pads_z - self.light_gap

    @property
    def face_z(self) -> float:
        return self.pads_z + self.size.cover + self.size.cup_depth
