"""What a puzzle's sheet says, in any format: its title, instructions, cells and list."""

from typing import NamedTuple

from wordseek.model.errors import PuzzleError
from wordseek.model.grid import Grid
from wordseek.model.puzzle import Puzzle
from wordseek.render.escaping import printable
from wordseek.render.style import Style

MAX_CELLS = 100_000


class Entry(NamedTuple):
    """One item of the printed list. `word` is as the puzzle has it, and the rest is for print."""

    word: str
    name: str
    """The word, or nothing if only its clue is shown."""
    clue: str


class Sheet(NamedTuple):
    """All the text is safe to print, though not yet escaped for any markup."""

    title: str
    label: str
    """The puzzle's number and level, if it has them."""
    instructions: str
    grid: Grid
    entries: list[Entry]


def sheet_of(puzzle: Puzzle, style: Style, number: int = 0) -> Sheet:
    """The sheet for a puzzle. `number` is its place among several, from 1."""
    if puzzle.grid.size > MAX_CELLS:
        raise PuzzleError(f"a page holds {MAX_CELLS:,} cells; write JSON or CSV")
    return Sheet(
        printable(puzzle.title or "Word Search"),
        f"Puzzle {number}" if number else "",
        printable(style.instructions or ""),
        shown_grid(puzzle, style),
        [Entry(word, printable(word), "") for word in puzzle.words],
    )


def shown_grid(puzzle: Puzzle, style: Style) -> Grid:
    """The grid in the case that the style asks for."""
    if not style.lower_case:
        return puzzle.grid
    is_turkish = puzzle.language == "tr" or any("ı" in word for word in puzzle.words)
    small_i = "ı" if is_turkish else "i"
    return puzzle.grid.respelled(lambda cell: cell.replace("I", small_i).replace("İ", "i").lower())
