"""Finds the grids in a picture, whichever way up and whichever way inked."""

from typing import NamedTuple

import cv2
import numpy as np

from wordseek.model.errors import NoGridError, PuzzleError
from wordseek.vision.grid.lattice import FEWEST, Lattice, lattices
from wordseek.vision.grid.read import IllegibleError, PicturedGrid, read_lattice
from wordseek.vision.ink import Array, blobs

SEARCHED_PIXELS = 3e6
"""A larger picture is shrunk to this while lattices are looked for."""
MOST_TRIES = 8
"""Lattices that are read in vain before the search is given up."""
COMPARABLE = 0.25
"""A lattice with less than this share of another's merit is a scrap of it, or an example."""
WELL_READ = 0.8
"""A grid in which this share of a lattice's spots read well leaves no need to try others there."""
SAME_GRID = 0.8
"""Grids that agree in this share of their cells are one grid, with a few cells misread."""
OTHER_SHAPE = 1.3
"""Cells this much narrower than the grid's are the letters of a list in fixed-width type."""
NO_GRID = "no grid of letters in the picture: show all of it, sharp and evenly lit"
BLURRED = "the grid's letters are too blurred to read: take the picture again, steady and in focus"
UNKNOWN_SCRIPT = (
    "the grid is in a script that cannot be read from a picture, perhaps {} (Latin, Greek, "
    "Cyrillic, Hebrew, Arabic, Chinese and Japanese can): type it into a text file"
)


class Look(NamedTuple):
    """A way to look for a grid's letters."""

    zoom: float
    widest_stroke: float
    """As a share of the picture's side."""
    joins_marks: bool


LOOKS = [
    Look(zoom=1, widest_stroke=1 / 45, joins_marks=False),  # most grids
    Look(zoom=1 / 3, widest_stroke=1 / 15, joins_marks=False),  # a few fat letters
    Look(zoom=1, widest_stroke=1 / 45, joins_marks=True),  # characters of several strokes
]


class Candidate(NamedTuple):
    """A lattice that may be a grid's."""

    lattice: Lattice
    negative: bool
    """Whether its marks are lighter than the paper."""

    def repeats(self, other: "Candidate") -> bool:
        """Whether this is the other, or a part of it, found again."""
        return self.negative == other.negative and self.lattice.repeats(other.lattice)


def find_grids(pixels: Array) -> list[PicturedGrid]:
    """The grids in an RGB picture, in reading order. Raises an error if there is none."""
    search = _Search(pixels)
    grey = cv2.cvtColor(pixels, cv2.COLOR_RGB2GRAY)
    for look in LOOKS:
        for candidate in _candidates(grey, look):
            search.consider(candidate)
        if search.finished:
            break
    # A scrap of an illegible grid may be read, and a grid's tiles may pass for a foreign script.
    spots, script = max(search.illegible, default=(0, ""))
    if max((grid.score for grid in search.found), default=0) < COMPARABLE * spots:
        raise PuzzleError(UNKNOWN_SCRIPT.format(script)) if script else NoGridError(BLURRED)
    if not search.found:
        raise NoGridError(NO_GRID)
    best = max(search.found, key=lambda grid: grid.score)
    others = [grid for grid in search.found if grid is not best and _is_another(grid, best)]
    return _without_keys(_in_reading_order([best, *others]))


def _candidates(grey: Array, look: Look) -> list[Candidate]:
    """The lattices that one way of looking shows, the likeliest first."""
    scale = min(1, np.sqrt(SEARCHED_PIXELS / grey.size))
    small = cv2.resize(grey, None, None, look.zoom * scale, look.zoom * scale, cv2.INTER_AREA)
    reach = look.widest_stroke * np.sqrt(small.size)
    found = [
        Candidate(lattice.scaled(1 / look.zoom / scale), negative)
        for negative in (False, True)
        for marks in blobs(255 - small if negative else small, reach, look.joins_marks)
        for lattice in lattices(marks)
    ]
    return sorted(found, key=lambda candidate: -candidate.lattice.merit)


class _Search:
    """Reads candidates one by one, and keeps the best grid in each part of the picture."""

    def __init__(self, pixels: Array) -> None:
        self.pixels = pixels
        self.tried: list[Candidate] = []
        self.found: list[PicturedGrid] = []
        self.finished: list[Lattice] = []
        """The grids that were read so well that their places need no more tries."""
        self.illegible: list[tuple[int, str]] = []
        """The spots of each lattice whose letters could not be read, and any script to blame."""

    def consider(self, candidate: Candidate) -> None:
        """Reads a candidate and then what is left of it, which may be a grid beside the first."""
        lattice, negative = candidate
        for taken in self.finished:
            lattice = lattice.outside(taken)
        rest = Candidate(lattice, negative)
        if len(lattice.spots) < FEWEST or not self._is_worth_trying(rest):
            return
        self.tried.append(rest)
        try:
            grid = read_lattice(255 - self.pixels if negative else self.pixels, lattice)
        except IllegibleError as error:
            self.illegible.append((len(lattice.spots), error.script))
            return
        if grid and self._keep(grid) and grid.score > WELL_READ * len(grid.cells.spots):
            self.finished.append(grid.cells)
            self.tried[-1] = Candidate(grid.cells, negative)
            self.consider(candidate)

    def _is_worth_trying(self, candidate: Candidate) -> bool:
        lattice = candidate.lattice
        rivals = [each.lattice for each in self.tried if lattice.meets(each.lattice)]
        if len(self.tried) - len(self.finished) >= MOST_TRIES:
            return False
        merit = max((other.merit for other in rivals + self.finished), default=0)
        score = max((grid.score for grid in self.found if lattice.meets(grid.cells)), default=0)
        is_new = not any(map(candidate.repeats, self.tried))
        return is_new and lattice.merit > COMPARABLE * merit and len(lattice.spots) > score

    def _keep(self, grid: PicturedGrid) -> bool:
        """Keeps a grid unless a better one lies in its place."""
        rivals = [other for other in self.found if grid.cells.overlaps(other.cells)]
        if any(other.score >= grid.score for other in rivals):
            return False
        self.found = [other for other in self.found if other not in rivals] + [grid]
        return True


def _is_another(grid: PicturedGrid, best: PicturedGrid) -> bool:
    """Whether a grid is a puzzle too, and neither a scrap nor a list in fixed-width type."""
    shapes = [width / height for width, height in (grid.cells.pitch, best.cells.pitch)]
    least = max(COMPARABLE * best.score, WELL_READ * len(grid.cells.spots))
    return bool(grid.score >= least and max(shapes) < OTHER_SHAPE * min(shapes))


def _without_keys(grids: list[PicturedGrid]) -> list[PicturedGrid]:
    """Removes each grid that repeats an earlier one, and so is its answer key."""

    def is_key(grid: PicturedGrid, earlier: list[PicturedGrid]) -> bool:
        in_common = (grid.letters.items() & other.letters.items() for other in earlier)
        return any(len(cells) > SAME_GRID * len(grid.letters) for cells in in_common)

    return [grid for n, grid in enumerate(grids) if not is_key(grid, grids[:n])]


def _in_reading_order(grids: list[PicturedGrid]) -> list[PicturedGrid]:
    """Sorts grids into rows, which run the way that the first grid's own rows do."""
    first = grids[0].cells
    height = np.ptp(first.spots[:, 1]) + 1

    def place(grid: PicturedGrid) -> tuple[int, float]:
        offset = grid.cells.points.mean(axis=0) - first.points.mean(axis=0)
        across, down = offset @ np.linalg.inv(first.steps)
        return round(down / height), across

    return sorted(grids, key=place)
