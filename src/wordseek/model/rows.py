"""The forms in which a grid's rows may be given."""

import re
from collections.abc import Iterable

from wordseek.model.alphabet import Cell as Cell
from wordseek.model.letters import letters

Rows = Iterable[str | Iterable[Cell]]

_SPACED_ROW = re.compile(r"\S{1,3}(\s+\S{1,3})+")  # the longest cells, such as DZS, have three


def split_rows(text: str) -> Rows:
    """The rows of a multi-line string, packed or spaced, less the margin that they share."""
    from textwrap import dedent

    lines = dedent("\n".join(text.splitlines())).strip("\n").split("\n")
    rows = [line.rstrip() for line in lines]
    if not any(row[1::2].strip() for row in rows):
        rows = [row[::2] for row in rows]
    elif cells := _spaced_cells(rows):
        return cells
    is_shape = any(row.startswith(" ") for row in rows) or len(set(map(len, lines))) == 1
    return _padded(rows) if is_shape else rows


def _spaced_cells(rows: list[str]) -> list[list[str]] | None:
    """The cells of rows that each have the same number of short ones, with spaces between."""
    if not all(map(_SPACED_ROW.fullmatch, rows)):
        return None
    cells = [row.split() for row in rows]
    return cells if len(set(map(len, cells))) == 1 else None


def _padded(rows: list[str]) -> list[str]:
    """In a shape, rows may stop at their last letter."""
    sizes = [len(letters(row)) for row in rows]
    width = max(sizes)
    return [row + " " * (width - size) for row, size in zip(rows, sizes, strict=True)]
