"""Where each pixel of each cell is in the chain. Cells are the cups, then the trays' LEDs."""

from array import array

from fadeboard.profile import PANEL_SIDE, TRAY_LEDS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from fadeboard.profile import Profile


def byte_offsets(profile: "Profile") -> "array[int]":
    """For each cell's pixels in turn, row by row from Red's left, the offset in the frame."""
    if not profile.has_panel:
        return array("H", [3 * profile.led_order.index(cup) for cup in profile.cups])
    side, last = profile.cup_side, PANEL_SIDE - 1
    from_right = profile.panel_corner.endswith("right")
    from_top = profile.panel_corner.startswith("top")
    by_rows = profile.panel_lines == "rows"
    offsets = array("H")
    for cup in range(len(profile.cups)):
        left, bottom = cup % profile.width * side, cup // profile.width * side
        for y in range(bottom, bottom + side):
            for x in range(left, left + side):
                across, up = last - x if from_right else x, last - y if from_top else y
                line, along = (up, across) if by_rows else (across, up)
                if line & 1 and profile.panel_serpentine:
                    along = last - along
                offsets.append(3 * (line * PANEL_SIDE + along))
    for led in range(2 * TRAY_LEDS):
        offsets.append(3 * (PANEL_SIDE**2 + led))
    return offsets


def turn_table(side: int) -> bytes:
    """For each seat in turn, the pixel of a cup that each bit of a glyph lights.

    A fifth row, of one entry, serves the trays' single LEDs.
    """
    table, last = bytearray(), side - 1
    for seat in range(4):
        for bit in range(side * side):
            right, up = last - bit % side, bit // side
            pixel = up * side + right if seat < 2 else (last - right) * side + up
            table.append(side * side - 1 - pixel if seat & 1 else pixel)  # opposite, a half turn
    return bytes(table) + b"\0"
