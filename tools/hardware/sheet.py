"""A page at full size, as SVG for cutters and browsers and as PDF for printers."""

import io
from dataclasses import dataclass, field
from typing import NamedTuple
from xml.sax.saxutils import escape

from reportlab.lib.units import mm
from reportlab.pdfgen.canvas import FILL_EVEN_ODD, Canvas

from tools.hardware.shapes import Box, Outline, Point, rings

# What A4 and Letter have in common, less a printer's margins. It grows for a larger design.
PAPER = Box(0, 0, 190, 259)
INK, FAINT = "#222222", "#888888"
_MARGIN = 10
_HAIRLINE = 0.2


class _Path(NamedTuple):
    runs: list[list[Point]]
    closed: bool
    fill: str
    stroke: str
    dashed: bool
    name: str


class _Text(NamedTuple):
    text: str
    at: Point
    size: float
    centred: bool
    colour: str


@dataclass
class Sheet:
    """Millimetres, with y upwards. Shapes are drawn relative to `origin`."""

    origin: Point = (0, 0)
    mirrored: bool = False
    _marks: list[_Path | _Text] = field(default_factory=list)

    def _placed(self, point: Point) -> Point:
        x, y = point
        return round(self.origin[0] + (-x if self.mirrored else x), 2), round(self.origin[1] + y, 2)

    def shape(
        self,
        outline: Outline,
        fill: str = "",
        stroke: str = "",
        dashed: bool = False,
        name: str = "",
    ) -> None:
        runs = [[self._placed(point) for point in ring] for ring in rings(outline.normalize())]
        self._marks.append(_Path(runs, True, fill, stroke, dashed, name))

    def line(self, points: list[Point], stroke: str = INK, dashed: bool = False) -> None:
        self._marks.append(_Path([list(map(self._placed, points))], False, "", stroke, dashed, ""))

    def text(
        self, text: str, at: Point, size: float = 3.2, centred: bool = True, colour: str = INK
    ) -> None:
        self._marks.append(_Text(text, self._placed(at), size, centred, colour))

    def heading(self, title: str, *notes: str) -> None:
        """A title, notes and a rule to check the scale by, along the top. Call it last."""
        top = max(PAPER.back, self._bounds().back + 12 + 4.2 * len(notes))
        self.origin, self.mirrored = (0, top), False
        self.text(title, (0, -5), 5, centred=False)
        for row, note in enumerate(notes):
            self.text(note, (0, -11 - 4.2 * row), centred=False)
        self.line([(135, -3), (135, -5), (185, -5), (185, -3)])
        self.text("Print at 100%: this is 50 mm", (160, -3.6), 2.8)

    def _bounds(self) -> Box:
        paths = [mark for mark in self._marks if isinstance(mark, _Path)]
        xs, ys = zip(*(point for path in paths for run in path.runs for point in run), strict=True)
        return Box(min(xs), min(ys), max(xs), max(ys))

    @property
    def page(self) -> Box:
        drawn = self._bounds()
        right, back = max(PAPER.right, drawn.right), max(PAPER.back, drawn.back + 3)
        return Box(min(0, drawn.left), min(0, drawn.front), right, back).grown(_MARGIN)

    def svg(self) -> str:
        page = self.page
        width, height = f"{page.width:g}", f"{page.depth:g}"

        def place(point: Point) -> tuple[str, str]:
            return f"{point[0] - page.left:g}", f"{page.back - point[1]:g}"

        lines = [
            f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}mm" height="{height}mm" '
            f'viewBox="0 0 {width} {height}" style="background:white" fill-rule="evenodd" '
            f'stroke-width="{_HAIRLINE}" font-family="Helvetica, Arial, sans-serif">'
        ]
        for mark in self._marks:
            if isinstance(mark, _Text):
                x, y = place(mark.at)
                anchor = ' text-anchor="middle"' * mark.centred
                style = f'font-size="{mark.size:g}" fill="{mark.colour}"{anchor}'
                lines.append(f'<text x="{x}" y="{y}" {style}>{escape(mark.text)}</text>')
                continue
            runs = ("M" + " ".join(",".join(place(point)) for point in run) for run in mark.runs)
            data = "".join(run + "Z" * mark.closed for run in runs)
            style = f'fill="{mark.fill or "none"}" stroke="{mark.stroke or "none"}"'
            style += ' stroke-dasharray="1.5 1"' * mark.dashed
            style += f' id="{mark.name}"' * bool(mark.name)
            lines.append(f'<path {style} d="{data}"/>')
        return "\n".join([*lines, "</svg>\n"])

    def draw(self, canvas: Canvas) -> None:
        page = self.page
        canvas.setPageSize((page.width * mm, page.depth * mm))
        canvas.scale(mm, mm)
        canvas.translate(-page.left, -page.front)
        canvas.setLineWidth(_HAIRLINE)
        for mark in self._marks:
            if isinstance(mark, _Text):
                canvas.setFillColor(mark.colour)
                canvas.setFont("Helvetica", mark.size)
                (canvas.drawCentredString if mark.centred else canvas.drawString)(
                    *mark.at, mark.text
                )
                continue
            path = canvas.beginPath()
            for first, *rest in mark.runs:
                path.moveTo(*first)
                for point in rest:
                    path.lineTo(*point)
                if mark.closed:
                    path.close()
            canvas.setFillColor(mark.fill or INK)
            canvas.setStrokeColor(mark.stroke or INK)
            canvas.setDash([1.5, 1] if mark.dashed else [])
            canvas.drawPath(path, int(bool(mark.stroke)), int(bool(mark.fill)), FILL_EVEN_ODD)
        canvas.showPage()


def pdf(title: str, *sheets: Sheet) -> bytes:
    """The same bytes each time: no date, and no compression to differ between machines."""
    data = io.BytesIO()
    canvas = Canvas(data, invariant=1, pageCompression=0)
    canvas.setTitle(title)
    canvas.setViewerPreference("PrintScaling", "None")
    for sheet in sheets:
        sheet.draw(canvas)
    canvas.save()
    return data.getvalue()
