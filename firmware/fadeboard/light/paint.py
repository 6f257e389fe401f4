"""The inner loops, from a canvas's cells to LED bytes. `paint_viper` is its twin: change both.

A cell is STRIDE integers: a header (its count of layers, plus MOVING if one rides a wave), and
then a mask and a style for each layer, the top one last. `shown` has each cell as it was last
painted, and in its last place the sum of that cell's bytes.

A style is: level | colour << 8 | facing << 13 | wave << 16.
"""

from micropython import const

TYPE_CHECKING = False
if TYPE_CHECKING:
    from array import array

STRIDE = const(10)
LAYERS = const(4)
MOVING = const(8)

# The places in `knobs`. Gains and waves are in 4096ths, the dither and the rounding in 256ths.
CELLS = const(0)
CUPS = const(1)
AREA = const(2)
GAIN = const(3)
SCOPE = const(4)
DITHER = const(5)
ROUNDING = const(6)
BYTE_SUM = const(7)
WAVES = const(8)  # three: steady, pulse, breath
KNOBS = const(11)

# What to paint.
ONLY_MOVING = const(0)
ALSO_CHANGED = const(1)
EVERYTHING = const(2)


def blank(cells: "array[int]", count: int) -> None:
    """Take every layer out of the cells."""
    for at in range(0, count * STRIDE, STRIDE):
        cells[at] = 0


def lay(cells: "array[int]", first: int, chosen: int, step: int, mask: int, style: int) -> None:
    """Put a layer on top in the cells from `first` on, of which every `step`th bit chooses one."""
    at = first * STRIDE
    while chosen:
        if chosen & 1:
            header = cells[at]
            if header & 7 < LAYERS:
                header += 1
            cells[at] = header | MOVING if style >> 16 else header
            top = at + 2 * (header & 7)
            cells[top - 1] = mask
            cells[top] = style
        chosen >>= step
        at += STRIDE


def paint(
    cells: "array[int]",
    shown: "array[int]",
    frame: bytearray,
    offsets: "array[int]",
    turns: bytes,
    colours: bytes,
    knobs: "array[int]",
) -> int:
    """Repaint the cells in scope, and keep BYTE_SUM true. Returns how many there were."""
    cups, area, scope, rounding = knobs[CUPS], knobs[AREA], knobs[SCOPE], knobs[ROUNDING]
    painted = 0
    for cell in range(knobs[CELLS]):
        at = cell * STRIDE
        header = cells[at]
        if header < MOVING and scope == ONLY_MOVING:
            continue
        layer = at + 2 * (header & 7)
        stale = header >= MOVING or scope == EVERYTHING
        for place in range(at, layer + 1):
            if shown[place] != cells[place]:
                shown[place] = cells[place]
                stale = True
        if not stale:
            continue
        painted += 1
        first = cell * area if cell < cups else cups * area + cell - cups
        dark = (1 << area) - 1 if cell < cups else 1
        total = 0
        while layer > at:
            mask, style = cells[layer - 1], cells[layer]
            layer -= 2
            level, colour, wave = style & 255, (style >> 8 & 31) * 3, style >> 16
            # The cubic is within a few per cent of a gamma of 2.2.
            strength = (level * level * (777 + level) >> 14) * knobs[GAIN] >> 12
            strength = strength * knobs[WAVES + wave] >> 12
            a = colours[colour] * strength >> 4
            b = colours[colour + 1] * strength >> 4
            c = colours[colour + 2] * strength >> 4
            # However faint, what is meant to be lit gets one count of its strongest channel.
            strongest = a if a > b else b
            strongest = strongest if strongest > c else c
            lowest = 256 - strongest if rounding and strongest else 0
            carry = knobs[DITHER] if wave else rounding
            stride = 97 if wave and rounding else 0
            turn = (style >> 13 & 7) * area
            while mask:
                if mask & 1:
                    pixel = turns[turn]
                    if dark >> pixel & 1:
                        dark ^= 1 << pixel
                        carry = carry + stride & 255
                        up = carry if carry > lowest else lowest
                        out = offsets[first + pixel]
                        frame[out] = x = a + up >> 8
                        frame[out + 1] = y = b + up >> 8
                        frame[out + 2] = z = c + up >> 8
                        total += x + y + z
                mask >>= 1
                turn += 1
        while dark:
            if dark & 1:
                out = offsets[first]
                frame[out] = frame[out + 1] = frame[out + 2] = 0
            dark >>= 1
            first += 1
        knobs[BYTE_SUM] += total - shown[at + STRIDE - 1]
        shown[at + STRIDE - 1] = total
    return painted
