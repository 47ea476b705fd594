"""The XML of a Word document's paragraphs, tables, styles and lists. Lengths are in points.

python-docx has no calls for borders, shading, numbering or right-to-left text, and takes seconds
over the cells of a large grid.
"""

import re
from collections.abc import Iterable, Sequence
from html import escape

from wordseek.render.bidi import starts_right_to_left
from wordseek.render.paragraphs import Type

_LEFT_TO_RIGHT = re.compile(r"([A-Za-z0-9\u00c0-\u058f]+(?: +[A-Za-z\u00c0-\u058f]+)*)")
_TEXT = '<w:t xml:space="preserve">'
_SIDES = ("top", "left", "bottom", "right")


def twips(points: float) -> int:
    """Word's unit of length."""
    return round(20 * points)


def style_id(name: str) -> str:
    """What the text calls a style."""
    return name.replace(" ", "")


def paragraph_style(name: str, type: Type, font: str, layout: str = "") -> str:
    """`layout` is the XML of its spacing and alignment."""
    size, face = round(2 * type.size), escape(font)
    bold = "<w:b/><w:bCs/>" if type.bold else ""
    return (
        f'<w:style w:type="paragraph" w:customStyle="1" w:styleId="{style_id(name)}">'
        f'<w:name w:val="{name}"/><w:qFormat/><w:pPr>{layout}</w:pPr><w:rPr>'
        f'<w:rFonts w:ascii="{face}" w:hAnsi="{face}" w:cs="{face}"/>{bold}'
        f'<w:color w:val="{type.colour[1:]}"/><w:sz w:val="{size}"/><w:szCs w:val="{size}"/>'
        "</w:rPr></w:style>"
    )


def character_style(name: str, look: str = "") -> str:
    """`look` is the XML of its weight or colour."""
    return (
        f'<w:style w:type="character" w:customStyle="1" w:styleId="{style_id(name)}">'
        f'<w:name w:val="{name}"/><w:rPr>{look}</w:rPr></w:style>'
    )


def spacing(line: float, before: float = 0, after: float = 0, centred: bool = True) -> str:
    """Lines of an exact height, so that a page holds the same in any font."""
    space = f'w:before="{twips(before)}" w:after="{twips(after)}" w:line="{twips(line)}"'
    return f'<w:spacing {space} w:lineRule="exact"/>' + (
        '<w:jc w:val="center"/>' if centred else ""
    )


def runs(text: str, style: str = "", look: str = "", right_to_left: bool = False) -> str:
    """Text, in which a tab is a tab. Word must be told which parts run from right to left."""
    look = (f'<w:rStyle w:val="{style_id(style)}"/>' if style else "") + look
    is_mixed = starts_right_to_left(text, right_to_left)
    xml = ""
    for n, part in enumerate(_LEFT_TO_RIGHT.split(text) if is_mixed else ["", text]):
        direction = "" if n % 2 else "<w:rtl/>"
        content = escape(part).replace("\t", f"</w:t><w:tab/>{_TEXT}")
        if part:
            xml += f"<w:r><w:rPr>{look}{direction}</w:rPr>{_TEXT}{content}</w:t></w:r>"
    return xml


def paragraph(style: str, content: str = "", layout: str = "") -> str:
    """`content` is the XML of its runs."""
    return f'<w:p><w:pPr><w:pStyle w:val="{style_id(style)}"/>{layout}</w:pPr>{content}</w:p>'


def cell(content: str, width: float, fill: str | None = None, align: str = "center") -> str:
    """`content` is the XML of its paragraphs."""
    shading = f'<w:shd w:val="clear" w:color="auto" w:fill="{fill[1:]}"/>' if fill else ""
    size = f'<w:tcW w:w="{twips(width)}" w:type="dxa"/>'
    return f'<w:tc><w:tcPr>{size}{shading}<w:vAlign w:val="{align}"/></w:tcPr>{content}</w:tc>'


def table(
    rows: Iterable[Sequence[str]],
    widths: Sequence[float],
    height: float = 0,
    framed: bool = False,
    right_to_left: bool = False,
) -> str:
    """A centred table of cells. Its rows have an exact `height`, if one is given."""
    lines = "".join(f'<w:{side} w:val="single" w:sz="12" w:color="000000"/>' for side in _SIDES)
    margins = "".join(f'<w:{side} w:w="0" w:type="dxa"/>' for side in _SIDES)
    properties = [
        "<w:bidiVisual/>" if right_to_left else "",
        f'<w:tblW w:w="{sum(map(twips, widths))}" w:type="dxa"/><w:jc w:val="center"/>',
        f"<w:tblBorders>{lines}</w:tblBorders>" if framed else "",
        f'<w:tblLayout w:type="fixed"/><w:tblCellMar>{margins}</w:tblCellMar>',
    ]
    columns = "".join(f'<w:gridCol w:w="{twips(width)}"/>' for width in widths)
    exact = (
        f'<w:trPr><w:trHeight w:val="{twips(height)}" w:hRule="exact"/></w:trPr>' if height else ""
    )
    body = "".join(f"<w:tr>{exact}{''.join(row)}</w:tr>" for row in rows)
    head = f"<w:tblPr>{''.join(properties)}</w:tblPr><w:tblGrid>{columns}</w:tblGrid>"
    return f"<w:tbl>{head}{body}</w:tbl>"


def numbering(number: int, numbered: bool) -> tuple[str, str]:
    """A list of its own, which counts from 1 or has boxes to tick: its definition and its name."""
    kind, text = ("decimal", "%1.") if numbered else ("bullet", "□")
    return (
        f'<w:abstractNum w:abstractNumId="{number}"><w:lvl w:ilvl="0"><w:start w:val="1"/>'
        f'<w:numFmt w:val="{kind}"/><w:lvlText w:val="{text}"/></w:lvl></w:abstractNum>',
        f'<w:num w:numId="{number}"><w:abstractNumId w:val="{number}"/></w:num>',
    )
