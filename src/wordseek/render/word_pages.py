"""A Word document's pages, sized by the same plan as a PDF's."""

import math
from collections.abc import Mapping, Sequence
from itertools import pairwise

from wordseek.model.errors import PuzzleError
from wordseek.model.grid import Place
from wordseek.render import word_xml as xml
from wordseek.render.bidi import starts_right_to_left
from wordseek.render.design import Design
from wordseek.render.drawing import FAINT, PALE
from wordseek.render.escaping import printable
from wordseek.render.grids import cell_size, tinted
from wordseek.render.key_plans import Key
from wordseek.render.lists import Columns, columns_for
from wordseek.render.paragraphs import Type
from wordseek.render.plans import plan_for
from wordseek.render.sheet import Entry, Sheet
from wordseek.render.worksheets import share_for, under_name_line

MAX_COLUMNS = 63  # of a table in Word
FONT = "Arial"  # which Word, Google Docs and LibreOffice all have, in Hebrew and Arabic too
NARROWING = 0.88  # Arial is this much wider than the font with which a page is planned
SLACK = 24  # points kept free at the foot, since programs differ a little
FIRST_LIST = 100  # past the numbers of the lists that a new document has
BOLD = "<w:b/><w:bCs/>"


class WordPages:
    """Collects the XML of a document's body, and of the lists that it numbers."""

    def __init__(self, design: Design) -> None:
        self._design = design
        self._cells: dict[int, float] = {}
        self.body: list[str] = []
        self.lists: list[tuple[str, str]] = []

    def styles(self) -> list[str]:
        """The styles, by whose names the document is read back."""
        design, note = self._design, self._design.note
        font = design.fonts.in_order(False)[0].family if design.fonts.has_own else FONT
        text = Type(design.fonts, note.size)
        plain = xml.spacing(note.leading)
        looks = dict.fromkeys(["Puzzle Note", "Puzzle Level"], (note, plain))
        looks |= dict.fromkeys(
            ["Puzzle Cell", "Key Note", "Key Cell", "Key Message"], (text, plain)
        )
        looks |= dict.fromkeys(["Puzzle Word", "Puzzle Clue", "Key Word"], (text, ""))
        looks["Puzzle Title"] = design.title, xml.spacing(design.title.leading)
        styles = [xml.paragraph_style(name, type, font, at) for name, (type, at) in looks.items()]
        return [*styles, xml.character_style("Aside"), xml.character_style("Clued Word", BOLD)]

    def add_puzzle(self, sheet: Sheet) -> None:
        """A page with a puzzle."""
        design, grid = self._design, sheet.grid
        if grid.width > MAX_COLUMNS:
            raise PuzzleError(
                f"a table in Word has {MAX_COLUMNS} columns at most; write PDF", "size"
            )
        area = under_name_line(design, numbered=False)
        plan = plan_for([sheet], design, area._replace(height=area.height - SLACK), NARROWING)
        share = share_for(sheet, plan, design)
        self._cells[sheet.number] = share.cell
        self._name_line(sheet)
        if sheet.label:
            self._text("Puzzle Level", sheet.label, look=BOLD)
        title = plan.heading.title
        self._text("Puzzle Title", sheet.title, title, "" if sheet.puzzle.title else "Aside")
        self._text("Puzzle Note", sheet.instructions, after=design.note.size)
        self._grid(sheet, "Puzzle Cell", share.cell)
        self._text(
            "Puzzle Note", sheet.message_prompt, before=design.note.size if sheet.blanks else 0
        )
        if sheet.blanks:
            blanks = sheet.blanks.replace("_", "__\N{NO-BREAK SPACE}").replace(" ", "    ")
            layout = "<w:bidi/>" if sheet.right_to_left else ""
            layout += xml.spacing(2 * design.note.size, after=design.note.size)
            content = xml.runs(blanks, right_to_left=sheet.right_to_left)
            self.body.append(xml.paragraph("Puzzle Note", content, layout))
        self._list(sheet, sheet.entries, share.columns, "Puzzle")

    def add_key(self, key: Key) -> None:
        """A page with the answers' cells shaded."""
        sheet, answers = key.sheet, key.answers
        design, area = self._design, self._design.area(numbered=False)
        self._text("Key Note", sheet.say("answers"), design.title, new_page=True)
        self._text("Key Note", key.name, look=BOLD, after=design.note.size)
        fills = {
            cell: tinted(a.colour, 0.3) for a in answers for m in a.matches for cell in m.cells
        }
        room = cell_size(sheet.grid.height, sheet.grid.width, area.width, 0.6 * area.height)
        self._grid(sheet, "Key Cell", min(self._cells[sheet.number], room), fills)
        message = printable(sheet.puzzle.message or "")
        label = xml.runs(sheet.say("message_label") + ": ", "Aside") if message else ""
        layout = "<w:bidi/>" if sheet.language.right_to_left else ""
        layout += xml.spacing(2 * design.note.size)
        self.body.append(xml.paragraph("Key Message", label + xml.runs(message), layout))
        type = Type(design.fonts, design.list_sizes[2])
        columns = columns_for([sheet.hidden], type, NARROWING * area.width, design.style, True)
        self._list(sheet, sheet.hidden, columns, "Key")

    def _name_line(self, sheet: Sheet) -> None:
        design = self._design
        width, layout = design.area(numbered=False).width, ""
        if self.body:
            layout += "<w:pageBreakBefore/>"
        if design.style.book:
            self.body.append(xml.paragraph("Puzzle Note", "", layout + xml.spacing(1)))
            return
        stops = (xml.twips(0.62 * width), xml.twips(width - 1))
        tabs = "".join(f'<w:tab w:val="left" w:leader="underscore" w:pos="{at}"/>' for at in stops)
        layout += f"<w:tabs>{tabs}</w:tabs>" + ("<w:bidi/>" if sheet.language.right_to_left else "")
        layout += xml.spacing(design.note.leading, after=design.note.leading, centred=False)
        text = f"{sheet.say('name')}: \t  {sheet.say('date')}: \t"
        self.body.append(
            xml.paragraph("Puzzle Note", xml.runs(text), layout + '<w:jc w:val="left"/>')
        )

    def _text(
        self,
        style: str,
        text: str,
        type: Type | None = None,
        character_style: str = "",
        look: str = "",
        before: float = 0,
        after: float = 0,
        new_page: bool = False,
    ) -> None:
        layout = "<w:pageBreakBefore/>" if new_page else ""
        layout += "<w:bidi/>" if starts_right_to_left(text) else ""
        layout += xml.spacing((type or self._design.note).leading, before, after)
        look = BOLD + _size(type.size) if type else look
        self.body.append(xml.paragraph(style, xml.runs(text, character_style, look), layout))

    def _grid(
        self, sheet: Sheet, style: str, side: float, fills: Mapping[Place, str] | None = None
    ) -> None:
        type = self._design.letters(sheet.grid, side)
        is_shape, rows = None in sheet.grid.alphabet.values(), []
        faint = f'<w:color w:val="{FAINT[1:]}"/>' if fills else ""
        layout = "<w:keepNext/>" + xml.spacing(min(type.leading, side))
        for r, row in enumerate(sheet.grid):
            cells = []
            for c, text in enumerate(row):
                fill = (fills or {}).get((r, c))
                letter = xml.runs(
                    printable(text or ""), look=(BOLD if fill else faint) + _size(type.size)
                )
                tile = PALE if text and is_shape else None
                cells.append(xml.cell(xml.paragraph(style, letter, layout), side, fill or tile))
            rows.append(cells)
        self.body.append(xml.table(rows, [side] * sheet.grid.width, side, framed=not is_shape))

    def _list(self, sheet: Sheet, entries: Sequence[Entry], columns: Columns, part: str) -> None:
        """One row, with a cell for each column."""
        if not entries:
            return
        number, size = FIRST_LIST + len(self.lists), columns.type.size
        self.lists.append(xml.numbering(number, columns.numbered))
        marker = (2 if columns.numbered else 1.2) * size
        most = self._design.area(numbered=False).width / columns.across
        width = min(marker + columns.text / NARROWING + 2 * size, most)
        layout = f'<w:numPr><w:ilvl w:val="0"/><w:numId w:val="{number}"/></w:numPr>'
        layout += "<w:bidi/>" if sheet.right_to_left else ""
        layout += xml.spacing(columns.type.leading, after=0.2 * size, centred=False)
        layout += f'<w:ind w:left="{xml.twips(marker)}" w:hanging="{xml.twips(marker)}"/>'
        layout += f"<w:rPr>{_size(size)}</w:rPr>"
        items = [
            xml.paragraph(
                f"{part} {'Clue' if e.clue else 'Word'}", _entry(e, columns, sheet), layout
            )
            for e in entries
        ]
        ends = [math.ceil(n * len(items) / columns.across) for n in range(columns.across + 1)]
        cells = [xml.cell("".join(items[a:b]), width, align="top") for a, b in pairwise(ends)]
        self.body.append(
            xml.table([cells], [width] * len(cells), right_to_left=sheet.right_to_left)
        )
        self.body.append(xml.paragraph("Puzzle Note", "", xml.spacing(1)))  # ends the table


def _entry(entry: Entry, columns: Columns, sheet: Sheet) -> str:
    def runs(text: str, style: str = "") -> str:
        return xml.runs(text, style, _size(columns.type.size), sheet.right_to_left)

    if not entry.clue:
        return runs(entry.name)
    if entry.name:
        return runs(entry.name, "Clued Word") + runs("   ", "Aside") + runs(entry.clue)
    blank = "__________ " if columns.lead else ""
    return runs(blank, "Aside") + runs(entry.clue) + runs(f" {entry.hint}", "Aside")


def _size(points: float) -> str:
    halves = max(round(2 * points), 2)
    return f'<w:sz w:val="{halves}"/><w:szCs w:val="{halves}"/>'
