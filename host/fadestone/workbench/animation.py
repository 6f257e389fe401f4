"""A looping GIF of a board, from the LEDs' light at even intervals."""

from collections.abc import Sequence
from itertools import accumulate, groupby
from typing import BinaryIO

from PIL import Image, ImageChops

from fadestone.wiring import Profile
from fadestone.workbench.picture import Pixels, draw_board

FRAME_MS = 60
_PALETTE_SAMPLES = 24
_UNNOTICED = 5  # of 255


def write_gif(file: BinaryIO, profile: Profile, frames: Sequence[Pixels], width: int) -> None:
    """`frames` are FRAME_MS apart."""
    runs = [(pixels, FRAME_MS * len(list(same))) for pixels, same in groupby(frames)]
    palette = _shared_palette(profile, [pixels for pixels, _ in runs], width)
    # With one palette and no dither, what stands still is the same in each frame and costs nothing.
    pictures = accumulate((draw_board(profile, pixels, width) for pixels, _ in runs), _repainted)
    first, *rest = (each.quantize(palette=palette, dither=Image.Dither.NONE) for each in pictures)
    durations = [ms for _, ms in runs]
    first.save(file, "GIF", save_all=True, append_images=rest, duration=durations, loop=0)


def _repainted(shown: Image.Image, picture: Image.Image) -> Image.Image:
    """Leave out changes too small to see: the glow's wide, faint edge would fill the file."""
    change = ImageChops.difference(shown, picture).point(lambda level: 255 * (level > _UNNOTICED))
    return Image.composite(picture, shown, change.convert("L").point(lambda any_: 255 * bool(any_)))


def _shared_palette(profile: Profile, frames: Sequence[Pixels], width: int) -> Image.Image:
    samples = frames[:: max(1, len(frames) // _PALETTE_SAMPLES)]
    pictures = [draw_board(profile, pixels, width).reduce(3) for pixels in samples]
    across, down = pictures[0].size
    sheet = Image.new("RGB", (across, down * len(pictures)))
    for index, picture in enumerate(pictures):
        sheet.paste(picture, (0, index * down))
    # One index is left free, to stand for "as in the frame before".
    return sheet.quantize(255, Image.Quantize.MAXCOVERAGE, kmeans=2)
