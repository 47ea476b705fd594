"""Finds the lines of text in a picture, and cuts each out as a level strip."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import cv2
import numpy as np

from wordseek.vision.grid.lattice import Lattice, projected
from wordseek.vision.ink import Array, extent_of, square
from wordseek.vision.networks import HEIGHT, detect
from wordseek.vision.words.style import SAME_SIZE, SHORT_LIST, within

MOST_PIXELS = 1.3e6
"""The detector's time and memory grow with the area that it is shown."""
LARGEST_LETTER = 40
"""The pixels to which a grid's letters are enlarged at most, in what the detector is shown."""
MOST_LINES = 400
"""A page with more lines is prose, and would take minutes."""
REACH = 2.5
"""Text is looked for this many of the grid's lengths from it. Beyond, perspective runs away."""
CORE, SURE_CORE = 0.3, 0.6
"""The detector's probabilities for the core of a line: all over it, and somewhere in it."""
STRIKE, ACROSS_STRIKE = 41, np.ones((11, 1), np.uint8)
"""In pixels, a stroke that strikes text out is this long at least, and thinner than this."""
COLOUR_DISCOUNT = 2
"""A difference in one colour counts this many times less than one in grey, which is sharper."""
WORD_GAP = 21
"""Cores that are fewer pixels apart along a line are one line, which the detector has broken."""
FULL_CONTRAST, MOST_GAIN = 150, 3
"""Pale text is strengthened towards this many shades from its paper, by up to this factor."""


class Strip(NamedTuple):
    """The picture of a line of text, and its place on the flat, upright page."""

    pixels: Array
    """As high as the recogniser reads."""
    start: Array
    """The middle of its left end."""
    step: Array
    """How far along the page one pixel of the strip goes."""


class Box(NamedTuple):
    """A tilted rectangle: its top left corner, and the vectors along its top and down its side."""

    corner: Array
    along: Array
    down: Array

    def is_round(self, other: "Box") -> bool:
        """Whether it takes in another box's line, and no other line."""
        ends = other.corner + other.down / 2 + np.outer([0.2, 0.8], other.along)
        along, down = ((ends - self.corner) @ np.linalg.inv([self.along, self.down])).T
        is_as_high = within(SAME_SIZE, *np.linalg.norm([self.down, other.down], axis=1))
        return bool(is_as_high and (abs(along - 0.5) < 0.5).all() and (abs(down - 0.5) < 0.2).all())


class View(NamedTuple):
    """A picture, and the homography that takes the flat, upright page to it."""

    pixels: Array
    matrix: Array

    def on_page(self, points: Array) -> Array:
        """Where some points of the picture lie on the page."""
        return projected(points, np.linalg.inv(self.matrix))

    def shows(self, points: Array) -> Array:
        """Which of some points on the page are within the picture."""
        in_picture = projected(points, self.matrix)
        return np.asarray(((in_picture >= 0) & (in_picture < extent_of(self.pixels))).all(axis=1))

    def crop(self, corner: Array, steps: Array, extent: Array) -> Array:
        """A part of the page, from `corner`. The columns of `steps` are a pixel right and down."""
        # Sampling more finely and then shrinking keeps thin strokes from being skipped.
        finer = int(np.clip(np.linalg.norm(steps[:, 0]) + 0.7, 1, 3))
        width, height = (max(1, round(side)) for side in extent)
        to_page = np.vstack([np.c_[steps / finer, corner], [0, 0, 1]])
        warp = self.matrix @ to_page
        flags, size = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP, (width * finer, height * finer)
        fine = cv2.warpPerspective(self.pixels, warp, size, None, flags, cv2.BORDER_REPLICATE)
        return cv2.resize(fine, (width, height), interpolation=cv2.INTER_AREA)


def strips_round(view: View, grids: Sequence[Lattice]) -> Iterator[Strip]:
    """The lines outside some grids, on the page of the first."""
    own = view.on_page(grids[0].points)
    reach = REACH * np.ptp(own, axis=0).max()
    # Probes show how much of the page within reach is in the picture.
    xs, ys = np.linspace(own.min(axis=0) - reach, own.max(axis=0) + reach, 300).T
    probes = np.dstack(np.meshgrid(xs, ys)).reshape(-1, 2)
    shown = np.vstack([probes[view.shows(probes)], own])
    first, last = shown.min(axis=0) - reach / 100, shown.max(axis=0) + reach / 100
    return _strips_between(view, first, last, LARGEST_LETTER / grids[0].size, grids)


def strips_alone(pixels: Array) -> list[Strip]:
    """The lines of a picture that has no grid, on a page that is turned to make them level."""
    first, last = np.zeros(2), np.array(extent_of(pixels))
    strips = list(_strips_between(View(pixels, np.eye(3)), first, last, 1))
    across, down = sum((strip.step * strip.pixels.shape[1] for strip in strips), np.zeros(2))
    level = _axes(np.arctan2(down, across))
    return [Strip(strip.pixels, level @ strip.start, level @ strip.step) for strip in strips]


def _axes(tilt: float) -> Array:
    """The unit vectors along a tilted line and down from it."""
    return np.array([[np.cos(tilt), np.sin(tilt)], [-np.sin(tilt), np.cos(tilt)]])


def _strips_between(
    view: View, first: Array, last: Array, most_scale: float, grids: Sequence[Lattice] = ()
) -> Iterator[Strip]:
    """The lines between two corners of the page, but for those in grids."""
    extent = last - first
    scale = min(most_scale, np.sqrt(MOST_PIXELS / np.prod(extent)))
    shown = view.crop(first, np.eye(2) / scale, extent * scale)
    page = _as_print(shown)
    covered = np.zeros(page.shape[:2], np.uint8)
    for grid in grids:
        half = grid.pitch * scale * 0.52
        for centre in (view.on_page(grid.points) - first) * scale:
            cv2.rectangle(covered, (centre - half).astype(int), (centre + half).astype(int), 1, -1)
    if covered.any():
        page[covered > 0] = np.median(page[covered > 0][::7])
    boxes = list(_boxes(detect(page) * (1 - covered)))
    if grids:
        inked = _inked_lines(shown, covered, grids[0].size * scale)
        boxes += [line for line in inked if not any(box.is_round(line) for box in boxes)]
    for box in boxes[:MOST_LINES]:
        corner, along, down = first + box.corner / scale, box.along / scale, box.down / scale
        middle = corner + (along + down) / 2
        if view.shows(np.array([middle - down / 4, middle + down / 4])).all():  # not half a line
            width = np.linalg.norm(along) * HEIGHT / np.linalg.norm(down)
            steps = np.c_[along / width, down / HEIGHT]
            pixels = view.crop(corner, steps, np.array([width, HEIGHT]))
            yield Strip(pixels, corner + down / 2, along / width)


def _as_print(page: Array) -> Array:
    """The page in grey, with pale marks made stronger and without strokes that strike text out.

    The detector passes over text that a game has greyed out, or that is struck in another colour.
    """
    small = cv2.resize(page, None, fx=0.25, fy=0.25, interpolation=cv2.INTER_AREA)
    paper = cv2.resize(cv2.medianBlur(small, 11), extent_of(page))
    grey, paper_grey = (cv2.cvtColor(each, cv2.COLOR_RGB2GRAY) for each in (page, paper))
    red, green, blue = cv2.split(cv2.absdiff(page, paper))
    colour = cv2.max(red, cv2.max(green, blue)) // COLOUR_DISCOUNT
    marks = cv2.max(cv2.absdiff(grey, paper_grey), colour)
    struck = cv2.dilate(strikes_in(marks).view(np.uint8), square(3)) > 0
    marks[struck] = cv2.morphologyEx(marks * ~struck, cv2.MORPH_CLOSE, ACROSS_STRIKE)[struck]
    strongest = cv2.blur(cv2.dilate(marks, square(13)), (7, 7)).astype(np.float32)
    gain = FULL_CONTRAST / strongest.clip(FULL_CONTRAST / MOST_GAIN, FULL_CONTRAST)
    strengthened = paper_grey + np.where(grey > paper_grey, gain, -gain) * marks
    return np.asarray(strengthened.clip(0, 255), np.uint8)


def strikes_in(marks: Array) -> Array:
    """The pixels of long, thin, level strokes."""
    long_marks = cv2.morphologyEx(marks, cv2.MORPH_OPEN, square(STRIKE)[:1])
    strokes = cv2.morphologyEx(long_marks, cv2.MORPH_TOPHAT, ACROSS_STRIKE)
    # The letters of a blurred word run together too, but more faintly than they are written.
    return np.asarray(strokes > cv2.dilate(marks, ACROSS_STRIKE) // 2)


def _inked_lines(page: Array, covered: Array, size: float) -> list[Box]:
    """The rows of marks that stand in a column, as entries do. `size` is that of a cell's letter.

    This knows nothing of writing, so it finds what the detector takes for none: struck entries.
    """
    edges = cv2.morphologyEx(page, cv2.MORPH_GRADIENT, square(3)).max(axis=2)
    strongest = cv2.dilate(edges, square(size / 2)).clip(FULL_CONTRAST // MOST_GAIN)
    marks = ((edges > strongest // 2) & (covered == 0)).view(np.uint8)
    _, labels, stats, _ = cv2.connectedComponentsWithStats(marks)
    marks &= (stats[:, cv2.CC_STAT_HEIGHT] < 2 * size)[labels]  # no frames or drawings
    rows = cv2.morphologyEx(marks, cv2.MORPH_CLOSE, square(size)[:1])
    x, y, width, height, area = cv2.connectedComponentsWithStats(rows)[2][1:].T
    is_line = (size / 3 < height) & (height < 2 * size) & (width > 1.5 * height)
    is_line &= area > width * height / 2
    x, y, width, height = (each[is_line] for each in (x, y, width, height))
    margins = np.array([x, x + width / 2, x + width])
    is_aligned = (abs(margins[:, :, None] - margins[:, None]) < height / 2).any(axis=0)
    is_near = (abs(y - y[:, None]) < 6 * height) & (abs(height - height[:, None]) < height / 3)
    in_column = (is_aligned & is_near).sum(axis=0) >= SHORT_LIST
    rim = 0.25 * height  # as the detector leaves
    boxes = np.c_[x - rim, y - rim, width + 2 * rim, height + 2 * rim][in_column]
    return [Box(box[:2], box[2:] * (1, 0), box[2:] * (0, 1)) for box in boxes]


def _boxes(odds: Array) -> Iterator[Box]:
    """The box round each line, given the detector's probabilities."""
    along_line = np.ones((1, WORD_GAP), np.uint8)
    cores = cv2.morphologyEx((odds > CORE).view(np.uint8), cv2.MORPH_CLOSE, along_line)
    for contour in cv2.findContours(cores, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0]:
        centre, (width, height), degrees = cv2.minAreaRect(contour)
        quarters = round(degrees / 90)
        if quarters % 2:
            width, height = height, width
        x, y, w, h = cv2.boundingRect(contour)
        is_sure = odds[y : y + h, x : x + w].max() >= SURE_CORE
        if height < 3 or width < height or not is_sure:
            continue
        # A short line's tilt is mostly noise.
        tilt = np.radians(degrees - 90 * quarters) if width > 2.5 * height else 0
        # The detector marks a line shrunk on every side by this much.
        rim = 1.6 * (width + 1) * (height + 1) / (width + height + 2)
        along, down = _axes(tilt)
        along, down = along * (width + 1 + rim), down * (height + 1 + rim)
        yield Box(centre - (along + down) / 2, along, down)
