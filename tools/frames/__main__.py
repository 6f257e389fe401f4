"""Refresh the key frames, the manual's pictures and the cards."""

from collections import defaultdict
from pathlib import Path

from PIL import Image

from fadestone.wiring import BUILDS, stock_profile
from fadestone.workbench.picture import draw_board
from tools.frames.card import DPI, draw_card
from tools.frames.text import as_text
from tools.frames.tour import tour

_ROOT = Path(__file__).resolve().parents[2]
_WIDTH = 400
_MANUAL_HEIGHT = 210


def _side_by_side(pictures: list[Image.Image]) -> Image.Image:
    sized = [
        picture.resize(
            (picture.width * _MANUAL_HEIGHT // picture.height, _MANUAL_HEIGHT),
            Image.Resampling.LANCZOS,
        )
        for picture in pictures
    ]
    strip = Image.new("RGB", (sum(picture.width for picture in sized), _MANUAL_HEIGHT))
    left = 0
    for picture in sized:
        strip.paste(picture, (left, 0))
        left += picture.width
    return strip


def main() -> None:
    screens = _ROOT / "docs/images/screens"
    screens.mkdir(parents=True, exist_ok=True)
    for stale in screens.glob("*.jpg"):
        stale.unlink()
    by_screen = defaultdict(list)
    for build in BUILDS:
        profile, frames = stock_profile(build), list(tour(build))
        (_ROOT / f"tests/firmware/frames/{build}.txt").write_text(as_text(profile, frames))
        pictures = {frame.name: draw_board(profile, frame.pixels, _WIDTH) for frame in frames}
        for name, picture in pictures.items():
            by_screen[name].append(picture)
        card = draw_card(build, pictures)
        # Undated, so that the file changes only when the card does.
        card.save(_ROOT / f"docs/card-{build}.pdf", resolution=DPI, creationDate=None, modDate=None)
        print(f"{build}: {len(frames)} frames")
    for name, builds in by_screen.items():
        _side_by_side(builds).save(screens / f"{name}.jpg", quality=85, subsampling=0)


if __name__ == "__main__":
    main()
