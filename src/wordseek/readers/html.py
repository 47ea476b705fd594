"""Web pages, as a browser would show them before any script runs."""

import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import filterfalse, groupby
from math import isqrt

from selectolax.lexbor import LexborHTMLParser, LexborNode, SelectolaxError

from wordseek.files import decode
from wordseek.layout.piece import Role
from wordseek.model.errors import PuzzleError
from wordseek.model.letters import length
from wordseek.model.puzzle import Puzzle
from wordseek.readers.flow import WIDEST_SPAN, Block, Paragraph, Table, document_pieces
from wordseek.readers.marked import puzzles_of
from wordseek.readers.pages import Pages
from wordseek.render import drawing
from wordseek.render.drawing import Mark

MAX_DEPTH = 200  # elements within elements
LONGEST_ROW = 30  # cells: a longer run whose number is square is a whole grid
FEW_BUTTONS = 5  # fewer side by side are controls; more may be the words of a game
_UNSEEN = (
    "head, script, style, svg, noscript, template, select, rt, rp, del, "
    "dialog:not([open]), [hidden], "
    "details:not([open]) > :not(summary)"
)
_HIDING = re.compile(
    r"display\s*:\s*none|visibility\s*:\s*hidden|(?:left|indent)\s*:\s*-\d{4}", re.IGNORECASE
)
# Style sheets fade things in and size a parent to nothing, so these count only on the element.
_INVISIBLE = re.compile(r"(?:opacity|font-size)\s*:\s*0(?:px)?\s*(?:;|$)")
_SHOWING = re.compile(rf"(?:display|visibility)\s*:|{_HIDING.pattern}")
_NOT_RULES = re.compile(r"/\*.*?\*/|@[^{};]*\{(?:[^{}]*\{[^{}]*\})*[^{}]*\}", re.DOTALL)
_INLINE = frozenset(
    "a abbr b bdi bdo big cite code em font i img input ins kbd mark ruby rp rt del "
    "s small span strike strong sub sup time tt u wbr".split()
)
_PARTS: dict[str | None, drawing.Role] = {
    "title": "Title", "level": "Level", "entry": "Word", "clue": "Clue", "message": "Message",
}  # fmt: skip
_HEADINGS = ("h1", "h2", "h3", "h4", "h5", "h6", "caption")
_APART = (*_HEADINGS, "ul", "ol", "dl", "pre", "hr", "section", "nav", "footer")


def _parse(data: bytes) -> LexborHTMLParser:
    """The page, in the encoding that it declares, or else UTF-8."""
    page = LexborHTMLParser(data, encoding=True)
    return LexborHTMLParser(decode(data, None)) if "\ufffd" in page.text() else page


def marked_puzzles(data: bytes) -> list[tuple[int, Puzzle]]:
    """The puzzle of a page that wordseek wrote, which names its parts."""
    marks: list[Mark] = []
    for node in _parse(data).css("[data-wordseek]") if b"data-wordseek" in data else ():
        part, language = node.attributes["data-wordseek"], node.attributes.get("data-language")
        if part == "grid":
            rows = ["\t".join(cell.text() for cell in row.css("td")) for row in node.css("tr")]
            marks[:0] = [Mark("Row", 1, n, row, language) for n, row in enumerate(rows, 1)]
        elif part in _PARTS:
            marks.append(Mark(_PARTS[part], 1, _number(node, "data-number"), node.text()))
    return puzzles_of((1, mark) for mark in marks)


def html_pages(data: bytes) -> Pages:
    """One page, of the text that is shown."""
    page = _parse(data)
    reader = _Reader(_hidden(page))
    pieces = document_pieces(reader.blocks(page.body, Role.TEXT, 0) if page.body else [])
    return Pages(1, [pieces].__getitem__)


def _hidden(page: LexborHTMLParser) -> set[int]:
    """The elements that the strongest rule about them hides."""
    rules = sorted(
        _rules(page),
        key=lambda rule: (
            rule[0].count("#"),
            len(re.findall(r"[.[:]", rule[0])),
            len(rule[0].split()),
        ),
    )
    styles: dict[int, str] = {}
    for selector, style in rules:
        with suppress(SelectolaxError):
            styles |= {node.mem_id: style for node in page.css(selector)}
    for node in page.css("[style]"):
        if _SHOWING.search(style := node.attributes["style"] or ""):
            styles[node.mem_id] = style
        if _INVISIBLE.search(style):
            styles[node.mem_id] = "display: none"
    hidden = {node for node, style in styles.items() if _HIDING.search(style)}
    return hidden.union(node.mem_id for node in page.css(_UNSEEN))


def _rules(page: LexborHTMLParser) -> Iterator[tuple[str, str]]:
    """Each selector and style that shows or hides, apart from those for some media only."""
    for sheet in page.css("style:not([media=print])"):
        for rule in _NOT_RULES.sub("", sheet.text()).split("}"):
            selectors, _, style = rule.partition("{")
            if _SHOWING.search(style):
                yield from ((selector, style) for selector in selectors.split(","))


class _Reader:
    def __init__(self, hidden: set[int]) -> None:
        self._hidden = hidden

    def _children(self, node: LexborNode) -> list[LexborNode]:
        shown = (
            child for child in node.iter(include_text=True) if child.mem_id not in self._hidden
        )
        return [child for child in shown if child.is_text_node or child.is_element_node]

    def blocks(self, node: LexborNode, role: Role, depth: int) -> list[Block]:
        """The paragraphs and tables in an element."""
        if depth > MAX_DEPTH:
            raise PuzzleError(
                f"elements are nested more than {MAX_DEPTH} deep; save the grid alone"
            )
        if node.tag == "table":
            return self._table(node, depth)
        if node.tag == "dl":
            return [self._definitions(node, depth)]
        if node.tag in ("pre", "textarea"):
            return [Paragraph(self._text(node, depth), role)]
        children = self._children(node)
        return self._side_by_side(children, role, depth) or self._flowing(children, role, depth)

    def _flowing(self, children: list[LexborNode], role: Role, depth: int) -> list[Block]:
        blocks: list[Block] = []
        for is_inline, group in groupby(children, _is_inline):
            if is_inline:
                text = "".join(self._text(child, depth + 1, keep_spaces=False) for child in group)
                lines = re.sub(" +", " ", text).strip(" ").splitlines()
                blocks += [Paragraph(line.strip(" "), role) for line in lines]
            else:
                _extend(blocks, [b for child in group for b in self._block(child, role, depth + 1)])
        return blocks

    def _block(self, node: LexborNode, role: Role, depth: int) -> list[Block]:
        blocks = self.blocks(node, role if role is Role.ASIDE else _role_of(node, role), depth)
        return [Paragraph(""), *blocks, Paragraph("")] if node.tag in _APART else blocks

    def _text(self, node: LexborNode, depth: int, keep_spaces: bool = True) -> str:
        if node.is_text_node:
            text = node.text_content or ""
            return text if keep_spaces else re.sub("[\t\n]", " ", text)
        if node.tag == "input":
            return _typed_letter(node)
        if node.tag == "br" or depth > MAX_DEPTH:
            return "\n"
        return "".join(self._text(child, depth + 1, keep_spaces) for child in self._children(node))

    def _side_by_side(self, children: list[LexborNode], role: Role, depth: int) -> list[Block]:
        """Elements with no text between them, which a style sheet sets out as cells or as words."""
        elements = list(filterfalse(_is_space, children))
        if len(elements) < 3 or any(each.is_text_node for each in elements):
            return []
        texts = [self._text(each, depth + 1).strip() for each in elements]
        if max(map(length, texts)) == 1:
            return [_table_of(elements, texts)]
        is_words = min(map(len, texts)) > 2 and _are_tiles(elements)
        return [Paragraph(" ".join(text.split()), role) for text in texts] if is_words else []

    def _definitions(self, node: LexborNode, depth: int) -> Table:
        """A row for each term, with its definition beside it."""
        rows: list[list[list[Block]]] = []
        for each in (each for each in node.css("dt, dd") if each.mem_id not in self._hidden):
            if each.tag == "dt" or not rows:
                rows.append([])
            rows[-1].append([Paragraph(" ".join(self._text(each, depth + 1).split()))])
        return Table(rows)

    def _table(self, table: LexborNode, depth: int) -> list[Block]:
        captions: list[Block] = []
        rows = []
        for part in self._children(table):
            if part.tag == "caption":
                captions += self._block(part, Role.TEXT, depth + 1)
            else:
                rows += [row for row in self._children(part) if row.tag == "tr"]
        return [*captions, Paragraph(""), Table(list(self._rows(rows, depth + 3))), Paragraph("")]

    def _rows(self, rows: list[LexborNode], depth: int) -> Iterator[list[list[Block]]]:
        covered: dict[int, int] = {}  # for each column, the first row that no cell above spans
        for number, row in enumerate(rows):
            cells: list[list[Block]] = []
            for cell in (child for child in self._children(row) if child.tag in ("td", "th")):
                while covered.get(len(cells), 0) > number:
                    cells.append([])
                columns = range(len(cells), len(cells) + min(_number(cell, "colspan"), WIDEST_SPAN))
                covered |= dict.fromkeys(columns, number + _number(cell, "rowspan"))
                cells += [self.blocks(cell, Role.TEXT, depth), *([] for _ in columns[1:])]
            yield cells


def _is_inline(node: LexborNode) -> bool:
    if node.is_text_node or node.tag == "br":
        return True
    return node.tag in _INLINE and all(each.tag in _INLINE | {"br"} for each in node.css("*"))


def _role_of(node: LexborNode, inherited: Role) -> Role:
    is_control = node.tag == "button" and inherited is Role.TEXT and len(node.text().strip()) > 1
    if is_control or node.tag in ("nav", "footer"):
        return Role.ASIDE
    if node.tag in _HEADINGS:
        return Role.HEADING
    return Role.BULLETED if node.tag == "li" else inherited


def _number(node: LexborNode, name: str) -> int:
    number = node.attributes.get(name) or ""
    return int(number) if re.fullmatch(r"[1-9]\d{0,8}", number) else 1


def _is_space(node: LexborNode) -> bool:
    return node.is_text_node and not node.text().strip()


def _typed_letter(field: LexborNode) -> str:
    value = field.attributes.get("value") or ""
    return value if len(value) == 1 and field.attributes.get("type") in (None, "text") else ""


def _are_tiles(elements: list[LexborNode]) -> bool:
    is_buttons = len(elements) > FEW_BUTTONS and {each.tag for each in elements} == {"button"}
    return is_buttons or all(map(_is_inline, elements))


def _table_of(elements: list[LexborNode], texts: list[str]) -> Table:
    """Cells as a table. One run of them is wrapped as its style says, or in a square."""
    rows: list[list[list[Block]]] = [[]]
    for element, text in zip(elements, texts, strict=True):
        if element.tag == "br":
            rows.append([])
        else:
            rows[-1].append([Paragraph(text)])
    cells, width = rows[0], _wrapping(elements)
    return Table(
        rows if rows[1:] else [cells[at : at + width] for at in range(0, len(cells), width)]
    )


def _wrapping(cells: list[LexborNode]) -> int:
    style = cells[0].parent.attributes.get("style") if cells[0].parent else ""
    if columns := re.search(r"columns\s*:\s*repeat\(\s*([1-9]\d{0,5})", style or ""):
        return int(columns[1])
    side = isqrt(len(cells))
    return side if side**2 == len(cells) > LONGEST_ROW else len(cells)


def _extend(blocks: list[Block], more: list[Block]) -> None:
    """Adds blocks, joining rows of cells into one table and empty lines into one."""
    for block in more:
        last = blocks[-1] if blocks else None
        if isinstance(last, Table) and isinstance(block, Table):
            last.rows.extend(block.rows)
        elif not last == block == Paragraph(""):
            blocks.append(block)
