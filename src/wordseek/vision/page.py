"""From a picture to its puzzles, or to the list in it."""

from collections.abc import Iterator
from dataclasses import replace

import cv2
import numpy as np
from PIL import Image

from wordseek.layout.arranging import puzzle_with
from wordseek.model.errors import NoGridError, PuzzleError
from wordseek.model.grid import Grid
from wordseek.model.puzzle import Puzzle
from wordseek.model.source import Source
from wordseek.model.word_list import WordList
from wordseek.solving.doubts import settled
from wordseek.vision.alphabets import Alphabet, alphabet_for
from wordseek.vision.correcting import Corrected, Corrector
from wordseek.vision.entries import Text, read_line
from wordseek.vision.grids import NO_GRID, find_grids
from wordseek.vision.ink import Array, despeckled
from wordseek.vision.letters import letters_of
from wordseek.vision.lines import View, lines_alone, lines_round
from wordseek.vision.listing import plain_list, proven_list
from wordseek.vision.roles import PROOF
from wordseek.vision.sighting import Sighting

FEWEST_PIXELS, MOST_PIXELS = 1.2e6, 13e6
"""A picture is scaled into this range: small letters need enlarging, and memory is bounded."""
SHORTEST_SIDE, MOST_OBLONG = 24, 40
"""A picture that is smaller, or more of a ribbon, has no room for a grid."""
WELL_READ = 0.9
"""The mean probability of a list's letters from which it is known to be the right way up."""
CUT_SHORT = (
    "the grid may go on beyond what was read: check its edges and any gaps against the picture"
)


def puzzles_in(picture: Image.Image) -> Iterator[Puzzle]:
    """The puzzles in an RGB picture, in reading order, each with its `source`."""
    pixels, scale = _scaled(picture)
    sightings = find_grids(pixels)
    for sighting in sightings:
        points = ((sighting.cells.points + 0.5) / scale).tolist()
        centres = {place: (x, y) for place, (x, y) in zip(sighting.readings, points, strict=True)}
        source = Source(picture, centres, {})
        listed = _list_round(pixels, _puzzle(sighting, source, WordList(())), sighting, sightings)
        yield _with_twins_settled(_puzzle(sighting, source, listed), sighting)


def list_in(picture: Image.Image, grid: Grid | None) -> WordList:
    """The list in an RGB picture of its own, which the grid corrects if there is one."""
    alphabet = alphabet_for(grid) if grid else None
    try:
        texts = _upright_texts(_scaled(picture)[0], alphabet)
    except NoGridError:
        texts = []
    listed = WordList(())
    if grid and alphabet:
        corrector = Corrector(Puzzle(grid), alphabet)
        texts = _without_rows(texts, grid)
        listed = proven_list({text: corrector.corrected(text) for text in texts}, corrector, np.inf)
    if not listed.words:
        listed = plain_list(texts, grid)
    if not listed.words:
        raise PuzzleError("no words could be read in the picture: take a sharper one, or type them")
    return listed


def _scaled(picture: Image.Image) -> tuple[Array, float]:
    if min(picture.size) < SHORTEST_SIDE or max(picture.size) > MOST_OBLONG * min(picture.size):
        raise NoGridError(NO_GRID)
    area = picture.width * picture.height
    scale = float(np.sqrt(np.clip(area, FEWEST_PIXELS, MOST_PIXELS) / area))
    size = round(picture.width * scale), round(picture.height * scale)
    small = picture.resize(size, Image.Resampling.BOX) if scale < 1 else picture
    return cv2.resize(despeckled(np.asarray(small)), size, interpolation=cv2.INTER_CUBIC), scale


def _puzzle(sighting: Sighting, source: Source, listed: WordList) -> Puzzle:
    letters = letters_of(sighting.readings, sighting.alphabet, "".join(listed.words))
    width, height = sighting.cells.spots.max(axis=0) + 1
    rows = [[letters.get((r, c), "")[:1] or None for c in range(width)] for r in range(height)]
    doubts = {place: tuple(each[1:]) for place, each in letters.items() if each[1:]}
    puzzle = puzzle_with(Grid(rows), listed)
    notes = (CUT_SHORT, *puzzle.notes) if sighting.cut_short else puzzle.notes
    return replace(puzzle, notes=notes, source=replace(source, doubts=doubts))


def _with_twins_settled(puzzle: Puzzle, sighting: Sighting) -> Puzzle:
    """Where the list settles a doubtful cell, it settles those that look the same."""
    trial = settled(puzzle)
    assert puzzle.source and trial.source
    proven = puzzle.source.doubts.keys() - trial.source.doubts.keys()
    letters = {id(sighting.readings[place]): trial.grid[place] for place in proven}
    rows, doubts = [list(row) for row in puzzle.grid], dict(puzzle.source.doubts)
    for row, column in trial.source.doubts:
        if letter := letters.get(id(sighting.readings[row, column])):
            rows[row][column] = letter
            del doubts[row, column]
    return replace(puzzle, grid=Grid(rows), source=replace(puzzle.source, doubts=doubts))


def _list_round(pixels: Array, puzzle: Puzzle, own: Sighting, every: list[Sighting]) -> WordList:
    cells, pitch = own.cells, np.linalg.norm(own.cells.steps, axis=1)
    view = View(pixels, cv2.findHomography(cells.spots * pitch, cells.points)[0])
    grids = [cells, *(other.cells for other in every if other is not own)]
    texts = [text for line in lines_round(view, grids) for text in read_line(line, own.alphabet)]
    corrector = Corrector(puzzle, own.alphabet)
    results = {text: corrector.corrected(text) for text in texts}
    places = [view.on_page(grid.points) for grid in grids]
    return proven_list(_own_texts(results, places), corrector, 0)


def _own_texts(texts: dict[Text, Corrected], grids: list[Array]) -> dict[Text, Corrected]:
    """The texts that are nearest to the first of some grids, and any other words that it holds."""
    near = {text: result for text, result in texts.items() if _is_nearest(text, grids)}
    known = {result.text for result in near.values()}  # Two puzzles may have words in common.
    return near | {t: r for t, r in texts.items() if r.evidence > PROOF and r.text not in known}


def _is_nearest(text: Text, places: list[Array]) -> bool:
    middle = text.piece.centre, text.piece.y
    return not np.argmin([np.linalg.norm(points - middle, axis=1).min() for points in places])


def _upright_texts(pixels: Array, alphabet: Alphabet | None) -> list[Text]:
    """The text of a picture that may be any way up."""
    best: tuple[float, list[Text]] = (0, [])
    for quarters in (0, 1, 3, 2):
        lines = lines_alone(np.ascontiguousarray(np.rot90(pixels, quarters)))
        texts = [text for line in lines for text in read_line(line, alphabet)]
        read = [text.transcripts[0] for text in texts if text.piece.text]
        letters = np.array([len(each.letters) for each in read])
        weight = float(letters @ [each.sureness for each in read])
        best = max(best, (weight, texts), key=lambda pair: pair[0])
        if weight > WELL_READ * letters.sum() and 2 * len(read) > len(lines) > 1:
            break
    return best[1]


def _without_rows(texts: list[Text], grid: Grid) -> list[Text]:
    """A picture of the list may show the grid too, whose rows are no entries."""
    rows = ["".join(filter(None, row)).upper() for row in grid]
    spelled = [text.piece.text.replace(" ", "").upper() for text in texts]
    is_row = [4 * len(s) > 3 * grid.width and any(s in row for row in rows) for s in spelled]
    return [
        t for t, row in zip(texts, is_row, strict=True) if not row or 2 * sum(is_row) < grid.height
    ]
