"""HTML pages and Word documents: paragraphs and tables, one after another."""

import re
from dataclasses import dataclass, field
from html.parser import HTMLParser
from xml.etree.ElementTree import Element, fromstring

from wordseek.layout.piece import Piece
from wordseek.model.errors import PuzzleError
from wordseek.readers.archive import opened
from wordseek.readers.flow import Flow

MAX_DEPTH = 32
_BLOCKS = {
    "p",
    "div",
    "li",
    "dt",
    "dd",
    "label",
    "button",
    "section",
    "header",
    "footer",
    "caption",
}
_APART = {"ul", "ol", "pre", "h1", "h2", "h3", "h4", "h5", "h6"}
_HIDDEN = {"script", "style", "title", "svg", "noscript", "template", "nav", "select", "footer"}


@dataclass
class _Box:
    """A document or a table's cell: runs of text, and the tables between them."""

    parts: list["list[str] | _Table"] = field(default_factory=list)

    def write(self, text: str) -> None:
        if not self.parts or isinstance(self.parts[-1], _Table):
            self.parts.append([])
        if isinstance(run := self.parts[-1], list):
            run.append(text)

    def text(self) -> str:
        """A vertical tab asks for a new line unless there is one already."""
        text = "".join(each for part in self.parts if isinstance(part, list) for each in part)
        return re.sub(r"\n? ?(?:\v ?)+", "\n", text).strip("\n")

    def pour(self, flow: Flow) -> None:
        for part in self.parts:
            if isinstance(part, list):
                flow.text(_Box([part]).text())
            elif any(
                isinstance(each, _Table) for row in part.rows for cell in row for each in cell.parts
            ):
                for cell in (
                    cell for row in part.rows for cell in row
                ):  # it only lays out the page
                    cell.pour(flow)
            else:
                flow.table([cell.text() for cell in row] for row in part.rows)
            flow.gap()


@dataclass
class _Table:
    rows: list[list[_Box]] = field(default_factory=list)


def _pieces(document: _Box) -> list[Piece]:
    flow = Flow()
    document.pour(flow)
    return flow.pieces


def _check(depth: int) -> None:
    if depth > MAX_DEPTH:
        raise PuzzleError(f"tables are nested more than {MAX_DEPTH} deep; save the grid on its own")


class _Page(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.document = self._box = _Box()
        self._open: list[tuple[_Box, _Table]] = []
        self._hidden, self._verbatim, self._after_word, self._last = "", False, False, ""

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        if self._hidden or tag in _HIDDEN or (tag == "button" and not self._open):
            self._hidden = self._hidden or tag
        elif tag == "input":
            value = dict(attrs).get("value") or ""
            self._box.write(value * (len(value) == 1 and dict(attrs).get("type", "text") == "text"))
        elif tag == "span" and self._after_word:  # a style sheet must be what parts the two
            self._box.write("  ")
        elif tag == "table":
            self._open.append((self._box, table := _Table()))
            self._box.parts.append(table)
            _check(len(self._open))
        elif tag in ("tr", "td", "th") and self._open:
            rows = self._open[-1][1].rows
            if tag == "tr" or not rows:
                rows.append([])
            if tag != "tr":
                span = dict(attrs).get("colspan") or ""
                self._box = _Box()
                rows[-1] += [
                    self._box,
                    *[_Box()] * (int(span) - 1 if re.fullmatch(r"\d\d?", span) else 0),
                ]
        else:
            self._verbatim |= tag in ("pre", "textarea")
            self._box.write(
                "\n" if tag == "br" else _break(tag) + "# " * (tag[:1] == "h" and tag in _APART)
            )

    def handle_endtag(self, tag: str) -> None:
        if self._hidden:
            self._hidden *= tag != self._hidden
        elif tag == "table" and self._open:
            self._box = self._open.pop()[0]
        else:
            self._after_word = tag == "span" and len(self._last) > 2
            self._verbatim &= tag not in ("pre", "textarea")
            self._box.write(_break(tag))

    def handle_data(self, data: str) -> None:
        self._last, self._after_word = data, False
        if not self._hidden:
            self._box.write(data if self._verbatim else re.sub(r"[ \t\r\n\v]+", " ", data))


def _break(tag: str) -> str:
    return "\v\n" if tag in _APART else "\v" * (tag in _BLOCKS)


def html_pages(text: str) -> list[list[Piece]]:
    page = _Page()
    try:
        page.feed(text)
        page.close()
    except AssertionError:
        raise PuzzleError("the page's markup is broken; save it again") from None
    return [_pieces(page.document)]


def docx_pages(data: bytes) -> list[list[Piece]]:
    with opened(data) as archive:
        document = _Box()
        _walk(fromstring(archive.read("word/document.xml")), document, 0)
    return [_pieces(document)]


def _name(element: Element) -> str:
    return element.tag.rpartition("}")[2]


def _walk(element: Element, box: _Box, depth: int) -> None:
    _check(depth)
    for child in element:
        name = _name(child)
        if name == "tbl":
            cells = [
                [c for c in row if _name(c) in ("tc", "sdt")] for row in child if _name(row) == "tr"
            ]
            box.parts.append(table := _Table([[_Box() for _ in row] for row in cells]))
            for row, boxes in zip(cells, table.rows, strict=True):
                for cell, inner in zip(row, boxes, strict=True):
                    _walk(cell, inner, depth + 1)
        elif name == "pPr":
            styles = (
                value for each in child if _name(each) == "pStyle" for value in each.attrib.values()
            )
            box.write("# " * any(style.startswith(("Heading", "Title")) for style in styles))
        elif name not in ("Fallback", "del"):
            box.write(
                {"t": child.text or "", "tab": "\t", "br": "\n", "noBreakHyphen": "-"}.get(name, "")
            )
            _walk(child, box, depth)
            box.write("\n" * (name == "p"))
