"""Lets the word list settle the cells that a picture left in doubt."""

from collections.abc import Iterator, Mapping
from dataclasses import replace

from wordseek.model.direction import COMPASS
from wordseek.model.grid import Grid, Place
from wordseek.model.letters import bare, fold
from wordseek.model.puzzle import Puzzle
from wordseek.solving.spelling import dropped, first_places, present

NAMED = 12  # doubtful cells that get a note each


def settled(puzzle: Puzzle) -> Puzzle:
    """The puzzle with second readings taken where a missing word needs them, and notes to say so.

    A doubtful cell that lies in a listed word is doubtful no more.
    """
    if not puzzle.source or not puzzle.source.doubts:
        return puzzle
    found = first_places(puzzle.words, puzzle.grid)
    sure = {cell for match in found.values() if len(match.cells) > 2 for cell in match.cells}
    doubts = {place: others for place, others in puzzle.source.doubts.items() if place not in sure}
    rows, notes = [list(row) for row in puzzle.grid], list(puzzle.notes)
    for word in sorted(set(puzzle.words) - found.keys(), key=lambda word: (-len(word), word)):
        fits = _fits(dropped(bare(word)), Grid(rows), doubts)
        for (row, column), cell in min(
            fits, key=lambda fit: _changes(fit, rows), default={}
        ).items():
            doubts.pop((row, column), None)
            if cell != rows[row][column]:
                notes.append(
                    f"row {row + 1}, column {column + 1} looks like {rows[row][column]} but may be "
                    f"{cell}; read as {cell} to fit {word}"
                )
                rows[row][column] = cell
    return replace(
        puzzle, grid=Grid(rows), notes=tuple(notes), source=replace(puzzle.source, doubts=doubts)
    )


def with_doubts(puzzle: Puzzle, words_given: bool) -> Puzzle:
    """The puzzle as its list settles it, with notes on what is still in doubt."""
    puzzle = settled(puzzle)
    return replace(puzzle, notes=(*puzzle.notes, *doubt_notes(puzzle, words_given)))


def doubt_notes(puzzle: Puzzle, words_given: bool) -> Iterator[str]:
    if not puzzle.source:
        return
    for (row, column), others in sorted(puzzle.source.doubts.items())[:NAMED]:
        readings = f"{puzzle.grid[row, column]} may be {' or '.join(others)}"
        yield f"row {row + 1}, column {column + 1} is doubtful: {readings}"
    if len(puzzle.source.doubts) > NAMED:
        yield f"{len(puzzle.source.doubts) - NAMED} more cells are doubtful; try a sharper picture"
    if not words_given and len(present(puzzle.words, puzzle.grid)) < len(set(puzzle.words)):
        yield "the list was read from the picture; if any of it is misread, type the words"


def _changes(fit: dict[Place, str], rows: list[list[str | None]]) -> int:
    return sum(cell != rows[row][column] for (row, column), cell in fit.items())


def _fits(
    word: str, grid: Grid, doubts: Mapping[Place, tuple[str, ...]]
) -> Iterator[dict[Place, str]]:
    """Runs through a doubtful cell that spell the word with at most a third read again."""
    starts = {
        (row - i * way.value[0], column - i * way.value[1], way.value)
        for (row, column), others in doubts.items()
        for i, letter in enumerate(word)
        if letter in map(dropped, others)
        for way in COMPASS
    }
    for row, column, (down, across) in sorted(starts):
        fit = {}
        for i, letter in enumerate(word):
            place = row + i * down, column + i * across
            readings = (grid[place] or "", *doubts.get(place, ())) if place in grid else ()
            if not (cell := next((each for each in readings if dropped(each) == letter), "")):
                break
            fit[place] = cell
        else:
            if 3 * sum(fold(grid[place] or "") != fold(cell) for place, cell in fit.items()) <= len(
                word
            ):
                yield fit
