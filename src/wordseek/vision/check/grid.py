"""Names the signs that some of a grid was not read."""

from collections.abc import Iterable, Sequence

import numpy as np

from wordseek.layout.piece import Piece, Role
from wordseek.model.letters import bare
from wordseek.model.puzzle import Puzzle
from wordseek.vision.check.words import GOES_ON, running_off, solved
from wordseek.vision.grid.lattice import AROUND, Spot
from wordseek.vision.grid.outline import gaps_in, is_ragged
from wordseek.vision.grid.read import AT_THE_EDGE, CLIPPED, PicturedGrid
from wordseek.vision.ink import Array, extent_of
from wordseek.vision.letters.classify import SURE
from wordseek.vision.letters.crops import LETTER, SIDE, crops_at

WITHIN_LETTER = 0.45
"""A letter reaches this share of its size from its middle."""
STUMPS = 0.3
"""The stumps of a line of letters show at least this share of a whole line's rhythm."""
FEWEST_STUMPS = 4
"""Fewer spots than this at the picture's edge show no rhythm."""
SIDES = {"top": (0, -1), "bottom": (0, 1), "left": (-1, 0), "right": (1, 0)}


def grid_notes(grid: PicturedGrid, puzzle: Puzzle, pieces: Sequence[Piece]) -> tuple[str, ...]:
    """A note that names each sign that some of the grid was not read."""
    cells = grid.cells.spot_list
    solution = solved(puzzle)
    missing = solution.missing
    is_incomplete = any(word not in solution.near_misses for word in missing)
    cut = [side for side in SIDES if _is_cut(grid, side, is_incomplete)]
    signs = [f"the picture cuts it off at the {' or '.join(cut)}"] if cut else []
    if strays := _stray_letters(grid, pieces):
        signs.append(f"letters were left out near {_nearest(strays, cells)}")
    if gaps := gaps_in(cells):
        signs.append(f"it has a gap at row {gaps[0][1] + 1}, column {gaps[0][0] + 1}")
    if not signs and (missing or not puzzle.words) and is_ragged(cells):
        signs.append("its outline is ragged")
    notes = [GOES_ON.format("; ".join(signs))] if signs else []
    return (*notes, *running_off(solution))


def _is_cut(grid: PicturedGrid, side: str, is_incomplete: bool) -> bool:
    """Whether the picture's edge passes through the grid's last line, or through one more.

    If the grid lacks words, it is enough that nothing of one more could be seen.
    """
    cells, step = grid.cells, np.array(SIDES[side])
    outwards = cells.spots @ step
    last = cells.spots[outwards == outwards.max()]
    extent = extent_of(grid.pixels)
    next_clearance = cells.clearance(last + step, extent)
    if is_incomplete and np.median(next_clearance) < -AT_THE_EDGE:
        return True
    if np.median(cells.clearance(last, extent)) < CLIPPED:
        return True
    is_at_edge = abs(next_clearance) < WITHIN_LETTER
    # A crop repeats the picture's edge, so its outermost slice is what lies there.
    stumps = abs((_rhythm(grid, last + step, step)[:, -1] * is_at_edge).mean())
    whole = abs(_rhythm(grid, last, step).mean(axis=0)).max()
    return bool(is_at_edge.sum() >= FEWEST_STUMPS and stumps > STUMPS * whole)


def _rhythm(grid: PicturedGrid, spots: Array, outwards: Array) -> Array:
    """For each slice of each spot of a line, how its shade varies in step with the cells.

    The stumps of cut letters do so, and a frame, a desk or a line of text does not.
    """
    axes = np.array([outwards[::-1], outwards]) @ grid.cells.fit(spots).steps * LETTER / SIDE
    crops = crops_at(grid.pixels, grid.cells.locate(spots), axes)
    return np.asarray(np.fft.rfft(crops.mean(axis=3))[..., 1])


def _stray_letters(grid: PicturedGrid, pieces: Sequence[Piece]) -> list[Spot]:
    """The lone letters next to the cells that belong to no text. One beside a box is a score."""
    beside = map(tuple, grid.cells.beside(AROUND).tolist())
    strays = [spot for spot in beside if grid.likeness.get(spot, 0) > SURE]
    across, _ = pitch = grid.cells.pitch
    for piece in pieces:
        middle, reach = (piece.centre, piece.y), (piece.width / 2 + across, piece.height / 2)
        is_close_set = len(bare(piece.text)) > piece.width / across + 1
        if piece.role is Role.ITEM or is_close_set:
            strays = [spot for spot in strays if (abs(pitch * spot - middle) > reach).any()]
    is_box = len(grid.odds) == (grid.cells.spots.max(axis=0) + 1).prod()
    return [] if is_box and len(strays) == 1 else strays


def _nearest(spots: Iterable[Spot], cells: list[Spot]) -> str:
    x, y = min(spots, key=lambda spot: spot[::-1])
    column, row = min(cells, key=lambda cell: abs(cell[0] - x) + abs(cell[1] - y))
    return f"row {row + 1}, column {column + 1}"
