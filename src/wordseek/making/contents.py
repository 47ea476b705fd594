"""Makes a book's puzzles, at one size or another."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from itertools import islice, product
from math import ceil
from random import Random
from typing import NamedTuple

from wordseek.making.lists import picks
from wordseek.making.maker import puzzle_of
from wordseek.making.notes import list_notes, shared_words
from wordseek.making.options import SEEDS, Options, Size
from wordseek.making.sizes import TooSmallError
from wordseek.model.errors import PuzzleError
from wordseek.model.grid import Grid
from wordseek.model.puzzle import Puzzle
from wordseek.model.word_list import WordList
from wordseek.search.progress import report

TRIES = 50  # seeds tried for a grid that the book does not have yet


class Theme(NamedTuple):
    """A tidy list, and what messages call it."""

    name: str | None
    words: WordList


@dataclass(frozen=True)
class Contents:
    """What a book is to hold."""

    themes: list[Theme]
    levels: list[Options]
    copies: int
    seed: int

    def evened(self, puzzles: list[Puzzle]) -> list[Puzzle]:
        """The book with every grid as large as the largest or, if filled, as the smallest."""
        sizes = _sizes(puzzles)
        if len(sizes) == 1:
            return puzzles
        try:
            return self.at_size(min(sizes) if self.levels[0].fill else max(sizes))
        except TooSmallError as error:
            return self.at_size(error.fits)

    def within(self, puzzles: list[Puzzle], limit: Size | None) -> list[Puzzle]:
        """The book packed into a limit, if it is over it and can be. One side may grow instead."""
        side = max(_sizes(puzzles))[0]
        if not limit or side <= min(limit):
            return puzzles
        longer = min(limit) if self.levels[0].shape else ceil(side * side / min(limit))
        try:
            return list(self._puzzles((min(limit[0], longer), min(limit[1], longer))))
        except PuzzleError:
            return puzzles

    def at_size(self, size: Size | None) -> list[Puzzle]:
        """The book. A refusal names a size that holds all of it."""
        refusal = None
        while True:
            try:
                puzzles = list(self._puzzles(size))
            except TooSmallError as error:
                first, size = refusal or error, error.fits
                refusal = TooSmallError(first.cause, first.option, size)
            else:
                if refusal:
                    raise refusal
                return puzzles

    def _puzzles(self, size: Size | None) -> Iterator[Puzzle]:
        """Each list's puzzles in turn. The first of them carries the list's notes."""
        seeds, grids = _seeds(self.seed), set[Grid]()
        levels = [replace(options, size=size) for options in self.levels]
        owners: dict[str, str | None] = {}
        for number, (name, theme) in enumerate(self.themes):
            puzzles = []
            with naming(name):
                hands = picks(theme, levels[0].pick, self.seed + number)
                for options, _ in product(levels, range(self.copies)):
                    puzzle = _different(next(hands), options, seeds, grids)
                    label = options.level if len(levels) > 1 else None
                    puzzles.append(replace(puzzle, level=label))
                    report(len(grids), len(self.themes) * len(levels) * self.copies)
            notes = list_notes(theme, puzzles, levels[0])
            if len(self.themes) > 1:
                notes = [f"{name}: {note}" for note in notes]
                notes += shared_words(name, puzzles, owners)
            yield replace(puzzles[0], notes=tuple(notes))
            yield from puzzles[1:]


def _different(words: WordList, options: Options, seeds: Iterator[int], grids: set[Grid]) -> Puzzle:
    """A puzzle whose grid is not among `grids`, to which it is added."""
    for seed in islice(seeds, TRIES):
        puzzle = puzzle_of(words, options, seed)
        if puzzle.grid not in grids:
            grids.add(puzzle.grid)
            return puzzle
    raise PuzzleError("there are too few different grids; give a larger size", "size")


def _sizes(puzzles: list[Puzzle]) -> set[Size]:
    return {(puzzle.grid.height, puzzle.grid.width) for puzzle in puzzles}


def _seeds(seed: int) -> Iterator[int]:
    """The book's own seed first, so that its first puzzle is the one that `make` gives."""
    chance = Random(f"book {seed}")
    yield seed
    while True:
        yield chance.randrange(SEEDS)


@contextmanager
def naming(name: str | None) -> Iterator[None]:
    """Puts a list's name before any error within."""
    try:
        yield
    except PuzzleError as error:
        if not name:
            raise
        if isinstance(error, TooSmallError):
            raise TooSmallError(f"{name}: {error.cause}", error.option, error.fits) from None
        raise PuzzleError(f"{name}: {error}", error.option) from None
