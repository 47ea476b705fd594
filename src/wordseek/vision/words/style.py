"""How lines of text stand to one another, and how a list is set."""

from collections.abc import Callable, Sequence
from statistics import median
from typing import NamedTuple

from wordseek.layout.piece import Piece
from wordseek.model.letters import bare

SAME_SIZE = 1.5
"""The heights of one list's lines differ by up to this factor, as their letters rise and fall."""
NEXT_ROW = 1.35
"""A line that is within this many of the list's row spacings follows on from it."""
SHORT_LIST = 3
"""So few entries say too little about where the list is."""
ICON = 1.2
"""What is illegible, and no wider than this for its height, is an icon."""
USUAL_SPACING, WIDEST_SPACING = 1.5, 3
"""The row spacing, in line heights, that is assumed until two entries show it, and the most."""


class ListStyle:
    """How a list is set, going by the entries that are in the grid."""

    def __init__(self, proven: list[Piece]) -> None:
        self.proven = proven
        self.height = median(piece.height for piece in proven)
        self.cases = {_case(piece.text) for piece in proven}
        self.most_words = max(map(_words_in, proven)) + 1
        pairs = [(a, b) for a in proven for b in proven]
        self.has_columns = any(same_row(a, b) and a != b for a, b in pairs)
        gaps = [abs(a.y - b.y) for a, b in pairs if same_column(a, b) and not same_row(a, b)]
        spacing = min(gaps, default=USUAL_SPACING * self.height)
        self.spacing = min(spacing, WIDEST_SPACING * self.height)

    def extended(self, pieces: Sequence[Piece]) -> list[Piece]:
        """The proven entries, and those of the pieces that continue their list."""
        listed = list(self.proven)
        while more := [p for p in pieces if p not in listed and self._continues(p, listed)]:
            listed += more
        return listed

    def might_include(self, piece: Piece) -> bool:
        """Whether a piece is next after an entry, or looks like one and is in its row or near."""
        entries = [entry for entry in self.proven if same_size(piece, entry)]
        rows = [
            (piece.y - entry.y) / self.spacing for entry in entries if same_column(piece, entry)
        ]
        is_near = any(abs(row) < 1 + NEXT_ROW for row in rows)
        gaps = [
            max(each.x - piece.right, piece.x - each.right)
            for each in entries
            if same_row(piece, each)
        ]
        is_beside = any(gap < WIDEST_SPACING * self.height for gap in gaps)
        is_next = any(0 < row < NEXT_ROW for row in rows)
        is_like_entry = self.is_alike(piece) and not self._is_heading(piece, self.proven)
        return is_next or (is_like_entry and (is_near or is_beside))

    def _is_heading(self, piece: Piece, listed: list[Piece]) -> bool:
        """Alone above several columns stands a heading, since a first row would be full."""
        return self.has_columns and all(piece.y < entry.y - entry.height / 2 for entry in listed)

    def _continues(self, piece: Piece, listed: list[Piece]) -> bool:
        """Whether a piece is between two entries, next in their column, or fills their row."""
        gaps = [entry.y - piece.y for entry in listed if same_column(piece, entry)]
        near = [gap for gap in gaps if abs(gap) < NEXT_ROW * self.spacing]
        is_between = min(near, default=0) < 0 < max(near, default=0)
        if is_between and self._is_short(piece) and not bare(piece.text).isdigit():
            return True
        if not self.is_alike(piece):
            return False
        if in_row := sum(same_row(piece, entry) for entry in listed):
            return in_row > 1 or bool(gaps)
        return bool(near) and not self._is_heading(piece, listed)

    def is_alike(self, piece: Piece) -> bool:
        """Whether a piece has the entries' size, case and length."""
        is_icon = piece.width <= ICON * piece.height
        looks_alike = _case(piece.text) in self.cases if piece.text else not is_icon
        return (
            looks_alike and self._is_short(piece) and within(SAME_SIZE, piece.height, self.height)
        )

    def _is_short(self, piece: Piece) -> bool:
        return _words_in(piece) <= self.most_words and not piece.text.endswith(":")


def _words_in(piece: Piece) -> int:
    """The words in its longest entry."""
    return max(len(entry.split()) for entry in piece.text.split(","))


class _Case(NamedTuple):
    mostly_capitals: bool
    begins_with_capital: bool
    mostly_digits: bool


def _case(text: str) -> _Case:
    letters = bare(text)
    return _Case(mostly(str.isupper, letters), letters[:1].isupper(), mostly(str.isdigit, letters))


def mostly(is_of_kind: Callable[[str], bool], text: str) -> bool:
    """Whether most of a text's characters are of a kind."""
    return sum(map(is_of_kind, text)) > len(text) / 2


def within(factor: float, a: float, b: float) -> bool:
    """Whether two lengths differ by less than a factor."""
    return 1 / factor < a / b < factor


def same_size(a: Piece, b: Piece) -> bool:
    """Whether two pieces may be in one size of type."""
    return within(SAME_SIZE, a.height, b.height)


def same_row(a: Piece, b: Piece) -> bool:
    """Whether two pieces are level."""
    return abs(a.y - b.y) < min(a.height, b.height) / 2


def same_column(a: Piece, b: Piece) -> bool:
    """Whether two pieces are in one column, whichever way it is justified."""
    offsets = a.x - b.x, a.centre - b.centre, a.right - b.right
    return min(map(abs, offsets)) < min(a.height, b.height)


def is_under(lower: Piece, upper: Piece) -> bool:
    """Whether some of one piece is straight below the other."""
    return upper.y < lower.y and lower.x < upper.right and upper.x < lower.right


def stacked(a: Piece, b: Piece) -> bool:
    """Whether two pieces are within a few rows of each other in one column."""
    is_near = abs(a.y - b.y) < 2 * WIDEST_SPACING * a.height
    return is_near and same_column(a, b) and same_size(a, b)


def overlap(a: Piece, b: Piece) -> bool:
    """Whether two pieces are readings of the same ink, or one is of a part of the other's."""
    return abs(a.y - b.y) < max(a.height, b.height) / 3 and a.x < b.right and b.x < a.right
