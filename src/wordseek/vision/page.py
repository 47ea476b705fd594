"""From a picture to its puzzles."""

from collections.abc import Iterator
from dataclasses import replace

import cv2
import numpy as np
from PIL import Image

from wordseek.layout.puzzle import puzzle_with
from wordseek.model.errors import NoGridError, Note
from wordseek.model.grid import Grid
from wordseek.model.puzzle import Puzzle
from wordseek.model.source import Source
from wordseek.model.word_list import ListNote, WordList
from wordseek.vision.check.grid import grid_notes
from wordseek.vision.check.text import with_text_explained
from wordseek.vision.check.words import looked_again
from wordseek.vision.grid.find import NO_GRID, find_grids
from wordseek.vision.grid.read import PicturedGrid
from wordseek.vision.ink import Array, despeckled
from wordseek.vision.letters.settle import letters_of
from wordseek.vision.words.choose import Listing, proven_list
from wordseek.vision.words.correct import PROOF, Corrected, Corrector
from wordseek.vision.words.detect import View, strips_round
from wordseek.vision.words.transcribe import Text, read_strip

FEWEST_PIXELS, MOST_PIXELS = 1.2e6, 13e6
"""A picture is scaled into this range: small letters need enlarging, and memory is bounded."""
SHORTEST_SIDE, MOST_OBLONG = 24, 40
"""A picture that is smaller, or more of a ribbon, has no room for a grid."""
MORE_LIKELY_THAN_NOT = 0.5
UNREAD_LIST = "a word list in {} cannot be read from a picture: type the words"


def puzzles_in(picture: Image.Image) -> Iterator[Puzzle]:
    """The puzzles in an RGB picture, in reading order, each with its `source`."""
    pixels, scale = scaled(picture)
    grids = find_grids(pixels)
    for grid in grids:
        points = ((grid.cells.points + 0.5) / scale).tolist()
        centres = {place: (x, y) for place, (x, y) in zip(grid.odds, points, strict=True)}
        source = Source(picture, centres, {}, letter_size=grid.cells.size / scale)
        puzzle = _checked_puzzle(pixels, grid, grids, source)
        if grid is grids[0] and len(grids) > 1:
            note = Note(f"the picture has {len(grids)} puzzles; this is the first", "page")
            puzzle = replace(puzzle, notes=(*puzzle.notes, note))
        yield puzzle


def scaled(picture: Image.Image) -> tuple[Array, float]:
    """A picture's pixels at a size that suits the reader, and the factor that took it there."""
    if min(picture.size) < SHORTEST_SIDE or max(picture.size) > MOST_OBLONG * min(picture.size):
        raise NoGridError(NO_GRID)
    area = picture.width * picture.height
    scale = float(np.sqrt(np.clip(area, FEWEST_PIXELS, MOST_PIXELS) / area))
    size = round(picture.width * scale), round(picture.height * scale)
    small = picture.resize(size, Image.Resampling.BOX) if scale < 1 else picture
    return cv2.resize(despeckled(np.asarray(small)), size, interpolation=cv2.INTER_CUBIC), scale


def _checked_puzzle(
    pixels: Array, grid: PicturedGrid, every: list[PicturedGrid], source: Source
) -> Puzzle:
    """One of a picture's grids with its list, and with notes on the ink that neither explains."""
    flat_page = grid.cells.spots * grid.cells.pitch
    view = View(pixels, cv2.findHomography(flat_page, grid.cells.points)[0])
    lattices = [grid.cells, *(other.cells for other in every if other is not grid)]
    strips = strips_round(view, lattices) if grid.alphabet.is_recognised else ()
    texts = [text for strip in strips for text in read_strip(strip, grid.alphabet)]
    on_page = [view.on_page(lattice.points) for lattice in lattices]

    def listing_for(source: Source) -> Listing:
        corrector = Corrector(_puzzle(grid, source, WordList(())), grid.alphabet, texts)
        results = {text: corrector.corrected(text) for text in texts}
        return proven_list(_own_texts(results, on_page), corrector, top=0)

    listing = listing_for(source)
    source = looked_again(_puzzle(grid, source, listing.listed), source)
    # An entry that was changed to fit the grid is put back only if its cell now reads its way.
    if listing.changes:
        as_read = WordList(tuple(before for before, _ in listing.changes))
        source = looked_again(_puzzle(grid, source, as_read), source, MORE_LIKELY_THAN_NOT)
    listing = listing_for(source) if source.doubts else listing
    puzzle = _puzzle(grid, source, with_text_explained(listing))
    notes = (*grid_notes(grid, puzzle, listing.pieces), *puzzle.notes)
    if not grid.alphabet.is_recognised:
        notes += (ListNote(UNREAD_LIST.format(grid.alphabet.script)),)
    return replace(puzzle, notes=notes)


def _puzzle(grid: PicturedGrid, source: Source, listed: WordList) -> Puzzle:
    """The puzzle, with the cells' own second readings after any that the source has."""
    choices = letters_of(grid.odds, grid.alphabet, "".join(listed.words))
    doubts = dict(source.doubts)
    for place, letters in choices.items():
        if others := letters[1:]:
            doubts[place] = tuple(dict.fromkeys([*doubts.get(place, ()), *others]))
    width, height = grid.cells.spots.max(axis=0) + 1
    rows = [[choices.get((r, c), [None])[0] for c in range(width)] for r in range(height)]
    return replace(puzzle_with(Grid(rows), listed), source=replace(source, doubts=doubts))


def _own_texts(texts: dict[Text, Corrected], grids: list[Array]) -> dict[Text, Corrected]:
    """The texts that are nearest to the first of some grids, and any other words that it holds."""
    own = {text: result for text, result in texts.items() if _nearest_grid(text, grids) == 0}
    known = {result.text for result in own.values()}  # Two puzzles may have words in common.
    for text, result in texts.items():
        if result.evidence > PROOF and result.text not in known:
            own[text] = result
    return own


def _nearest_grid(text: Text, grids: list[Array]) -> int:
    middle = text.piece.centre, text.piece.y
    return int(np.argmin([np.linalg.norm(points - middle, axis=1).min() for points in grids]))
