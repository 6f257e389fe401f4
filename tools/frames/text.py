"""Frames as text that a reviewer can read in a diff."""

import colorsys
from collections.abc import Iterable

from fadestone.sim.parts.leds import Colour
from fadestone.wiring import Profile
from tools.frames.tour import Frame

KEY = """\
Made by `make frames`. Blue sits at the top. A lit LED is its hue (Red, Orange, Yellow, Green, Cyan,
Blue, Violet, Pink, White) and the byte of its strongest channel, in hex. Trays run from their
player's left.
"""
_HUES = ((8, "R"), (30, "O"), (75, "Y"), (150, "G"), (190, "C"), (250, "B"), (300, "V"), (350, "P"))


def _led(colour: Colour) -> str:
    if not any(colour):
        return " . "
    hue, saturation, _ = colorsys.rgb_to_hsv(*colour)
    letter = next((letter for end, letter in _HUES if hue * 360 < end), "R")
    return f"{letter if saturation > 0.3 else 'W'}{max(colour):02x}"


def _lines(profile: Profile, frame: Frame) -> Iterable[str]:
    def row_of(leds: list[int]) -> str:
        return " ".join(_led(frame.pixels[led]) for led in leds)

    shape = profile.shape
    yield f"== {frame.name}"
    for row in reversed(range(shape.width)):
        cups = [profile.cup_leds(cup) for cup in shape.cups[row * shape.width :][: shape.width]]
        for y in reversed(range(shape.cup_pixels)):
            yield f"{row + 1} | " + " | ".join(row_of(cup[y]) for cup in cups) + " |"
        if shape.has_panel:
            yield ""
    if shape.has_panel:
        yield f"Red's tray:  {row_of(profile.tray_leds(0))}".rstrip()
        yield f"Blue's tray: {row_of(profile.tray_leds(1))}".rstrip()


def as_text(profile: Profile, frames: Iterable[Frame]) -> str:
    return "\n".join([KEY, *("\n".join(_lines(profile, frame)) + "\n" for frame in frames)])
