"""What the two ways of putting words on a board have in common."""

from abc import ABC, abstractmethod
from collections.abc import Sequence

from wordseek.making.cells import Word


class Arranger(ABC):
    """Puts words on a board, and moves them on request, within a number of steps.

    Steps are counted, not timed, so that a seed gives the same puzzle on any machine.
    """

    def __init__(self, steps: int) -> None:
        self._steps = steps

    def spend(self, steps: int) -> None:
        """Counts work, whether its own or that of checking its board."""
        self._steps -= steps

    @property
    def is_exhausted(self) -> bool:
        """Whether all its steps are spent."""
        return self._steps <= 0

    @abstractmethod
    def place_all(self) -> bool:
        """Puts words down until the board is ready for the message. Whether it is."""

    @abstractmethod
    def lift(self, word: Word) -> None:
        """Takes a word off the board."""

    @abstractmethod
    def disturb(self, cells: Sequence[int]) -> None:
        """Works towards having a word run through one of these uncovered cells."""
