"""Flat outlines, and solids described as outlines that are extruded upwards and added or cut.

A description can be measured, checked and fingerprinted with no CAD kernel; cad.py builds it.
"""

import hashlib
from collections.abc import Iterable
from dataclasses import dataclass, field
from itertools import pairwise
from typing import Any, NamedTuple, TypeAlias

import shapely

Outline: TypeAlias = Any  # a shapely geometry
Point = tuple[float, float]


class Box(NamedTuple):
    left: float
    front: float
    right: float
    back: float

    @classmethod
    def around(cls, centre: Point, width: float, depth: float) -> "Box":
        x, y = centre
        return cls(x - width / 2, y - depth / 2, x + width / 2, y + depth / 2)

    @property
    def width(self) -> float:
        return self.right - self.left

    @property
    def depth(self) -> float:
        return self.back - self.front

    @property
    def centre(self) -> Point:
        return (self.left + self.right) / 2, (self.front + self.back) / 2

    @property
    def corners(self) -> list[Point]:
        return [(x, y) for x in (self.left, self.right) for y in (self.front, self.back)]

    def grown(self, by: float) -> "Box":
        return Box(self.left - by, self.front - by, self.right + by, self.back + by)

    def outline(self, radius: float = 0) -> Outline:
        if not radius:
            return shapely.box(*self)
        return shapely.box(*self.grown(-radius)).buffer(radius, quad_segs=5)


def disc(centre: Point, diameter: float) -> Outline:
    return shapely.Point(centre).buffer(diameter / 2, quad_segs=5)


def union(outlines: Iterable[Outline]) -> Outline:
    return shapely.union_all(list(outlines))


def polygons(outline: Outline) -> list[Outline]:
    """The pieces of an outline, without the points that lie along a straight edge."""
    pieces = shapely.get_parts(outline.simplify(1e-4))
    return [piece for piece in pieces if piece.area > 1e-4]


def rings(outline: Outline) -> list[list[Point]]:
    return [
        list(ring.coords)[:-1]
        for piece in polygons(outline)
        for ring in (piece.exterior, *piece.interiors)
    ]


@dataclass(frozen=True)
class Prism:
    outline: Outline
    bottom: float
    top: float
    cut: bool = False


@dataclass
class Solid:
    """A part where it lies in the assembled board. `face_down` is how it is printed."""

    name: str
    face_down: bool = False
    steps: list[Prism] = field(default_factory=list)

    def add(self, outline: Outline, bottom: float, top: float) -> "Solid":
        self.steps.append(Prism(outline, round(bottom, 4), round(top, 4)))
        return self

    def cut(self, outline: Outline, bottom: float, top: float) -> "Solid":
        self.steps.append(Prism(outline, round(bottom, 4), round(top, 4), cut=True))
        return self

    def layers(self) -> list[Prism]:
        """The finished solid from the bottom up, as slices that each have one cross-section."""
        heights = sorted({z for step in self.steps for z in (step.bottom, step.top)})
        layers = []
        for bottom, top in pairwise(heights):
            section = shapely.Polygon()
            for step in self.steps:
                if step.bottom <= bottom and top <= step.top:
                    section = section - step.outline if step.cut else section | step.outline
            if not section.is_empty:
                layers.append(Prism(section, bottom, top))
        return layers

    def fingerprint(self) -> str:
        """Changes with the shape, and not with the order in which a library lists its corners."""
        digest = hashlib.sha256(str(self.face_down).encode())
        for step in self.steps:
            outline = step.outline
            middle = outline.centroid
            figures = (step.bottom, step.top, outline.area, outline.length, middle.x, middle.y)
            # The odd offset keeps round numbers away from where rounding could go either way.
            text = " ".join(f"{figure + 0.000137:.3f}" for figure in (*figures, *outline.bounds))
            digest.update(f"{step.cut} {text};".encode())
        return digest.hexdigest()[:32]
