"""The engine that drives the C kernel: it readies a job, and chooses the scan that does it."""

from array import array
from collections.abc import Callable, Sequence
from itertools import count
from typing import TypeVar

from wordseek.model.coding import packed
from wordseek.model.grid import Grid
from wordseek.model.words import checked
from wordseek.search import codes
from wordseek.search.budget import OverBudgetError
from wordseek.search.codes import Cells, Coded, WordCodes
from wordseek.search.job import Index, Indexes, Job, Scan
from wordseek.search.query import Engine, Query

T = TypeVar("T")

FEW = 32  # the most words that the sieve holds
MANY = 5000  # words past which the trie is quicker than the grams
SMALL = 1 << 16  # cells up to which an index made for one grid does not repay its cost
RECODING = 4  # cells that are recoded in the time that one letter is indexed
ONE_OFFS = 8  # indexes of the words that a tiny grid could hold cost as much as one of all
TINY = 1 << 15  # cells past which a grid could hold most words


def search(job: Job, ask: Callable[[Job, Index], T]) -> T:
    """Ask the quickest scan that can do the job.

    A filter may refuse the words, and gives up if it falls behind the automaton. That can do any
    job in linear time, so every job takes linear time.
    """
    words, is_large = job.words.count_words(), job.grid.size > SMALL and job.shared is None
    if is_large and words <= FEW:
        filters = [Scan.SIEVE, Scan.GRAMS]
    elif is_large and words <= MANY:
        filters = [Scan.GRAMS]
    else:
        filters = [Scan.TRIE]
    for scan in filters:
        if index := job.index(scan):
            try:
                return ask(job, index)
            except OverBudgetError:
                continue
    automaton = job.index(Scan.AUTOMATON)
    assert automaton
    return ask(job, automaton)


class CEngine:
    """Searches with the kernel. `query.Engine` describes the methods."""

    def __init__(self, query: Query) -> None:
        self._query, self._words = query, WordCodes(query.text, len(query.words))
        self._shared: Indexes = {}  # in the words' own codes, so they serve any small grid
        self._one_offs = count()
        if not (query.text.isascii() and self._words.own()):  # that has checked them, and sooner
            checked(query.words)

    def find(self, grid: Grid, threads: int | None) -> Sequence[int]:
        job = self._job(grid, threads)
        return search(job, Job.find) if job else self._by_letters().find(grid, threads)

    def count(self, grid: Grid, threads: int | None) -> int:
        job = self._job(grid, threads)
        return search(job, Job.count) if job else self._by_letters().count(grid, threads)

    def first(self, grid: Grid, threads: int | None) -> Sequence[int]:
        return self.tally(grid, threads)[1]

    def tally(self, grid: Grid, threads: int | None) -> tuple[int, Sequence[int]]:
        job = self._job(grid, threads)
        return search(job, Job.tally) if job else self._by_letters().tally(grid, threads)

    def _by_letters(self) -> Engine:
        """For the one job that has no coding: `SSSS…` in a grid that is nearly all `S` and `ß`."""
        from wordseek.search.python_engine import PythonEngine

        return PythonEngine(self._query)

    def _job(self, grid: Grid, threads: int | None) -> Job | None:
        """Whichever is less work is recoded: a small grid's cells, or else the words."""
        query = self._query
        is_small = grid.size <= max(SMALL, RECODING * len(query.text))
        is_tiny = grid.size < min(len(query.words) // ONE_OFFS, TINY)
        if is_small and grid.is_simple and grid.code_size == 1 and (own := self._words.own()):
            words, table = own
            cells = codes.cells_in(table, grid)
            if is_tiny and next(self._one_offs) < ONE_OFFS:
                return Job(query, words, cells, grid, threads, only_this_grid=True)
            return Job(query, words, cells, grid, threads, shared=self._shared)
        letters, cells = self._words.in_codes_of(grid), codes.cells_of(grid)
        if grid.is_simple:
            spelled: Coded | None = codes.coded(letters, grid.code_size, len(query.words))
        else:
            spelled = _in_long_cells(query, letters, cells, grid)
        return spelled and Job(query, spelled, cells, grid, threads, only_this_grid=is_tiny)


def _in_long_cells(query: Query, letters: bytes, cells: Cells, grid: Grid) -> Coded | None:
    """The words letter by letter, and then in each spelling that uses a longer cell."""
    from wordseek.search.long_cells import TooManySpellingsError, spellings

    size, table, words = grid.code_size, codes.codes_in(grid), query.text.split("\0")

    def occurring(runs: list[str]) -> set[str]:
        wanted = codes.coded(packed("\0".join(runs), size), size, len(runs))
        _, keys = search(Job(Query((), None), wanted, cells, grid, None), Job.tally)
        return {runs[key // (8 * grid.size)] for key in keys}

    try:
        others = sorted(spellings(words, table, occurring))
    except TooManySpellingsError:
        return None
    cell_of = {code: cell for cell, code in table.items()}
    labels = array("I", range(0, 2 * len(words), 2))
    for number, spelling, _ in others:
        reads_both_ways = spelling[::-1].translate(cell_of) == words[number]
        labels.append(2 * number + 1 if reads_both_ways else 2 * number)
    letters += packed("".join(f"\0{each.codes}" for each in others), size)
    return codes.coded(letters, size, len(labels))._replace(labels=bytes(labels))
