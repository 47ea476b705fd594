"""Plain text, Markdown, CSV and TSV."""

import csv
import io
import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from wordseek.layout.arranging import arrange, arrange_list, arrange_round
from wordseek.layout.listing import Listing
from wordseek.layout.piece import Piece
from wordseek.model.errors import PuzzleError
from wordseek.model.grid import Grid
from wordseek.model.puzzle import Puzzle
from wordseek.model.solution import Solution
from wordseek.readers.bulk import plain_grid, plain_tail
from wordseek.readers.flow import Flow

SEPARATORS = {".csv": ",;\t", ".tsv": "\t"}
COLUMNS = ("word", "row", "column", "direction", "end_row", "end_column")


def pieces_of(text: str, separator: str, first: int = 1) -> list[Piece]:
    flow = Flow()
    flow.gap(first - 1)
    flow.text(text, separator, first)
    return flow.pieces


def read_text(text: str, separator: str = "", hints: Sequence[str] = ()) -> Puzzle:
    if "\n" not in text:
        text = text.replace("\r", "\n")
    if bulk := plain_grid(text):
        top = bulk.before.count("\n") + 1
        after, tail = plain_tail(bulk.after)
        pieces = pieces_of(bulk.before, separator) + pieces_of(
            after, separator, top + bulk.grid.height
        )
        puzzle = arrange_round(bulk.grid, top - 0.5, pieces)
    else:
        head, tail = plain_tail(text)
        puzzle = arrange(pieces_of(head, separator), hints).puzzle
        if tail and len(puzzle.words) < 100:  # the cut fell in the grid
            puzzle, tail = arrange(pieces_of(text, separator), hints).puzzle, []
    return replace(puzzle, words=(*puzzle.words, *tail)) if tail else puzzle


def read_list(text: str, separator: str, grid: Grid | None) -> Listing:
    head, tail = plain_tail(text)
    listing = arrange_list(pieces_of(head, separator), grid)
    return listing._replace(words=listing.words + tail)


def write_text(puzzle: Puzzle) -> str:
    def draft(words: Sequence[str], explicit: bool) -> str:
        title = "Title: " * explicit + puzzle.title + "\n\n" if puzzle.title else ""
        return title + f"{puzzle.grid}\n" + "\n" * bool(words) + "".join(f"{w}\n" for w in words)

    return _faithful(puzzle, "", (draft(*each) for each in _spellings(puzzle)))


def write_csv(puzzle: Puzzle) -> str:
    """The title has no row of its own, so the grid starts at A1 and the words fill a column."""

    def draft(words: Sequence[str]) -> str:
        rows = [[word] for word in words]
        if puzzle.title:
            rows[:1] = [[*(words[:1] or [""]), "", f"Title: {puzzle.title}"]]
        grid = ([cell or "." for cell in row] for row in puzzle.grid)
        return _csv(grid) + "\r\n" * bool(rows) + _csv(rows)

    return _faithful(
        puzzle, ",", (draft(words) for words, explicit in _spellings(puzzle) if explicit)
    )


def _spellings(puzzle: Puzzle) -> Iterator[tuple[Sequence[str], bool]]:
    """The list as it is, then with quotation marks round what might be misread."""
    yield puzzle.words, False
    yield puzzle.words, True
    yield [word if word.isalpha() else f'"{word}"' for word in puzzle.words], True
    yield [f'"{word}"' for word in puzzle.words], True


def _faithful(puzzle: Puzzle, separator: str, drafts: Iterator[str]) -> str:
    """The first draft that reads back as the puzzle."""
    for draft in drafts:
        try:
            if read_text(draft, separator) == puzzle:
                return draft
        except PuzzleError:
            continue
    raise PuzzleError(
        "this puzzle would not read back the same from this format; write it as .json"
    )


def solution_csv(solution: Solution) -> Iterator[str]:
    yield ",".join(COLUMNS) + "\n"
    for word, matches in solution.found.items():
        name = _csv([[word]]).rstrip("\r\n") if not word.isalnum() else word
        if not matches:
            yield f"{name},,,,,\n"
        for _, (row, column), (end_row, end_column), way in matches:
            yield f"{name},{row + 1},{column + 1},{way._name_},{end_row + 1},{end_column + 1}\n"


def _csv(rows: Iterable[list[str]]) -> str:
    """An apostrophe keeps a spreadsheet from running a cell as a formula."""
    output = io.StringIO()
    csv.writer(output).writerows(
        [cell if cell.isalnum() else re.sub(r"^(?='*[=+\-@\t\r])", "'", cell) for cell in row]
        for row in rows
    )
    return output.getvalue()
