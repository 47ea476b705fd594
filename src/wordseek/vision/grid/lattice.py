"""Spots in rows and columns, and where they lie in a picture.

A lattice is grown from blob to neighbouring blob, so that it follows tilt and curved paper.
"""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import islice
from typing import NamedTuple

import cv2
import numpy as np

from wordseek.vision.ink import Array, Blobs

Spot = tuple[int, int]
"""A lattice's (column, row)."""
BlobAt = dict[Spot, int]
"""The number of the blob at each spot."""

AROUND = np.array([(x, y) for y in (-1, 0, 1) for x in (-1, 0, 1)])
"""A spot and the eight round it."""
FURTHER = np.array([(x, y) for y in range(-2, 3) for x in range(-2, 3)])
"""Those and the sixteen round them."""
DIAGONAL = 0.4
"""The share of its merit that a diagonal lattice keeps, so that its upright half is tried first."""
FEWEST = 12
"""Fewer marks than this line up by chance."""
SIZES = 10 * 1.35 ** np.arange(12)
"""The sizes of letter that are looked for, in pixels. Each takes in blobs half as large again."""
SEEDS_PER_SIZE, SAMPLED = 4, 250
"""The seeds that are grown for each size, and the blobs that are tried as a seed's middle."""
SOLID = 3.8
"""The spots of a grid have more neighbours than this on average. Those of a few lines have not."""
SLACK = 0.27
"""The share of a step by which a letter may miss its spot, as g and h do."""
ALONE = 0.6
"""A cell's letter has no other within this share of a step; a word's letter has."""
STRAY = 0.095
"""A grid's letters mostly lie within this share of a step from their spots. Prose's do not."""
SMALLER, LARGER = 0.55, 1.42
"""A grid's letters are between these times its usual size."""
STALLED_WAVES, NEXT_TO_NOTHING = 10, 0.04
"""Growth is given up after so many waves that fill less than this share of the spots in reach."""
CROSSWISE = 0.45
"""The cosine below which two steps are near enough at right angles, even in perspective."""


class Planes(NamedTuple):
    """For each of some spots, the plane of the paper there."""

    steps: Array
    """A step across and a step down."""
    points: Array
    """Where the spot lies."""


@dataclass(frozen=True)
class Lattice:
    """Some spots of a grid, which need not be flat or fill a rectangle."""

    spots: Array
    """Whole (column, row) pairs: x first, as in a picture."""
    points: Array
    """Where each spot lies in the picture."""
    size: float
    """The size of its taller letters."""

    @property
    def spot_list(self) -> list[Spot]:
        """The spots, as pairs that a dictionary can be keyed by."""
        return [(x, y) for x, y in self.spots.tolist()]

    @cached_property
    def steps(self) -> Array:
        """The mean step across and step down."""
        known = np.c_[self.spots, np.ones(len(self.spots))]
        return np.linalg.lstsq(known, self.points, rcond=None)[0][:2]

    @property
    def pitch(self) -> Array:
        """The lengths of those steps: a cell's width and height."""
        return np.asarray(np.linalg.norm(self.steps, axis=1))

    def fit(self, spots: Array) -> Planes:
        """At each spot, the plane that best fits the known spots. The nearest weigh most."""
        weights = (1 + distances(spots, self.spots) ** 2 / 12) ** -4
        weights /= weights.sum(axis=1, keepdims=True)
        # Weighted least squares: each spot has three normal equations, solved for x and for y.
        known = np.c_[self.spots, np.ones(len(self.spots))]
        products = known[:, :, None] * np.c_[known, self.points][:, None]
        equations = (weights @ products.reshape(-1, 3 * 5)).reshape(-1, 3, 5)
        solved = np.linalg.solve(equations[..., :3] + 1e-9 * np.eye(3), equations[..., 3:])
        steps, origins = solved[:, :2], solved[:, 2]
        return Planes(steps, origins + np.einsum("ni,nij->nj", spots, steps))

    def locate(self, spots: Array) -> Array:
        """Where spots lie: by perspective, which carries far, then by the paper's own curves."""
        view = cv2.findHomography(self.spots.astype(float), self.points)[0]
        if view is None or _nears_horizon(spots, view):
            return self.fit(spots).points
        curves = replace(self, points=self.points - projected(self.spots, view))
        return np.asarray(projected(spots, view) + curves.fit(spots).points)

    def beside(self, reach: Array) -> Array:
        """The other spots that lie at one of these offsets from a spot of the lattice."""
        reached = _as_complex(self.spots[:, None] + reach)
        others = np.setdiff1d(reached, _as_complex(self.spots))
        return np.asarray(np.c_[others.real, others.imag], int)

    def spans(self, spots: Array, margin: int) -> Array:
        """Which spots are within the lattice's rows and columns, or within a margin of them."""
        first, last = self.spots.min(axis=0) - margin, self.spots.max(axis=0) + margin
        return np.asarray(((first <= spots) & (spots <= last)).all(axis=1))

    def clearance(self, spots: Array, extent: tuple[int, ...]) -> Array:
        """How far some spots are from the edge of a picture of this extent, in letters' sizes."""
        points = self.locate(spots)
        return np.asarray(np.minimum(points, extent - points).min(axis=1) / self.size)

    def neighbours(self, spots: Array) -> Array:
        """How many of the eight spots round each of some spots are known."""
        around = _as_complex(spots[:, None] + AROUND[AROUND.any(axis=1)])
        return np.asarray(np.isin(around, _as_complex(self.spots)).sum(axis=1))

    @property
    def is_diagonal(self) -> bool:
        """Whether it lies at about 45 degrees, as letters do together with their tiles' corners."""
        across, down = np.abs(self.steps[0])
        return bool(min(across, down) > 0.75 * max(across, down))

    @cached_property
    def merit(self) -> float:
        """More spots and fewer gaps are better, and so are letters rather than their boxes.

        Any page of prose holds a lattice of sorts, but its letters stray from their spots.
        """
        strays = (self.points - self.fit(self.spots).points) @ np.linalg.pinv(self.steps)
        usual_stray = np.median(np.abs(strays[:, self.pitch.argmin()]))
        regular = np.clip(1.7 - 14 * usual_stray, 0.2, 1)
        roomy = np.clip(2.2 - 2 * self.size / self.pitch.max(), 0.1, 1)
        upright = DIAGONAL if self.is_diagonal else 1
        return float(self.neighbours(self.spots).sum() / 8 * regular * roomy * upright)

    def meets(self, other: "Lattice") -> bool:
        """Whether much of this lattice lies over the other."""
        return bool(np.median(self._gaps_to(other)) < 4 * other.size)

    def overlaps(self, other: "Lattice") -> bool:
        """Whether any spot of either lattice lies within the other."""
        return bool(self._within(other).any() or other._within(self).any())

    def outside(self, other: "Lattice") -> "Lattice":
        """The part of this lattice that the other does not cover."""
        kept = ~self._within(other)
        return Lattice(self.spots[kept], self.points[kept], self.size)

    def _within(self, other: "Lattice") -> Array:
        return np.asarray(self._gaps_to(other) < 0.8 * other.pitch.max())

    def _gaps_to(self, other: "Lattice") -> Array:
        return np.asarray(distances(self.points, other.points).min(axis=1))

    def repeats(self, other: "Lattice") -> bool:
        """Whether this is the other lattice, or a part of it, found again."""
        shared = self._gaps_to(other) < self.size / 4
        alike = np.abs(self.steps - other.steps).max() < self.size / 4
        return bool(alike and shared.mean() > 0.7 and self.size > 0.8 * other.size)

    def scaled(self, factor: float) -> "Lattice":
        """The same lattice in a picture that has been enlarged by a factor."""
        return Lattice(self.spots, (self.points + 0.5) * factor - 0.5, self.size * factor)

    def turned(self, quarters: int) -> "Lattice":
        """The same points, numbered as if the picture had been turned clockwise."""
        turn = np.linalg.matrix_power(np.array([[0, 1], [-1, 0]]), quarters)
        return replace(self, spots=self.spots @ turn)


def distances(these: Array, those: Array) -> Array:
    """A row for each of these points, of its distance to each of those."""
    squares = (these**2).sum(axis=1)[:, None] + (those**2).sum(axis=1) - 2.0 * these @ those.T
    return np.asarray(np.sqrt(np.maximum(squares, 0)))


def projected(points: Array, homography: Array) -> Array:
    """Where a change of perspective takes some points."""
    return np.asarray(cv2.perspectiveTransform(1.0 * points[None], homography)[0])


def _nears_horizon(spots: Array, homography: Array) -> bool:
    depths = np.abs(spots @ homography[2, :2] + homography[2, 2])
    return bool(depths.min() < depths.max() / 8)


def _as_complex(spots: Array) -> Array:
    """Each spot as one number, since NumPy's sets cannot hold pairs."""
    return np.asarray(spots @ [1, 1j])


def lattices(blobs: Blobs) -> Iterator[Lattice]:
    """The lattices that blobs of like size form, each as nearly upright as it can be."""
    taken = np.zeros(len(blobs.sizes), bool)
    for size in SIZES:
        alike = np.flatnonzero((blobs.sizes > size / 1.5) & (blobs.sizes < 1.5 * size))
        seeds = _seeds(blobs.centres, alike) if len(alike) >= FEWEST else []
        fresh = (seed for seed in seeds if taken[list(seed.values())].mean() <= 0.5)
        for seed in islice(fresh, SEEDS_PER_SIZE):
            if not (found := _grown(seed, blobs)):
                continue
            spots, numbers = np.array(list(found)), np.array(list(found.values()))
            neighbours = Lattice(spots, blobs.centres[numbers], size).neighbours(spots)
            taken[numbers[neighbours > 4]] = True
            attached = neighbours > 1
            if attached.sum() >= FEWEST and neighbours.mean() > SOLID:
                yield from _with_halves(spots[attached], blobs.only(numbers[attached]))


def _seeds(centres: Array, alike: Array) -> list[BlobAt]:
    """Blocks of three by three blobs with at most two gaps, the most regular first."""
    middles = centres[alike[:: 1 + len(alike) // SAMPLED]]
    nearest_first = distances(middles, centres[alike]).argsort()
    seeds, flaws = [], []
    for middle, near in zip(middles, alike[nearest_first[:, :20]], strict=True):
        offsets = centres[near] - middle
        if (steps := _steps(offsets[1:])) is None:
            continue
        misses = distances(AROUND, offsets @ np.linalg.inv(steps))  # from each spot to each blob
        spot_misses, blob_misses, from_middle = misses.min(axis=1), misses.min(axis=0), misses[4]
        filled = spot_misses < SLACK
        intruders = ((blob_misses > 1.5 * SLACK) & (from_middle < 1.2)).sum()
        if filled.sum() >= 7 and intruders < 2:
            numbers = near[misses.argmin(axis=1)]
            seeds.append(dict(zip(map(tuple, AROUND[filled]), numbers[filled], strict=True)))
            flaws.append(np.minimum(spot_misses, SLACK).sum() + intruders)
    return [seeds[i] for i in np.argsort(flaws, kind="stable")]


def _steps(offsets: Array) -> Array | None:
    """The offset to the nearest blob, and to the nearest that is about at right angles to it."""
    lengths = np.linalg.norm(offsets, axis=1) + 1e-9
    crosswise = np.abs(offsets @ offsets[0]) < CROSSWISE * lengths * lengths[0]
    if lengths[0] < 6 or not crosswise.any() or lengths[crosswise][0] > 3 * lengths[0]:
        return None
    return np.array([offsets[0], offsets[crosswise][0]])


def _grown(seed: BlobAt, blobs: Blobs) -> BlobAt | None:
    """Adds the blobs that lie where the known ones predict; None if they turn out to be prose."""
    found, size = dict(seed), float(np.median(blobs.sizes[list(seed.values())]))
    reach, seed_area, stalled = AROUND, 0.0, 0
    strays: list[float] = []
    while stalled < STALLED_WAVES:
        lattice = Lattice(np.array(list(found)), blobs.centres[list(found.values())], size)
        seed_area = seed_area or abs(np.linalg.det(lattice.steps))
        spots = lattice.beside(reach)
        spot_of, offsets = _wave(lattice, spots, blobs, seed_area)
        used = set(found.values())
        new = {spot: blob for blob, spot in spot_of.items() if blob not in used}
        found |= new
        strays += np.abs(offsets[:, lattice.pitch.argmin()]).tolist()
        # Close-set text has a letter anywhere, so that any lattice grows on it, but loosely.
        is_close_set = size / lattice.pitch.min() > ALONE
        if is_close_set and len(strays) > 50 and np.median(strays) > STRAY:
            return None
        if not new and reach is FURTHER:
            break
        if len(new) < NEXT_TO_NOTHING * len(spots):
            stalled += 1
        reach = AROUND if new else FURTHER  # A gap is leapt only when growth is stuck.
    return found


def _wave(
    lattice: Lattice, spots: Array, blobs: Blobs, area: float
) -> tuple[dict[int, Spot], Array]:
    """The spot of each blob that has one of these to itself, and how far off those blobs are.

    `area` is that of a cell whose letters have the lattice's size.
    """
    steps, predicted = lattice.fit(spots)
    # Perspective makes the letters grow and shrink with their cells.
    areas = np.abs(np.linalg.det(steps))
    expected = lattice.size * np.sqrt(areas[:, None] / area)
    least, most = SMALLER * expected, LARGER * expected
    numbers = np.flatnonzero((blobs.sizes > least.min()) & (blobs.sizes < most.max()))
    if len(numbers) < 2:
        return {}, np.empty((0, 2))
    centres, sizes = blobs.only(numbers)
    wrong_size = (sizes < least) | (sizes > most)
    gaps = distances(predicted, centres)
    gaps[wrong_size] = np.inf
    nearest_two = gaps.argpartition(1)[:, :2]
    offsets = (centres[nearest_two] - predicted[:, None]) @ np.linalg.pinv(steps)
    misses = np.linalg.norm(offsets, axis=2)
    misses[np.take_along_axis(wrong_size, nearest_two, axis=1)] = 1
    alone = (misses[:, 0] < SLACK) & (misses[:, 1] > ALONE)
    chosen = numbers[nearest_two[alone, 0]].tolist()
    return dict(zip(chosen, map(tuple, spots[alone].tolist()), strict=True)), offsets[alone, 0]


def _with_halves(spots: Array, blobs: Blobs) -> Iterator[Lattice]:
    """A lattice and, if every other spot may be a scrap of ruling or of a tile, each half of it."""
    whole = _upright(spots, blobs)
    yield whole
    x, y = whole.spots.T
    across, down = whole.pitch
    if whole.is_diagonal:
        parity, halved = (x + y) % 2, np.c_[x + y, y - x] // 2
    elif across > 1.5 * down:
        parity, halved = y % 2, np.c_[x, y // 2]
    elif down > 1.5 * across:
        parity, halved = x % 2, np.c_[x // 2, y]
    else:
        return
    for half in (parity == 0, parity == 1):
        if half.sum() >= FEWEST and np.ptp(halved[half], axis=0).min() > 1:
            yield _upright(halved[half], blobs.only(half))


def _upright(spots: Array, blobs: Blobs) -> Lattice:
    """A lattice of blobs: unsheared, unmirrored, and with its rows nearest to level."""
    size = float(np.percentile(blobs.sizes, 75))
    steps = Lattice(spots, blobs.centres, size).steps
    shears = [np.array([[1, a], [b, 1]]) for a, b in ((0, 0), (1, 0), (-1, 0), (0, 1), (0, -1))]

    def slant(shear: Array) -> float:
        across, down = np.linalg.inv(shear) @ steps
        return float(abs(across @ down) / np.linalg.norm(across) / np.linalg.norm(down))

    spots = spots @ min(shears, key=slant)
    if np.linalg.det(steps) < 0:
        spots = spots[:, ::-1]
    turns = [Lattice(spots, blobs.centres, size).turned(quarters) for quarters in range(4)]
    return max(turns, key=_levelness)


def _levelness(lattice: Lattice) -> float:
    across = lattice.steps[0]
    return float(across[0] / np.linalg.norm(across))
