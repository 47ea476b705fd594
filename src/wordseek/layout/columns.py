"""The entries of a list that is set in columns, of which some may be clues, ticks or numbers."""

from bisect import bisect
from collections import defaultdict
from collections.abc import Iterable
from itertools import pairwise

from wordseek.layout.entries import LONGEST_NAME, Entry, Lookup
from wordseek.layout.labelling import Labelled, introduces
from wordseek.layout.piece import Piece
from wordseek.model.words import in_order

SHORTEST_COLUMN = 3  # cells: fewer that are not in the grid may well be missing words
STRAY = 0.2  # the share of a column of clues that may happen to be in the grid


def entries_of(lines: list[Labelled], lookup: Lookup) -> tuple[list[Entry], list[str]]:
    """The entries in the list's order, and the text beside them that could have been words."""
    _mend_wrapping(lines, lookup)
    table = [line for line in lines if len({entry.piece for entry in line.entries}) > 1]
    edges = _left_edges(entry.piece for line in table for entry in line.entries)
    columns = defaultdict(list)
    for line in table:
        for entry in line.entries:
            columns[bisect(edges, entry.piece.x)].append(entry)
    others = [column for column in columns.values() if not _is_words(column, lookup)]
    aside = {entry.piece for column in others for entry in column if len(others) < len(columns)}
    beside = [text for line in table for text in _set_aside(line, aside)]
    entries = [entry for line in lines for entry in line.entries]
    beside += [entry.remark for entry in entries if entry.remark and not introduces(entry.remark)]
    return _ordered(entries, edges), beside


def _mend_wrapping(lines: list[Labelled], lookup: Lookup) -> None:
    """Joins a phrase that a list with commas breaks over two lines."""
    broken = [
        (line.entries, below.entries)
        for line, below in pairwise(lines)
        if line.entries and below.entries and "," in line.text and not line.text.endswith(",")
    ]
    phrases = [f"{above[-1].word} {below[0].word}" for above, below in broken]
    lookup.learn(phrases)
    for phrase, (above, below) in zip(phrases, broken, strict=True):
        if above and phrase in lookup:
            above[-1].word = phrase
            del below[0]


def _left_edges(phrases: Iterable[Piece]) -> list[float]:
    """Where each column begins. Phrases that overlap from side to side are in one column."""
    edges: list[float] = []
    right = 0.0
    for phrase in sorted(phrases, key=lambda phrase: phrase.x):
        if not edges or phrase.x > right:
            edges.append(phrase.x)
            right = phrase.right
        right = max(right, phrase.right)
    return edges


def _is_words(column: list[Entry], lookup: Lookup) -> bool:
    cells = [piece.text for piece in dict.fromkeys(entry.piece for entry in column)]
    if len(cells) < SHORTEST_COLUMN:
        return True
    if 3 * len(set(cells)) <= len(cells):  # ticks, or a theme on every row
        return False
    if lookup.grid:
        return lookup.share([entry.word for entry in column]) > STRAY
    return 2 * sum(len(cell.split()) >= LONGEST_NAME for cell in cells) <= len(cells)


def _set_aside(line: Labelled, aside: set[Piece]) -> list[str]:
    """Takes those phrases out of a line, and gives any that are short. One may be a clue."""
    phrases = list(dict.fromkeys(entry.piece for entry in line.entries if entry.piece in aside))
    line.entries = [entry for entry in line.entries if entry.piece not in aside]
    if len(line.entries) == 1 and not line.entries[0].clue:
        entry = line.entries[0]
        clues = [p for p in phrases if len(p.text) > 1 and not p.text.isdigit()]
        clues = [p for p in clues if p.x > entry.piece.x or " " in p.text]
        if clues:
            clue = max(clues, key=lambda phrase: (phrase.x > entry.piece.x, len(phrase.text)))
            entry.clue = clue.text.lstrip("-–—=: ")
            if len(clue.text.split()) >= LONGEST_NAME:
                phrases.remove(clue)
    return [phrase.text for phrase in phrases]


def _ordered(entries: list[Entry], edges: list[float]) -> list[Entry]:
    """Read across, unless the numbers or the alphabet say to read down the columns."""
    numbers = {entry.number for entry in entries}
    if None not in numbers and len(numbers) == len(entries):
        return sorted(entries, key=lambda entry: entry.number or 0)
    down = sorted(entries, key=lambda entry: max(bisect(edges, entry.piece.x), 1))
    return down if in_order([entry.word for entry in down]) else entries
