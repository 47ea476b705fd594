"""Tells a file's kind from its first bytes and its extension, and picks its reader."""

import re
from collections.abc import Callable
from importlib import import_module
from typing import NamedTuple

from wordseek.files import Input, decode, extension_of, name_of, read_bytes
from wordseek.layout.piece import Piece
from wordseek.model.errors import PuzzleError
from wordseek.readers import literal

_SIGNATURES = {
    "pdf": re.compile(rb"\s*%PDF-"),
    "picture": re.compile(
        rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|II[*+]\0|MM\0[*+]|RIFF....WEBP|\0...ftyp", re.S
    ),
    "sheets": re.compile(rb"PK\x03\x04|\xd0\xcf\x11\xe0"),
}
_OTHER_DOCUMENTS = (
    b"mimetypeapplication/vnd.oasis.opendocument.text",
    "WordDocument".encode("utf-16-le"),
)
_SVG = re.compile(r"\s*(<\?xml[^>]*>\s*)?<svg")
_HTML = re.compile(r"\s*<(!doctype|html|head|body|table|div|pre|meta|h1|\?xml|!--)", re.I)
SOURCE = {".json", ".ipuz", ".js", ".mjs", ".ts", ".py", ".java", ".c", ".cpp", ".cs"}

# The module and function that give each kind's pages of pieces. They are imported when needed.
_PAGES = {
    "pdf": ("pdf_in", "pdf_pages"),
    "sheets": ("sheets", "sheet_pages"),
    "docx": ("documents", "docx_pages"),
    "html": ("documents", "html_pages"),
    "svg": ("svg_in", "svg_pages"),
}


class Leaves(NamedTuple):
    """A file's pages, each read when it is asked for."""

    number: int
    pieces: Callable[[int], list[Piece]]


class File(NamedTuple):
    kind: str
    """'text', 'source', 'picture', or a kind that has pages."""
    extension: str
    data: bytes = b""
    text: str = ""

    @classmethod
    def load(cls, path: Input, encoding: str | None, name: str | None = None) -> "File":
        data, extension = read_bytes(path), extension_of(name or name_of(path))
        kind = next((kind for kind, start in _SIGNATURES.items() if start.match(data)), "")
        if data.startswith(b"{\\rtf") or (
            kind == "sheets" and any(map(data.__contains__, _OTHER_DOCUMENTS))
        ):
            raise PuzzleError("this kind of document cannot be read; save it as .docx or PDF")
        if kind:
            return cls(
                "docx" if kind == "sheets" and b"word/document.xml" in data else kind,
                extension,
                data,
            )
        text = decode(data, encoding)
        if _SVG.match(text):
            kind = "svg"
        elif extension in (".html", ".htm") or _HTML.match(text):
            kind = "html"
        elif extension in SOURCE or literal.looks_like_literal(text):
            kind = "source"
        return cls(kind or "text", extension, text=text)

    def leaves(self) -> Leaves:
        module, function = _PAGES[self.kind]
        pages = getattr(import_module(f"wordseek.readers.{module}"), function)(
            self.data or self.text
        )
        return pages if isinstance(pages, Leaves) else Leaves(len(pages), pages.__getitem__)
