"""Reads a PDF."""

import ctypes
import math
import re
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from functools import lru_cache
from itertools import groupby

import pypdfium2 as pdfium
import pypdfium2.raw as raw

from wordseek.layout.piece import Piece
from wordseek.model.errors import NoGridError, PuzzleError
from wordseek.model.puzzle import Puzzle
from wordseek.readers.kinds import Leaves

TOUCHING = 0.07  # of the type's size: letters closer than this are one word
MARGIN = 30  # points from the top or bottom in which small type is a running head or foot
PIXELS = 2600  # the longer side of a page that is read as a picture
SCANNED = 8  # pages of a scanned book that are tried for a grid
_RIGHT_TO_LEFT = re.compile("[\u0590-\u08ff]+")


@contextmanager
def _guarded() -> Iterator[None]:
    try:
        yield
    except pdfium.PdfiumError:
        raise PuzzleError(
            "the PDF is damaged or has a password; save it again without one"
        ) from None


@_guarded()
def pdf_pages(data: bytes) -> Leaves:
    document = pdfium.PdfDocument(data)
    return Leaves(len(document), lru_cache(16)(_guarded()(lambda n: _words(document[n]))))


def _letters(page: pdfium.PdfPage) -> Iterator[tuple[int, Piece]]:
    """Each letter's angle, and its place in the frame of text at that angle."""
    text, (_, floor, _, ceiling) = page.get_textpage(), page.get_bbox()
    matrix, x, y = raw.FS_MATRIX(), ctypes.c_double(), ctypes.c_double()
    for index in range(text.count_chars()):
        code = raw.FPDFText_GetUnicode(text, index)
        raw.FPDFText_GetMatrix(text, index, matrix)
        raw.FPDFText_GetCharOrigin(text, index, x, y)
        size = abs(raw.FPDFText_GetFontSize(text, index)) * math.hypot(matrix.c, matrix.d)
        real = raw.FPDFText_IsGenerated(text, index) != 1 and (
            0 < code < 0xD800 or 0xE000 <= code < 0x110000
        )
        if real and size > 0 and (size >= 10 or floor + MARGIN < y.value < ceiling - MARGIN):
            angle = math.atan2(matrix.b, matrix.a)
            cos, sin = math.cos(angle), math.sin(angle)
            left, bottom, right, top = text.get_charbox(index, loose=True)
            along, down = x.value * cos + y.value * sin, x.value * sin - y.value * cos
            width = right - left if abs(cos) > 0.5 else top - bottom
            letter = "-" if code in (2, 0xFFFE) else chr(code) if code > 31 else " "
            yield (
                round(math.degrees(angle)) % 360,
                Piece(letter, along, down - 0.35 * size, width, size),
            )


def _words(page: pdfium.PdfPage) -> list[Piece]:
    """The words that lie the way most of the page's text does."""
    letters, areas = list(_letters(page)), Counter[int]()
    for angle, letter in letters:
        areas[angle] += round(letter.height**2)
    upright = max(areas, key=areas.__getitem__, default=0)
    words: list[Piece] = []
    level = (letter for angle, letter in letters if angle == upright)
    for letter in (_glyph(list(group)) for _, group in groupby(level, lambda each: each[1:3])):
        if words and _continues(words[-1], letter):
            word, left = words[-1], min(words[-1].x, letter.x)
            words[-1] = word._replace(
                text=word.text + letter.text, x=left, width=max(letter.right, word.right) - left
            )
        else:
            words.append(letter)
    return [word for word in words if not word.text.isspace()]


def _glyph(letters: list[Piece]) -> Piece:
    """Letters that share an origin, as one piece: a ligature, or a phrase in a joined script."""
    # pdfium turns right-to-left words round, even where the file gives them in reading order.
    text = _RIGHT_TO_LEFT.sub(lambda word: word[0][::-1], "".join(each.text for each in letters))
    return letters[0]._replace(text=text, width=sum(each.width for each in letters))


def _continues(word: Piece, letter: Piece) -> bool:
    if word.text.isspace() or letter.text.isspace() or abs(letter.y - word.y) > 0.2 * letter.height:
        return False
    slack = TOUCHING * letter.height
    return letter.x < word.right + slack and word.x < letter.right + slack


@_guarded()
def read_scan(data: bytes, page: int | None) -> Puzzle | None:
    """The first puzzle on the pages that are pictures; None if no page is."""
    document = pdfium.PdfDocument(data)
    count = len(document)
    scans = [
        n
        for n in ([page - 1] if page else range(min(count, SCANNED)))
        if _has_pictures(document[n])
    ]
    if not scans:
        return None
    from wordseek.readers.picture import read_image

    for number in scans:
        with suppress(NoGridError):
            scan = document[number]
            puzzle = read_image(scan.render(scale=PIXELS / max(scan.get_size())).to_pil())
            note = f"this is page {number + 1} of {count}; choose another with --page"
            return replace(puzzle, notes=puzzle.notes + (note,) * (count > 1 and not page))
    raise NoGridError(f"no grid was found by page {scans[-1] + 1}; name its page with --page")


def _has_pictures(page: pdfium.PdfPage) -> bool:
    """Whether a page has an image, or so many shapes that they may be letters."""
    kinds = Counter(each.type for each in page.get_objects())
    return bool(kinds[raw.FPDF_PAGEOBJ_IMAGE] or kinds[raw.FPDF_PAGEOBJ_PATH] > 20)
