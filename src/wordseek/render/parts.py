"""The parts of a page: a grid with its loops, and a list in columns."""

import cmath
import math
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from wordseek.model.errors import PuzzleError
from wordseek.model.grid import Grid
from wordseek.model.puzzle import Puzzle
from wordseek.model.words import in_order
from wordseek.render.answers import Answer
from wordseek.render.drawing import GREY, INK, PALE, TINT, Box, Label, width_of
from wordseek.render.escaping import printable
from wordseek.render.sheet import MAX_CELLS as MAX_CELLS
from wordseek.render.sheet import shown_grid
from wordseek.render.style import Style as Style

MARGIN = 46.0
MAX_LOOPS = 50_000
LETTER, LARGE_LETTER = 0.66, 0.8  # of a cell's side
FRAME = 0.3  # of a cell's side, between the letters and the frame


class Area(NamedTuple):
    x: float
    y: float
    width: float


def title_of(puzzle: Puzzle) -> str:
    return printable(puzzle.title or "Word Search")


def cell_size(grid: Grid, width: float, height: float) -> float:
    return min(width / (grid.width + 2 * FRAME), height / (grid.height + 2 * FRAME))


def grid_shapes(
    puzzle: Puzzle, area: Area, cell: float, style: Style, key: Sequence[Answer] = ()
) -> Iterator[Box | Label]:
    """The grid, centred at the top of an area: framed, or on tiles if it is a shape."""
    grid = shown_grid(puzzle, style)
    if grid.size > MAX_CELLS or sum(len(answer.matches) for answer in key) > MAX_LOOPS:
        raise PuzzleError(
            f"a drawing holds {MAX_CELLS:,} cells and {MAX_LOOPS:,} matches; write .json or .csv"
        )
    left, top = area.x + (area.width - (grid.width - 1) * cell) / 2, area.y + (FRAME + 0.5) * cell
    letters = [
        (text, left + c * cell, top + r * cell)
        for r, row in enumerate(grid)
        for c, text in enumerate(row)
        if text
    ]
    if len(letters) < grid.size:
        yield from (Box(x, y, 0.94 * cell, 0.94 * cell, cell / 6, fill=PALE) for _, x, y in letters)
    else:
        width, height = (grid.width + 2 * FRAME) * cell, (grid.height + 2 * FRAME) * cell
        x, y = area.x + area.width / 2, area.y + height / 2
        yield Box(x, y, width, height, 0.35 * cell, INK, min(1.6, cell / 14))
    for _, matches, colour in key:
        for match in matches:
            ends = (complex(left + c * cell, top + r * cell) for r, c in (match.start, match.end))
            yield _loop(next(ends), next(ends), cell, colour)
    size, lift = (
        cell * (LARGE_LETTER if style.large_print else LETTER),
        0.05 * cell * style.lower_case,
    )
    for text, x, y in letters:
        yield Label(printable(text), x, y - lift, size, cell * (0.66 if text[1:] else 0.9))


def _loop(start: complex, end: complex, cell: float, colour: str) -> Box:
    middle, thick, (length, angle) = (start + end) / 2, 0.8 * cell, cmath.polar(end - start)
    outline = Box(middle.real, middle.imag, length + thick, thick, thick / 2, colour, cell / 22)
    return outline._replace(fill=colour, opacity=TINT, angle=math.degrees(angle))


class Columns:
    """A list in columns, each word after a box to tick. One in alphabetical order reads down."""

    def __init__(self, words: Sequence[str], width: float, size: float) -> None:
        self._words, self._size, self.leading = words, size, 1.6 * size
        self._room = min(max(map(width_of, words), default=1) * size, width - 1.4 * size)
        fit = int((width + 1.5 * size) / (self._room + 2.9 * size))
        self.rows = math.ceil(len(words) / max(1, min(fit, 4 + len(words) // 20)))
        self.height = self.rows * self.leading
        self._count = math.ceil(len(words) / max(self.rows, 1))
        self._pitch = min((width + 1.5 * size) / max(self._count, 1), self._room + 6 * size)

    def shapes(
        self, centre: float, top: float, rows: range, colours: Sequence[str] = ()
    ) -> Iterator[Box | Label]:
        size, count = self._size, self._count
        left = centre - ((count - 1) * self._pitch + 0.92 * self._room + 1.4 * size) / 2
        numbers = range(len(self._words))[rows.start * count : rows.stop * count]
        down = in_order([self._words[n] for n in numbers])
        for at, n in enumerate(numbers):
            row, column = divmod(at, len(rows))[::-1] if down else divmod(at, count)
            x, y = left + column * self._pitch, top + (row + 0.5) * self.leading
            colour = colours[n] if colours else ""
            box = Box(x + 0.4 * size, y, 0.72 * size, 0.72 * size, size / 7, GREY, size / 16)
            yield box._replace(stroke=colour, fill=colour) if colour else box
            yield Label(self._words[n], x + 1.4 * size, y, size, self._room, "start")
