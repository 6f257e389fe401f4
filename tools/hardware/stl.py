"""Binary STL files that lie ready on the bed, and say in their header what they were made from."""

import numpy as np
from numpy.typing import NDArray

from tools.hardware.shapes import Solid

Triangles = NDArray[np.float64]  # triangle, corner, axis
_HEADER = 80
_RECORD = np.dtype([("normal", "<f4", 3), ("corners", "<f4", (3, 3)), ("spare", "<u2")])
_TURN_OVER = np.array([-1, 1, -1])


def header(solid: Solid) -> bytes:
    return f"Fadestone {solid.name}, mm, shape {solid.fingerprint()}".encode().ljust(_HEADER)


def _to_bed(solid: Solid) -> tuple[NDArray[np.int_], NDArray[np.float64]]:
    """The signs to multiply by, and then the shift, that put the part's corner at the origin."""
    added = [step for step in solid.steps if not step.cut]
    low = np.min([(*step.outline.bounds[:2], step.bottom) for step in added], axis=0)
    high = np.max([(*step.outline.bounds[2:], step.top) for step in added], axis=0)
    signs = _TURN_OVER if solid.face_down else np.ones(3, int)
    return signs, -np.minimum(low * signs, high * signs)


def encode(solid: Solid, assembled: Triangles) -> bytes:
    signs, shift = _to_bed(solid)
    corners = np.round(assembled * signs + shift, 4) + 0.0
    # One order, whatever order the mesher's threads finished in.
    corners = corners[np.lexsort(corners.reshape(-1, 9).T)]
    normals = np.cross(corners[:, 1] - corners[:, 0], corners[:, 2] - corners[:, 0])
    records = np.zeros(len(corners), _RECORD)
    lengths = np.maximum(np.linalg.norm(normals, axis=1, keepdims=True), 1e-12)
    records["normal"], records["corners"] = np.round(normals / lengths, 3) + 0.0, corners
    return header(solid) + len(records).to_bytes(4, "little") + records.tobytes()


def decode(solid: Solid, data: bytes) -> Triangles:
    """A file's triangles, put back where the part lies in the assembled board."""
    signs, shift = _to_bed(solid)
    corners = np.frombuffer(data, _RECORD, offset=_HEADER + 4)["corners"].astype(float)
    return np.asarray((corners - shift) * signs)
