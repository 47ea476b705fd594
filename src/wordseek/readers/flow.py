"""Gives places to text and tables that only follow one another."""

import csv
import re
from collections.abc import Iterable, Sequence

from wordseek.layout.piece import Piece
from wordseek.model.letters import length

COLUMN = 1e9  # the width of a table's column, more than any text in it
LETTER = 0.5  # the width of a letter, the line's height being 1

_BARS = dict.fromkeys(map(ord, "│┃║╎╏┆┇┊┋¦"), "|")
_RULE = re.compile(r"(?=.*[|+\u2500-\u257f])(?=.*[-=\u2500-\u257f])[-=+:|\s\u2500-\u257f]+")
# Colour codes, DOS's end mark, code fences and the line that tells Excel the separator.
_NOT_TEXT = re.compile(r"\x1b\[[0-9;]*[A-Za-z]|\x1a|^ *```\w*|\A\"?sep=.", re.M)
# A word in HTML tags or a Markdown link.
_DRESSED = re.compile(
    r"<(\w{1,6})>([^<\n]{1,99})</\1>(?:&nbsp;)?|\[([^]\n]{1,99})\]\(http[^)\s]*\)"
)
_QUOTED_LETTER = re.compile(r"""(['"])(\w{1,3}|[ .#*_-])\1""")
_PRINTED_ARRAY = re.compile(
    r"""\s*[\[{(]++(?:[\[\]{}(),\s'"]*+[\w.#*-](?!\w)){3,}+[\[\]{}(),;\s'"]*"""
)
_OWN_SEPARATOR = re.compile(r"\s*\w([,;])(?:\w\1){2}")
_ALONE = r"(?<![^\s,;|\"'])[^\s,;|\"']{1,2}"
_NEXT = r"[^\s,;|\"']{1,2}(?![^\s,;|\"'])"
_FORMULA = re.compile(r"^'(?='*[=+\-@])")


class Flow:
    """Collects the pieces of a document, from the top down."""

    def __init__(self) -> None:
        self.pieces: list[Piece] = []
        self._y = 0

    def gap(self, lines: int = 1) -> None:
        self._y += lines

    def row(self, cells: Iterable[str], line: int = 0) -> None:
        self._y += 1
        for column, text in enumerate(cells):
            if text and not text.isspace():
                self.pieces.append(
                    Piece(text, column * COLUMN, self._y, length(text) * LETTER, 1, line)
                )

    def table(self, rows: Iterable[Sequence[str]], first: int = 0) -> None:
        """Cells of several lines hold text rather than letters, and follow the table."""
        texts = []
        for number, row in enumerate(rows):
            texts += [cell for cell in row if "\n" in cell.strip()]
            self.row(
                ("" if "\n" in (text := c.strip()) else text for c in row), first and first + number
            )
        for text in texts:
            self.gap()
            self.text(text)

    def text(self, text: str, separator: str = "", first: int = 0) -> None:
        """Plain text. Its cells are parted by whatever most often parts its single letters."""
        lines = _DRESSED.sub(r"\2\3", _NOT_TEXT.sub("", text)).splitlines()
        separator = _separator(re.sub(r"[\[\]{}]", "", text[:200_000].translate(_BARS)), separator)
        piped = 0  # lines so far of a Markdown table, whose second is a rule however it is typed
        for number, line in enumerate(lines, first):
            if not line:
                self._y, piped = self._y + 1, 0
                continue
            line = line if line.isascii() else line.translate(_BARS)
            piped = piped + 1 if "|" in line else 0
            holes = piped != 2 and re.fullmatch(r"[|\s]*(-[|\s]+)+", line)
            if holes or not _RULE.fullmatch(line[:2000]):
                self.row(_cells(line, separator), first and number)


def _separator(text: str, usual: str) -> str:
    counts = {
        each: len(re.findall(rf"""{_ALONE}(?=["']? *{re.escape(each)}[ "']*{_NEXT})""", text))
        if each in text else 0
        for each in " \t,;|"
    }  # fmt: skip
    best = max(counts, key=counts.__getitem__)
    if counts[best] > 1 or not usual:
        return best
    return max(usual, key=text.count)


def _cells(line: str, separator: str) -> Iterable[str]:
    if _PRINTED_ARRAY.fullmatch(line):
        line = _QUOTED_LETTER.sub(r"\2", re.sub(r"[\[\]{}()]", " ", line))
    if separator not in line[:200].strip() and (own := _OWN_SEPARATOR.match(line)):
        separator = own[1]
    if separator != "\t":
        line = line.replace("\t", "  ") if "\t" in line.lstrip() else line.expandtabs(8)
    if separator in " |":
        return re.sub(r"(?<=[|\s])(\*\*|`)(\S{1,3})\1(?=[|\s])", r"\2", line).split("|")
    cells = line.split(separator)
    if '"' in line and len(line) < 100_000 and line.count('"') % 2 == 0:
        cells = next(csv.reader([line], delimiter=separator, skipinitialspace=True))
    return (_FORMULA.sub("", cell.strip()) if "'" in cell else cell.strip() for cell in cells)
