"""Spells words in the cells of a grid that has cells of several letters, such as `CH` or `ß`."""

import re
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

SPELLINGS = 8  # of each word on average, past which the grid is asked which of them it has
SPARE = 10_000  # more than that, since asking costs a scan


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
    has_long = re.compile("|".join(re.escape(cell) for cell in codes if len(cell) > 1)).search
    growing = [Spelling(number, "", 0) for number, word in enumerate(words) if has_long(word)]
    sizes, most = sorted(set(map(len, codes))), SPELLINGS * len(growing) + SPARE
    while growing:
        grown = [
            Spelling(number, begun + chr(codes[cell]), at + size)
            for number, begun, at in growing
            for size in sizes
            if len(cell := words[number][at : at + size]) == size and cell in codes
        ]
        growing = []
        for each in grown:
            if each.letters < len(words[each.number]):
                growing.append(each)
            elif len(each.codes) < each.letters:
                yield each
        if len(growing) > most:
            there = occurring(list({each.codes for each in growing}))
            growing = [each for each in growing if each.codes in there]
            most = max(most, SPELLINGS * len(growing))
