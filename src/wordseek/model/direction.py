"""The eight ways a word can run."""

from collections.abc import Iterable
from enum import Enum

from wordseek.model.errors import PuzzleError


class Direction(Enum):
    """A compass point, north being up. Its value is the step in (row, column)."""

    N = (-1, 0)
    NE = (-1, 1)
    E = (0, 1)
    SE = (1, 1)
    S = (1, 0)
    SW = (1, -1)
    W = (0, -1)
    NW = (-1, -1)

    @property
    def opposite(self) -> "Direction":
        """The direction that runs the other way."""
        return Direction((-self.value[0], -self.value[1]))

    def __str__(self) -> str:
        return self._name_

    __hash__ = object.__hash__  # Enum's own is ten times slower

    def __repr__(self) -> str:
        return f"Direction.{self.name}"


COMPASS = tuple(Direction)
READING_ORDER = COMPASS[2:6]
"""The directions in which a run's cells come as they do when the grid is read row by row."""
Directions = Iterable[Direction | str] | Direction | str | None


def allowed(directions: Directions) -> tuple[Direction, ...]:
    """Directions given as members or names, in compass order. None allows all eight.

    >>> allowed("s,e")
    (Direction.E, Direction.S)
    """
    if directions is None:
        return COMPASS
    if isinstance(directions, str) or not isinstance(directions, Iterable):
        directions = str(directions).replace(",", " ").split()
    names = {str(direction).upper() for direction in directions}
    unknown = names - Direction.__members__.keys()
    if unknown or not names:
        fault = f"{min(unknown)!r} is not a direction" if unknown else "no direction is given"
        raise PuzzleError(f"{fault}; choose from N, NE, E, SE, S, SW, W, NW", "directions")
    return tuple(direction for direction in COMPASS if direction.name in names)
