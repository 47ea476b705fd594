"""The layout, step by step, and step 3: choosing the grid.

pieces → lines → candidate grids → the best of them → the other lines' kinds → entries → the list
"""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from math import inf
from typing import NamedTuple

from wordseek.layout.candidate import SAMPLE, Candidate, grid_of, tabulate, words_outside
from wordseek.layout.lines import Line, lines_of, numbers_in, paragraphs_of, tokens_of, where
from wordseek.layout.listing import list_among
from wordseek.layout.packed import packed_candidates
from wordseek.layout.piece import Piece, Role
from wordseek.layout.shaped import shaped_candidates
from wordseek.layout.spaced import spaced_candidates
from wordseek.model.errors import NoGridError, PuzzleError
from wordseek.model.grid import Grid, Place
from wordseek.model.letters import length
from wordseek.model.puzzle import Puzzle
from wordseek.model.word_list import WordList
from wordseek.solving.spelling import present

PROOF = 4  # what each letter of a word that a candidate holds adds to its score
SHORTLIST = 8  # the weightiest candidates, in which words are looked for
LEAST_SIDE = 4  # a smaller block beside a grid is not another puzzle


class Layout(NamedTuple):
    """A puzzle, and where its grid is."""

    puzzle: Puzzle
    cells: dict[Place, Piece]
    """The piece for each cell, where cells came as pieces of their own."""


def arrange(pieces: Iterable[Piece], hints: Sequence[str] = ()) -> Layout:
    """The puzzle among some pieces. `hints` are words that are known to belong to it."""
    tokens = tokens_of(pieces)
    cells = [token for token in tokens if token.role is Role.CELL]
    chosen, following = (_given(cells), None) if cells else _choose(tokens, hints[:SAMPLE])
    taken, end = (
        chosen.tokens,
        following.top - following.lines[0][0].height / 2 if following else inf,
    )
    rest = [token for token in tokens if token not in taken and token.y < end]
    top = chosen.top - chosen.lines[0][0].height / 2
    puzzle = puzzle_with(chosen.grid, list_among(rest, chosen.grid, top, is_cut=bool(following)))
    _check_size(lines_of(tokens[:SAMPLE])[0], chosen, len(puzzle.words))
    notes = [*chosen.notes, *puzzle.notes]
    if following and not _is_key(following.grid, chosen.grid):
        notes.append(
            f"another grid begins at {where(following.lines[0][0])}; only the first is read"
        )
    return Layout(replace(puzzle, notes=tuple(notes)), chosen.cells)


def arrange_list(pieces: Iterable[Piece], grid: Grid | None, top: float = inf) -> WordList:
    """The list among pieces that hold no grid. If one was taken out of them, it began at `top`."""
    return list_among(tokens_of(pieces), grid, top)


def puzzle_with(grid: Grid, listed: WordList) -> Puzzle:
    """The puzzle that a grid and a list make."""
    return Puzzle(
        grid, listed.words, listed.title, listed.notes, clues=listed.clues, left_out=listed.left_out
    )


def _given(cells: list[Piece]) -> Candidate:
    rows = lines_of(cells)
    places = {(c.row, c.column): c for c in cells if c.row is not None and c.column is not None}
    return Candidate(rows, grid_of(places), 0, places) if places else tabulate(rows, rows, 0)


def _choose(tokens: list[Piece], hints: Sequence[str]) -> tuple[Candidate, Candidate | None]:
    """The page's first grid, and the next if it has another."""
    lines = lines_of(token for token in tokens if token.role not in (Role.ASIDE, Role.HEADING))
    ranked = _ranked(lines, hints) if lines else []
    if not ranked:
        raise NoGridError(_why_none(lines))
    grids = [ranked[0], *(other for other in ranked if _is_another(other, ranked[0]))]
    first, *later = sorted(grids, key=lambda candidate: candidate.top)
    if first.fault:
        is_grid = min(first.grid.height, first.grid.width) > 2 and first.weight > LEAST_SIDE
        raise (PuzzleError if is_grid else NoGridError)(first.fault)
    return first, next((other for other in later if other.top > first.bottom), None)


def _ranked(lines: list[Line], hints: Sequence[str]) -> list[Candidate]:
    """The candidates, by their score: a weight, plus PROOF for each letter of a found word."""
    paragraphs = paragraphs_of(lines)
    candidates = [
        *spaced_candidates(lines),
        *packed_candidates(paragraphs, hints),
        *shaped_candidates(paragraphs),
    ]
    shortlist = sorted(candidates, key=lambda candidate: -candidate.weight)[:SHORTLIST]
    scored = []
    for candidate in shortlist:
        taken = candidate.tokens
        others = [token for line in lines for token in line if token not in taken]
        found = present([*words_outside(others), *hints], candidate.grid)
        proof = sum(map(len, found))
        rows = {line[-1].text.upper() for line in candidate.lines[:SAMPLE]}
        is_proven = any(word.upper() not in rows for word in found)  # a list may come twice
        is_stray = candidate.grid.size < LEAST_SIDE and len(others) > 2 * LEAST_SIDE
        if is_proven or not (candidate.needs_proof or is_stray):
            scored.append((candidate.weight + PROOF * proof, candidate))
    return [candidate for _, candidate in sorted(scored, key=lambda each: -each[0])]


def _is_another(other: Candidate, best: Candidate) -> bool:
    """Whether a candidate is a second puzzle or an answer key, and not a list."""
    grid, overlaps = other.grid, other.top <= best.bottom and best.top <= other.bottom
    if other.fault or overlaps or min(grid.height, grid.width) < LEAST_SIDE:
        return False
    is_spaced = len(other.lines[len(other.lines) // 2]) > 2
    is_same_size = (grid.height, grid.width) == (best.grid.height, best.grid.width)
    is_dense = 2 * other.weight >= grid.size
    if is_spaced:
        return 2 * grid.size > best.grid.size and (is_dense or other.top > best.top)
    rows = [line[-1].text for line in other.lines[:SAMPLE]]
    is_square = grid.height == grid.width and 2 * grid.size > best.grid.size
    return (is_same_size or (is_square and is_dense)) and not present(rows, best.grid)


def _is_key(other: Grid, grid: Grid) -> bool:
    """Whether a grid is another over again, perhaps in another case or without its filler."""
    if (other.height, other.width) != (grid.height, grid.width):
        return False
    pairs = (pair for rows in zip(other, grid, strict=True) for pair in zip(*rows, strict=True))
    return all(not cell or cell.upper() == (mine or "").upper() for cell, mine in pairs)


def _check_size(line: Line, chosen: Candidate, words: int) -> None:
    """A first line of two numbers, one of them the grid's width, must not contradict its height."""
    sizes, grid = numbers_in(line), chosen.grid
    is_size = len(sizes) == 2 and line[0].y <= chosen.top and line[0] not in chosen.cells.values()
    if is_size and grid.width in sizes:
        other = sum(sizes) - grid.width
        is_count = other == words and grid.height == grid.width
        if other != grid.height and not is_count:
            raise PuzzleError(
                f"{where(line[0])} gives the size as {sizes[0]} by {sizes[1]}, but the grid is "
                f"{grid.height} by {grid.width}; mend the one that is wrong"
            )


def _why_none(lines: list[Line]) -> str:
    first = paragraphs_of(lines)[0] if lines else []
    odd = [line[0] for line in first if length(line[0].text) != length(first[0][0].text)]
    is_ragged = odd and all(len(line) == 1 for line in first)
    why = f", as {where(odd[0])} is not as long as the one before" if is_ragged else ""
    return f"no grid of letters was found{why}; give it as rows of equal length, one to a line"
