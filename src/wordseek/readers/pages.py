"""Finds the puzzles in a file of several pages or sheets."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import chain, takewhile
from typing import NamedTuple

from wordseek.layout.arranging import Layout, arrange, arrange_list, is_answer_key
from wordseek.layout.piece import Piece
from wordseek.model.errors import NoGridError, PuzzleError
from wordseek.model.grid import Grid
from wordseek.model.letters import length
from wordseek.model.puzzle import Puzzle
from wordseek.readers.kinds import Leaves
from wordseek.solving.spelling import present

LOOK_AHEAD = 10  # pages in which another puzzle is looked for


class Pages(NamedTuple):
    number: int
    read: Callable[[int], Puzzle]
    noun: str = "page"
    is_key: Callable[[int], bool] = lambda _: False

    def first(self, page: int | None) -> Puzzle:
        """The puzzle on `page`, from 1, or else the first, with a note if there are more."""
        if page is not None and not 1 <= page <= self.number:
            raise PuzzleError(
                f"there is no {self.noun} {page}; give --page from 1 to {self.number}"
            )
        if page or self.number == 1:
            return self.read((page or 1) - 1)
        found = next(self.every(), None) or max(
            self._grids(), key=lambda each: each[1].grid.size, default=None
        )
        if not found:
            raise NoGridError(
                f"no {self.noun} has a grid of letters; give it as rows of equal length"
            )
        page, puzzle = found
        try:
            more = any(
                self._replace(number=min(self.number, page + LOOK_AHEAD)).every(page, [puzzle])
            )
        except PuzzleError:
            more = True
        place = f"{self.noun} {page} of {self.number}"
        note = f"this is {place}, and there are more puzzles; choose with --page"
        return replace(puzzle, notes=puzzle.notes + (note,) * more)

    def every(self, start: int = 0, known: Sequence[Puzzle] = ()) -> Iterator[tuple[int, Puzzle]]:
        """Less the grids that a page has by chance, and those that belong to an earlier puzzle."""
        known = list(known)
        for page, puzzle in self._grids(start):
            grid = puzzle.grid
            sizeable = min(grid.height, grid.width) > 2 and grid.size >= 16
            listless = any(other.words for other in known) and not present(puzzle.words, grid)
            if self.noun == "puzzle" or (
                sizeable and not listless and not any(_within(grid, other.grid) for other in known)
            ):
                known.append(puzzle)
                yield page, puzzle

    def _grids(self, start: int = 0) -> Iterator[tuple[int, Puzzle]]:
        for page in range(start + 1, self.number + 1):
            if page > 1 and self.is_key(page - 1):
                continue
            try:
                with suppress(NoGridError):
                    yield page, self.read(page - 1)
            except PuzzleError as error:
                raise PuzzleError(f"{self.noun} {page}: {error}") from None


def _within(part: Grid, whole: Grid) -> bool:
    """Whether a grid's first row is one of another's, as in its key or its second page."""
    return part.width == whole.width and next(iter(part)) in iter(whole)


def laid_out(leaves: Leaves, number: int, hints: Sequence[str], flowing: bool) -> Puzzle:
    """One page's puzzle. Other pages may hold its list or, if they are `flowing`, its last rows."""
    count, pieces = leaves
    layout, after = arrange(pieces(number), hints), number + 1
    if flowing and after < count and (more := _more_rows(layout, pieces(number), pieces(after))):
        layout, after = arrange(more, hints), after + 1
    puzzle = layout.puzzle

    def list_on(other: int) -> list[str]:
        letters = sum(length(piece.text) == 1 for piece in pieces(other))
        if 2 * letters > len(pieces(other)) or is_answer_key(pieces(other)):
            return []
        words = [w for w in arrange_list(pieces(other), puzzle.grid).words if not w.isdigit()]
        found = present((word for word in words if len(word) > 2), puzzle.grid)
        return words if 2 * len(found) > len(set(words)) and found.isdisjoint(puzzle.words) else []

    sequels = takewhile(bool, map(list_on, range(after, count)))
    nearby = (list_on(n) for n in range(max(number - 3, 0), min(number + 4, count)) if n != number)
    words = [*puzzle.words, *chain.from_iterable(sequels)] or next(filter(None, nearby), [])
    return replace(puzzle, words=tuple(words))


def _more_rows(layout: Layout, page: list[Piece], following: list[Piece]) -> list[Piece]:
    """Two pages as one, if the first ends and the second begins with rows of one grid."""
    grid, cells = layout.puzzle.grid, list(layout.cells.values())
    if not cells or not following or grid.height >= grid.width:
        return []
    last, top = cells[-1], min(piece.y for piece in following)
    row = [piece.centre for piece in following if piece.y < top + last.height / 2]
    above = [piece for piece in page if piece.y < last.y + last.height]
    ends_page = all(piece.text.isdigit() for piece in set(page).difference(above))
    if not (ends_page and len(row) == grid.width and abs(max(row) - last.centre) < last.height / 2):
        return []
    step = (last.y - cells[0].y) / (grid.height - 1) if grid.height > 1 else 1.5 * last.height
    return above + [piece._replace(y=piece.y - top + last.y + step) for piece in following]
