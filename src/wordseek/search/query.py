"""What both engines search for, and the form in which they answer."""

from collections.abc import Iterable, Sequence
from typing import Protocol

from wordseek.model.direction import READING_ORDER, Direction, Directions, allowed
from wordseek.model.errors import PuzzleError
from wordseek.model.grid import Grid
from wordseek.model.letters import fold
from wordseek.model.words import distinct, joined

MAX_MATCHES = 100_000_000


class Query:
    """Folded words, and the directions in which each kind of word is reported."""

    def __init__(self, words: Iterable[str], directions: Directions) -> None:
        self.words, text = joined(words)
        self.may_repeat = text.isascii()
        """ASCII words are one word when they fold alike, so the engines drop repeats cheaply."""
        if self.may_repeat:
            self.text = text.upper()
        else:
            self.words = distinct(self.words)
            self.text = "\0".join(map(fold, self.words))
        self.ways = allowed(directions)
        self.palindrome_ways = (
            READING_ORDER
            if directions is None
            else tuple(
                way for way in self.ways if way in READING_ORDER or way.opposite not in self.ways
            )
        )
        self.letter_way = one_letter_direction(self.ways)


def one_letter_direction(ways: Sequence[Direction]) -> Direction:
    """A word of one cell runs every way at once, and is reported in this one."""
    return Direction.E if Direction.E in ways else ways[0]


class Engine(Protocol):
    """Answers are keys: (word's number * cells in the grid + first cell) * 8 + direction's number.

    So matches sort into the promised order as plain integers.
    """

    def find(self, grid: Grid, threads: int | None) -> Sequence[int]: ...
    def count(self, grid: Grid, threads: int | None) -> int: ...
    def first(self, grid: Grid, threads: int | None) -> Sequence[int]: ...


def too_many() -> PuzzleError:
    return PuzzleError(
        f"there are more than {MAX_MATCHES:,} matches, too many to store; "
        "count them instead, or search for fewer or longer words"
    )
