"""What is wrong with a puzzle. `make` and `check` share these rules."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Literal

from wordseek.languages.lists import offensive
from wordseek.model.direction import Direction, Directions, allowed
from wordseek.model.letters import bare, identity
from wordseek.model.match import Match, NearMiss, place_of
from wordseek.model.puzzle import Puzzle
from wordseek.model.solution import Solution
from wordseek.model.words import checked, distinct
from wordseek.search.finder import Finder
from wordseek.solving.nesting import nested, own_places
from wordseek.solving.solver import solve
from wordseek.solving.spelling import dropped

Kind = Literal["missing", "repeated", "listed twice", "inside", "direction", "offensive"]
SHOWN = 6  # places named in one line


@dataclass(frozen=True)
class Problem:
    """`matches` are the places concerned: for a missing word, its near misses."""

    kind: Kind
    word: str
    matches: tuple[Match | NearMiss, ...] = ()

    def __str__(self) -> str:
        places = "; ".join(map(_place, self.matches[:SHOWN])) + "; ..." * (
            len(self.matches) > SHOWN
        )
        return (
            f"{self.word}: "
            + {
                "missing": "missing" + f"; nearly {places}" * bool(places),
                "repeated": f"there {len(self.matches)} times, {places}",
                "listed twice": "listed twice",
                "inside": f"only inside a longer word, {places}",
                "direction": f"runs in a direction that is not allowed, {places}",
                "offensive": f"offensive, {places}",
            }[self.kind]
        )


def _place(match: Match | NearMiss) -> str:
    spelled = f"{match.spelled} " if isinstance(match, NearMiss) else ""
    return f"{spelled}at {place_of(match)}"


def check(
    puzzle: Puzzle, directions: Directions = None, avoid: Iterable[str] = ()
) -> list[Problem]:
    """Everything amiss in a puzzle. `avoid` adds to the offensive words.

    >>> for problem in check(Puzzle(["RAINBOW", "XQZJKVF"], ["rainbow", "bow"])):
    ...     print(problem)
    bow: only inside a longer word, at row 1, column 5, E
    """
    solution = solve(puzzle, None if getattr(puzzle, "words", None) else ())
    problems = [
        Problem(
            "missing", word, solution.near_misses.get(word, ()) if not solution.is_large else ()
        )
        for word in solution.missing
    ]
    times = Counter(map(identity, puzzle.words))
    problems += [
        Problem("listed twice", word)
        for word in distinct(puzzle.words)
        if times[identity(word)] > 1
    ]
    return [
        *problems,
        *misplaced(solution, allowed(directions)),
        *unwanted(solution, barring(offensive(), checked(avoid))),
    ]


def misplaced(solution: Solution, ways: Sequence[Direction]) -> Iterator[Problem]:
    """A word must have just one place of its own, counting all eight directions."""
    for word, own in own_places(solution.found).items():
        if len(own) > 1:
            yield Problem("repeated", word, tuple(own))
        elif solution.found[word] and not own:
            yield Problem("inside", word, tuple(solution.found[word]))
        elif own and own[0].direction not in ways and own[0].start != own[0].end:
            letters = [solution.puzzle.grid[cell] for cell in own[0].cells]
            if own[0].direction.opposite not in ways or dropped(
                "".join(map(str, letters))
            ) != dropped("".join(map(str, letters[::-1]))):
                yield Problem("direction", word, tuple(own))


@lru_cache(4)
def barring(words: frozenset[str], more: tuple[str, ...]) -> Finder:
    return Finder(filter(None, (dropped(bare(word)) for word in (*sorted(words), *more))))


def unwanted(solution: Solution, barred: Finder) -> Iterator[Problem]:
    """No barred word may be read in any direction, unless it lies inside a listed word."""
    matches = list(barred.find(solution.puzzle.grid.respelled(dropped)))
    excused = nested(matches, solution.matches, or_equal=True) if matches else set()
    return (Problem("offensive", match.word, (match,)) for match in matches if match not in excused)
