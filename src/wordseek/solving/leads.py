"""Where in a grid a word's near misses may start or end."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from wordseek.model.direction import Direction
from wordseek.model.grid import Grid, Place
from wordseek.model.match import Match
from wordseek.search.finder import Finder

CHECKS = 20  # runs worth checking for each letter of a word, before trying its edits is quicker
LONGEST_EDITED = 100  # letters; the edits of a longer word take too much memory
READS = 200_000  # cells read for the near misses of such words, in a repetitive grid
STORED = 10_000_000  # matches of their halves, past which none is read
EDITS = 200_000  # edits that are looked for in one scan


class Lead(NamedTuple):
    """A cell at which a near miss of a word may start or end, running one way."""

    word: str
    place: Place
    way: Direction
    is_start: bool


def leads(words: list[str], grid: Grid, ways: tuple[Direction, ...]) -> Iterator[Lead]:
    """Leads for words of one length.

    One edit leaves a word's head or its tail whole, so those are looked for. Where they are too
    common, the edits themselves are.
    """
    length, halves = len(words[0]), _by_halves(words, grid)
    finder = Finder(filter(None, halves))
    hits, is_long = finder.count(grid), length > LONGEST_EDITED
    if not is_long and ("" in halves or hits > CHECKS * length * len(halves)):
        yield from _edited(words, grid, ways)
    elif hits < STORED:
        for match in islice(finder.find(grid), READS // length if is_long else None):
            yield from _leads_at(match, halves[match.word], ways)


def _by_halves(words: list[str], grid: Grid) -> dict[str, list[tuple[str, bool]]]:
    """The words that each head or tail belongs to, and whether it starts them."""
    long_cells = {cell for cell in grid.alphabet.folded if len(cell) > 1}
    halves = defaultdict(list)
    for word in words:
        for half, is_start in _halves(word, long_cells):
            halves[half].append((word, is_start))
    return halves


def _leads_at(
    half: Match, owners: list[tuple[str, bool]], ways: tuple[Direction, ...]
) -> Iterator[Lead]:
    for start, end, way in _each_way(half, ways):
        for word, is_start in owners:
            yield Lead(word, start if is_start else end, way, is_start)


def _halves(word: str, long_cells: set[str]) -> set[tuple[str, bool]]:
    """Its head and its tail, and each less what could belong to a cell that crosses the middle."""
    head, tail = word[: len(word) // 2], word[len(word) // 2 + 1 :]
    halves = {(head, True), (tail, False)}
    for cell in long_cells:
        for cut in range(1, len(cell)):
            halves |= {
                (head.removesuffix(cell[:cut]), True),
                (tail.removeprefix(cell[cut:]), False),
            }
    return halves


def _each_way(match: Match, ways: tuple[Direction, ...]) -> list[tuple[Place, Place, Direction]]:
    """A match is reported once, but one cell reads every way, and a run may read both ways."""
    if match.start == match.end:
        return [(match.start, match.end, way) for way in ways]
    both = (
        (match.start, match.end, match.direction),
        (match.end, match.start, match.direction.opposite),
    )
    may_turn = match.word == match.word[::-1] or len(match.cells) < len(match.word)
    return [run for run in (both if may_turn else both[:1]) if run[2] in ways]


def _edited(words: list[str], grid: Grid, ways: tuple[Direction, ...]) -> Iterator[Lead]:
    alphabet = set("".join(grid.alphabet.folded))
    edits = ((edit, word) for word in words for edit in _edits(word, alphabet))
    while some := list(islice(edits, EDITS)):
        first = Finder((edit for edit, _ in some), ways).first(grid)
        for edit, word in some:
            if edit in first:
                yield Lead(word, first[edit].start, first[edit].direction, is_start=True)


def _edits(word: str, alphabet: set[str]) -> Iterator[str]:
    """With each letter dropped, swapped with the next, changed, or put after another."""
    for at, letter in enumerate(word):
        head, tail = word[:at], word[at + 1 :]
        yield head + tail
        yield head + tail[:1] + letter + tail[1:]
        for other in alphabet:
            yield head + other + tail
            yield head + other + letter + tail
