"""Draws meshes as a technical illustration, with no graphics card: flat shades and inked edges."""

import io
import math
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np
import shapely
from numpy.typing import NDArray
from PIL import Image, ImageDraw, ImageFont

from tools.hardware.shapes import Prism, polygons
from tools.hardware.stl import Triangles

Colour = tuple[int, int, int]
_OVERSAMPLE = 2
_LIGHT = np.array([-0.35, 0.55, 0.76])
_INK = (34, 34, 34)


class Body(NamedTuple):
    triangles: Triangles
    colour: Colour
    inked: bool = True


class Label(NamedTuple):
    """Words in the margin, with a line to a point."""

    text: str
    at: tuple[float, float, float]


def extruded(prism: Prism) -> Triangles:
    """For pictures only: quick, and with no care for which way a triangle faces."""
    triangles: list[list[tuple[float, ...]]] = []
    for piece in polygons(prism.outline):
        for flat in shapely.constrained_delaunay_triangles(piece).geoms:
            for z in (prism.bottom, prism.top):
                triangles.append([(x, y, z) for x, y in flat.exterior.coords[:3]])
        for ring in (piece.exterior, *piece.interiors):
            for a, b in pairwise(ring.coords):
                low, high = (*a, prism.bottom), (*b, prism.top)
                triangles += [[low, (*b, prism.bottom), high], [low, high, (*a, prism.top)]]
    return np.array(triangles)


def _camera(turn: float, tilt: float) -> NDArray[np.float64]:
    """Rows: right, up and towards the eye, which is `tilt` degrees above the table."""
    a, b = math.radians(turn), math.radians(tilt)
    right = np.array([math.cos(a), math.sin(a), 0])
    eye = np.array([math.sin(a) * math.cos(b), -math.cos(a) * math.cos(b), math.sin(b)])
    return np.array([right, np.cross(eye, right), eye])


def _nearest(triangles: Triangles, width: int, height: int) -> NDArray[np.int32]:
    """Which triangle each pixel shows, or -1. Corners are (column, row, nearness)."""
    depth = np.full((height, width), -np.inf, np.float32)
    shown = np.full((height, width), -1, np.int32)
    for index, ((ax, ay, az), (bx, by, bz), (cx, cy, cz)) in enumerate(triangles.tolist()):
        area = (bx - ax) * (cy - ay) - (by - ay) * (cx - ax)
        left, right = math.ceil(min(ax, bx, cx)), int(max(ax, bx, cx)) + 1
        top, bottom = math.ceil(min(ay, by, cy)), int(max(ay, by, cy)) + 1
        if abs(area) < 1e-6 or left >= right or top >= bottom:
            continue
        x = np.arange(left, right, dtype=np.float32) - ax
        y = np.arange(top, bottom, dtype=np.float32)[:, None] - ay
        u = x * ((cy - ay) / area) - y * ((cx - ax) / area)
        v = y * ((bx - ax) / area) - x * ((by - ay) / area)
        z = az + u * (bz - az) + v * (cz - az)
        known = depth[top:bottom, left:right]
        nearer = (u >= -1e-5) & (v >= -1e-5) & (u + v <= 1 + 1e-5) & (z > known)
        known[nearer] = z[nearer]
        shown[top:bottom, left:right][nearer] = index
    return shown


def render(
    bodies: Sequence[Body], turn: float, tilt: float, labels: Sequence[Label] = (), width: int = 900
) -> bytes:
    """A PNG picture, seen from `turn` degrees to the right of Red's seat."""
    camera = _camera(turn, tilt)
    seen = np.concatenate([body.triangles for body in bodies]) @ camera.T
    colours = np.concatenate([np.tile(body.colour, (len(body.triangles), 1)) for body in bodies])
    normals = np.cross(seen[:, 1] - seen[:, 0], seen[:, 2] - seen[:, 0])
    normals /= np.maximum(np.linalg.norm(normals, axis=1, keepdims=True), 1e-12)
    normals *= np.where(normals[:, 2:] < 0, -1, 1)
    shades = colours * (0.55 + 0.5 * np.clip(normals @ _LIGHT, 0, 1))[:, None]
    # Triangles of one flat face share a number, and an edge is drawn wherever the number changes.
    planes = np.column_stack([normals * 1.5, (normals * seen[:, 0]).sum(axis=1) / 200, colours])

    border, gutter = 20 * _OVERSAMPLE, 170 * _OVERSAMPLE * bool(labels)
    low, high = seen.min(axis=(0, 1)), seen.max(axis=(0, 1))
    columns = width * _OVERSAMPLE
    scale = (columns - 2 * border - gutter) / (high[0] - low[0])
    rows = round((high[1] - low[1]) * scale / _OVERSAMPLE) * _OVERSAMPLE + 2 * border

    def on_screen(points: NDArray[np.float64]) -> NDArray[np.float64]:
        return np.asarray(
            (points - (low[0], high[1], 0)) * (scale, -scale, 1) + (border, border, 0)
        )

    shown = _nearest(on_screen(seen), columns, rows)
    pixels = np.vstack([np.clip(shades, 0, 255), (255, 255, 255)]).astype(np.uint8)[shown]
    planes = np.vstack([planes, np.full(7, -9)])
    inked = np.concatenate([*(np.full(len(each.triangles), each.inked) for each in bodies), [True]])
    edges = np.zeros(shown.shape, bool)
    for axis in (0, 1):
        beside = np.roll(shown, 1, axis)
        differs = (beside != shown) & inked[beside] & inked[shown]
        change = np.abs(planes[shown[differs]] - planes[beside[differs]])
        facet = (change[:, :3].max(axis=1) > 0.01) & (change[:, :3].max(axis=1) < 0.55)
        edges[differs] |= (change.max(axis=1) > 0.001) & (~facet | change[:, 4:].any(axis=1))
    pixels[edges] = pixels[edges] * 0.4

    picture = Image.fromarray(pixels)
    spots = [on_screen(camera @ label.at) for label in labels]
    _annotate(picture, [label.text for label in labels], spots, columns - gutter)
    data = io.BytesIO()
    small = picture.reduce(_OVERSAMPLE).quantize(256)
    small.save(data, "PNG", optimize=True)
    return data.getvalue()


def _annotate(
    picture: Image.Image, texts: list[str], spots: list[NDArray[np.float64]], margin: int
) -> None:
    pen, font = ImageDraw.Draw(picture), ImageFont.load_default(16 * _OVERSAMPLE)
    row = 0.0
    for text, (x, y, _) in sorted(zip(texts, spots, strict=True), key=lambda each: each[1][1]):
        row = max(y, row + 26 * _OVERSAMPLE)
        pen.line([(x, y), (margin, row)], "white", 3 * _OVERSAMPLE)
        pen.line([(x, y), (margin, row)], _INK, _OVERSAMPLE)
        pen.circle((x, y), 4 * _OVERSAMPLE, _INK, "white", _OVERSAMPLE)
        pen.text((margin + 6 * _OVERSAMPLE, row), text, _INK, font, anchor="lm")
