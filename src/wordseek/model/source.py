"""Where a puzzle's cells lie in the picture that it was read from."""

from collections.abc import Mapping
from dataclasses import dataclass
from math import dist
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from PIL.Image import Image


@dataclass(frozen=True)
class Source:
    """The picture that a puzzle was read from. Its mappings are keyed by (row, column)."""

    picture: "Image"
    """Upright as its file says, and in RGB."""
    centres: Mapping[tuple[int, int], tuple[float, float]]
    """Each cell's (x, y) in the picture, in pixels."""
    doubts: Mapping[tuple[int, int], tuple[str, ...]]
    """The cells read without confidence, each with its second readings, likeliest first."""
    has_list: bool = True
    """Whether the list was read from it too, rather than from a document's text."""
    letter_size: float = 0
    """The height of the grid's taller letters, in pixels, if they can be looked at again."""

    def pitches(self, place: tuple[int, int]) -> list[float]:
        """The distances, in pixels, from a cell to those beside it. Perspective varies them."""
        row, column = place
        beside = [(row - 1, column), (row + 1, column), (row, column - 1), (row, column + 1)]
        centres = self.centres
        return [dist(centres[place], centres[other]) for other in beside if other in centres]
