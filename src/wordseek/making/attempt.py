"""One try at a puzzle of one size: place, fill, and mend until the rules find nothing."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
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
from wordseek.model.match import Match, NearMiss
from wordseek.model.puzzle import Puzzle
from wordseek.search.query import one_letter_direction
from wordseek.solving.solver import solve
from wordseek.solving.spelling import dropped

# A round searches the grid and mends what it finds. As rounds go by, less is insisted on.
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

    def __init__(self, plan: Plan, mask: Mask, seed: int | str, strain: bool = True) -> None:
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
        self._rounds = 0
        self.obstacle: Fault | None = None
        """The last fault that no filler could mend."""

    def finish(self) -> Made | None:
        """The grid and its key, unless the effort runs out."""
        options = self._plan.options
        while self.placer.place_all():
            fixed = self._board.letters | self._message()
            if options.level == "hard" and not options.fill and not self._rounds:
                self._filler.add_decoys(fixed)
            grid = self._grid(self._filler.letters | fixed)
            self._rounds += 1
            self.placer.effort -= 2 + grid.size // CELLS_PER_STEP
            if self._mend(self._banned(grid), fixed) or self._mend(self._misplaced(grid), fixed):
                continue
            return Made(grid, [self._match(*entry) for entry in self._spellings().items()])
        return None

    def _message(self) -> dict[int, str]:
        """The message's letters, in the first cells that the words leave."""
        board, message = self._board, self._plan.message
        leftover = (cell for cell in board.cells if cell not in board.letters)
        if message and is_right_to_left("".join([*board.letters.values(), *message])):
            in_order = sorted(leftover, key=lambda cell: (cell // board.stride, -cell))
            return dict(zip(in_order, message, strict=False))
        return dict(zip(leftover, message, strict=False))

    def _grid(self, letters: Mapping[int, str]) -> Grid:
        board = self._board
        starts = range(0, board.height * board.stride, board.stride)
        return Grid(list(map(letters.get, range(start, start + board.width))) for start in starts)

    def _spellings(self) -> Mapping[str, Word]:
        """The puzzle's words: all that are listed or, in filling a grid, those that it took."""
        if not self._plan.options.fill:
            return self._plan.spellings
        return {text: w for text, w in self._plan.spellings.items() if w in self._board.runs}

    def _banned(self, grid: Grid) -> Iterator[Fault]:
        """Banned words, other than those inside listed ones."""
        for match in self._ban.matches(grid):
            cells = self._cells(match)
            if not self._words_over(cells):
                yield Fault(match.word, cells, is_mild=dropped(match.word) not in self._ban.strict)

    def _misplaced(self, grid: Grid) -> Iterator[Fault]:
        """Words that are there again, and words that were put down inside others."""
        spellings = self._spellings()
        solution = solve(Puzzle(grid, spellings))
        self.placer.effort -= len(solution.matches) // MATCHES_PER_STEP
        for problem in misplaced(solution):
            own_run, _ = self._run_of(spellings[problem.word])
            runs = map(self._cells, problem.matches)
            yield from (Fault(problem.word, run) for run in runs if set(run) != set(own_run))
        for word, (run, _) in self._board.runs.items():
            if len(self._words_over(run)) > 1:
                yield Fault(self._plan.name(word), list(run))

    def _words_over(self, run: Sequence[int]) -> set[Word]:
        """The words that cover the whole of a run."""
        return set(self._board.words_at[run[0]]).intersection(self._board.words_at[run[-1]])

    def _mend(self, faults: Iterable[Fault], fixed: Mapping[int, str]) -> bool:
        """Changes filler where it can, and moves words where it must. Whether anything changed."""
        stuck, changed = [], False
        for fault in faults:
            if loose := [cell for cell in fault.cells if cell not in fixed]:
                self._filler.change(self._chance.choice(loose), rare=self._rounds > USUAL_ROUNDS)
                changed = True
            elif not fault.is_mild or self._rounds <= FUSSY_ROUNDS:
                stuck.append(fault)
        if stuck:
            self._move_words(stuck)
        return changed or bool(stuck)

    def _move_words(self, faults: list[Fault]) -> None:
        """Mending one fault in the message shifts all that follows, so only the first is tried."""
        board = self._board
        self.obstacle = next((fault for fault in faults if not fault.is_mild), self.obstacle)
        in_message = [fault.cells for fault in faults if set(fault.cells) - board.letters.keys()]
        for fault in faults:
            if board.letters.keys() >= set(fault.cells):
                cell = self._chance.choice(fault.cells)
                self.placer.lift(self._chance.choice(board.words_at[cell]))
        if in_message:
            cells = min(in_message, key=max)
            self.placer.disturb([cell for cell in cells if cell not in board.letters])

    def _cells(self, match: Match | NearMiss) -> list[int]:
        return [row * self._board.stride + column for row, column in match.cells]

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
