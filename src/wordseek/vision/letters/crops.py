"""Cuts out the squares that the cell reader looks at. Its training uses the same cut."""

from dataclasses import dataclass, replace
from functools import cached_property

import cv2
import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from wordseek.vision.ink import Array
from wordseek.vision.networks import HEIGHT

SIDE, LETTER = 32, 18
"""The pixels of a crop's side, and of the taller letters in it."""
FINEST = 3
"""The most samples across each pixel of a crop. With only one, thin strokes would be skipped."""
NEARER = 1.18
"""The recogniser is shown letters this much larger, or it takes や for ゃ."""
OWN_CELL, OWN_LETTER = 0.43, 0.72
"""How far a letter reaches from its middle: in cells, clear of any rules, and in letters' sizes."""
ALONG_LINE = np.array([[2.25], [0.35]])
"""Stretches a crop to take in the letters on either side."""
CLEAR = 8
"""The pixels of such a crop that make a clear gap: half a letter."""


def crops_at(pixels: Array, points: Array, axes: Array, side: int = SIDE) -> Array:
    """An upright square round each point. Its axes are a letter's size across, and down."""
    letter = LETTER * side / SIDE
    fine = int(np.clip(np.ceil(np.abs(axes).max() / letter), 1, FINEST))
    steps = axes / (letter * fine)
    corners = points - steps.sum(axis=1) * (side * fine - 1) / 2
    flags, size = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP, (side * fine, side * fine)
    views = np.dstack([steps.swapaxes(1, 2), corners])
    large = (
        cv2.warpAffine(pixels, view, size, None, flags, cv2.BORDER_REPLICATE) for view in views
    )
    return np.array([cv2.resize(each, (side, side), None, 0, 0, cv2.INTER_AREA) for each in large])


@dataclass(frozen=True)
class Patches:
    """Some places in a picture, each of which may hold a letter."""

    pixels: Array
    points: Array
    axes: Array
    """For each, a letter's size across, and down."""
    room: Array
    """A cell's width and height, in letters' sizes."""

    def only(self, which: Array) -> "Patches":
        """Those that some numbers or a mask pick out."""
        return replace(self, points=self.points[which], axes=self.axes[which])

    def turned(self, quarters: int) -> "Patches":
        """As they would be if the picture were turned clockwise."""
        turn = np.linalg.matrix_power(np.array([[0, -1], [1, 0]]), quarters)
        return replace(self, axes=turn @ self.axes, room=np.roll(self.room, quarters))

    def moved(self, across: float, down: float, zoom: float = 1) -> "Patches":
        """The same, shifted by so many letters' sizes, and seen nearer or further off."""
        points = self.points + np.array([across, down]) @ self.axes
        return replace(self, points=points, axes=self.axes / zoom)

    @cached_property
    def crops(self) -> Array:
        """What the cell reader looks at."""
        return crops_at(self.pixels, self.points, self.axes)

    def contrast(self) -> Array:
        """How much the middle of each varies, in the colour in which it varies most."""
        edge = (SIDE - LETTER) // 2
        return np.asarray(self.crops[:, edge:-edge, edge:-edge].std(axis=(1, 2)).max(axis=1))

    def crowding(self) -> Array:
        """How much ink each has in the clearest gap on its busier side, as a share of its own.

        A cell's letter has a clear gap on both sides, even between rules. A word's letter has not.
        """
        lines = crops_at(self.pixels, self.points, self.axes * ALONG_LINE, 2 * SIDE).mean(axis=3)
        edges = abs(np.diff(lines, axis=2)).mean(axis=1)
        gaps = sliding_window_view(edges, CLEAR, axis=1).mean(axis=2)
        left, right = np.array_split(gaps, 2, axis=1)
        own = edges[:, SIDE - CLEAR : SIDE + CLEAR].mean(axis=1)
        return np.asarray(np.maximum(left.min(axis=1), right.min(axis=1)) / (own + 1e-3))

    def inks(self, without_colours: bool) -> list[Array]:
        """What the recogniser looks at: each letter alone, 0 for paper and 1 for ink."""
        crops = crops_at(self.pixels, self.points, self.axes / NEARER, HEIGHT)
        half = np.minimum(OWN_CELL * self.room, OWN_LETTER) * NEARER * LETTER * HEIGHT / SIDE
        left, top = np.rint(HEIGHT / 2 - half).astype(int)
        inks = []
        for crop in crops[:, top:-top, left:-left]:
            grey = crop.max(axis=2).astype(float) if without_colours else crop.mean(axis=2)
            darkest, lightest = np.percentile(grey, [2, 98])
            paper = np.median([*grey[0], *grey[-1], *grey[:, 0], *grey[:, -1]])
            ink = max(darkest, lightest, key=lambda shade: abs(shade - paper))
            inks.append(np.pad((grey - paper) / (ink - paper or 255), ((top, top), (0, 0))))
        return inks
