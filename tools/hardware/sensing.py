"""Each pad's capacitance, and what a finger adds, from the dimensions. Picofarads.

A finger is a flat disc, and only the copper right under it counts. Its fringing field is left
out, so a real finger should give more.
"""

import math
from dataclasses import dataclass
from functools import cache

import numpy as np
import shapely
from numpy.typing import NDArray

from tools.hardware import copper
from tools.hardware.layout import Layout
from tools.hardware.shapes import Box, Outline, union

VACUUM_PF_PER_MM = 0.008854
FINGERTIP = 10.0
IDLE_COUNTS = 724  # where auto-configuration puts an untouched pad
LEAST_COUNTS = 16
PIN_PF = 10.0  # the chip's input and the module's track
LEAD_PF_PER_MM = 0.05  # thin wires side by side
CARD_PERMITTIVITY = 2.3
_PLASTIC_SHARE = 0.3  # of the space between a pad and the LEDs

Numbers = NDArray[np.float64]


@dataclass(frozen=True)
class Pad:
    """`finger_pf` is at the pad's weakest spot."""

    idle_pf: float
    finger_pf: float
    cover_mm: float

    def counts(self, finger_pf: float | None = None) -> float:
        """How far the reading falls: it is inversely proportional to the capacitance."""
        added = self.finger_pf if finger_pf is None else finger_pf
        return IDLE_COUNTS * added / (self.idle_pf + added)


class Sensing:
    """The pads under the printed top, or with `cardboard` under a flat card."""

    def __init__(self, layout: Layout, cardboard: bool = False) -> None:
        self.layout = layout
        self.cardboard = cardboard
        self._permittivity = CARD_PERMITTIVITY if cardboard else layout.size.permittivity
        self._regions = cache(self._find_regions)
        cup_pf = self._weakest_in_cup()
        self.pads = {
            pad: Pad(
                self._idle_pf(pad),
                cup_pf if pad in layout.cups else self._weakest_on_key(pad),
                self._cover(pad),
            )
            for pad in layout.profile.shape.pads
        }

    def _cover(self, pad: str) -> float:
        size = self.layout.size
        if self.cardboard:
            return size.card
        return size.cover + (size.cup_depth if pad in self.layout.keys else 0)

    def _find_regions(self, pad: str) -> list[tuple[Outline, float]]:
        """Parts of a pad's copper, each with the thickness of air that its cover amounts to."""
        layout, size = self.layout, self.layout.size
        metal = copper.pad_outline(layout, pad)
        if self.cardboard:
            return [(metal, size.card / self._permittivity)]
        thin, thick = size.cover / size.permittivity, self._cover("menu") / size.permittivity
        if pad in layout.keys:
            # A finger does not reach into a letter.
            letters = shapely.clip_by_rect(layout.engraving, *metal.bounds)
            return [(metal - letters, thick), (letters, thin + size.cup_depth)]
        # Nor into the corner at the foot of a ridge.
        floor = copper.cup_floor(layout, pad).buffer(-size.cup_depth)
        return [(metal & floor, thin), (metal - floor, thick)]

    def finger_pf(self, pad: str, xs: Numbers, ys: Numbers) -> Numbers:
        """What a finger adds to a pad at each of these places."""
        fingers = shapely.buffer(shapely.points(xs, ys), FINGERTIP / 2, quad_segs=8)
        total = np.zeros(len(fingers))
        for region, air in self._regions(pad):
            total += VACUUM_PF_PER_MM * shapely.area(shapely.intersection(fingers, region)) / air
        return total

    def _weakest_in_cup(self) -> float:
        """All cups are alike, and each is symmetric, so an eighth of one is enough."""
        cup = self.layout.cups["a1"]
        nearest = min(self.layout.size.ridge / 2 + FINGERTIP / 2, cup.centre[0])
        steps = np.append(np.arange(cup.centre[0], nearest, -0.5), nearest)
        across, along = np.triu_indices(len(steps))
        return float(self.finger_pf("a1", steps[across], steps[along]).min())

    def _weakest_on_key(self, key: str) -> float:
        box = copper.pad_box(self.layout, key)
        xs = np.arange(box.left + FINGERTIP / 2, box.right - FINGERTIP / 2, 2)
        return float(self.finger_pf(key, xs, np.full(len(xs), box.centre[1])).min())

    def _idle_pf(self, pad: str) -> float:
        layout, size = self.layout, self.layout.size
        box = copper.pad_box(layout, pad)
        # From a distance, a lattice is as good as a plate. Keys are taken to lie over LEDs too.
        filling = 1 + (self._permittivity - 1) * _PLASTIC_SHARE
        to_leds = VACUUM_PF_PER_MM * filling * box.width * box.depth / layout.light_gap
        # The chip grounds a pad's neighbours as it measures: two flat strips, side by side.
        frame = (size.border_tape - size.pad_gap) / 2
        strips = 2 / math.pi * math.log(4 * (size.pad_gap + 2 * frame) / size.pad_gap)
        to_neighbours = VACUUM_PF_PER_MM * self._permittivity * strips * self._shared_edge(pad)
        return PIN_PF + LEAD_PF_PER_MM * layout.lead_length(pad) + to_leds + to_neighbours

    def _shared_edge(self, pad: str) -> float:
        squares = self.layout.cups | self.layout.keys
        others = union(box.grown(0.01).outline() for name, box in squares.items() if name != pad)
        return float((squares[pad].outline().boundary & others).length)

    def slide(self, start: str, end: str, offset: float = 0) -> tuple[Numbers, Numbers]:
        """Both pads' counts at each half millimetre from one's middle to the other's.

        The finger keeps `offset` to one side of the line between them.
        """
        squares: dict[str, Box] = self.layout.cups | self.layout.keys
        (x0, y0), (x1, y1) = squares[start].centre, squares[end].centre
        steps = round(2 * self.layout.pitch) + 1
        xs = np.linspace(x0, x1, steps) + (offset if x0 == x1 else 0)
        ys = np.linspace(y0, y1, steps) + (offset if y0 == y1 else 0)
        first, second = (
            np.array([self.pads[pad].counts(pf) for pf in self.finger_pf(pad, xs, ys)])
            for pad in (start, end)
        )
        return first, second

    def handover_mm(self) -> float:
        """For how far a sliding finger is felt by the next pad while the last still holds it.

        The least for cups and for keys. At 0, a slide would end as a tap.
        """
        profile = self.layout.profile
        widths = []
        for pair in (("a2", "b2"), ("b2", "a2"), ("menu", "anchor"), ("anchor", "menu")):
            window = self.layout.size.panel_pitch / 2 if profile.shape.cup_pixels % 2 == 0 else 0
            leaving, reaching = self.slide(*pair, window if pair[0] in self.layout.cups else 0)
            held = np.logical_and.accumulate(leaving >= profile.release_threshold)
            widths.append(np.count_nonzero(held & (reaching > profile.touch_threshold)) / 2)
        return float(min(widths))
