"""Tells a file's kind from its first bytes and its extension, and picks its reader."""

import re
from collections.abc import Callable, Iterable, Sequence
from functools import cached_property
from itertools import chain

import webencodings

from wordseek.files import Input, decode, extension_of, name_of, read_bytes
from wordseek.model.errors import NoGridError, PuzzleError
from wordseek.model.puzzle import Puzzle
from wordseek.readers import literal
from wordseek.readers.exact import is_exact, json_puzzle
from wordseek.readers.named import named_puzzles
from wordseek.readers.pages import Pages, page_puzzles
from wordseek.readers.text import text_puzzles

SOURCE = (".json", ".ipuz", ".js", ".mjs", ".ts", ".py", ".java", ".c", ".cpp", ".cs")
SEPARATORS = {".csv": ",;\t", ".tsv": "\t"}
_SIGNATURES = {
    "pdf": rb"\s*%PDF-",
    "picture": rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|II[*+]\0|MM\0[*+]|RIFF....WEBP"
    rb"|\0...ftyp|BM....\0{4}",
    "other document": rb"\{\\rtf|PK\x03\x04.{26}mimetypeapplication/vnd.oasis.opendocument.text",
    "sheets": rb"PK\x03\x04|\xd0\xcf\x11\xe0",
}
_SVG = re.compile(r"\s*(<\?xml[^>]*>\s*)?(<![^>]*>\s*)*<svg")
_HTML = re.compile(r"\s*<(!doctype|html|head|body|table|div|pre|meta|h1|\?xml|!--)", re.IGNORECASE)

Found = Iterable[tuple[int, Puzzle]]
"""Puzzles, each after the page that would pick it."""


class File:
    """A file's bytes, and which of the table's kinds they are."""

    def __init__(self, source: Input, encoding: str | None, name: str | None = None) -> None:
        self.data, self.encoding = read_bytes(source), encoding
        self.extension = extension_of(name or name_of(source))
        self.separators = SEPARATORS.get(self.extension, "")
        self.kind = self._binary_kind() or self._text_kind()

    @cached_property
    def text(self) -> str:
        """A text file's text, which then takes the place of its bytes."""
        text, self.data = decode(self.data, self.encoding), b""
        return text

    def _binary_kind(self) -> str:
        kinds = (kind for kind, start in _SIGNATURES.items() if re.match(start, self.data, re.S))
        kind = next(kinds, "")
        is_old_word = kind == "sheets" and "WordDocument".encode("utf-16-le") in self.data
        if kind == "other document" or is_old_word:
            raise PuzzleError("this kind of document cannot be read; save it as .docx or PDF")
        return "docx" if kind == "sheets" and b"word/document" in self.data else kind

    def _text_kind(self) -> str:
        head = webencodings.decode(self.data[:10_000], "utf-8")[0]
        if _SVG.match(head):
            return "svg"
        if self.extension in (".html", ".htm") or _HTML.match(head):
            return "html"
        return "source" if self.extension in SOURCE or literal.looks_like_literal(head) else "text"


def puzzles_in(file: File, page: int | None = None, hints: Sequence[str] = ()) -> Found:
    """A file's puzzles, or that of one page: read exactly if it can be, and otherwise laid out."""
    whole, paged = READERS[file.kind]
    found = iter(whole(file, hints))
    first = next(found, None)
    if first is None and paged:
        yield from page_puzzles(paged(file), page, hints)
    elif first is None:
        raise NoGridError('no grid was found; give it as a list of rows, such as [["C", "A", "T"]]')
    elif page is None:
        yield first
        yield from found
    else:
        yield _on_page(page, first, found)


def _on_page(page: int, first: tuple[int, Puzzle], others: Found) -> tuple[int, Puzzle]:
    last = first
    for last in chain([first], others):
        if last[0] == page:
            return last
    raise PuzzleError(
        f"there is no page {page} with a puzzle; choose from {first[0]} to {last[0]}", "page"
    )


def _text(file: File, hints: Sequence[str]) -> Found:
    return enumerate(text_puzzles(file.text, file.separators, hints), 1)


def _source(file: File, hints: Sequence[str]) -> Found:
    """A small file of another extension may only begin like source, as a printed array does."""
    may_be_text = file.extension not in SOURCE and len(file.text) < literal.LARGE
    try:
        value = literal.parse(file.text)
        values = value if isinstance(value, list) and value and is_exact(value[0]) else [value]
        puzzles = [
            p for v in values for p in ([json_puzzle(v)] if is_exact(v) else named_puzzles(v))
        ]
    except PuzzleError:
        if not may_be_text or file.text.lstrip().startswith("{"):
            raise
        puzzles = []
    is_whole = puzzles and (puzzles[0].words or file.text.rstrip()[-1] in "]});`")
    return _text(file, hints) if may_be_text and not is_whole else enumerate(puzzles, 1)


def _picture(file: File, _: Sequence[str]) -> Found:
    from wordseek.readers.picture import picture_puzzles

    return enumerate(picture_puzzles(file.data), 1)


def _marked_html(file: File, _: Sequence[str]) -> Found:
    from wordseek.readers.html import marked_puzzles, parse

    return marked_puzzles(parse(file.data, file.encoding)) if b"data-wordseek" in file.data else []


def _marked_svg(file: File, _: Sequence[str]) -> Found:
    from wordseek.readers.marked import svg_puzzles

    return svg_puzzles(file.data)


def _marked_pdf(file: File, _: Sequence[str]) -> Found:
    from wordseek.readers.marked import pdf_puzzles

    return pdf_puzzles(file.data)


def _marked_docx(file: File, _: Sequence[str]) -> Found:
    from wordseek.readers.marked_word import docx_puzzles

    return docx_puzzles(file.data)


def _html_pages(file: File) -> Pages:
    from wordseek.readers.html import html_pieces, parse

    return Pages(1, [html_pieces(parse(file.data, file.encoding))].__getitem__)


def _svg_pages(file: File) -> Pages:
    from wordseek.readers.svg import svg_pieces

    return Pages(1, [svg_pieces(file.data)].__getitem__)


def _pdf_pages(file: File) -> Pages:
    from wordseek.readers.pdf import pdf_pages

    return pdf_pages(file.data)


def _docx_pages(file: File) -> Pages:
    from wordseek.readers.word import docx_pages

    pages = docx_pages(file.data)
    return Pages(len(pages), pages.__getitem__)


def _sheet_pages(file: File) -> Pages:
    from wordseek.readers.sheets import sheet_pages

    return sheet_pages(file.data)


READERS: dict[
    str, tuple[Callable[[File, Sequence[str]], Found], Callable[[File], Pages] | None]
] = {
    "text": (_text, None),
    "source": (_source, None),
    "picture": (_picture, None),
    "html": (_marked_html, _html_pages),
    "svg": (_marked_svg, _svg_pages),
    "pdf": (_marked_pdf, _pdf_pages),
    "docx": (_marked_docx, _docx_pages),
    "sheets": (lambda *_: (), _sheet_pages),
}
"""For each kind, what reads whole puzzles from it and, if that finds none, what gives its pages."""
