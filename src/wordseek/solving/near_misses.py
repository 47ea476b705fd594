"""Runs that are one edit from a missing word: printed puzzles have misprints."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from enum import IntEnum
from itertools import groupby
from os.path import commonprefix
from typing import NamedTuple

from wordseek.model.direction import Direction
from wordseek.model.grid import Grid, Place
from wordseek.model.letters import bare
from wordseek.model.match import NearMiss, cells_between
from wordseek.model.solution import Solution
from wordseek.solving.leads import Lead, leads
from wordseek.solving.spelling import dropped

SHORTEST = 4  # letters; a shorter word is one edit from something nearly everywhere
BEST = 3  # near misses that are given for a word
CONSIDERED = 100  # of its likeliest runs, among which to find so many that lie apart


class Misprint(IntEnum):
    """What is wrong with a run, the likeliest first."""

    CHANGED_OR_SWAPPED = 1
    ADDED_OR_DROPPED = 2
    END_DROPPED = 3


class _Run(NamedTuple):
    """Runs sort best first."""

    misprint: Misprint
    start: Place
    way: int
    end: Place


def find_near_misses(
    ways: tuple[Direction, ...], solution: Solution
) -> Mapping[str, tuple[NearMiss, ...]]:
    """The best near misses of each missing word that has any, and is not there another way."""
    grid = solution.puzzle.grid
    missing = (word for word in solution.missing if word not in solution.elsewhere)
    spellings = {word: dropped(bare(word)) for word in missing}
    wanted = sorted({each for each in spellings.values() if len(each) >= SHORTEST}, key=len)
    runs = _runs(wanted, grid.respelled(dropped), ways) if wanted else {}
    return {
        word: _best(word, runs[spelling], grid, ways)
        for word, spelling in spellings.items()
        if spelling in runs
    }


def _runs(words: list[str], grid: Grid, ways: tuple[Direction, ...]) -> dict[str, set[_Run]]:
    runs = defaultdict(set)
    for _, equally_long in groupby(words, len):
        for lead in leads(list(equally_long), grid, ways):
            for text, far in _readings(grid, lead):
                if misprint := _misprint(lead.word, text):
                    start, end = (lead.place, far) if lead.is_start else (far, lead.place)
                    runs[lead.word].add(_Run(misprint, start, ways.index(lead.way), end))
    return runs


def _best(
    word: str, runs: set[_Run], grid: Grid, ways: tuple[Direction, ...]
) -> tuple[NearMiss, ...]:
    """The likeliest runs, no two of which lie along one another."""
    best: list[NearMiss] = []
    for run in sorted(runs)[:CONSIDERED]:
        cells = cells_between(run.start, run.end)
        if len(best) < BEST and all(len(set(cells) & set(other.cells)) < 2 for other in best):
            spelled = "".join(grid[cell] or "" for cell in cells)
            best.append(NearMiss(word, run.start, run.end, ways[run.way], spelled))
    return tuple(best)


def _readings(grid: Grid, lead: Lead) -> Iterator[tuple[str, Place]]:
    """The runs from or to a lead that are about as long as its word, and their far cells."""
    down, across = (lead.way if lead.is_start else lead.way.opposite).value
    text, place = "", lead.place
    while len(text) <= len(lead.word) and place in grid and (cell := grid[place]):
        text = text + cell if lead.is_start else cell + text
        if len(text) >= len(lead.word) - 1:
            yield text, place
        place = place[0] + down, place[1] + across


def _misprint(word: str, text: str) -> Misprint | None:
    """How `text` differs from a word, if by one edit."""
    at = len(commonprefix([word, text]))  # noqa: RUF071 (these are letters, not paths)
    if at == min(len(word), len(text)):
        return Misprint.END_DROPPED if len(text) == len(word) - 1 else None
    is_swapped = word[at : at + 2] == text[at : at + 2][::-1] and word[at + 2 :] == text[at + 2 :]
    if is_swapped or word[at + 1 :] == text[at + 1 :]:
        return Misprint.CHANGED_OR_SWAPPED
    if word[at:] == text[at + 1 :]:
        return Misprint.ADDED_OR_DROPPED
    if word[at + 1 :] == text[at:]:
        return Misprint.END_DROPPED if at == 0 else Misprint.ADDED_OR_DROPPED
    return None
