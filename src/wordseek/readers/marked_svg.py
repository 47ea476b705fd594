"""Reads the marks of wordseek's own SVG files."""

from typing import cast
from xml.etree.ElementTree import Element, ParseError, fromstring

from wordseek.readers.marked import Found, Printed, unedited_puzzles
from wordseek.render.drawing import Mark, Role


def svg_puzzles(data: bytes) -> Found:
    """The puzzle of an SVG that wordseek wrote; none for any other."""
    if b"data-role=" not in data:
        return []
    try:
        groups = fromstring(data).iterfind(".//{*}g[@data-role]")
        printed = [Printed(1, _mark(group), "".join(group.itertext())) for group in groups]
    except (ParseError, LookupError, ValueError):
        return []
    return unedited_puzzles(printed)


def _mark(group: Element) -> Mark:
    role, puzzle, number, text = (
        group.attrib[f"data-{name}"] for name in ("role", "puzzle", "index", "text")
    )
    language, printed = group.get("lang"), group.get("data-printed")
    return Mark(cast(Role, role), int(puzzle), int(number), text, language, printed)
