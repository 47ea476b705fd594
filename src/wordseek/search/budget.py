"""How long a filter may work before the automaton, whose time is certain, takes the job.

Times are nanoseconds on the machine of docs/performance.md. Only their ratios matter, and an error
in one costs speed, never a match.
"""

from math import log2

# The automaton takes about 2.3 to scan a cell. A filter spends the rest of that on every cell, and
# is charged only for what gets through.
CELL_COST = 1.5
CACHED = 20_000  # letters up to which the automaton's busy part stays in the cache
MISS_COST = 4  # what each doubling of the letters then adds to a cell
BUILD_COST = 80  # building the automaton, for each letter of the words
# Codes of several bytes make a cell and a letter cost WIDE times as much, or UNTABLED times if the
# words have more than TABLED letters, so that most states have no place in the table.
WIDE, UNTABLED, TABLED = 1.5, 4, 2500
SET_UP_COST = 5_000
ADVANCE = 1 / 16  # the share that may be spent at once, so that one bad patch does not end a filter


class OverBudgetError(Exception):
    """A filter has fallen behind the automaton, and gives up."""


class Budget:
    """The automaton's time for a job. A filter earns its share with each cell that it scans."""

    def __init__(self, cells: int, letters: int, code_size: int) -> None:
        misses = MISS_COST * log2(letters / CACHED) if letters > CACHED else 0
        usual = cells * CELL_COST + letters * BUILD_COST
        if code_size > 1:
            usual *= UNTABLED if letters > TABLED else WIDE
        total = usual + cells * misses
        self.income = total / cells
        self._changes = [total * ADVANCE + SET_UP_COST]  # a list, since threads add to it

    def credit(self) -> float:
        """What may be spent now."""
        return max(sum(self._changes), 0)

    def settle(self, before: float, after: float) -> None:
        """Note what a band did to the credit that it began with."""
        if after < 0:
            raise OverBudgetError
        self._changes.append(after - before)
