"""Reads wordseek's own Word documents by their styles. People edit them, so what is seen counts."""

import io
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from typing import Any
from zipfile import ZipFile

from wordseek.languages.language import CODES, language_of
from wordseek.readers.marked import Found, puzzles_of
from wordseek.render.drawing import Mark, Role

_SEEN = ".//w:r[not(w:rPr/w:vanish or ancestor::w:del or ancestor::w:moveFrom)]"
_FURNITURE = ("PuzzleNote", "KeyNote", "KeyCell", "PuzzleCell")
_ROLES: dict[str, Role] = {"PuzzleWord": "Word", "PuzzleClue": "Clue", "KeyWord": "Word"}
_LISTS = {"PuzzleWord": "sheet", "PuzzleClue": "sheet", "KeyWord": "key"}  # each is numbered apart


def docx_puzzles(data: bytes) -> Found:
    """The puzzles of a document that wordseek wrote; none for any other."""
    import docx

    document = None
    with suppress(Exception):  # the reader of other documents says what is wrong with it
        if b'"PuzzleCell"' in ZipFile(io.BytesIO(data)).read("word/document.xml"):
            document = docx.Document(io.BytesIO(data))
    if not document:
        return []
    language = document.core_properties.language
    walk = _Walk(language if language in CODES else None)
    return puzzles_of((mark.puzzle, mark) for mark in walk.marks(document.element.body))


class _Walk:
    """Counts the puzzles, their keys and their entries as it goes through a document."""

    def __init__(self, language: str | None) -> None:
        self._language = language
        self._counts: Counter[tuple[str, int]] = Counter()
        self._puzzle = self._key = 0

    def marks(self, body: Any) -> Iterator[Mark]:
        for block in body:
            styles = set(block.xpath(".//w:pStyle/@w:val")) if block.tag.endswith("}tbl") else ()
            if "PuzzleCell" in styles:
                self._puzzle += 1
                for n, row in enumerate(block.tr_lst, 1):
                    cells = ("".join(map(_text, cell.p_lst)) for cell in row.tc_lst)
                    yield self._mark("Row", self._puzzle, n, "\t".join(cells))
            elif "KeyCell" in styles:
                self._key += 1
            else:
                for paragraph in block.iter("{*}p"):
                    yield from self._paragraph(paragraph)

    def _paragraph(self, paragraph: Any) -> Iterator[Mark]:
        """A title and a level belong to the grid that follows them."""
        style, text = paragraph.style, _text(paragraph)
        if style == "PuzzleTitle":
            aside = _text(paragraph, "Aside")  # which someone may have typed over
            title = text if _is_stand_in(aside) else aside + text
            yield self._mark("Title", self._puzzle + 1, 1, title)
        elif style == "PuzzleLevel":
            for level in self._levels(text):
                yield self._mark("Level", self._puzzle + 1, 1, level)
        elif style == "KeyMessage":
            yield self._mark("Message", self._key, 1, text)
        elif style not in _FURNITURE:
            yield from self._entry(style, text, _text(paragraph, "CluedWord"))

    def _entry(self, style: str, text: str, clued_word: str) -> Iterator[Mark]:
        puzzle = max(self._key if style == "KeyWord" else self._puzzle, 1)
        which_list = _LISTS.get(style, "other"), puzzle
        if text or clued_word:
            self._counts[which_list] += 1
        for role, part in ((_ROLES.get(style, "Other"), text), ("Word", clued_word)):
            if part:
                yield self._mark(role, puzzle, self._counts[which_list], part)

    def _levels(self, label: str) -> list[str]:
        names = language_of(self._language or "en").text
        return [level for level in ("easy", "medium", "hard") if label.endswith(names[level])]

    def _mark(self, role: Role, puzzle: int, number: int, text: str) -> Mark:
        return Mark(role, puzzle, number, text, self._language)


def _is_stand_in(title: str) -> bool:
    """Whether it is what a page says for a puzzle that has no title."""
    return not title or any(title == language_of(code).text["title"] for code in CODES)


def _text(paragraph: Any, style: str | None = None) -> str:
    """That of the runs in one character style; or, without one, in any but ours."""
    runs = paragraph.xpath(_SEEN)
    ours = ("Aside", "CluedWord")
    wanted = (run for run in runs if (run.style if run.style in ours else None) == style)
    return "".join(run.text for run in wanted).replace("\t", " ").strip()
