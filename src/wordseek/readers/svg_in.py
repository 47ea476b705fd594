"""Reads the text of a plain SVG picture, such as wordseek draws."""

from xml.etree.ElementTree import ParseError, fromstring

from wordseek.layout.piece import Piece
from wordseek.model.errors import PuzzleError

_ANCHORS = {"middle": 0.5, "end": 1}
LETTER = 0.45  # of the type's size: about the least that a letter's width comes to


def svg_pages(text: str) -> list[list[Piece]]:
    try:
        root, pieces = fromstring(text), []
        for label in root.iterfind(".//{*}text"):
            style, words = root.attrib | label.attrib, "".join(label.itertext())
            x, y, size = (
                float(style.get(name, "16").removesuffix("px")) for name in ("x", "y", "font-size")
            )
            if not (abs(x) + abs(y) < 1e6 and 0.01 < size < 1e6):
                raise ValueError
            width = len(words) * LETTER * size
            pieces.append(
                Piece(
                    words,
                    x - _ANCHORS.get(style.get("text-anchor", ""), 0) * width,
                    y - size / 3,
                    width,
                    size,
                )
            )
    except (ParseError, ValueError):
        raise PuzzleError("this SVG cannot be read; save it as PDF or PNG") from None
    return [pieces]
