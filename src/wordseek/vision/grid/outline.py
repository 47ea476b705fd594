"""Decides which spots of a lattice are the grid's cells."""

from collections.abc import Collection, Mapping
from itertools import combinations

import cv2
import numpy as np

from wordseek.vision.grid.lattice import Spot
from wordseek.vision.ink import Array, square

BLANK, SMUDGE, LETTER = -1.0, 0.2, 0.5
"""The likeness of a spot with no ink, with ink that may hide a letter, and with a letter."""
FULL_LINE = 0.55
"""A row or column belongs to a rectangular grid if its spots' mean likeness is more than this."""
OVERFLOW = 0.15
"""Letters beyond the rectangle, as a share of those in it, that make the grid a shape."""
MIRRORED = 0.7
"""The share of its cells that a shape with room for a drawing still has on both sides."""


def outline(likeness: Mapping[Spot, float]) -> set[Spot]:
    """The cells, given how much like a letter each inked spot looks, from 0 to 1.

    A rectangle is preferred, since a title or a list often lines up with a few spots by chance.
    """
    like = _laid_out(likeness)
    shape = _largest_patch(like >= LETTER)
    if not shape.any():
        return set()
    box = _best_rectangle(like * _largest_patch(like > SMUDGE) - FULL_LINE)
    inked = like >= 0
    if _is_shaped(shape, box, like):
        # A poor glyph needs cells on three sides, and any other mark on four.
        cells = shape | (inked & (_neighbours(shape) >= np.where(like > SMUDGE, 3, 4)))
    else:
        # A few poor glyphs are cells read in doubt; a patch of them is a drawing.
        drawing = _solid_parts(box & (like < LETTER))
        cells = box & inked & ~drawing
    corner = np.min(list(likeness), axis=0)
    return {(int(x), int(y)) for x, y in np.argwhere(cells) + corner}


def is_ragged(cells: Collection[Spot]) -> bool:
    """Whether the cells make neither a mirrored shape nor a rectangle with room for a drawing."""
    shape = _laid_out(dict.fromkeys(cells, LETTER)) != BLANK
    mirrored = max((shape & np.flip(shape, axis)).sum() for axis in (0, 1))
    is_pitted = (~shape).sum() > _solid_parts(~shape).sum()
    return bool(mirrored < len(cells) * (1 if is_pitted else MIRRORED))


def gaps_in(cells: Collection[Spot]) -> list[Spot]:
    """The holes that are no part of a design: not mirrored, not room for a drawing, not a bay.

    The cells begin at row and column 0.
    """
    holes = _laid_out(dict.fromkeys(cells, LETTER)) == BLANK
    mirrored = max((holes & np.flip(holes, axis) for axis in (0, 1)), key=np.count_nonzero)
    sides = _neighbours(~holes)
    # A hole on the axis is its own reflection, which shows no design.
    designed = _solid_parts(holes) | (mirrored & (sides < 4) & (mirrored.sum() > 1))
    gaps = holes & ~designed & ((sides > 2) | (holes.mean() < OVERFLOW))
    return [(x, y) for x, y in np.argwhere(gaps).tolist()]


def _neighbours(marks: Array) -> Array:
    """How many of the four sides of each spot have a mark."""
    sides = np.array([[0, 1, 0], [1, 0, 1], [0, 1, 0]])
    return cv2.filter2D(marks.view(np.uint8), -1, sides, borderType=cv2.BORDER_CONSTANT)


def _laid_out(likeness: Mapping[Spot, float]) -> Array:
    """The likenesses by column and row, in the smallest rectangle that holds their spots."""
    spots = np.array(list(likeness))
    x, y = (spots - spots.min(axis=0)).T
    like = np.full((x.max() + 1, y.max() + 1), BLANK)
    like[x, y] = list(likeness.values())
    return like


def _solid_parts(marks: Array) -> Array:
    """The marks that belong to a block of three by three."""
    return cv2.morphologyEx(marks.view(np.uint8), cv2.MORPH_OPEN, square(3)) > 0


def _largest_patch(marks: Array) -> Array:
    _, patches = cv2.connectedComponents(marks.astype(np.uint8), connectivity=4)
    largest = np.bincount(patches[marks], minlength=1).argmax()
    return np.asarray(marks & (patches == largest))


def _best_rectangle(gains: Array) -> Array:
    """Marks the rectangle with the greatest sum, by Kadane's algorithm on each band of columns."""
    sums = np.pad(gains.cumsum(axis=0).cumsum(axis=1), ((1, 0), (1, 0)))
    best, box = -np.inf, np.zeros(gains.shape, bool)
    for left, right in combinations(range(len(sums)), 2):
        down_to = sums[right] - sums[left]
        best_ending_at = down_to - np.minimum.accumulate(down_to)
        bottom = best_ending_at.argmax()
        if best_ending_at[bottom] > best:
            best, top = best_ending_at[bottom], down_to[: bottom + 1].argmin()
            box[:] = False
            box[left:right, top:bottom] = True
    return box


def _is_shaped(shape: Array, box: Array, like: Array) -> bool:
    """Whether the letters go on beyond the rectangle on several sides, in a block, or by a lot."""
    if not box.any():
        return True
    x, y = np.nonzero(box)
    left, right, top, bottom = x.min(), x.max(), y.min(), y.max()
    beyond = shape[:left], shape[right + 1 :], shape[:, :top], shape[:, bottom + 1 :]
    blank_corners = (like[np.ix_([left, right], [top, bottom])] < LETTER).sum()
    # A rectangle that takes in the short top row of a round shape has that row's corners blank.
    sides = sum(side.any() for side in beyond) + blank_corners // 2
    # A title or a list lines up with one row or column, but not with a block of four spots.
    extra = shape & ~box
    has_block = (extra[1:, 1:] & extra[1:, :-1] & extra[:-1, 1:] & extra[:-1, :-1]).any()
    # Text on several sides lines up at random, and a shape's tips face each other.
    tips = {(column, row) for column, row in np.argwhere(extra).tolist()}
    is_mirrored = 2 * sum((left + right - column, row) in tips for column, row in tips) >= len(tips)
    return bool(has_block or (sides >= 3 and is_mirrored) or extra.sum() > OVERFLOW * box.sum())
