"""Drawings as PDF."""

import io
from collections.abc import Sequence
from itertools import groupby
from typing import Any

from reportlab.lib.utils import ImageReader
from reportlab.pdfgen.canvas import Canvas

from wordseek.render.drawing import HALF_CAPITAL, Box, Drawing, Label, Mark, Marked, Picture, Shape
from wordseek.render.embedding import Embedder, embedding
from wordseek.render.fonts import Fonts, Run

_ANCHORS = {"left": 0, "middle": 0.5, "right": 1}


def pdf_of(drawings: Sequence[Drawing], fonts: Fonts, right_to_left: bool = False) -> bytes:
    """A file of these pages, with every font embedded. The same pages give the same bytes."""
    output = io.BytesIO()
    with embedding() as embedder:
        first: Any = embedder.name(fonts.in_order(False)[0])  # or it names Helvetica, unembedded
        canvas = Canvas(output, invariant=True, pageCompression=1, initialFontName=first)
        canvas.setTitle(drawings[0].title)
        canvas.setCreator("wordseek")
        canvas.setAuthor("")
        canvas.setSubject("")
        if right_to_left:
            canvas.setViewerPreference("Direction", "R2L")
        for drawing in drawings:
            _Page(canvas, drawing, fonts, embedder).draw()
        canvas.save()
    return output.getvalue()


class _Page:
    def __init__(self, canvas: Canvas, drawing: Drawing, fonts: Fonts, embedder: Embedder) -> None:
        self._canvas, self._drawing, self._fonts, self._embedder = canvas, drawing, fonts, embedder
        self._font: tuple[str, float] | None = None
        self._colour = ""

    def draw(self) -> None:
        canvas = self._canvas
        canvas.setPageSize((self._drawing.width, self._drawing.height))
        for is_marked, shapes in groupby(self._drawing.shapes, lambda s: isinstance(s, Marked)):
            if not is_marked:
                canvas.addLiteral("/Artifact BMC")
            for shape in shapes:
                self._shape(shape)
            if not is_marked:
                canvas.addLiteral("EMC")
        canvas.showPage()

    def _shape(self, shape: Shape) -> None:
        if isinstance(shape, Label):
            self._label(shape)
        elif isinstance(shape, Box):
            self._box(shape)
        elif isinstance(shape, Picture):
            self._picture(shape)
        else:
            self._canvas.addLiteral(_opening(shape.mark))
            for label in shape.labels:
                self._label(label)
            self._canvas.addLiteral("EMC")

    def _label(self, label: Label) -> None:
        canvas, size = self._canvas, label.size
        runs = self._fonts.runs(label.text, label.bold, label.right_to_left)
        x = label.x - _ANCHORS[label.anchor] * size * sum(run.width for run in runs)
        y = self._drawing.height - label.y - HALF_CAPITAL * size
        if self._colour != label.colour:
            self._colour = label.colour
            canvas.addLiteral(_colour(label.colour))
        for run in runs:
            for part in [run] if self._is_plain(run) else run.clusters():
                self._run(part, x, y, size)
                x += part.width * size

    def _is_plain(self, run: Run) -> bool:
        """Whether its glyphs say which letters they are, as joined letters do not."""
        return self._embedder.glyphs(run)[1] in (run.text, run.text[::-1])

    def _run(self, run: Run, x: float, y: float, size: float) -> None:
        canvas, (name, glyphs) = self._canvas, self._embedder.glyphs(run)
        if self._font != (name, size):
            self._font = name, size
            canvas.setFont(name, size)
        if self._is_plain(run):
            canvas.drawString(x, y, glyphs)
        else:
            canvas.addLiteral(f"/Span <</ActualText {_string(run.text)}>> BDC")
            canvas.drawString(x, y, glyphs)
            canvas.addLiteral("EMC")

    def _box(self, box: Box) -> None:
        canvas = self._canvas
        canvas.saveState()
        canvas.translate(box.x, self._drawing.height - box.y)
        if box.angle:
            canvas.rotate(-box.angle)
        if box.stroke:
            canvas.addLiteral(_colour(box.stroke).upper())
            canvas.setLineWidth(box.line)
        if box.fill:
            canvas.addLiteral(_colour(box.fill))
        sides = -box.width / 2, -box.height / 2, box.width, box.height
        canvas.roundRect(*sides, box.radius, bool(box.stroke), bool(box.fill))
        canvas.restoreState()

    def _picture(self, picture: Picture) -> None:
        picture.image.save(data := io.BytesIO(), "JPEG", quality=90)
        area = picture.area
        y = self._drawing.height - area.bottom
        self._canvas.drawImage(ImageReader(data), area.left, y, area.width, area.height)


def _opening(mark: Mark) -> str:
    language = f" /Lang ({mark.language})" if mark.language else ""
    names = f"/Puzzle {mark.puzzle} /Index {mark.number} /Text {_string(mark.text)}{language}"
    return f"/{mark.role} <<{names}>> BDC"


def _string(text: str) -> str:
    return f"<FEFF{text.encode('utf-16-be').hex()}>"


def _colour(colour: str) -> str:
    """The operator that sets a fill; in capitals, a stroke. A grey is set as black ink alone."""
    red, green, blue = (f"{channel / 255:.3f}" for channel in bytes.fromhex(colour[1:]))
    return f"{red} g" if red == green == blue else f"{red} {green} {blue} rg"
