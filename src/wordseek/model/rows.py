"""The forms in which a grid's rows may be given."""

import re
from collections.abc import Iterable

from wordseek.model.alphabet import Cell as Cell
from wordseek.model.letters import letters

Rows = Iterable[str | Iterable[Cell]]


def split_rows(text: str) -> Rows:
    """The rows of a multi-line string, packed or spaced, less the margin that they share."""
    from textwrap import dedent

    lines = dedent("\n".join(text.splitlines())).strip("\n").split("\n")
    rows = [line.rstrip() for line in lines]
    if not any(row[1::2].strip() for row in rows):
        rows = [row[::2] for row in rows]
    elif all(re.fullmatch(r"\S{1,3}(\s+\S{1,3})+", row) for row in rows):
        spaced = [row.split() for row in rows]
        if len(set(map(len, spaced))) == 1:
            return spaced
    sizes = [len(letters(row)) for row in rows]
    # In a shape, rows may stop at their last letter.
    if any(row.startswith(" ") for row in rows) or len(set(map(len, lines))) == 1:
        return [row + " " * (max(sizes) - size) for row, size in zip(rows, sizes, strict=True)]
    return rows
