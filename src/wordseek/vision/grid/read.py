"""Reads the letters on and round a lattice, and decides whether they are a grid."""

from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import compress
from typing import NamedTuple

import numpy as np

from wordseek.model.grid import Place
from wordseek.vision.alphabets import CAPITALS, DIGITS, Alphabet
from wordseek.vision.grid.lattice import FEWEST, Lattice, Spot
from wordseek.vision.grid.outline import LETTER, is_ragged, outline
from wordseek.vision.ink import Array, extent_of
from wordseek.vision.letters.classify import (
    SURE,
    find_letters,
    guess_script,
    letterlike,
    read_cells,
)
from wordseek.vision.letters.crops import Patches
from wordseek.vision.networks import classes

SAMPLE = 20
"""The cells that it takes to tell the way up and the alphabet."""
LETTERED, PLAINLY_LETTERED = 0.4, 0.7
"""The share of a grid's sample that one alphabet explains, or that is letters of another script."""
MARGIN = 2
"""The spots taken in on every side of a lattice, since pen or rules may have hidden letters."""
PALEST, INKED = 0.04, 0.2
"""The shares of the letters' contrast that a pale letter has at least, and any other mark."""
AT_THE_EDGE, CLIPPED = 0.2, 0.4
"""A letter whose middle is so many sizes from the picture's edge is halved, or lacks a part."""
RAGGED = 0.7
"""The share of its score that a grid of no regular shape keeps, so that a whole one is sought."""
LEGIBLE = 0.82
"""A grid is not worth giving unless this share of its cells can be expected to be right."""
NARROW, CROWDED = 0.65, 0.4
"""Cells are crowded if they are so narrow for their height, or usually have so much ink between."""
IN_WORD = 0.3
"""What a letter keeps of its likeness if it seems to be part of a word."""
ON_A_SIDE = 5
"""The neighbours of a cell on a grid's straight side."""
ROOMY = 1.7
"""Cells that are so many letters wide have room for another letter between them."""
FULL = 0.93
"""Crowded cells are the letters of a list, unless they fill this much of a rectangle."""
ALIKE_IN_GRID, ALIKE_IN_SHAPE = 0.85, 0.4
"""The share that one letter may have of a rectangular grid, and of any other scattering."""
RULING = 0.75
"""Every other line is ruling if this share of it reads as bars."""
BARS = "IlT1Ι一十ー"
"""What scraps of ruling are read as."""


class IllegibleError(Exception):
    """A lattice holds letters that cannot be read."""

    def __init__(self, script: str = "") -> None:
        """`script` is theirs, if that is the cause."""
        self.script = script


@dataclass(frozen=True, eq=False)
class PicturedGrid:
    """A grid as a picture shows it."""

    pixels: Array
    """The picture, or its negative if the letters are light."""
    cells: Lattice
    """Upright, with one spot for each cell, and (0, 0) at the top left."""
    alphabet: Alphabet
    odds: dict[Place, Array]
    """For each cell, in the spots' order, the probability of each of the alphabet's letters."""
    likeness: dict[Spot, float]
    """For each inked spot in and round the grid, the probability that it holds a lone letter."""
    score: float
    """The count of cells, less a charge for the poor ones."""

    @cached_property
    def letters(self) -> dict[Place, str]:
        """Each cell's likeliest letter."""
        return {place: self.alphabet.letters[odds.argmax()] for place, odds in self.odds.items()}


class _Seen(NamedTuple):
    """What is at a spot, at a first look."""

    point: Array
    scores: Array
    likeness: float


def read_lattice(pixels: Array, lattice: Lattice) -> PicturedGrid | None:
    """The grid on and round a lattice, in a picture in which its ink is dark."""
    sample = np.random.default_rng(0).permutation(lattice.spots)[:SAMPLE]
    guess = guess_script(_patches_at(pixels, lattice, sample, lattice.locate(sample)))
    if guess.fit < (LETTERED if guess.alphabet else PLAINLY_LETTERED):
        return None
    if not guess.alphabet:
        raise IllegibleError(guess.script)
    return _read_upright(pixels, lattice.turned(guess.quarters), guess.alphabet)


def _read_upright(
    pixels: Array, lattice: Lattice, alphabet: Alphabet, passes: int = 3
) -> PicturedGrid | None:
    if not (seen := _seen_round(pixels, lattice, alphabet)):
        return None
    is_cut = lattice.clearance(np.array(list(seen)), extent_of(pixels)) < AT_THE_EDGE
    labels = _labels(seen, lattice)
    left_out = {*compress(seen, is_cut), *labels}
    likeness = {spot: 0 if spot in left_out else each.likeness for spot, each in seen.items()}
    in_words = {spot: IN_WORD * likeness[spot] for spot in _in_words(pixels, lattice, seen)}
    spots = sorted(outline(likeness | in_words) - left_out, key=lambda spot: spot[::-1])
    if len(spots) < FEWEST:
        return None
    cells = Lattice(np.array(spots), np.array([seen[spot].point for spot in spots]), lattice.size)
    patches = patches_on(pixels, cells)
    ragged = is_ragged(spots)
    filled = sum(likeness[spot] for spot in spots) / (np.ptp(spots, axis=0) + 1).prod()
    if _is_text(patches, is_full=not ragged and filled > FULL):
        return None
    reaches_margin = not lattice.spans(cells.spots, MARGIN - 1).all()
    if passes > 1 and reaches_margin and not ragged:
        return _read_upright(pixels, cells, alphabet, passes - 1)
    first_look = np.array([seen[spot].scores for spot in spots])
    odds = read_cells(patches, first_look, alphabet)
    is_clipped = cells.clearance(cells.spots, extent_of(pixels)) < CLIPPED
    odds[is_clipped] **= 1 / 4  # A clipped O reads as a sure C, so it is trusted less.
    odds /= odds.sum(axis=1, keepdims=True)
    score = float(odds.max(axis=1) @ [likeness[spot] for spot in spots])
    left, top = cells.spots.min(axis=0).tolist()
    places = [(y - top, x - left) for x, y in spots]
    grid = PicturedGrid(
        pixels,
        replace(cells, spots=cells.spots - (left, top)),
        alphabet,
        odds=dict(zip(places, odds, strict=True)),
        likeness={(x - left, y - top): each for (x, y), each in likeness.items()},
        score=score * RAGGED if ragged else score,
    )
    if _is_pattern(grid.letters):
        return None
    if odds.max(axis=1).mean() < LEGIBLE:
        raise IllegibleError
    return grid


def patches_on(pixels: Array, cells: Lattice) -> Patches:
    """The picture at a grid's cells."""
    return _patches_at(pixels, cells, cells.spots, cells.points)


def _patches_at(pixels: Array, lattice: Lattice, spots: Array, points: Array) -> Patches:
    """The picture at some spots. Perspective makes the letters grow and lean with their cells."""
    room = lattice.pitch / lattice.size
    return Patches(pixels, points, lattice.fit(spots).steps / room[:, None], room)


def _seen_round(pixels: Array, lattice: Lattice, alphabet: Alphabet) -> dict[Spot, _Seen]:
    """What the cell reader makes of each spot in or near the lattice that has any ink."""
    first, last = lattice.spots.min(axis=0) - MARGIN, lattice.spots.max(axis=0) + MARGIN
    spots = np.argwhere(np.ones(last - first + 1)) + first
    spots = spots[lattice.clearance(spots, extent_of(pixels)) > -0.5]
    patches = _patches_at(pixels, lattice, spots, lattice.locate(spots))
    contrast = patches.contrast()
    contrast /= np.percentile(contrast[lattice.spans(spots, 0)], 70) or 1
    marked = contrast >= PALEST
    if not marked.any():
        return {}
    points, scores = find_letters(patches.only(marked), alphabet)
    likeness = letterlike(scores)
    is_inked = (contrast[marked] >= INKED) | (likeness > LETTER)
    is_within = lattice.spans(spots[marked], 0)
    if alphabet.is_eastern:  # The cell reader takes 一 for a rule, and 口 for a tick box.
        likeness = np.maximum(likeness, SURE * is_within)
    else:  # Some scrap of a drawing is like a letter of one script or another.
        likeness = np.where(is_within, likeness, alphabet.weigh(scores, classes()).sum(axis=1))
    seen = map(_Seen, points, scores, likeness.tolist())
    return dict(compress(zip(map(tuple, spots[marked].tolist()), seen, strict=True), is_inked))


def _in_words(pixels: Array, lattice: Lattice, seen: Mapping[Spot, _Seen]) -> Iterator[Spot]:
    """The spots at a lattice's rim that are crowded far more than its own, as a title's are."""
    spots, points = np.array(list(seen)), np.array([each.point for each in seen.values()])
    crowding = _patches_at(pixels, lattice, spots, points).crowding()
    is_at_rim = lattice.neighbours(spots) < ON_A_SIDE
    usual = np.median(crowding[lattice.spans(spots, 0)])
    return compress(seen, is_at_rim & (crowding > CROWDED + 2 * usual))


def _is_text(cells: Patches, is_full: bool) -> bool:
    """Whether these are the letters of a list's words, or every other letter of them."""
    across, down = cells.room
    is_crowded = np.median(cells.crowding()) > CROWDED
    skips_letters = is_crowded and across > ROOMY
    return bool(skips_letters or (not is_full and (is_crowded or across < NARROW * down)))


def _labels(seen: Mapping[Spot, _Seen], lattice: Lattice) -> set[Spot]:
    """The spots of any line at a lattice's edge that counts its rows or columns: 1 2 3 or A B C."""
    labels: set[Spot] = set()
    for axis, along in ((0, 1), (1, 0)):
        first, last = lattice.spots[:, axis].min(), lattice.spots[:, axis].max()
        for edge in (first - 1, first, first + 1, last, last + 1):
            line = [spot for spot in seen if spot[axis] == edge]
            if line and _is_counting({spot[along]: seen[spot].scores for spot in line}):
                labels.update(line)
    return labels


def _is_counting(line: dict[int, Array]) -> bool:
    """Whether most of a line's first spots are in step with the digits or the alphabet."""
    places = sorted(line)[:10]
    for series in (DIGITS, CAPITALS):
        odds = series.weigh(np.array([line[place] for place in places]), classes())
        starts = Counter((places - odds.argmax(axis=1))[odds.max(axis=1) > LETTER])
        if max(starts.values(), default=0) > max(3, len(places) / 2):
            return True
    return False


def _is_pattern(letters: Mapping[Place, str]) -> bool:
    """Whether these are dots, boxes or ruled lines that passed for letters."""
    places = np.array(list(letters))
    sides = np.ptp(places, axis=0) + 1
    most_alike = ALIKE_IN_GRID if len(letters) == sides.prod() else ALIKE_IN_SHAPE
    is_one_letter = max(Counter(letters.values()).values()) > most_alike * len(letters)
    bars = np.array([letter in BARS for letter in letters.values()])
    alternate_lines = [places[:, axis] % 2 == odd for axis in (0, 1) for odd in (0, 1)]
    is_ruling = any(bars[lines].sum() > 2 + RULING * lines.sum() for lines in alternate_lines)
    return bool(sides.min() < 3 or is_one_letter or is_ruling)
