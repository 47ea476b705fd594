"""Finds the puzzles in a file of pages or sheets, where a list or a grid may go on over a page."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import TYPE_CHECKING, NamedTuple

from wordseek.languages.headings import says
from wordseek.layout.arranging import LEAST_SIDE, Layout, arrange, arrange_list
from wordseek.layout.entries import BY_CHANCE
from wordseek.layout.lines import joined, lines_of
from wordseek.layout.piece import Piece, Role
from wordseek.model.errors import NoGridError, Note, PuzzleError
from wordseek.model.grid import Grid
from wordseek.model.letters import length
from wordseek.model.puzzle import Puzzle
from wordseek.solving.spelling import present

if TYPE_CHECKING:
    from PIL.Image import Image

NEARBY = 3  # pages either side of a grid on which its list is looked for
SCANNED = 8  # pages of a scan that are tried before the first grid


class Pages(NamedTuple):
    """A file's pages, which count from 0 here."""

    total: int
    pieces: Callable[[int], list[Piece]]
    noun: str = "page"
    names: Sequence[str] = ()
    picture: Callable[[int], "Image | None"] = lambda _: None
    """A page as a picture, if its letters may be one."""


def page_puzzles(
    pages: Pages, page: int | None, hints: Sequence[str]
) -> Iterator[tuple[int, Puzzle]]:
    """Each puzzle and its page from 1, or that of one page. Text is preferred to a picture."""
    if page and page > pages.total:
        raise PuzzleError(
            f"there is no {pages.noun} {page}; choose from 1 to {pages.total}", "page"
        )
    numbers = [page - 1] if page else range(pages.total)
    known: list[Puzzle] = []
    slight: list[tuple[int, Puzzle]] = []
    why = f"no {pages.noun} has a grid of letters; give it as rows of equal length"
    for number in numbers:
        try:
            puzzle = _puzzle_on(pages, number, hints, len(numbers) > 1)
        except NoGridError as error:
            why = str(error) if len(numbers) == 1 else why
            continue
        if _is_puzzle(puzzle, known):
            known.append(puzzle)
            yield number + 1, puzzle
        else:
            slight.append((number + 1, puzzle))
    if not known:
        yield from _last_resort(pages, numbers, slight, why)


def _last_resort(
    pages: Pages, numbers: Sequence[int], slight: list[tuple[int, Puzzle]], why: str
) -> Iterator[tuple[int, Puzzle]]:
    """The pages that are pictures, or else the largest of the grids that may be chance."""
    found = 0
    for tried, number in enumerate(numbers, 1):
        if picture := pages.picture(number):
            from wordseek.readers.picture import image_puzzles

            try:
                puzzles = image_puzzles(picture)
            except NoGridError as error:
                puzzles, why = [], f"{pages.noun} {number + 1}: {error}"
            note = Note(f"this is page {number + 1} of {pages.total}, and is a picture", "page")
            for puzzle in puzzles:
                found += 1
                yield (
                    number + 1,
                    replace(puzzle, notes=(*puzzle.notes, note)) if numbers[1:] else puzzle,
                )
        if tried == SCANNED and not found:
            break
    if not (found or slight):
        raise NoGridError(why, "page" if numbers[1:] else None)
    if not found:
        yield max(slight, key=lambda each: each[1].grid.size)


def _is_puzzle(puzzle: Puzzle, known: list[Puzzle]) -> bool:
    """Whether a grid is there by more than chance, and is not a known one's key or second page."""
    grid, has_words = puzzle.grid, bool(present(puzzle.words[:100], puzzle.grid))
    if min(grid.height, grid.width) < LEAST_SIDE - 1 or not (
        has_words or grid.size >= LEAST_SIDE**2
    ):
        return False
    if not known:
        return True
    first_row = next(iter(grid))
    is_known = any(
        first_row in iter(other.grid) for other in known if other.grid.width == grid.width
    )
    is_key = not puzzle.words and bool(known[0].words)
    return not (is_known or is_key)


def _puzzle_on(pages: Pages, number: int, hints: Sequence[str], is_one_of_many: bool) -> Puzzle:
    pieces = pages.pieces(number)
    if is_one_of_many and number and _is_key_page(pieces):
        raise NoGridError("this page has the answers")
    try:
        layout, after = arrange(pieces, hints), number + 1
        if after < pages.total and (whole := _with_more_rows(layout, pieces, pages.pieces(after))):
            layout, pieces, after = arrange(whole, hints), whole, after + 1
    except PuzzleError as error:
        if type(error) is PuzzleError and is_one_of_many:
            raise PuzzleError(f"{pages.noun} {number + 1}: {error}") from None
        raise
    others = list(_list_pages(pages, layout.puzzle, number, after))
    for other in others:
        pieces = followed_by(pieces, pages.pieces(other))
    return arrange(pieces, hints).puzzle if others else layout.puzzle


def _is_key_page(pieces: list[Piece]) -> bool:
    lines = lines_of(piece for piece in pieces if piece.role is not Role.ASIDE)
    return bool(lines) and says(joined(lines[0]).text, "answers")


def _list_pages(pages: Pages, puzzle: Puzzle, number: int, after: int) -> Iterator[int]:
    """The pages over which a puzzle's list goes on; or, if it has none, the nearest that has it."""
    while after < pages.total and _share(pages.pieces(after), puzzle, pages) > 0.5:
        yield after
        after += 1
    if after == number + 1 and not present(puzzle.words[:100], puzzle.grid):
        nearby = range(max(number - NEARBY, 0), min(number + NEARBY + 1, pages.total))
        shares = {n: _share(pages.pieces(n), puzzle, pages) for n in nearby if n != number}
        best = max(shares, key=shares.__getitem__, default=None)
        if best is not None and shares[best] > 0.25:
            yield best


def _share(pieces: list[Piece], puzzle: Puzzle, pages: Pages) -> float:
    """How much of a page's list belongs to a puzzle. A few words left over are taken to belong."""
    letters = sum(length(piece.text) == 1 and piece.text.isalpha() for piece in pieces)
    if 2 * letters > len(pieces) or _is_key_page(pieces):
        return 0
    words = {word for word in arrange_list(pieces, puzzle.grid).words if len(word) > BY_CHANCE}
    if 2 * len(words.intersection(puzzle.words)) > len(words):
        return 0
    if (
        pages.noun == "page"
        and puzzle.words
        and 0 < len(lines_of(pieces)) <= 4
        and _has_no_grid(pieces)
    ):
        return 1
    return len(present(words, puzzle.grid)) / max(len(words), 1)


def _has_no_grid(pieces: list[Piece]) -> bool:
    with suppress(NoGridError):
        grid: Grid = arrange(pieces).puzzle.grid
        return min(grid.height, grid.width) < LEAST_SIDE
    return True


def followed_by(page: list[Piece], following: list[Piece]) -> list[Piece]:
    """Two pages as one. Page numbers, and a head that they share, are no part of the list."""
    if not page:
        return following
    lines, more = lines_of(page), lines_of(following)
    heads = {joined(line).text for line in lines[:2]}
    furniture = [line for line in more[:2] if joined(line).text in heads]
    furniture += [
        line
        for line in (lines[-1], more[0], more[-1])
        if len(line) == 1 and line[0].text.isdigit() and len(line[0].text) < 4 and not line[0].line
    ]
    aside = {piece for line in furniture for piece in line}
    shift = lines[-1][0].y - more[0][0].y + 3 * max(lines[-1][0].height, more[0][0].height)
    return [
        piece._replace(y=piece.y + down, role=Role.ASIDE if piece in aside else piece.role)
        for pieces, down in ((page, 0), (following, shift))
        for piece in pieces
    ]


def _with_more_rows(layout: Layout, page: list[Piece], following: list[Piece]) -> list[Piece]:
    """Two pages as one, if the first ends and the second begins with rows of one grid."""
    grid, cells = layout.puzzle.grid, list(layout.cells.values())
    following = [piece for piece in following if piece.role is not Role.ASIDE]
    if not cells or not following or grid.height >= grid.width or cells[0].line:
        return []
    last, row = cells[-1], lines_of(following)[0]
    above = [piece for piece in page if piece.y < last.y + last.height]
    ends_page = all(p.text.isdigit() or p.role is Role.ASIDE for p in set(page).difference(above))
    if not (
        ends_page and len(row) == grid.width and abs(row[-1].centre - last.centre) < last.height
    ):
        return []
    step = (last.y - cells[0].y) / (grid.height - 1) if grid.height > 1 else 1.5 * last.height
    return above + [piece._replace(y=piece.y - row[0].y + last.y + step) for piece in following]
