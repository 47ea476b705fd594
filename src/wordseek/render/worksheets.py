"""Lays out a puzzle to be solved on paper."""

from collections.abc import Iterator, Sequence

from wordseek.model.errors import PuzzleError
from wordseek.model.letters import bare, letters
from wordseek.model.puzzle import Puzzle
from wordseek.render.drawing import GREY, Box, Drawing, Label
from wordseek.render.escaping import printable
from wordseek.render.parts import (
    FRAME,
    LARGE_LETTER,
    MARGIN,
    Area,
    Columns,
    Style,
    cell_size,
    grid_shapes,
    title_of,
)

LARGE_PRINT = 16  # points
GAP = 20  # points between the grid and the list
BLANK = 17  # points for each letter of a message


def largest_side(style: Style) -> int:
    """The most columns that large print allows."""
    return int((style.page[0] - 2 * MARGIN) * LARGE_LETTER / LARGE_PRINT - 2 * FRAME)


def worksheet(
    puzzle: Puzzle, style: Style, number: int = 0, one_page: bool = False
) -> list[Drawing]:
    """A puzzle's page. A list too long for it goes on more pages, or lengthens `one_page`."""
    (width, height), grid = style.page, puzzle.grid
    inner, top, foot = width - 2 * MARGIN, MARGIN + 92, height - MARGIN - 6
    blanks = _blanks(puzzle.message or "", int(inner / BLANK))
    below = GAP + (24 + 24 * len(blanks)) * bool(blanks)
    cell, columns = _fitted(puzzle, style, inner, foot - top - below)
    spare = max(foot - top - (grid.height + 2 * FRAME) * cell - below - columns.height, 0)
    top += min(spare / 4, 24)
    page = Drawing(width, height, title_of(puzzle), list(_heading(puzzle, style, number)))
    page.shapes += grid_shapes(puzzle, Area(MARGIN, top, inner), cell, style)
    top += (grid.height + 2 * FRAME) * cell + below + min(spare / 8, 12)
    pages, done = [page], 0
    page.shapes += _message(blanks, width / 2, top - below + GAP)
    while (
        not one_page
        and (fit := max(int((foot - top) / columns.leading + 0.01), 0)) < columns.rows - done
    ):
        pages[-1].shapes += columns.shapes(width / 2, top, range(done, done + fit))
        pages[-1].shapes.append(
            Label("The list goes on overleaf.", width / 2, foot + 9, 11, inner, colour=GREY)
        )
        heading = Label(
            f"{title_of(puzzle)}, continued:", width / 2, MARGIN + 8, 18, inner, bold=True
        )
        pages.append(Drawing(width, height, shapes=[heading]))
        done, top = done + fit, MARGIN + 36
    pages[-1].shapes += columns.shapes(width / 2, top, range(done, columns.rows))
    page.height = max(height, (top + columns.height + MARGIN) * one_page)
    return pages


def _fitted(puzzle: Puzzle, style: Style, width: float, height: float) -> tuple[float, Columns]:
    """The cells' side and the list, each as large as sharing one page allows."""
    words = [printable(word) for word in puzzle.words]
    sizes, least = (
        ((18, 16), LARGE_PRINT / LARGE_LETTER) if style.large_print else ((13, 11, 9.5), 13)
    )
    best = min(cell_size(puzzle.grid, width, height), 52 if style.large_print else 38)
    if style.large_print and best < least:
        raise PuzzleError(
            f"this grid is too large for large print; use --size {largest_side(style)} or less"
        )
    for size in sizes:
        columns = Columns(words, width, size)
        cell = min(best, cell_size(puzzle.grid, width, height - columns.height))
        if cell >= min(0.85 * best, 1.5 * least):
            break
    return (cell, columns) if cell >= min(best, least) else (best, Columns(words, width, sizes[1]))


def instruction(puzzle: Puzzle) -> str:
    """Which ways the words run, for a puzzle in English whose key is known."""
    ways = {match.direction.name for match in puzzle.key}
    if not ways or not all(word.isascii() for word in puzzle.words):
        return ""
    if ways <= {"E", "S"}:
        return "They run across and down."
    return (
        "They run across, down and diagonally."
        if ways <= {"E", "S", "SE", "NE"}
        else "They may run any way, even backwards."
    )


def _heading(puzzle: Puzzle, style: Style, number: int) -> Iterator[Box | Label]:
    size, width = 15 if style.large_print else 11, style.page[0]
    end, inner = width - MARGIN - 8 * size * bool(number), width - 2 * MARGIN
    for text, left, stop in (("Name:", MARGIN, end - 170), ("Date:", end - 150, end)):
        yield Label(text, left, MARGIN, size, 2.8 * size, "start", colour=GREY)
        start = left + 3 * size
        yield Box((start + stop) / 2, MARGIN + 0.45 * size, stop - start, 0.6, fill=GREY)
    if number:
        yield Label(f"Puzzle {number}", width - MARGIN, MARGIN, size, 7 * size, "end", bold=True)
    yield Label(title_of(puzzle), width / 2, MARGIN + 42, 30, inner, bold=True)
    if ways := instruction(puzzle):
        yield Label(
            f"Find each word in the list. {ways}",
            width / 2,
            MARGIN + 74,
            size + 1,
            inner,
            colour=GREY,
        )


def _blanks(message: str, room: int) -> list[str]:
    """Lines of a mark for each letter of a message, and a space between its words."""
    from textwrap import wrap

    return wrap(" ".join("_" * len(letters(bare(word.upper()))) for word in message.split()), room)


def _message(blanks: Sequence[str], centre: float, top: float) -> Iterator[Box | Label]:
    if blanks:
        yield Label(
            "The first letters that are left over spell:", centre, top, 12, 400, colour=GREY
        )
    for row, line in enumerate(blanks, 1):
        places = (
            centre + (n + 0.5 - len(line) / 2) * BLANK for n, mark in enumerate(line) if mark == "_"
        )
        yield from (Box(x, top + 4 + 24 * row, BLANK - 4, 0.7, fill=GREY) for x in places)


def number_pages(pages: Sequence[Drawing]) -> None:
    for number, page in enumerate(pages, 1):
        foot = page.height - MARGIN + 20
        page.shapes.append(Label(str(number), page.width / 2, foot, 10, 40, colour=GREY))
