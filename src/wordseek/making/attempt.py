"""One try at a puzzle of one size: place, fill, and mend until the rules find nothing."""

from collections.abc import Iterator, Mapping
from random import Random
from typing import NamedTuple

from wordseek.making.board import Board
from wordseek.making.cells import Word
from wordseek.making.covering import Coverer
from wordseek.making.filler import Filler
from wordseek.making.offence import ban_for_making
from wordseek.making.placing import Placer
from wordseek.making.plan import Plan, ways_of
from wordseek.making.rules import misplaced
from wordseek.making.shapes import Mask
from wordseek.model.direction import Direction
from wordseek.model.grid import Grid
from wordseek.model.letters import is_right_to_left, script
from wordseek.model.match import Match
from wordseek.model.puzzle import Puzzle
from wordseek.search.query import one_letter_direction
from wordseek.solving.solver import solve
from wordseek.solving.spelling import dropped

# A round solves the grid and mends what it finds. As rounds go by, less is insisted on.
FUSSY_ROUNDS = 6  # in which even a word that is only frowned on is reason to move words
USUAL_ROUNDS = 8  # after which filler is changed to any letter, not only to likely ones
CELLS_PER_STEP, MATCHES_PER_STEP = 200, 50  # what a round gets through in one of the placer's steps


class Fault(NamedTuple):
    """A run that spells what it should not."""

    word: str
    cells: list[int]
    is_mild: bool = False


class Made(NamedTuple):
    """A finished grid, and where each of its words is."""

    grid: Grid
    key: list[Match]


class Attempt:
    """Makes a grid of one shape and size. A tight fit needs `strain`."""

    def __init__(self, plan: Plan, mask: Mask, seed: int, strain: bool = True) -> None:
        board, chance = Board(mask), Random(str(seed))
        self._plan, self._board, self._chance = plan, board, chance
        letters = {cell for word in (*plan.ways, plan.message) for cell in word}
        self._ban = ban_for_making(frozenset(map(script, letters)), plan.options.avoid)
        self.placer: Placer | Coverer
        if plan.options.fill:
            self.placer = Coverer(board, plan, chance, self._ban.strict)
        else:
            self.placer = Placer(board, plan, chance, strain)
        self._filler = Filler(board, plan, chance)
        self._reading_order = board.cells
        if is_right_to_left("".join(letters)):
            self._reading_order = sorted(board.cells, key=lambda c: (c // board.stride, -c))
        self._rounds = 0
        self.obstacle: Fault | None = None
        """The last fault that no filler could mend."""

    def finish(self) -> Made | None:
        """The grid and its key, unless the effort runs out."""
        board, options = self._board, self._plan.options
        while self.placer.place_all():
            leftover = (cell for cell in self._reading_order if cell not in board.letters)
            fixed = board.letters | dict(zip(leftover, self._plan.message, strict=False))
            if options.level == "hard" and not options.fill and not self._rounds:
                self._filler.add_decoys(fixed)
            self._rounds += 1
            grid = self._grid(self._filler.letters | fixed)
            if not self._mend(list(self._faults(grid)), fixed):
                return Made(grid, [self._match(*entry) for entry in self._spellings().items()])
        return None

    def _grid(self, letters: Mapping[int, str]) -> Grid:
        board = self._board
        starts = range(0, board.height * board.stride, board.stride)
        return Grid(list(map(letters.get, range(start, start + board.width))) for start in starts)

    def _spellings(self) -> Mapping[str, Word]:
        """The puzzle's words: all that are listed or, in filling a grid, those that it took."""
        if not self._plan.options.fill:
            return self._plan.spellings
        return {text: w for text, w in self._plan.spellings.items() if w in self._board.runs}

    def _faults(self, grid: Grid) -> Iterator[Fault]:
        """Words that are there again, words put down inside others, and banned words."""
        board, spellings = self._board, self._spellings()
        solution = solve(Puzzle(grid, spellings))
        self.placer.effort -= 3 + grid.size // CELLS_PER_STEP
        self.placer.effort -= len(solution.matches) // MATCHES_PER_STEP
        for problem in misplaced(solution):
            own_run, _ = self._run_of(spellings[problem.word])
            runs = (self._cells(match.cells) for match in problem.matches)
            yield from (Fault(problem.word, run) for run in runs if set(run) != set(own_run))
        for word, (run, _) in board.runs.items():
            if len(set(board.words_at[run[0]]) & set(board.words_at[run[-1]])) > 1:
                yield Fault(self._plan.name(word), list(run))
        for match in self._ban.matches(solution):
            is_mild = dropped(match.word) not in self._ban.strict
            yield Fault(match.word, self._cells(match.cells), is_mild)

    def _mend(self, faults: list[Fault], fixed: Mapping[int, str]) -> bool:
        """Changes filler where it can, and moves words where it must. Whether anything changed."""
        stuck, changed = [], False
        for fault in faults:
            if loose := [cell for cell in fault.cells if cell not in fixed]:
                self._filler.change(self._chance.choice(loose), rare=self._rounds > USUAL_ROUNDS)
                changed = True
            elif not fault.is_mild or self._rounds <= FUSSY_ROUNDS:
                stuck.append(fault)
        for fault in stuck:
            self._move_words(fault, is_first=fault is stuck[0])
        return changed or bool(stuck)

    def _move_words(self, fault: Fault, is_first: bool) -> None:
        if not fault.is_mild:
            self.obstacle = fault
        words = [word for cell in fault.cells for word in self._board.words_at[cell]]
        if words:
            self.placer.lift(self._chance.choice(words))
        elif is_first:  # the message spells it, and a word through it shifts all that follows
            self.placer.disturb(fault.cells)

    def _cells(self, places: tuple[tuple[int, int], ...]) -> list[int]:
        return [row * self._board.stride + column for row, column in places]

    def _run_of(self, word: Word) -> tuple[range, Direction]:
        """A word's cells and direction, though it may be there as another's reverse."""
        if word in self._board.runs:
            return self._board.runs[word]
        run, way = self._board.runs[word[::-1]]
        return run[::-1], way.opposite

    def _match(self, text: str, word: Word) -> Match:
        """A word's place as the solver reports it."""
        (run, way), ways = self._run_of(word), ways_of(word, self._plan.options)
        if len(word) == 1:
            way = one_letter_direction(ways)
        elif word == word[::-1] and run.step < 0 and way.opposite in ways:
            run, way = run[::-1], way.opposite
        return Match(text, self._board.place(run[0]), self._board.place(run[-1]), way)
