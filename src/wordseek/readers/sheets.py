"""Spreadsheets: xlsx, xls and ods."""

import io
import re
from collections.abc import Iterator
from xml.etree.ElementTree import iterparse
from zipfile import ZipFile

from python_calamine import CalamineWorkbook, SheetVisibleEnum

from wordseek.layout.piece import Piece
from wordseek.model.errors import PuzzleError
from wordseek.readers.archive import opened
from wordseek.readers.flow import Flow

MAX_SPAN = 5_000_000  # cells from a sheet's first filled one to its last
_FILLED = re.compile(
    rb"""<(?:\w+:)?c\s[^>]*?\br=["']([A-Za-z]{1,7})(\d{1,10})["'](?:[^>]*[^/>])?>"""
)


def sheet_pages(data: bytes) -> list[list[Piece]]:
    """The pieces of each visible sheet."""
    if data.startswith(b"PK"):
        with opened(data) as archive:
            _check(max(_spans(archive), default=0))  # calamine would set memory aside for them all
    try:
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        shown = [
            each.name for each in book.sheets_metadata if each.visible == SheetVisibleEnum.Visible
        ]
        loaded = [book.get_sheet_by_name(name) for name in shown]
    except (KeyboardInterrupt, SystemExit):
        raise
    except BaseException:  # a panic in calamine is not an Exception
        raise PuzzleError(
            "this is not a spreadsheet that can be read; save it again as .xlsx"
        ) from None
    pages = []
    for sheet in loaded:
        _check(sheet.height * sheet.width)
        flow = Flow()
        flow.table(
            ([_text(cell) for cell in row] for row in sheet.to_python()),
            (sheet.start or (0, 0))[0] + 1,
        )
        pages.append(flow.pieces)
    return pages


def _text(cell: object) -> str:
    if isinstance(cell, bool):
        return str(cell).upper()
    return str(int(cell) if isinstance(cell, float) and cell.is_integer() else cell)


def _check(span: int) -> None:
    if span > MAX_SPAN:
        raise PuzzleError(
            f"a sheet spans {span:,} cells, over the limit of {MAX_SPAN:,}; "
            "clear the far-off cells, or save it as CSV"
        )


def _spans(archive: ZipFile) -> Iterator[int]:
    for name in archive.namelist():
        if name == "content.xml":
            yield from _ods_spans(archive)
        elif name.endswith(".xml") and (places := _FILLED.findall(archive.read(name))):
            rows = {int(row) for _, row in places}
            columns = {
                sum(26**i * (c % 32) for i, c in enumerate(each[::-1]))
                for each in {c for c, _ in places}
            }
            yield (max(rows) - min(rows) + 1) * (max(columns) - min(columns) + 1)


def _ods_spans(archive: ZipFile) -> Iterator[int]:
    row = column = height = width = 0
    filled = False
    for _, element in iterparse(archive.open("content.xml")):
        tag = element.tag.rpartition("}")[2]
        repeats = next((int(v) for k, v in element.items() if k.endswith("-repeated")), 1)
        if tag.endswith("table-cell"):
            column += repeats
            if len(element) or any("value" in key for key in element.attrib):
                width, filled = max(width, column), True
        elif tag == "table-row":
            row += repeats
            height, column, filled = row if filled else height, 0, False
            element.clear()
        elif tag == "table":
            yield height * width
            row = height = width = 0
