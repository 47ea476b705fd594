"""The fast path for large plain text: whole rows and whole lists at a time, not a piece a cell."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from wordseek.layout.piece import Piece
from wordseek.layout.table import slip, with_holes
from wordseek.layout.tokens import MAX_TOKENS
from wordseek.model.errors import PuzzleError
from wordseek.model.grid import Grid
from wordseek.model.letters import length

LARGE = 20_000  # characters
LONG_LIST = 2000  # lines
LONGEST_WORD = 10_000
_NO_ROW = re.compile(r"[\d\sx×]{1,14}|[-=`]+\s*")  # a size or a rule
_BETWEEN = " \t,;|'\""
_SPACING = re.compile(f"[^{_BETWEEN}]([{_BETWEEN}]*)")


class Bulk(NamedTuple):
    before: str
    grid: Grid
    after: str


def cells_of(line: str) -> str | None:
    """The cells of a row of evenly parted single characters, or None.

    >>> cells_of("['a', 'b', 'c'],"), cells_of("ABC"), cells_of("A B CH")
    ('abc', 'ABC', None)
    """
    body = line.rstrip(_BETWEEN + "]\r\n").lstrip(_BETWEEN + "[")
    spacing = _SPACING.match(body)
    if not spacing:
        return None
    period = len(spacing[1]) + 1
    cells = body[::period]
    if (len(body) - 1) % period or any(mark in cells for mark in _BETWEEN + ":"):
        return None
    even = all(body[at::period] == mark * (len(cells) - 1) for at, mark in enumerate(spacing[1], 1))
    return cells if even else None


def plain_grid(text: str) -> Bulk | None:
    """A large rectangle with nothing beside it, and the text before and after; else None."""
    if len(text) < LARGE or not (top := _top(text)):
        return None
    (start, width), stop = top, top[0]
    first = text[start : _line_end(text, start)]
    margin = first[: len(first) - len(first.lstrip())]
    wordlike = len(first.strip()) < 1.5 * width and width <= LONGEST_WORD
    alone = len(text) > MAX_TOKENS  # too large to leave to the layout if in doubt

    def rows() -> Iterator[str]:
        nonlocal stop
        at = start
        while at < len(text):
            if many := _packed_rows(text, at, first, width):
                stop = at = at + len(many) * len(first)
                yield from many
                continue
            line = text[at : (at := _line_end(text, at))]
            cells = cells_of(line) or ""
            if (len(cells) == width or length(cells) == width) and (
                alone or line.startswith(margin)
            ):
                stop = at
                yield cells
            elif wordlike or not (alone and line.isspace()):
                return

    grid = with_holes(rows())
    if grid.size < LARGE // 4:
        return None
    next_text = None if alone else re.compile(r"\S").search(text, stop)
    for at in (
        text.rfind("\n", 0, max(start - 1, 0)) + 1,
        next_text.start() if next_text else stop,
    ):
        line = text[at : _line_end(text, at)] if at != start else ""
        cells = re.sub(f"[{_BETWEEN}\r\n]", "", line)
        if len(cells) > min(width / 2, 30) and ":" not in cells and not _NO_ROW.fullmatch(cells):
            if not alone:
                return None
            place = Piece("", 0, 0, 0, line=text.count("\n", 0, at) + 1)
            raise PuzzleError(slip(place, length(cells), width))
    return Bulk(text[:start], grid, text[stop:])


def _packed_rows(text: str, at: int, first: str, width: int) -> list[str]:
    """A thousand short, plain rows in one step, if that is what follows."""
    if not width < len(first) <= min(width + 2, 200) or at // len(first) % 1000:
        return []
    chunk = text[at : at + 1000 * len(first)]
    rows = chunk.split()
    plain = set(map(len, rows)) == {width} and "".join(rows).isalnum()
    return rows if plain and chunk[len(first) - 1 :: len(first)] == "\n" * len(rows) else []


def _line_end(text: str, at: int) -> int:
    return text.find("\n", at) + 1 or len(text)


def _top(text: str) -> tuple[int, int] | None:
    """Where the first row starts, and its width: it is as long as the next, or long and alone."""
    at, before, lone = 0, (0, 0), None
    for _ in range(12):
        line = text[at : (end := _line_end(text, at))]
        width = 0 if _NO_ROW.fullmatch(line) else length(cells_of(line) or "")
        if width and width == before[1]:
            return lone if lone and lone[1] > 10 * width else before
        lone = lone or ((at, width) if width > LARGE // 4 else None)
        at, before = end, (at, width)
    return lone


def plain_tail(text: str) -> tuple[str, list[str]]:
    """Text less the end of a long list of one word to a line, and those words."""
    head = re.match(rf"(?:[^\n]*\n){{{LONG_LIST}}}", text)
    tail = text[head.end() :] if head else ""
    words = [] if any(mark in tail for mark in ',;|:"#*\t') else tail.split()
    phrases = " " in tail and re.search(r"\S +\S", tail)
    rows = len({len(word) for word in words[:50]}) == 1 and len(words[0]) > 30
    return (text[: -len(tail)], words) if words and not (phrases or rows) else (text, [])
