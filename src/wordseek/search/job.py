"""One search of one grid by the kernel: builds an index, scans in bands, and gathers the keys."""

from array import array
from collections.abc import Sequence
from dataclasses import dataclass
from enum import IntEnum
from typing import NamedTuple

from wordseek.model.grid import Grid
from wordseek.search import _kernel, bands, query
from wordseek.search.budget import Budget
from wordseek.search.codes import Cells, Coded

WIDE = 500  # the narrowest grid in which it pays to skip every second row
GRAMS_COST = 2.0  # nanoseconds for the grams to scan a cell, which a sieve must beat
TABLE = 1 << 22  # the most entries in the automaton's table; more would miss the cache
DIGIT = 12  # the most bits that one pass of the sort takes
FEW_KEYS = 256  # Python sorts so many sooner than the kernel clears its counts
NO_KEY = 2**64 - 1
_NO_KEYS = array("Q")


class Scan(IntEnum):
    """The kernel's scans, as module.c numbers them."""

    SIEVE = 0
    GRAMS = 1
    TRIE = 2
    AUTOMATON = 3


class Options(NamedTuple):
    """How the kernel is to build an index."""

    merge: bool
    """Whether to drop a word that repeats an earlier one."""
    ways: tuple[int, ...]
    only_this_grid: bool
    stride: int
    """2 lets the sieve and the grams look at every second cell."""
    sieve_cost: float
    """Nanoseconds a cell. A sieve that is expected to cost more is refused."""
    table_size: int


Index = tuple[object, int]
"""The kernel's index, and how many letters its words have."""
Indexes = dict[Scan, Index | None]


@dataclass(slots=True)
class Job:
    """Words and cells in one coding."""

    wanted: query.Query
    words: Coded
    cells: Cells
    grid: Grid
    threads: int | None
    only_this_grid: bool = False
    """Whether to leave out of the index each word whose first letters the grid lacks."""
    shared: Indexes | None = None
    """Where to keep indexes for other grids, if they can serve any."""

    def index(self, scan: Scan) -> Index | None:
        """An index for a scan, or None if that does not suit the words."""
        indexes, width = {} if self.shared is None else self.shared, self.grid.width
        stride = 2 if width >= WIDE else 1
        repeats, masks = self.wanted.may_repeat, self.wanted.ways.masks
        options = Options(repeats, masks, self.only_this_grid, stride, GRAMS_COST / stride, TABLE)

        def build(*_: object) -> None:
            indexes[scan] = _kernel.build(scan, self.words, self.cells, width, options)

        if scan not in indexes:
            bands.run(build, 1, 1, len(self.words.letters))
        return indexes[scan]

    def find(self, index: Index) -> Sequence[int]:
        """Every key, in order."""
        _, keys = self._scan(index, query.MAX_MATCHES)
        return _sorted(keys, (self.words.count_words() * self.grid.size * 8).bit_length())

    def count(self, index: Index) -> int:
        """The number of matches."""
        return self._scan(index, 0)[0]

    def tally(self, index: Index) -> tuple[int, Sequence[int]]:
        """The number of matches, and each word's least key."""
        least, span = array("Q", [NO_KEY]) * self.words.count_words(), 8 * self.grid.size
        total, one_for_each_word = self._scan(index, len(least), least)
        return total, sorted(least[key // span] for key in array("Q", one_for_each_word))

    def _scan(
        self, index: Index, limit: int, least: "array[int]" = _NO_KEYS
    ) -> tuple[int, bytearray]:
        size, width, (built, letters) = self.grid.size, self.grid.width, index
        budget, counts, keys = Budget(size, letters), list[int](), list[bytes]()

        def scan_band(start: int, stop: int, cancel: bytearray) -> None:
            room = max(limit - sum(map(len, keys)) // 8, 1) if limit else 0
            credit = budget.credit()
            total, found, left = _kernel.scan(
                built, self.cells, width, start, stop, cancel, room, least, credit, budget.income
            )
            budget.settle(credit, left)
            counts.append(total)
            if limit and not least and sum(counts) > limit:
                raise query.too_many()
            keys.append(found)

        if letters:
            bands.run(scan_band, size, self.threads, size + letters)
        return sum(counts), bytearray().join(keys)


def _sorted(keys: bytearray, bits: int) -> Sequence[int]:
    """Sorts a pass at a time, so that Ctrl-C is heard between them."""
    if len(keys) < 8 * FEW_KEYS:
        return array("Q", sorted(array("Q", keys)))
    passes = -(-bits // DIGIT)
    spare, digit = bytearray(len(keys)), -(-bits // passes)
    for shift in range(0, bits, digit):
        _kernel.sort(keys, spare, shift, digit)
        keys, spare = spare, keys
    return memoryview(keys).cast("Q")
