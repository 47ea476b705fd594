"""Spells words in the cells of a grid that has cells of several letters, such as `CH` or `ß`."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import NamedTuple

# Words may have this many spellings each, and SPARE more, before the grid is asked which it has.
SPELLINGS, SPARE = 8, 2000


class TooManySpellingsError(Exception):
    """The grid holds so many spellings of the words that it is quicker to go letter by letter."""


class Spelling(NamedTuple):
    """The first `letters` letters of a word, as a code point for each cell."""

    number: int
    codes: str
    letters: int


def spellings(
    words: Sequence[str], codes: dict[str, int], occurring: Callable[[list[str]], set[str]]
) -> Iterator[Spelling]:
    """Each way to spell a word that uses a long cell.

    `SSSS…` has exponentially many in a grid with `S` and `ß`. So all grow a cell at a time, and
    whenever there are too many, only the beginnings that are `occurring` in the grid go on.

    >>> [each.codes for each in spellings(["ASSS"], {"A": 65, "S": 83, "SS": 223}, set)]
    ['ASß', 'AßS']
    """
    growing = [Spelling(number, "", 0) for number in _with_long_cells(words, codes)]
    sizes, most = sorted(set(map(len, codes))), SPELLINGS * len(growing) + SPARE
    while growing:
        grown, growing = _grown(growing, words, codes, sizes), []
        for each in grown:
            if each.letters < len(words[each.number]):
                growing.append(each)
            elif len(each.codes) < each.letters:
                yield each
        if len(growing) > most:
            growing = _pruned(growing, occurring, most // 2)


def _pruned(
    begun: list[Spelling], occurring: Callable[[list[str]], set[str]], most: int
) -> list[Spelling]:
    there = occurring(list({each.codes for each in begun}))
    left = [each for each in begun if each.codes in there]
    if len(left) > most:
        raise TooManySpellingsError
    return left


def _with_long_cells(words: Sequence[str], cells: Iterable[str]) -> list[int]:
    """The numbers of the words that hold the letters of a long cell."""
    long_cell = re.compile("|".join(re.escape(cell) for cell in cells if len(cell) > 1))
    return [number for number, word in enumerate(words) if long_cell.search(word)]


def _grown(
    begun: list[Spelling], words: Sequence[str], codes: dict[str, int], sizes: list[int]
) -> Iterator[Spelling]:
    """Each spelling with each cell that can come next."""
    for number, spelled, at in begun:
        for size in sizes:
            cell = words[number][at : at + size]
            if len(cell) == size and cell in codes:
                yield Spelling(number, spelled + chr(codes[cell]), at + size)
