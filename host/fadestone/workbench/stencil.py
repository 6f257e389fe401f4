"""Smooth-edged greyscale masks, drawn in the layout's units."""

from collections.abc import Iterable

from PIL import Image, ImageDraw, ImageFont

from fadestone.workbench.layout import WIDTH, Box, Layout


def picture_size(layout: Layout, width: int) -> tuple[int, int]:
    return width, round(layout.height * width / WIDTH)


class Stencil:
    """White shapes on black, for a picture `width` pixels wide."""

    def __init__(self, layout: Layout, width: int) -> None:
        size = picture_size(layout, width)
        # Pillow does not smooth the edges of shapes, so they are drawn large and reduced.
        self._zoom = 2 if width > 800 else 3
        self._scale = self._zoom * width / WIDTH
        self._image = Image.new("L", (size[0] * self._zoom, size[1] * self._zoom))
        self._draw = ImageDraw.Draw(self._image)

    def box(self, box: Box, radius: float) -> None:
        """A rounded box; a radius of half its height or more makes a circle or a pill."""
        corners = (box.x, box.y, box.x + box.width, box.y + box.height)
        radius = min(radius, box.height / 2)
        self._draw.rounded_rectangle(
            [round(length * self._scale) for length in corners], round(radius * self._scale), 255
        )

    def polygon(self, points: Iterable[tuple[float, float]]) -> None:
        self._draw.polygon([(x * self._scale, y * self._scale) for x, y in points], 255)

    def text(self, text: str, x: float, y: float, size: float, spacing: float = 0) -> None:
        """Letters centred on (x, y), in Pillow's own font so that every computer draws the same."""
        font = ImageFont.load_default(size * self._scale)
        gap = spacing * self._scale
        advances = [font.getlength(letter) + gap for letter in text]
        left = x * self._scale - (sum(advances) - gap) / 2
        for letter, advance in zip(text, advances, strict=True):
            self._draw.text((left, (y + 0.35 * size) * self._scale), letter, 255, font, "ls")
            left += advance

    def finish(self) -> Image.Image:
        return self._image.reduce(self._zoom)
