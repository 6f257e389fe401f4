"""Checks on snapshots, which come from flash, files and networks and may hold anything."""

from engine_core.errors import BadValue, quote

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

LARGEST = 0x3FFFFFFF  # the largest integer that a Pico keeps off the heap


def fields(data: object, kind: str, version: int, keys: "tuple[str, ...]") -> "dict[str, Any]":
    """`data`, if it is a dict of this version with all of `keys`."""
    if not isinstance(data, dict):
        raise BadValue("a saved %s must be an object" % kind)
    found = data.get("version")
    if type(found) is not int or found != version:
        raise BadValue("the saved %s has version %s, not %d" % (kind, quote(found), version))
    for key in keys:
        if key not in data:
            raise BadValue("the saved %s has no %s" % (kind, key))
    return data


def whole(name: str, value: object, low: int, high: int) -> int:
    if type(value) is not int or not low <= value <= high:
        raise BadValue("%s must be a whole number from %d to %d" % (name, low, high))
    return value


def items(name: str, value: object, fewest: int, most: int) -> "list[Any]":
    if not isinstance(value, list) or not fewest <= len(value) <= most:
        raise BadValue("%s must be a list of %d to %d items" % (name, fewest, most))
    return value
