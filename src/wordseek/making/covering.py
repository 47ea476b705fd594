"""Chooses words from a long list, and their places, to cover every cell but the message's."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import takewhile
from random import Random
from typing import NamedTuple

from wordseek.making.board import Board, any_member, members_of
from wordseek.making.cells import Word
from wordseek.making.plan import Plan
from wordseek.making.word_index import WordIndex
from wordseek.model.direction import READING_ORDER, Direction
from wordseek.solving.spelling import dropped

EFFORT = 600  # steps on the smallest board; a search that has not ended by then seldom does
MOST_LIFTED = 3  # words in one step
# A place for a word is worth the weights of the cells that it covers, which start at 1, and:
CROSSING = 1.5  # for each letter that it shares
FAVOURED = -8  # times its direction's share of the words so far, as a multiple of an even share
GROWTH = 2  # in a cell's weight, each time that no word fits through it
MEMORY, KEPT = 100, 0.7  # every so many steps weights keep this much growth, so old troubles fade
SHORT = 4  # letters, up to which a banned word is so likely by chance that it is forestalled


class Candidate(NamedTuple):
    """A run of cells, and the set of unused words that fit it."""

    worth: float
    start: int
    way: Direction
    words: int


class Coverer:
    """Takes an uncovered cell, and puts the best word through it. Where none fits, it lifts a few
    neighbours and covers what it can again, which it undoes if that leaves the board worse.

    A cell weighs more each time that it stays uncovered, so the hard ones are served in the end.
    """

    def __init__(self, board: Board, plan: Plan, chance: Random, banned: Iterable[str]) -> None:
        self._board, self._chance = board, chance
        self._overlap, self._spare = plan.options.overlap, len(plan.message)
        self._index = WordIndex(plan.ways)
        self._unused = (1 << len(plan.ways)) - 1
        self._weights = dict.fromkeys(board.cells, 1.0)
        self._uses: Counter[Direction] = Counter()
        self._plain = {letter: dropped(letter) for word in plan.ways for letter in word}
        self._banned = {word[::way] for word in banned if len(word) <= SHORT for way in (1, -1)}
        self.effort = EFFORT + 4 * len(board.cells)
        """Steps left. They are counted, not timed, so that a seed gives the same on any machine."""

    def place_all(self) -> bool:
        """Whether the cells left over are now just as many as the message needs."""
        while self._to_cover and self.effort > 0:
            self.effort -= 1
            if self.effort % MEMORY == 0:
                self._weights = {cell: 1 + (old - 1) * KEPT for cell, old in self._weights.items()}
            cell = any_member(self._board.empty, self._chance)
            if not self._cover(cell):
                self._weights[cell] += GROWTH
                self._rearrange(cell)
        return self.effort > 0

    def lift(self, word: Word) -> None:
        """Takes a word off. Any word may take its place."""
        _, way = self._board.runs[word]
        self._board.lift(word)
        self._uses[way] -= 1
        self._unused |= 1 << self._index.numbers[word]

    def disturb(self, cells: Sequence[int]) -> None:
        """Lifts a word, and makes these cells likelier to be covered instead of its own."""
        for cell in cells:
            self._weights[cell] += GROWTH
        if self._board.runs:
            self.lift(self._chance.choice(list(self._board.runs)))

    @property
    def _to_cover(self) -> int:
        return self._board.empty.bit_count() - self._spare

    def _rearrange(self, cell: int) -> None:
        board, before = self._board, self._board.empty
        lifted = {word: board.runs[word] for word in self._some_neighbours(cell)}
        for word in lifted:
            self.lift(word)
        freed = members_of(board.empty & ~before)
        self._chance.shuffle(freed)
        added = list(filter(None, map(self._cover, [cell, *freed])))
        gained, lost = self._weight(before & ~board.empty), self._weight(board.empty & ~before)
        if lost > gained and self._to_cover:
            for word in added:
                self.lift(word)
            for word, (run, way) in lifted.items():
                self._put(word, run.start, way)

    def _some_neighbours(self, cell: int) -> list[Word]:
        board = self._board
        near = [word for step in board.steps.values() for word in board.words_at[cell + step]]
        return self._chance.sample(near, min(len(near), self._chance.randint(1, MOST_LIFTED)))

    def _weight(self, cells: int) -> float:
        return sum(self._weights[cell] for cell in members_of(cells))

    def _cover(self, cell: int) -> Word | None:
        """Puts down the best word through a cell, if it is uncovered and any fits."""
        if cell in self._board.letters:
            return None
        found = [each for way in self._index.running for each in self._candidates(cell, way)]
        found.sort(key=lambda each: each.worth + self._chance.random(), reverse=True)
        for _, start, way, words in found:
            word = self._index.words[any_member(words, self._chance)]
            run = self._board.run(start, way, len(word))
            if not self._runs_along(run) and not self._spells_banned(word, run):
                self._put(word, start, way)
                return word
        return None

    def _candidates(self, cell: int, way: Direction) -> Iterator[Candidate]:
        """The runs through a cell, one way, that some unused word fits."""
        share = self._uses[way] * len(self._index.running) / (len(self._board.runs) + 1)
        behind = self._board.run(cell, way.opposite, len(self._index.having))
        for shortest, start in enumerate(takewhile(self._weights.__contains__, behind), 1):
            yield from self._runs_from(start, way, shortest, FAVOURED * share)

    def _runs_from(
        self, start: int, way: Direction, shortest: int, worth: float
    ) -> Iterator[Candidate]:
        """Walks forwards from a cell, narrowing the set of words that fit."""
        index, letters, weights = self._index, self._board.letters, self._weights
        words, room = index.running[way] & self._unused, self._to_cover
        for position, cell in enumerate(self._board.run(start, way, len(index.having))):
            if cell in letters:
                words &= index.having[position][letters[cell]] if self._overlap else 0
                worth += CROSSING
            elif cell in weights and room:
                worth += weights[cell]
                room -= 1
            else:
                return
            if not words:
                return
            if position + 1 >= shortest and (fitting := words & index.of_length[position + 1]):
                yield Candidate(worth, start, way, fitting)

    def _runs_along(self, run: range) -> bool:
        """Whether a run shares two cells with one word, and so might swallow it."""
        met = [word for cell in run for word in self._board.words_at[cell]]
        return len(set(met)) < len(met)

    def _spells_banned(self, word: Word, run: range) -> bool:
        """Whether a word's new letters would complete a short banned word that crosses it."""
        board = self._board
        steps = [board.steps[way] for way in READING_ORDER if board.steps[way] != abs(run.step)]
        new = ((c, letter) for c, letter in zip(run, word, strict=True) if c not in board.letters)
        for cell, letter in new:
            for step in steps:
                ends = self._beginnings(cell, step)
                for start in self._beginnings(cell, -step):
                    head = start[::-1] + self._plain[letter]
                    if not self._banned.isdisjoint([head + end for end in ends]):
                        return True
        return False

    def _beginnings(self, cell: int, step: int) -> list[str]:
        """What the next none, one, two and three cells spell, as far as they have letters."""
        texts, letters = [""], self._board.letters
        while len(texts) < SHORT and (cell := cell + step) in letters:
            texts.append(texts[-1] + self._plain[letters[cell]])
        return texts

    def _put(self, word: Word, start: int, way: Direction) -> None:
        self._board.put(word, start, way)
        self._uses[way] += 1
        self._unused &= ~(1 << self._index.numbers[word])
