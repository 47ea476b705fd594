"""Matches kept as one integer each."""

from array import array
from bisect import bisect_left
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import compress
from typing import overload

from wordseek.model.direction import COMPASS
from wordseek.model.grid import Grid
from wordseek.model.letters import fold
from wordseek.model.match import LazyMatches, Match

_STEPS = [way.value for way in COMPASS]
_new = tuple.__new__  # twice as quick as Match(…)


@dataclass(eq=False, repr=False, slots=True)
class Matches(LazyMatches):
    _keys: Sequence[int]
    _words: Sequence[str]
    _grid: Grid
    has_simple_grid: bool
    """Whether every cell is one letter of a word."""
    _name: str = ""

    def __len__(self) -> int:
        return len(self._keys)

    @overload
    def __getitem__(self, at: int) -> Match: ...
    @overload
    def __getitem__(self, at: slice) -> "Matches": ...
    def __getitem__(self, at: int | slice) -> "Match | Matches":
        if isinstance(at, slice):
            return Matches(
                self._keys[at], self._words, self._grid, self.has_simple_grid, self._name
            )
        return next(self._made([self._keys[at]]))

    def __iter__(self) -> Iterator[Match]:
        return self._made(self._keys)

    def _made(self, keys: Sequence[int]) -> Iterator[Match]:
        grid, size, width = self._grid, self._grid.size, self._grid.width
        word, letters = "", 0
        for key in keys:
            number, cell = divmod(key >> 3, size)
            if word is not self._words[number]:
                word = self._words[number]
                letters = len(fold(word))
            start, (down, across) = divmod(cell, width), _STEPS[key & 7]
            steps = letters - 1
            if not self.has_simple_grid:
                steps, left = -1, letters
                while left > 0:
                    steps += 1
                    left -= len(
                        fold(grid[start[0] + steps * down, start[1] + steps * across] or "")
                    )
            end = start[0] + steps * down, start[1] + steps * across
            yield _new(Match, (self._name or word, start, end, COMPASS[key & 7]))

    def by_word(self) -> dict[str, "Matches"]:
        """The matches of each word that has any."""
        groups, at, span = {}, 0, self._grid.size * 8
        while at < len(self._keys):
            number = self._keys[at] // span
            stop = bisect_left(self._keys, (number + 1) * span, at)
            groups[self._words[number]], at = self[at:stop], stop
        return groups

    def only(self, is_wanted: Callable[[Match], bool]) -> "Matches":
        """Those that pass a test."""
        return replace(self, _keys=array("Q", compress(self._keys, map(is_wanted, self))))

    def named(self, word: str) -> "Matches":
        """These matches, reported under another spelling."""
        return replace(self, _name=word)

    def __reduce__(self) -> tuple[type, tuple[object, ...]]:
        return Matches, (
            array("Q", self._keys),
            self._words,
            self._grid,
            self.has_simple_grid,
            self._name,
        )
