"""Reads wordseek's own PDF and SVG files, which name each part that they print."""

import ctypes
from collections import defaultdict
from collections.abc import Callable, Iterable
from contextlib import suppress
from typing import Any, cast
from unicodedata import normalize

from wordseek.model.puzzle import Puzzle
from wordseek.render.drawing import Mark, Role

_FIRST_JOINED = "\u0590"  # Latin, Greek and Cyrillic come before it
_SVG_NAMES = ("role", "puzzle", "index", "text")
Found = list[tuple[int, Puzzle]]
Parts = dict[str, dict[int, str]]  # the texts of each role, by their numbers


def puzzles_of(marks: Iterable[tuple[int, Mark]]) -> Found:
    """Each puzzle and its page, from marks and their pages. Clues without words are left out."""
    found: list[tuple[int, str | None, Parts]] = []
    latest: dict[int, tuple[int, str | None, Parts]] = {}
    for page, mark in marks:
        # In files that were joined into one, several puzzles have the same number.
        known = latest.get(mark.puzzle)
        if not known or (mark.role in ("Level", "Title", "Row") and known[0] != page):
            known = latest[mark.puzzle] = page, mark.language, defaultdict(dict)
            found.append(known)
        known[2][mark.role][mark.number] = mark.text
    return [(page, _puzzle(parts, language)) for page, language, parts in found if parts["Row"]]


def _puzzle(parts: Parts, language: str | None) -> Puzzle:
    rows, words, clues = (dict(sorted(parts[role].items())) for role in ("Row", "Word", "Clue"))
    return Puzzle(
        [
            [cell or None for cell in row.split("\t")]
            for row in "\n".join(rows.values()).split("\n")
        ],
        words.values(),
        parts["Title"].get(1),
        message=parts["Message"].get(1),
        clues={words[n]: clue for n, clue in clues.items() if n in words},
        left_out=[*(clue for n, clue in clues.items() if n not in words), *parts["Other"].values()],
        language=language,
        level=parts["Level"].get(1),
    )


def _unedited(printed: list[tuple[int, Mark, str]], letters: Callable[[str], object]) -> Found:
    """The puzzles, unless some text no longer says what its mark does: then what is seen counts."""
    for _, mark, text in printed:
        said, seen = ("".join(filter(str.isalnum, normalize("NFKD", s))) for s in (mark.text, text))
        # A message follows its label, and a clue's length or `(missing)` follows an entry.
        has_more = mark.role == "Message" or _brackets(text) > _brackets(mark.text)
        agrees = set(said) <= set(seen) if has_more else letters(said) == letters(seen)
        if not agrees and mark.role != "Level":  # which is printed in the page's language
            return []
    return puzzles_of((page, mark) for page, mark, _ in printed)


def _brackets(text: str) -> int:
    return text.count("(") + text.count(")")


def _as_extracted(text: str) -> object:
    """PDFium reorders the letters of a page in a joined script, and may repeat them."""
    return sorted(text) if max(text, default="") < _FIRST_JOINED else set(text)


def svg_puzzles(data: bytes) -> Found:
    """The puzzle of an SVG that wordseek wrote; none for any other."""
    from xml.etree.ElementTree import ParseError, fromstring

    if b"data-role=" not in data:
        return []
    printed = []
    try:
        for group in fromstring(data).iterfind(".//{*}g[@data-role]"):
            role, puzzle, number, text = (group.attrib[f"data-{name}"] for name in _SVG_NAMES)
            mark = Mark(cast(Role, role), int(puzzle), int(number), text, group.get("lang"))
            printed.append((1, mark, "".join(group.itertext())))
    except (ParseError, LookupError, ValueError):
        return []
    return _unedited(printed, str)


def pdf_puzzles(data: bytes) -> Found:
    """The puzzles of a PDF that wordseek wrote; none for any other."""
    from pypdfium2 import PdfiumError

    from wordseek.render.pdfium import open_pdf

    with suppress(PdfiumError), open_pdf(data) as document:
        if document.get_metadata_value("Creator") == "wordseek":
            pages = enumerate(document, 1)
            printed = [(n, *each) for n, page in pages for each in _pdf_marks(page)]
            return _unedited(printed, _as_extracted)
    return []


def _pdf_marks(page: Any) -> list[tuple[Mark, str]]:
    """Each mark of a page, and the text inside it."""
    from pypdfium2 import raw

    letters = page.get_textpage()
    inside: dict[int, tuple[Any, list[str]]] = {}
    for index in range(letters.count_chars()):
        mark = raw.FPDFPageObj_GetMark(raw.FPDFText_GetTextObject(letters, index), 0)
        if mark and raw.FPDFPageObjMark_CountParams(mark):
            _, text = inside.setdefault(ctypes.addressof(mark.contents), (mark, []))
            text.append(chr(raw.FPDFText_GetUnicode(letters, index)))
    marks = [(_pdf_mark(mark, raw), "".join(text)) for mark, text in inside.values()]
    page.close()
    return marks


def _pdf_mark(mark: Any, raw: Any) -> Mark:
    def number(key: bytes) -> int:
        raw.FPDFPageObjMark_GetParamIntValue(mark, key, value := ctypes.c_int())
        return value.value

    def blob(key: bytes) -> bytes:
        raw.FPDFPageObjMark_GetParamBlobValue(mark, key, None, 0, size := ctypes.c_ulong())
        buffer = (ctypes.c_ubyte * size.value)()
        raw.FPDFPageObjMark_GetParamBlobValue(mark, key, buffer, size.value, size)
        return bytes(buffer)

    raw.FPDFPageObjMark_GetName(mark, name := (ctypes.c_ushort * 16)(), 32, ctypes.c_ulong())
    role = cast(Role, bytes(name).decode("utf-16-le", "replace").rstrip("\0"))
    said, language = blob(b"Text").decode("utf-16", "replace"), blob(b"Lang").decode("latin-1")
    return Mark(role, number(b"Puzzle"), number(b"Index"), said, language or None)
