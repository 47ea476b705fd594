"""Turns a grid's rows, in whatever form they are given, into a code for each cell."""

import re
from collections.abc import Iterable, Iterator
from itertools import islice, repeat
from typing import Any, NamedTuple
from unicodedata import category, is_normalized, normalize

from wordseek.model.alphabet import Alphabet, Cell, IdeographAlphabet
from wordseek.model.coding import CHUNK, Coder
from wordseek.model.errors import PuzzleError
from wordseek.model.letters import letters
from wordseek.model.rows import Rows

MAX_CELLS = 4_000_000_000
STAND_INS = range(0xF0000, 0x110000)  # private code points, for cells of several
_MARKS = ("Mn", "Mc", "Me", "Cf", "Sk")
# What else joins its neighbour: Thai and Lao AM, half-width voicing marks, jamo, halves of flags.
_JOINING = re.compile("[\u0e33\u0eb3\uff9e\uff9f\u1100-\u11ff\U0001f1e6-\U0001f1ff]")
_LINE_END = "\r\n"

Row = str | list[Cell]


class Parts(NamedTuple):
    """What a grid is made of. `data` holds a code of `code_size` bytes for each cell."""

    height: int
    width: int
    data: Any
    code_size: int
    alphabet: Alphabet


def check_size(cells: int) -> None:
    """Refuse a grid that is empty or past the limit."""
    if not cells:
        raise PuzzleError("the grid is empty; give at least one row of letters")
    if cells > MAX_CELLS:
        raise PuzzleError(f"the grid has more than {MAX_CELLS:,} cells; search it in parts")


def from_rows(rows: Rows) -> Parts:
    """A grid's parts, from its rows."""
    coder, points = Coder(), _CodePoints()
    height = width = 0
    for chunk in _chunks(rows):
        texts = points.guess(chunk, height)
        if not coder.add("".join(texts), _are_cells):
            texts = [points.of(_cells_in(row)) for row in chunk]
            coder.add("".join(texts))
        width = width if height else len(texts[0])
        _check_widths(texts, height, width)
        height += len(texts)
        check_size(height * width)
    check_size(height * width)
    data = coder.data()
    if coder.size == 2:
        return Parts(height, width, data, 2, IdeographAlphabet(data))
    cells = coder.letters if coder.letters.isalnum() else list(map(points.cell_for, coder.letters))
    return Parts(height, width, data, coder.size, Alphabet(coder.codes(), cells))


def _chunks(rows: Rows) -> Iterator[list[Any]]:
    """At least CHUNK cells at a time. A row that is neither a string nor a list becomes a list."""
    rest: Iterator[Any] = (
        iter(rows)
        if isinstance(rows, list) and set(map(type, rows)) <= {str, list}
        else map(_listed, rows)
    )
    for first in rest:
        width = len(first.rstrip(_LINE_END) if isinstance(first, str) else first or ())
        yield [first, *islice(rest, CHUNK // width if width else 0)]


def _listed(row: Any) -> Row | None:
    if isinstance(row, str):
        return row
    return list(row) if isinstance(row, Iterable) else None


def _cells_in(row: Row) -> Iterable[Cell]:
    return letters(row.rstrip(_LINE_END)) if isinstance(row, str) else row


def _are_cells(points: str) -> bool:
    """Whether each code point is a whole cell, in normal form, whatever stands beside it."""
    if points.isascii():
        return True
    has_marks = not points.isalnum() and any(category(p) in _MARKS for p in points if p > "\x7f")
    return not has_marks and not _JOINING.search(points) and is_normalized("NFC", points)


class _CodePoints(dict[Cell, str]):
    """One code point for each cell: a blank for a hole, and a stand-in for a longer cell."""

    def __init__(self) -> None:
        self._stand_ins: dict[str, str] = {}
        self._cells: dict[str, str] = {}

    def __missing__(self, given: Cell) -> str:
        cell = " " if given is None else normalize("NFC", given).strip() or " "
        if (len(cell) > 1 or not _are_cells(cell)) and cell not in self._stand_ins:
            if len(self._cells) == len(STAND_INS):
                raise PuzzleError(f"the grid has over {len(STAND_INS):,} different long cells")
            self._stand_ins[cell] = point = chr(STAND_INS[len(self._cells)])
            self._cells[point] = cell
        self[given] = self._stand_ins.get(cell, cell)
        return self[given]

    def of(self, cells: Iterable[Cell]) -> str:
        return "".join(map(self.__getitem__, cells))

    def guess(self, rows: list[Any], above: int) -> list[str]:
        """Each row's code points, supposing that every character in it is a whole cell."""
        try:
            return list(map(str.rstrip, rows, repeat(_LINE_END)))
        except TypeError:
            return [self._guess_row(row, number) for number, row in enumerate(rows, above)]

    def _guess_row(self, row: Any, number: int) -> str:
        if isinstance(row, str):
            return row.rstrip(_LINE_END)
        try:
            text = "".join(row) if all(row) else ""
            return text if len(text) == len(row) else self.of(row)
        except TypeError:
            raise PuzzleError(
                f"row {number} (counting from 0) is not a string or a list of letters; "
                "an array of codes must be uint8 or uint16"
            ) from None

    def cell_for(self, point: str) -> str:
        cell = self._cells.get(point, point).strip()
        if any(category(character) in ("Cc", "Cs") for character in cell):
            raise PuzzleError(f"the grid holds {cell!r}, which is not a letter; remove it")
        return cell


def _check_widths(rows: list[str], above: int, width: int) -> None:
    if set(map(len, rows)) != {width}:
        number, row = next(each for each in enumerate(rows, above) if len(each[1]) != width)
        raise PuzzleError(
            f"row {number} (counting from 0) has {len(row)} cells and the first "
            f"has {width}; make them equal, with None or a blank for a hole"
        )
