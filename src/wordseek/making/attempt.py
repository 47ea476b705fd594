"""One try at a puzzle of one size: place, fill, and mend until the rules find nothing."""

from random import Random

from wordseek.languages.lists import frowned_on, offensive
from wordseek.making.board import Board
from wordseek.making.filler import Filler
from wordseek.making.order import Order
from wordseek.making.placing import Placer
from wordseek.making.rules import Problem, barring, misplaced, unwanted
from wordseek.making.shapes import Mask
from wordseek.model.direction import Direction
from wordseek.model.grid import Grid
from wordseek.model.match import Match
from wordseek.model.puzzle import Puzzle
from wordseek.solving.solver import solve

FUSSY = 8  # rounds in which the filler also sheds words that are only frowned on
ROUNDS = 40


class Attempt:
    def __init__(self, order: Order, mask: Mask, seed: int) -> None:
        self._order, self._board, self._chance = order, Board(mask), Random(f"{seed}")
        self._placer = Placer(self._board, order.placed, order.overlap, self._chance)
        self._filler = Filler([cell for word in order.spellings.values() for cell in word])
        self._filling: dict[int, str] = {}
        self.obstacle: Problem | None = None
        """The last thing that other filler could not mend."""

    @property
    def effort(self) -> int:
        return self._placer.effort

    def finish(self, strain: bool) -> tuple[Grid, list[Match]] | None:
        """The grid and its key, unless the effort runs out. A tight fit needs `strain`."""
        board, placer, message = self._board, self._placer, self._order.message
        while placer.place_all(strain) and placer.effort > 0:
            free = [cell for cell in board.cells if cell not in board.letters]
            if len(free) < len(message):
                placer.lift(self._chance.choice(list(board.runs)))
                placer.effort -= 5
                continue
            fixed = board.letters | dict(zip(free, message, strict=False))
            if not self._filling:
                self._filling = dict(
                    zip(
                        board.cells, self._filler.usual(self._chance, len(board.cells)), strict=True
                    )
                )
                if self._order.decoys:
                    self._add_decoys(fixed)
            grid, stuck = self._filled(fixed)
            if grid and not stuck:
                return grid, self._key()
            for cells in stuck:
                words = [word for cell in cells for word in board.users[cell]]
                if words:
                    placer.lift(self._chance.choice(words))
                elif cells is stuck[0]:  # the message spells it, so a word must break that up
                    placer.cover(cells)
        return None

    def _filled(self, fixed: dict[int, str]) -> tuple[Grid | None, list[list[int]]]:
        """Changes filler until nothing is amiss, or gives the runs that need words moved."""
        board, order = self._board, self._order
        own = {frozenset(run) for run, _ in board.runs.values()}
        for round_ in range(ROUNDS):
            letters = self._filling | fixed
            rows = range(0, board.height * board.stride, board.stride)
            grid = Grid([letters.get(at + column) for column in range(board.width)] for at in rows)
            solution = solve(Puzzle(grid, order.spellings))
            barred = barring(frowned_on() if round_ < FUSSY else offensive(), order.avoid)
            stuck, changed = [], False
            self._placer.effort -= 3 + len(board.cells) // 200 + len(solution.matches) // 50
            for problem in [*misplaced(solution, order.ways), *unwanted(solution, barred)]:
                for match in problem.matches:
                    cells = [row * board.stride + column for row, column in match.cells]
                    if loose := [cell for cell in cells if cell not in fixed]:
                        letter = (
                            self._filler.any(self._chance)
                            if round_ > 3
                            else self._filler.usual(self._chance, 1)[0]
                        )
                        self._filling[self._chance.choice(loose)], changed = letter, True
                    elif self._is_fault(problem, frozenset(cells) in own):
                        self.obstacle = problem
                        stuck.append(cells)
            stuck += self._swallowed()
            if stuck or not changed:
                return grid, stuck
            if self._placer.effort <= 0:
                break
        return None, []

    def _is_fault(self, problem: Problem, placed: bool) -> bool:
        if problem.kind == "offensive":
            return problem.word.lower() in offensive() or problem.word in self._order.avoid
        return problem.kind != "repeated" or not placed

    def _swallowed(self) -> list[list[int]]:
        """The runs of words that were put down inside longer ones."""
        runs, users = self._board.runs, self._board.users
        return [
            list(run)
            for word, (run, _) in runs.items()
            if any(other != word and other in users[run[-1]] for other in users[run[0]])
        ]

    def _add_decoys(self, fixed: dict[int, str]) -> None:
        """Writes each word's beginning into the filler, to lead the eye astray."""
        board, chance, taken = self._board, self._chance, dict(fixed)
        for word in self._order.placed:
            head = word[: chance.randint(3, len(word) - 2)] if len(word) > 4 else word[:-1]
            for _ in range(60 * (len(head) > 1)):
                run = board.run(
                    chance.choice(board.cells), chance.choice(self._order.ways), len(head)
                )
                decoy = dict(zip(run, head, strict=True))
                if (
                    all(
                        c in self._filling and taken.get(c, each) == each
                        for c, each in decoy.items()
                    )
                    and run[-1] not in taken
                ):
                    self._filling |= decoy
                    taken |= decoy
                    break

    def _key(self) -> list[Match]:
        board, key = self._board, []
        for text, word in self._order.spellings.items():
            run, way = board.runs.get(word) or board.runs[word[::-1]]
            palindrome_turned = (
                word == word[::-1] and run.step < 0 and way.opposite in self._order.ways
            )
            if word not in board.runs or palindrome_turned:
                run, way = run[::-1], way.opposite
            if len(word) == 1:
                way = Direction.E if Direction.E in self._order.ways else self._order.ways[0]
            key.append(Match(text, board.place(run[0]), board.place(run[-1]), way))
        return key
