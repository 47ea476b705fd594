"""Decides which pieces are the grid, the word list and the title."""

from collections.abc import Iterable, Sequence
from itertools import islice
from typing import NamedTuple

from wordseek.layout.entries import KEY_HEADING
from wordseek.layout.listing import Listing, list_and_title
from wordseek.layout.packed import packed_tables
from wordseek.layout.piece import Piece, Role
from wordseek.layout.spaced import spaced_tables
from wordseek.layout.table import Table
from wordseek.layout.tapering import tapering_tables
from wordseek.layout.tokens import (
    Line,
    are_apart,
    joined,
    lines_of,
    paragraphs_of,
    sizes_in,
    tokens_of,
    where,
)
from wordseek.model.errors import NoGridError, PuzzleError
from wordseek.model.grid import Grid, Place
from wordseek.model.letters import bare, length
from wordseek.model.puzzle import Puzzle
from wordseek.solving.spelling import present

PROOF = 4  # what a letter of a listed word found in a grid adds to that grid's weight
SLIGHT = 4  # the weight under which a reading may be only a word or two
READINGS = 8
SAMPLE = 1000  # words tried on each reading


class Layout(NamedTuple):
    puzzle: Puzzle
    cells: dict[Place, Piece]
    """The piece for each cell, where cells came as pieces of their own."""


def arrange(pieces: Iterable[Piece], hints: Sequence[str] = ()) -> Layout:
    """Of the ways to read a grid, takes the one that looks most like one and holds the most words.

    `hints` are words that are known to belong to the puzzle.
    """
    tokens = tokens_of(piece for piece in pieces if piece.role is not Role.ASIDE)
    lines = lines_of(tokens)
    paragraphs = paragraphs_of(lines)
    if not (ranked := _ranked(paragraphs, hints) if tokens else []):
        raise NoGridError(_why_none(paragraphs[0]))
    table, end, notes = _first_of(ranked[0], ranked)
    if table.fault:
        raise (PuzzleError if table.grid.height > 2 else NoGridError)(table.fault)
    taken = table.tokens
    rest = [token for token in tokens if token not in taken and token.y < end]
    words, title, _ = list_and_title(rest, table.grid, table.top - table.lines[0][0].height / 2)
    _check_size(lines[0], table, len(words))
    return Layout(Puzzle(table.grid, words, title, table.notes + notes), table.cells)


def arrange_round(grid: Grid, top: float, pieces: Iterable[Piece]) -> Puzzle:
    """The puzzle whose grid is known, and lies at `top` among the pieces."""
    return Puzzle(grid, *list_and_title(tokens_of(pieces), grid, top)[:2])


def arrange_list(pieces: Iterable[Piece], grid: Grid | None) -> Listing:
    """The words and the title of a list that stands alone."""
    return list_and_title(tokens_of(pieces), grid, None)


def is_answer_key(pieces: Iterable[Piece]) -> bool:
    """Whether a page is headed as answers."""
    return any(KEY_HEADING.fullmatch(joined(line).text) for line in lines_of(pieces)[:1])


def _ranked(paragraphs: list[list[Line]], hints: Sequence[str]) -> list[Table]:
    """The plausible readings, best first."""
    lines = [line for paragraph in paragraphs for line in paragraph]
    tokens = [token for line in lines for token in line]
    tables = [*spaced_tables(lines), *packed_tables(paragraphs), *tapering_tables(paragraphs)]
    tables = sorted(tables, key=lambda table: -table.weight)[:READINGS]
    tables = [table for table in tables if table.weight >= SLIGHT or _comes_first(table, tokens)]
    if len(tables) > 1:
        tables.sort(key=lambda table: -table.weight - PROOF * _proof(table, tokens, hints))
    return tables


def _proof(table: Table, tokens: list[Piece], hints: Sequence[str]) -> int:
    """The number of letters in the words outside a table that are found in it."""
    taken = table.tokens
    outside = {token.text for token in tokens if 2 < len(token.text) < 200 and token not in taken}
    words = [
        bare(w) for text in sorted(outside)[:SAMPLE] for w in text.replace(";", ",").split(",")
    ]
    words += hints[:SAMPLE]
    found = present(words, table.grid) if table.grid.size <= 1_000_000 else set()
    return sum(len(word) for word in words if word in found and len(word) > 2)


def _comes_first(table: Table, tokens: list[Piece]) -> bool:
    """Whether a slight table has at most a title or size before it, and stands apart."""
    first, last, taken = table.lines[0][0], table.lines[-1][0], table.tokens
    others = [t for t in tokens if t not in taken and bare(t.text) and not bare(t.text).isdigit()]
    before = {token.y for token in others if token.y < first.y}
    return len(before) < 2 and all(are_apart(t, first) or are_apart(last, t) for t in others)


def _first_of(best: Table, tables: list[Table]) -> tuple[Table, float, list[str]]:
    """Where a page has several grids: the first, where its text ends, and a note to say so."""
    first, *later = sorted(
        [best, *(t for t in tables if _is_another(t, best))], key=lambda t: t.top
    )
    if not later:
        return first, float("inf"), []
    start, grid = later[0].lines[0][0], later[0].grid
    is_key = grid.size == first.grid.size and all(
        cell in (None, mine)
        for rows in zip(grid, first.grid, strict=False)
        for cell, mine in zip(*rows, strict=False)
    )
    note = f"another grid begins at {where(start)}; only the first is read"
    return first, start.y - start.height / 2, [] if is_key else [note]


def _is_another(table: Table, best: Table) -> bool:
    """Whether a table is a second puzzle or an answer key, and not a list that looks like one."""
    (height, width), grid = (table.grid.height, table.grid.width), best.grid
    if (
        table.fault
        or min(height, width) < 4
        or (table.top <= best.bottom and best.top <= table.bottom)
    ):
        return False
    if table.kind == "spaced" and table.top > best.top:
        return 2 * height * width > grid.size
    alike = (height, width) == (grid.height, grid.width) or table.kind == best.kind == "spaced"
    rows = ["".join(filter(None, row)) for row in islice(table.grid, 20)]
    return (
        alike
        and 2 * table.weight >= table.grid.size
        and 2 * table.grid.size > grid.size
        and not present(rows, grid)
    )


def _check_size(line: Line, table: Table, words: int) -> None:
    """A first line of two numbers, one of them the grid's width, must not contradict its height."""
    sizes, grid = sizes_in(line), table.grid
    if (
        len(sizes) == 2
        and line[0].y <= table.top
        and line[0] not in table.cells.values()
        and grid.width in sizes
    ):
        other = sum(sizes) - grid.width
        if other != grid.height and (other != words or grid.height != grid.width):
            raise PuzzleError(
                f"{where(line[0])} gives the size as {sizes[0]} by {sizes[1]}, but the grid is "
                f"{grid.height} by {grid.width}; mend the one that is wrong"
            )


def _why_none(lines: list[Line]) -> str:
    rows = [line[0] for line in lines if len(line) == 1]
    odd = [row for row in rows if length(row.text) != length(rows[0].text)]
    why = (
        f", as {where(odd[0])} is not as long as the one before"
        if odd and len(rows) == len(lines)
        else ""
    )
    return f"no grid of letters was found{why}; give it as rows of equal length, one to a line"
