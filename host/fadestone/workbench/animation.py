"""A looping GIF of a board, from the LEDs' light at even intervals."""

from collections.abc import Sequence
from itertools import groupby
from typing import BinaryIO

from PIL import Image

from fadestone.wiring import Profile
from fadestone.workbench.picture import Pixels, draw_board

FRAME_MS = 60
_PALETTE_SAMPLES = 24


def write_gif(file: BinaryIO, profile: Profile, frames: Sequence[Pixels], width: int) -> None:
    """`frames` are FRAME_MS apart."""
    runs = [(pixels, FRAME_MS * len(list(same))) for pixels, same in groupby(frames)]
    palette = _shared_palette(profile, [pixels for pixels, _ in runs], width)
    # With one palette and no dither, what stands still is the same in each frame and costs nothing.
    first, *rest = (
        draw_board(profile, pixels, width).quantize(palette=palette, dither=Image.Dither.NONE)
        for pixels, _ in runs
    )
    durations = [ms for _, ms in runs]
    first.save(file, "GIF", save_all=True, append_images=rest, duration=durations, loop=0)


def _shared_palette(profile: Profile, frames: Sequence[Pixels], width: int) -> Image.Image:
    samples = frames[:: max(1, len(frames) // _PALETTE_SAMPLES)]
    pictures = [draw_board(profile, pixels, width).reduce(3) for pixels in samples]
    across, down = pictures[0].size
    sheet = Image.new("RGB", (across, down * len(pictures)))
    for index, picture in enumerate(pictures):
        sheet.paste(picture, (0, index * down))
    # One index is left free, to stand for "as in the frame before".
    return sheet.quantize(255, Image.Quantize.MAXCOVERAGE, kmeans=2)
