"""Compares unsure cells with the grid's sure ones. The readers cannot know they are in one type."""

import cv2
import numpy as np

from wordseek.vision.ink import Array
from wordseek.vision.letters.crops import SIDE

NEAREST, RIM = 3, 5
"""The sure cells that speak for a letter, and the pixels by which one may lie off another."""
NOISE, CLOSE = 0.01, 0.08
"""How unlike two prints of one letter are at least, and if they are a close match."""
OTHER = 1.4
"""A close match casts doubt on a reading whose own models are so many times less alike."""
FURTHEST, STRENGTH = 2.7, 3
"""A letter's odds fall by this power of how much less alike it is, up to so many times."""


def compared(odds: Array, crops: Array, models: Array, letters: Array) -> Array:
    """Some cells' odds, in the light of `models`, which are crops of the letters so numbered."""
    odds, column = odds.copy(), _grey(np.concatenate(models))
    for cell, crop in zip(odds, crops, strict=True):
        fits = cv2.matchTemplate(column, _grey(crop)[RIM:-RIM, RIM:-RIM], cv2.TM_CCOEFF_NORMED)
        unlike = 1 - np.array([fits[y : y + 2 * RIM + 1].max() for y in range(0, len(fits), SIDE)])
        gaps = {n: np.sort(unlike[letters == n])[:NEAREST].mean() + NOISE for n in set(letters)}
        likest = min(gaps, key=gaps.__getitem__)
        cell[list(gaps)] /= [min(gap / gaps[likest], FURTHEST) ** STRENGTH for gap in gaps.values()]
        if gaps[likest] < min(CLOSE, gaps.get(cell.argmax(), 0) / OTHER):
            cell[likest] = max(cell[likest], cell.max() / 5)  # The readers may both be wrong.
    return np.asarray(odds / odds.sum(axis=1, keepdims=True))


def _grey(pixels: Array) -> Array:
    return np.asarray(cv2.GaussianBlur(pixels.mean(axis=2, dtype=np.float32), (0, 0), 0.6))
