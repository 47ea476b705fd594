"""Solves a puzzle from its word list or from a dictionary."""

from collections.abc import Iterable, Sequence
from functools import partial
from typing import NamedTuple

from wordseek.languages.lists import english
from wordseek.model.direction import COMPASS, Directions, allowed
from wordseek.model.errors import PuzzleError
from wordseek.model.grid import Grid
from wordseek.model.letters import length
from wordseek.model.match import Match
from wordseek.model.puzzle import Puzzle
from wordseek.model.solution import Solution
from wordseek.model.words import distinct, joined
from wordseek.search.finder import Finder
from wordseek.search.matches import Matches
from wordseek.solving.doubts import settled
from wordseek.solving.near_misses import find_near_misses
from wordseek.solving.spelling import first_places, look_for

MIN_LENGTH = 4
NO_WORDS = "there is no word list, so the built-in English dictionary is used"


class Tally(NamedTuple):
    """What `count` found: the number of matches, the missing words, and notes for the user."""

    matches: int
    missing: list[str]
    notes: tuple[str, ...]


def solve(
    puzzle: Puzzle,
    dictionary: Iterable[str] | None = None,
    directions: Directions = None,
    *,
    min_length: int | None = None,
    threads: int | None = None,
) -> Solution:
    """Find the puzzle's words or, given one or if the puzzle has none, a dictionary's.

    `min_length` applies to a dictionary. It defaults to 4 for the built-in one.

    >>> solution = solve(Puzzle(["SEALION", "XQZJKVW"], ["sea lion", "seam"]))
    >>> solution.matches[0].end, solution.missing, solution.near_misses["seam"][0].spelled
    ((0, 6), ['seam'], 'SEAL')
    """
    puzzle, ways = settled(_checked(puzzle)), allowed(directions)
    near_misses = partial(find_near_misses, ways)
    entries, notes = _entries(puzzle, dictionary, min_length)
    if entries is not None:
        hits = Finder(entries, ways).find(puzzle.grid, threads).by_word()
        return Solution(puzzle, hits, True, notes, near_misses, {}, entries)
    words = distinct(puzzle.words)
    results, loose = look_for(
        words, puzzle.grid, lambda some, grid: Finder(some, ways).find(grid, threads).by_word()
    )
    found = {word: _merged(word, results[word]) if word in results else () for word in words}
    elsewhere = {}
    if ways != COMPASS and len(results) < len(words):
        missing = (word for word in words if word not in results)
        elsewhere = first_places(missing, puzzle.grid, threads)
    return Solution(puzzle, found, False, _accent_notes(loose), near_misses, elsewhere)


def count(
    puzzle: Puzzle,
    dictionary: Iterable[str] | None = None,
    directions: Directions = None,
    *,
    min_length: int | None = None,
    threads: int | None = None,
) -> Tally:
    """Count the matches that `solve` would give, without storing them."""
    puzzle, ways = settled(_checked(puzzle)), allowed(directions)
    entries, notes = _entries(puzzle, dictionary, min_length)
    if entries is not None:
        return Tally(Finder(entries, ways).count(puzzle.grid, threads), [], notes)
    words, total = distinct(puzzle.words), Finder(puzzle.words, ways).count(puzzle.grid, threads)

    def look(some: list[str], grid: Grid) -> dict[str, Matches | None]:
        if grid is puzzle.grid and tuple(some) == words:
            return dict.fromkeys(Finder(some, ways).first(grid, threads) if total else ())
        return dict(Finder(some, ways).find(grid, threads).by_word())

    results, loose = look_for(words, puzzle.grid, look)
    total += sum(len(_merged(word, list(filter(None, parts)))) for word, parts in results.items())
    return Tally(total, [word for word in words if word not in results], _accent_notes(loose))


def _checked(puzzle: Puzzle) -> Puzzle:
    if not isinstance(puzzle, Puzzle):
        raise PuzzleError("give a Puzzle: make one with Puzzle(grid, words) or read(path)")
    return puzzle


def _entries(
    puzzle: Puzzle, dictionary: Iterable[str] | None, min_length: int | None
) -> tuple[list[str] | None, tuple[str, ...]]:
    """The dictionary's words that are long enough, or None if the puzzle's list is to be used."""
    if dictionary is None and puzzle.words:
        return None, ()
    words = english() if dictionary is None else dictionary
    least = min_length or (MIN_LENGTH if isinstance(words, tuple) and words is english() else 0)
    long = [w for w in joined(words)[0] if length(w) >= least]
    return long, (NO_WORDS,) * (dictionary is None)


def _merged(word: str, parts: list[Matches]) -> Sequence[Match]:
    """The matches of a word's several spellings, in order and each once."""
    if len(parts) == 1:
        return parts[0].named(word)
    runs = {frozenset((m.start, m.end)): m for part in parts[::-1] for m in part.named(word)}
    return sorted(runs.values(), key=lambda match: (match.start, COMPASS.index(match.direction)))


def _accent_notes(words: list[str]) -> tuple[str, ...]:
    named = ", ".join(words[:20]) + f" and {len(words) - 20:,} more" * (len(words) > 20)
    return (f"found with accents dropped or written out: {named}",) if words else ()
