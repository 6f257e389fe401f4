"""Builds a described solid with build123d, and meshes it. Only this file needs the CAD group."""

import numpy as np
from build123d import Face, Shell, Vector, Wire
from build123d import Solid as CadSolid

from tools.hardware.shapes import Outline, Prism, Solid, polygons
from tools.hardware.stl import Triangles


def _faces(outline: Outline, z: float) -> list[Face]:
    def wire(ring: Outline) -> Wire:
        return Wire.make_polygon([(round(x, 4), round(y, 4), z) for x, y in ring.coords[:-1]])

    return [Face(wire(each.exterior), [*map(wire, each.interiors)]) for each in polygons(outline)]


def _extrude(step: Prism) -> list[CadSolid]:
    up = Vector(0, 0, step.top - step.bottom)
    return [CadSolid.extrude(face, up) for face in _faces(step.outline, step.bottom)]


def _engraved(plate: Prism, hollows: Prism) -> CadSolid:
    """Sewn from its faces, because cutting hundreds of letters out of a plate takes minutes."""
    faces = _faces(plate.outline - hollows.outline, plate.top)
    for block in (*_extrude(plate), *_extrude(hollows)):
        faces += [face for face in block.faces() if plate.top - 1e-3 > face.center().Z]
    return CadSolid(Shell(faces))


def _build(solid: Solid) -> CadSolid:
    first, *steps = solid.steps
    if len(steps) == 1 and steps[0].cut and steps[0].outline.within(first.outline):
        return _engraved(first, steps[0])
    (part,) = _extrude(first)
    for step in steps:
        part = part.cut(*_extrude(step)) if step.cut else part.fuse(*_extrude(step))
    return part


def mesh(solid: Solid) -> Triangles:
    corners, triangles = _build(solid).tessellate(0.05)
    points = [tuple(corner) for corner in corners]
    return np.array([[points[index] for index in triangle] for triangle in triangles], np.float64)
