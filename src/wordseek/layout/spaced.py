"""Step 2, for cells that stand apart. Single letters mark out a grid, and all within is a cell."""

from bisect import bisect
from collections.abc import Iterator
from dataclasses import replace
from itertools import groupby, pairwise
from statistics import median_low, mode

from wordseek.layout.candidate import (
    TWIN,
    Candidate,
    column_pitch,
    gap_note,
    is_pronounceable,
    row_pitch,
    tabulate,
)
from wordseek.layout.edges import is_caption, without_edges
from wordseek.layout.lines import NUMBERING, Line, lines_of, phrases_of, where
from wordseek.layout.piece import Piece
from wordseek.model.letters import bare, length

LONGEST_CELL = 3  # letters, as in a syllable
WEIGHT = 3  # single letters in rows are seldom anything but a grid
SAME_SIZE = 1.3  # type that is larger or smaller by more is a title, a label or the list
NEIGHBOUR = 1.55  # pitches: a letter further from the last has an empty row or column before it
LONGEST_GAP = 3.5  # pitches: a grid may go on after two empty lines, and no more


def spaced_candidates(lines: list[Line]) -> Iterator[Candidate]:
    """The grids of single letters or, where there are few of those, of syllables."""
    lines = [[t for t in line if not NUMBERING.fullmatch(t.text)] for line in lines]
    lines = [line for line in lines if line]
    letters = [token for line in lines for token in _cells_in(line, 1)]
    yield from _candidates(letters, lines)
    if 2 * len(letters) >= sum(map(len, lines)):
        return
    syllables = [token for line in lines for token in _cells_in(line, LONGEST_CELL)]
    for candidate in _candidates(syllables, lines) if len(syllables) > 2 * len(letters) else ():
        grid, cells = candidate.grid, candidate.cells.values()
        if min(grid.height, grid.width) > 2 and 2 * len(cells) > grid.size:
            are_words = 2 * sum(is_pronounceable(cell.text) for cell in cells) > len(cells)
            yield replace(candidate, weight=candidate.weight / WEIGHT, needs_proof=are_words)


def _is_cell(token: Piece, longest: int = LONGEST_CELL) -> bool:
    text = token.text
    return len(text) == 1 or length(text) == 1 or (length(text) <= longest and bare(text) == text)


def _cells_in(line: Line, longest: int) -> Iterator[Piece]:
    """A line's short tokens, less those that belong to a phrase, as in `A TALE` or `- oak`."""
    for phrase in phrases_of(line):
        for run in (list(run) for is_cell, run in groupby(phrase, _is_cell) if is_cell):
            short = [token for token in run if _is_cell(token, longest)]
            has_digraphs = len(run) > 2 and all(_is_cell(token, 2) for token in run)
            is_alone = len(run) == len(phrase) or len(short) > 2
            if is_alone and (2 * len(short) > len(run) or has_digraphs):
                yield from short


def _candidates(cells: list[Piece], lines: list[Line]) -> Iterator[Candidate]:
    size = median_low([cell.height for cell in cells] or [0])
    rows = lines_of(cell for cell in cells if size / SAME_SIZE < cell.height < size * SAME_SIZE)
    rows = [row for row in rows if len(row) > 2 or _letters(row)]
    for block, gaps in _blocks(_main_columns(rows)) if rows else ():
        full_rows, fault = _filled_in(_main_columns(block), lines)
        inner, taken = without_edges(full_rows)
        letters, cells = sum(map(_letters, inner)), [token for row in inner for token in row]
        if letters and 4 * sum(map(_is_cell, cells)) >= 3 * len(cells):  # or else it is prose
            candidate = tabulate(inner, taken, WEIGHT if len(inner) > 1 else 1)
            candidate.weight *= letters / candidate.grid.size  # an answer key is sparse
            candidate.fault = fault or candidate.fault
            candidate.notes = [gap_note(row[0]) for row in gaps[:1]]
            yield candidate


def _letters(tokens: Line) -> int:
    return sum(bool(bare(token.text)) for token in tokens)


def _main_columns(rows: list[Line]) -> list[Line]:
    """The rows less what stands well to the side of them: numbering, bullets, stray letters."""
    cells = sorted((cell for row in rows for cell in row), key=lambda cell: cell.x)
    bands, reach = [cells[:1]], NEIGHBOUR * column_pitch(rows)
    for before, cell in pairwise(cells):
        if cell.centre - before.centre > reach:
            bands.append([])
        bands[-1].append(cell)
    if len(bands) == 1:
        return rows
    main = max(bands, key=lambda band: len(band) + 2 * sum(c.text.isalpha() for c in band))
    kept = {cell for band in bands if band is main or _is_lobe(band, main) for cell in band}
    trimmed = [[cell for cell in row if cell in kept] for row in rows]
    width = mode([len(row) for row in trimmed if len(row) > 2] or [0])
    # A full row stays whole, however oddly it is indented.
    rows = [row if len(row) == width else part for row, part in zip(rows, trimmed, strict=True)]
    return [row for row in rows if row]


def _is_lobe(band: Line, main: Line) -> bool:
    """Whether a band is part of the same shape as the main one, beyond a column of holes."""
    rows, height = lines_of(band), main[0].height
    top, bottom = min(cell.y for cell in main) - height / 2, max(c.y for c in main) + height / 2
    is_alike = any(c.text.isalpha() for c in band) == any(c.text.isalpha() for c in main)
    return is_alike and 1 < len(rows) < len(band) and all(top < cell.y < bottom for cell in band)


def _blocks(rows: list[Line]) -> list[tuple[list[Line], list[Line]]]:
    """The rows of each grid, and those of them that come after a gap."""
    pitch, runs = row_pitch(rows), [rows[:1]]
    for above, row in pairwise(rows):
        if row[0].y - above[0].y > NEIGHBOUR * pitch:
            runs.append([])
        runs[-1].append(row)
    blocks: list[tuple[list[Line], list[Line]]] = []
    for run in runs:
        if blocks and _goes_on(blocks[-1][0], run, pitch):
            blocks[-1][0].extend(run)
            blocks[-1][1].append(run[0])
        else:
            blocks.append((run, []))
    return blocks


def _goes_on(block: list[Line], run: list[Line], pitch: float) -> bool:
    last, first, width = block[-1][0], run[0][0], mode(map(len, block[-9:]))
    is_near = first.y - last.y < LONGEST_GAP * pitch and abs(first.x - last.x) < last.height
    is_alike = width > 1 and abs(mode(map(len, run)) - width) <= 1
    is_twin = len(block) == len(run) >= TWIN * width
    return is_near and is_alike and not (is_twin or is_caption(block) or is_caption(run))


def _filled_in(rows: list[Line], lines: list[Line]) -> tuple[list[Line], str]:
    """The rows with their longer cells, such as CH, put in; and any fault that this shows."""
    left, right = min(row[0].x for row in rows), max(row[-1].right for row in rows)
    width, pitch = mode(map(len, rows)), column_pitch(rows)
    known, ends = {cell for row in rows for cell in row}, {rows[0][0], rows[-1][0]}
    filled, fault = [], ""
    for line in _level_with(rows, lines):
        inside = [token for token in line if token.right > left and token.x < right]
        count = len(known.intersection(inside))
        # The list may touch the grid, and have a one-letter word in it.
        is_list = (
            count < 3 < len(rows) and ends.intersection(inside) and not all(map(_is_cell, inside))
        )
        if not is_list:
            fault = fault or _fault_in(inside, count > 0, width)
        if count and not is_list:
            filled.append(_extended(inside, line, width, pitch))
    return filled, fault


def _level_with(rows: list[Line], lines: list[Line]) -> list[Line]:
    margin = rows[0][0].height / 2
    top, bottom = rows[0][0].y - margin, rows[-1][0].y + margin
    near = lines[bisect(lines, top - margin, key=_y) : bisect(lines, bottom + margin, key=_y)]
    return lines_of(token for line in near for token in line if top < token.y < bottom)


def _y(line: Line) -> float:
    return line[0].y


def _fault_in(tokens: Line, is_row: bool, width: int) -> str:
    word = next((token for token in tokens if not _is_cell(token)), None)
    if word and is_row:
        return f"{where(word)} has {word.text[:20]!r} in the grid; put one letter to a cell"
    if word and abs(length(bare("".join(token.text for token in tokens))) - width) <= 1:
        return f"{where(word)} is not spaced like the rows round it; mend it"
    return ""


def _extended(row: Line, line: Line, width: int, pitch: float) -> Line:
    """A short row with the cells that its longer ones have pushed past the grid's right edge."""
    for token in line[line.index(row[-1]) + 1 :]:
        if len(row) >= width or not _is_cell(token) or token.x - row[-1].right > pitch:
            break
        row = [*row, token]
    return row
