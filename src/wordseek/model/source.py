"""Where a puzzle's cells lie in the picture that it was read from."""

from collections.abc import Mapping
from dataclasses import dataclass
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
