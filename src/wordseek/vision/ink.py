"""Tells ink from paper, whatever the light, and finds the blobs that might be letters."""

from collections.abc import Iterator
from typing import Any, NamedTuple

import cv2
import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]

DARKEST_PAPER = 40
"""Paper is taken to be at least this light, so that noise in a black area is not ink."""
SPECK, SPECKLED = 50, 0.002
"""The shades by which a speck is darker than all round it, and the share of a bad scan's pixels."""
LEVELS = [(0.45, 1.5), (0.3, 0.7), (0.65, 2)]
"""Ink is this share as dark as the darkest within so many strokes' widths. No one level serves:
what suits faint letters lets in faint rules too."""
SMALLEST_BLOB, LEAST_AREA = 7, 12
"""The side and the area, in pixels, below which a mark is too small to be a letter."""


class Blobs(NamedTuple):
    """Marks that may be letters."""

    centres: Array
    """Each one's (x, y)."""
    sizes: Array
    """The longer side of each one's box."""


def square(side: float) -> Array:
    """A kernel with a middle pixel."""
    return np.ones((int(side) | 1,) * 2, np.uint8)


def despeckled(pixels: Array) -> Array:
    """A picture without the lone dark dots of a bad scan. A good one is left alone."""
    grey = cv2.cvtColor(pixels, cv2.COLOR_RGB2GRAY)
    ring = square(3)
    ring[1, 1] = 0
    darkest, lightest = cv2.erode(grey, ring), cv2.dilate(grey, ring)
    lone = (cv2.subtract(darkest, grey) > SPECK) & (lightest - darkest < SPECK / 2)
    return cv2.medianBlur(pixels, 3) if lone.mean() > SPECKLED else pixels


def paper_of(pixels: Array, reach: float) -> Array:
    """The picture without its dark marks.

    Whatever is wider than `reach` counts as paper: shadows, tinted panels, highlighter.
    """
    return cv2.morphologyEx(cv2.blur(pixels, (3, 3)), cv2.MORPH_CLOSE, square(reach))


def darkness(pixels: Array, reach: float) -> Array:
    """How much darker than the paper round it each pixel is, from 0 to 1."""
    paper = paper_of(pixels, reach)
    taken = cv2.subtract(paper, pixels)
    return np.asarray(taken / np.maximum(paper, DARKEST_PAPER, dtype=np.float32))


def blobs(grey: Array, reach: float, joined: bool) -> Iterator[Blobs]:
    """The connected marks at each level of ink. `joined` makes one of marks that nearly touch."""
    dark = darkness(cv2.GaussianBlur(grey, (0, 0), 0.9), reach)
    # On light-on-dark print the gaps between letters look like ink, but are the commoner shade.
    small = cv2.resize(grey, None, fx=6 / reach, fy=6 / reach, interpolation=cv2.INTER_AREA)
    usual = cv2.resize(np.maximum(*(cv2.medianBlur(small, k) for k in (9, 21))), grey.shape[::-1])
    grain = 2.5 * np.median(dark[::7, ::7]) + 0.04
    inked = (dark > grain) & (cv2.subtract(usual, grey) > 0.4 * dark * usual)
    for share, near in LEVELS:
        marks = inked & (dark > share * cv2.dilate(dark, square(near * reach)))
        if joined:
            marks = cv2.morphologyEx(marks.view(np.uint8), cv2.MORPH_CLOSE, square(reach / 3)) > 0
        boxes = cv2.connectedComponentsWithStats(marks.view(np.uint8))[2][1:]
        sizes = boxes[:, 2:4].max(axis=1)
        kept = (
            (sizes >= SMALLEST_BLOB) & (sizes < min(grey.shape) / 3) & (boxes[:, 4] >= LEAST_AREA)
        )
        yield Blobs(boxes[kept, :2] + (boxes[kept, 2:4] - 1) / 2, sizes[kept])
