"""Tells which of many words fit a run of cells."""

from collections import defaultdict
from collections.abc import Mapping, Sequence

from wordseek.making.cells import Word
from wordseek.model.direction import Direction


class WordIndex:
    """A set of words is the bits of an integer, so one `&` applies a letter to them all."""

    def __init__(self, ways: Mapping[Word, Sequence[Direction]]) -> None:
        self.words = list(ways)
        self.numbers = {word: number for number, word in enumerate(self.words)}
        self.by_direction: defaultdict[Direction, int] = defaultdict(int)
        """The words that may run each way."""
        self.by_length: defaultdict[int, int] = defaultdict(int)
        self.by_letter = [defaultdict[str, int](int) for _ in max(ways, key=len)]
        """For each position in a word, the words that have each letter there."""
        for number, word in enumerate(self.words):
            bit = 1 << number
            self.by_length[len(word)] |= bit
            for way in ways[word]:
                self.by_direction[way] |= bit
            for position, letter in enumerate(word):
                self.by_letter[position][letter] |= bit
