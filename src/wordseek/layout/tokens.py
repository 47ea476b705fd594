"""Pieces parted at their spaces, and gathered into lines and phrases."""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from itertools import pairwise
from unicodedata import normalize

from wordseek.languages.lists import english
from wordseek.layout.piece import Piece
from wordseek.model.errors import PuzzleError
from wordseek.model.letters import bare, length

MAX_TOKENS = 2_000_000
HOLES = ".-_#*·•"
SPACE = 0.75  # of the type's size: a narrower gap is a space between words
NUMBERING = re.compile(r"\(?\d{1,4}[.):]+|#\d{1,4}")
SIZE = re.compile(r"\d{1,5}\s?[x×*]\s?\d{1,5}", re.I)
_UNSEEN = re.compile("[\u00ad\u200b\u200e\u200f\u2060\ufeff]")

Line = list[Piece]


def tokens_of(pieces: Iterable[Piece]) -> list[Piece]:
    tokens = []
    for piece in pieces:
        text = piece.text if piece.text.isascii() else normalize("NFC", _UNSEEN.sub("", piece.text))
        if piece.others or text.isalnum():
            tokens.append(piece if text == piece.text else piece._replace(text=text))
            continue
        unit, at, end = piece.width / max(length(text), 1), 0, 0
        for word in re.finditer(r"\S+", text):
            at, size, end = at + word.start() - end, length(word[0]), word.end()
            tokens.append(
                Piece(word[0], piece.x + at * unit, piece.y, size * unit, piece.height, piece.line)
            )
            at += size
            _check(len(tokens))
    _check(len(tokens))
    return tokens


def _check(count: int) -> None:
    if count > MAX_TOKENS:
        raise PuzzleError(
            f"there are more than {MAX_TOKENS:,} separate cells and words; save so large a grid "
            "as plain text, in rows of equal length with nothing beside them"
        )


def lines_of(tokens: Iterable[Piece]) -> list[Line]:
    """From the top, each from the left."""
    lines: list[Line] = []
    for token in sorted(tokens, key=lambda token: token.y):
        if lines and token.y - lines[-1][0].y < 0.45 * min(token.height, lines[-1][0].height):
            lines[-1].append(token)
        else:
            lines.append([token])
    return [sorted(line, key=lambda token: token.x) for line in lines]


def are_apart(above: Piece, below: Piece) -> bool:
    """Whether there is room for an empty line between two lines."""
    return below.y - above.y > 1.9 * max(above.height, below.height)


def paragraphs_of(lines: list[Line]) -> list[list[Line]]:
    paragraphs = [lines[:1]]
    for above, line in pairwise(lines):
        if are_apart(above[0], line[0]):
            paragraphs.append([])
        paragraphs[-1].append(line)
    return paragraphs


def phrases_of(line: Sequence[Piece]) -> Iterator[Line]:
    """The runs of a line's tokens that only a space parts."""
    phrase = list(line[:1])
    for before, token in pairwise(line):
        if token.x - before.right >= SPACE * max(token.height, before.height):
            yield phrase
            phrase = []
        phrase.append(token)
    if phrase:
        yield phrase


def joined(tokens: Sequence[Piece]) -> Piece:
    """Neighbouring tokens as one piece."""
    text = tokens[0].text
    for before, token in pairwise(tokens):
        text += " " * (token.x - before.right > 0.15 * token.height) + token.text
    return tokens[0]._replace(text=text, width=tokens[-1].right - tokens[0].x)


def where(piece: Piece) -> str:
    return f"line {piece.line}" if piece.line else f"the line that begins with {piece.text[:20]!r}"


def sizes_in(line: Line) -> list[int]:
    """The numbers in a line such as `5 7`, `5x7` or `12`, which may give a size or a count."""
    text = joined(line).text if len(line) < 5 and len(line[0].text) < 20 else ""
    numbers = re.split(r"[\s,;x×X]+", text)
    return list(map(int, numbers)) if all(re.fullmatch(r"\d{1,3}", n) for n in numbers) else []


def is_row_like(text: str) -> bool:
    """Whether text is letters and holes, with little else."""
    sample = text[:200]
    odd = len(sample) - len(bare(sample)) - sum(map(sample.count, HOLES))
    return 5 * odd < len(sample) and not re.search("[:,;]|[!?]$", sample)


def style_of(text: str) -> tuple[bool, bool]:
    """Whether text is mostly capitals, and whether it is mostly digits."""
    capitals, small, digits = (
        sum(map(test, text[:200])) for test in (str.isupper, str.islower, str.isdigit)
    )
    return capitals > small, 2 * digits > len(bare(text[:200]))


@cache
def _english() -> frozenset[str]:
    return frozenset(english()) | {"a", "i", "wordsearch"}


def is_english(text: str) -> bool:
    """Whether text is made of common words, and so is unlikely to be a row of a grid."""
    words = re.findall(r"[^\W\d_]+", text.lower()) if len(text) < 200 else []
    return sum(map(len, words)) > 2 and all(word in _english() for word in words)
