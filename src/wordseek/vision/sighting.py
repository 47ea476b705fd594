"""Reads the letters on and round a lattice, and decides whether they are a grid."""

from dataclasses import dataclass, replace
from functools import cached_property
from itertools import compress

import numpy as np

from wordseek.model.grid import Place
from wordseek.vision.alphabets import Alphabet
from wordseek.vision.cells import Reading, read_glyphs
from wordseek.vision.glyphs import Glyph, Spot, cut_out
from wordseek.vision.growing import FEWEST
from wordseek.vision.ink import Array
from wordseek.vision.lattice import Lattice
from wordseek.vision.outline import goes_on, is_prose, is_ragged, outline
from wordseek.vision.screening import (
    is_foreign,
    is_lettered,
    is_pattern,
    is_text,
    labels_among,
    way_up,
)

FOREIGN, RAGGED = 0.7, 0.7
"""What a cell in an unknown script, and one in a grid of no regular shape, is worth."""
LEAST_WORTH = 0.3
"""A grid whose cells are worth less on average is noise that looks like letters."""
ASKEW = 0.15
"""Glyphs are cut out afresh if any was this share of a letter's size from its true place."""
SOME_INK = 40
"""The pixels of ink that must be left of a struck glyph for its shape to mean anything."""


@dataclass(frozen=True, eq=False)
class Sighting:
    """A grid as it was seen."""

    cells: Lattice
    """Upright, with one spot for each cell, and (0, 0) at the top left."""
    alphabet: Alphabet
    readings: dict[Place, Reading]
    """In the order of the lattice's spots; none if it is in an unknown script."""
    worth: float
    """The count of cells, less a charge for the poor ones."""
    cut_short: bool = False
    """Whether there are signs that the grid goes on."""

    @cached_property
    def letters(self) -> dict[Place, str]:
        """Each cell's likeliest letter."""
        letters = self.alphabet.letters
        return {place: letters[reading.odds.argmax()] for place, reading in self.readings.items()}


def read_lattice(pixels: Array, lattice: Lattice, passes: int = 3) -> Sighting | None:
    """The grid on and round a lattice, in a picture in which its ink is dark."""
    if not (upright := _upright_glyphs(pixels, lattice)):
        return None
    lattice, glyphs = upright
    alphabet, readings = _read(glyphs, lattice, pixels)
    seen = {spot: (glyphs[spot], reading) for spot, reading in readings.items()}
    if is_foreign([seen[spot] for spot in seen.keys() & lattice.places]):
        return Sighting(lattice, alphabet, {}, FOREIGN * len(lattice.spots))
    likeness = {spot: _likeness(glyph, readings.get(spot)) for spot, glyph in glyphs.items()}
    if not (grid := _cells(lattice, outline(likeness) & seen.keys())):
        return None
    reaches_margin = not lattice.spans(grid.spots, 1).all()
    if passes > 1 and reaches_margin and not is_ragged(grid.places):
        return read_lattice(pixels, grid, passes - 1)
    return _sighting(grid, alphabet, seen, goes_on(grid, likeness, pixels.shape[1::-1]))


def _cells(lattice: Lattice, cells: set[Spot]) -> Lattice | None:
    """Some spots of a lattice in reading order, if they could be a grid."""
    if len(cells) < FEWEST or is_prose(cells):
        return None
    spots = np.array(sorted(cells, key=lambda spot: spot[::-1]))
    return Lattice(spots, lattice.locate(spots), lattice.size)


def _upright_glyphs(pixels: Array, lattice: Lattice) -> tuple[Lattice, dict[Spot, Glyph]] | None:
    """The lattice and its glyphs the right way up, unless a glance shows that they are no grid."""
    glyphs = cut_out(pixels, lattice)
    own = [glyphs.get(spot) for spot in lattice.places]
    quarters = way_up(own) if is_lettered(own) else None
    if quarters is None:
        return None
    # A blob of letter and pen together is off its spot, and drags the paper round it askew.
    trued = lattice.fitted_to(np.array([bool(glyph and glyph.clean) for glyph in own]))
    drift = np.linalg.norm(trued.locate(lattice.spots) - lattice.locate(lattice.spots), axis=1)
    if drift.max() > ASKEW * lattice.size:
        lattice, glyphs = trued, cut_out(pixels, trued)
    lattice = lattice.turned(quarters)
    for _ in range(quarters):
        glyphs = {(-y, x): glyph.turned(1) for (x, y), glyph in glyphs.items()}
    return None if is_text(lattice, glyphs) else (lattice, glyphs)


def _read(
    glyphs: dict[Spot, Glyph], lattice: Lattice, pixels: Array
) -> tuple[Alphabet, dict[Spot, Reading]]:
    """Reads the glyphs that may be cells: those within the lattice, and letters beyond it.

    The labels of its rows and columns are left out.
    """
    every = np.array(list(glyphs))
    within = lattice.spans(every, 0)
    shown = lattice.clearance(every, pixels.shape[1::-1]) > 0.2
    chosen = shown & (within | list(map(_may_be_letter, glyphs.values())))
    spots = list(compress(glyphs, chosen))
    alphabet, readings = read_glyphs([glyphs[spot] for spot in spots], within[chosen])
    read = dict(zip(spots, readings, strict=True))
    labels = labels_among({spot: each.character for spot, each in read.items()}, lattice)
    return alphabet, {spot: each for spot, each in read.items() if spot not in labels}


def _may_be_letter(glyph: Glyph) -> bool:
    return glyph.neat or (glyph.struck and glyph.ink.sum() > SOME_INK / 2)


def _likeness(glyph: Glyph, reading: Reading | None) -> float:
    """How much like one of the grid's letters a glyph looks, from 0 to 1."""
    if not reading:
        return 0
    if reading.familiar and (glyph.ink * ~glyph.hidden).sum() > SOME_INK:
        return 1
    # What it looks like if the recogniser sees no letter in it, and if it is certain of one.
    if glyph.neat:
        least, most = (0.35, 1.0) if glyph.struck else (0.5, 1.0)
    else:
        least, most = (0.25, 0.45) if glyph.struck else (0.0, 0.4)
    return least + (most - least) * reading.legible


def _sighting(
    grid: Lattice, alphabet: Alphabet, seen: dict[Spot, tuple[Glyph, Reading]], cut_short: bool
) -> Sighting | None:
    left, top = grid.spots.min(axis=0).tolist()
    readings = {(y - top, x - left): seen[x, y][1] for x, y in grid.places}
    ragged = is_ragged(grid.places)
    worth = sum(_worth(*seen[spot]) for spot in grid.places) * (RAGGED if ragged else 1)
    cells = replace(grid, spots=grid.spots - (left, top))
    sighting = Sighting(cells, alphabet, readings, worth, cut_short or ragged)
    is_grid = worth > LEAST_WORTH * len(readings) and not is_pattern(sighting.letters)
    return sighting if is_grid else None


def _worth(glyph: Glyph, reading: Reading) -> float:
    if reading.is_known:
        return 1 if glyph.neat else 0.5
    return 0.6 if glyph.struck and glyph.neat else -0.5
