"""Tells the dictionary words that someone hid in a grid from those that are there by chance."""

from collections import Counter
from collections.abc import Sequence

from wordseek.model.errors import PuzzleError
from wordseek.model.grid import Grid
from wordseek.model.letters import fold, length
from wordseek.model.match import Match
from wordseek.model.solution import Solution
from wordseek.solving.nesting import own_places

SAMPLE = 5000
"""Words of a dictionary that are enough to tell how common each letter is in it."""


def likely_words(solution: Solution) -> dict[str, Sequence[Match]]:
    """The words that were probably hidden on purpose, each with the places that are its own.

    From a list, that is every word found. From a dictionary it is, longest first, the words that
    are too long to be in a grid of this size by chance, unless they lie inside a longer word.

    >>> from wordseek import Puzzle, solve
    >>> solution = solve(Puzzle(["QMITOSISQ", "XQXQXQXQX", "XJULYQXQX"]))
    >>> list(likely_words(solution))
    ['mitosis', 'july']
    """
    if not isinstance(solution, Solution):
        raise PuzzleError("give a Solution: solve(puzzle) returns one")
    found = {word: matches for word, matches in solution.found.items() if matches}
    if solution.from_dictionary:
        return _beyond_chance(found, shortest_unlikely(solution.puzzle.grid, solution.dictionary))
    return {word: own or found[word] for word, own in own_places(found).items()}


def _beyond_chance(found: dict[str, Sequence[Match]], shortest: int) -> dict[str, Sequence[Match]]:
    long = sorted((word for word in found if length(word) >= shortest), key=length, reverse=True)
    own = own_places({word: found[word] for word in long})
    return {word: matches for word, matches in own.items() if matches}


def shortest_unlikely(grid: Grid, dictionary: Sequence[str]) -> int:
    """The least length from which the grid, if shuffled, would hold under one dictionary word."""
    agreement = _agreement(grid, dictionary)
    expected = 0.0
    for letters, words in sorted(Counter(map(len, dictionary)).items(), reverse=True):
        expected += words * _runs(grid, letters) * agreement**letters
        if expected >= 1:
            return letters + 1
    return 1


def _runs(grid: Grid, letters: int) -> int:
    """How many straight runs of so many cells the grid has, in all eight directions."""
    down, across = max(0, grid.height - letters + 1), max(0, grid.width - letters + 1)
    return 2 * (grid.height * across + down * grid.width) + 4 * down * across


def _agreement(grid: Grid, dictionary: Sequence[str]) -> float:
    """The chance that a cell and a letter of the dictionary, picked at random, are the same."""
    cells: Counter[str] = Counter()
    for row in grid:
        cells.update(fold(cell or "") for cell in row[:SAMPLE])
        if cells.total() >= SAMPLE:
            break
    letters = Counter(fold("".join(dictionary[:: 1 + len(dictionary) // SAMPLE])))
    same = sum(count * letters[cell] for cell, count in cells.items())
    return same / max(1, cells.total() * letters.total())
