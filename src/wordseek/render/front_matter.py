"""A book's first pages: its title, how to play, and its contents."""

import math
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from wordseek.render.design import Design
from wordseek.render.drawing import FAINT, GREY, INK, Area, Box, Drawing, Shape, mirrored
from wordseek.render.escaping import printable
from wordseek.render.headings import title_type
from wordseek.render.paragraphs import Type
from wordseek.render.sheet import Sheet

# In ems:
RULES_WIDTH = 24  # a line that is easy to read
SPACING = 0.35  # between the lines of the contents
NUMBER, PAGE_NUMBER, GAP = 2.0, 2.4, 2.0  # room before a name, after it, and between columns


class Line(NamedTuple):
    """One item of the contents. `place` counts the puzzles from 0, and the keys come last."""

    place: int
    name: list[str]


def book_title(sheets: Sequence[Sheet], design: Design) -> str:
    """The title that was given, or one that all the puzzles share."""
    titles = {sheet.title for sheet in sheets}
    shared = titles.pop() if len(titles) == 1 else sheets[0].say("title")
    return printable(design.style.title or shared)


def front_matter(
    sheets: Sequence[Sheet],
    design: Design,
    area_of: Callable[[int], Area],
    first_puzzle: int,
    with_keys: bool,
) -> list[Drawing]:
    """The contents begin on page 3. The rules go on the page that would be left empty."""
    pages = [design.page(book_title(sheets, design)) for _ in range(1, first_puzzle)]
    pages[0].shapes += _title_page(pages[0].title, sheets[0], design, area_of(1))
    contents = contents_pages(sheets, design, area_of(3), with_keys)
    for number, columns in enumerate(contents, 3):
        pages[number - 1].shapes += _contents(
            columns, sheets, design, area_of(number), first_puzzle
        )
    rules_page = first_puzzle - 1 if len(contents) % 2 else 2
    pages[rules_page - 1].shapes += _rules(sheets, design, area_of(rules_page))
    return pages


def _title_page(title: str, sheet: Sheet, design: Design, area: Area) -> Iterator[Shape]:
    """The title in a grid's frame, above the kind of puzzle in an answer's loop."""
    middle, inner = area.middle, 0.8 * area.width
    yield Box(area.centre, middle, area.width - 2, area.height - 2, area.width / 30, INK, 2)
    yield Box(
        area.centre, middle, area.width - 12, area.height - 12, area.width / 30 - 5, INK, 0.75
    )
    type = title_type([title], design.title._replace(size=1.9 * design.title.size), inner)
    lines = type.wrap_evenly(title, inner)
    top = area.top + 0.38 * area.height - len(lines) * type.leading / 2
    yield from type.stack(lines, area.centre, top)
    small = Type(design.fonts, max(0.7 * design.title.size, design.note.size))
    y, kind = top + len(lines) * type.leading + 2 * small.size, sheet.say("title")
    if kind != title:
        height = 2 * small.size
        yield Box(area.centre, y, small.width(kind) + 1.2 * height, height, height / 2, INK, 1.2)
        yield small.label(kind, area.centre, y)
    if design.style.large_print:
        yield small.label(sheet.say("large_print"), area.centre, area.top + 0.9 * area.height)


def shared_instructions(sheets: Sequence[Sheet]) -> str:
    """Those of every puzzle, or nothing if they differ."""
    instructions = {sheet.instructions for sheet in sheets}
    return instructions.pop() if len(instructions) == 1 else ""


def _rules(sheets: Sequence[Sheet], design: Design, area: Area) -> Iterator[Shape]:
    text = Type(design.fonts, max(_text(design).size, 0.55 * design.title.size))
    shared = shared_instructions(sheets) if design.style.instructions is None else ""
    width = min(area.width, RULES_WIDTH * text.size)
    lines = [*text.wrap_evenly(shared, width), "", *text.wrap_evenly(sheets[0].say("rules"), width)]
    heading = design.title.wrap(sheets[0].say("how_to_play"), area.width)
    height = len(heading) * design.title.leading + (text.leading if shared else 0)
    top = area.top + 0.35 * max(area.height - height - len(lines) * text.leading, 0)
    yield from design.title.stack(heading, area.centre, top)
    yield from (line for line in text.stack(lines, area.centre, top + height) if line.text)


def _text(design: Design) -> Type:
    return Type(design.fonts, max(design.note.size, 11))


def contents_pages(
    sheets: Sequence[Sheet], design: Design, area: Area, with_keys: bool
) -> list[list[list[Line]]]:
    """Each page's columns. There are two if one would not do, and few names would wrap."""
    type = _text(design)
    names = [*(sheet.name for sheet in sheets), *([sheets[0].say("answers")] if with_keys else [])]
    room = _under_heading(design, area).height
    narrow = _column_width(area, type, 2) - (NUMBER + PAGE_NUMBER) * type.size
    is_long = len(names) * (type.leading + SPACING * type.size) > room
    across = (
        2 if is_long and sum(type.width(name) > narrow for name in names) <= len(names) / 5 else 1
    )
    width = _column_width(area, type, across) - (NUMBER + PAGE_NUMBER) * type.size
    lines = [Line(place, type.wrap(name, width)) for place, name in enumerate(names)]
    count = across * math.ceil(len(_filled(lines, type, room)) / across)
    even = sum(_height(line, type) for line in lines) / count
    while len(columns := _filled(lines, type, min(even, room))) > count:
        even += type.size
    return [columns[first : first + across] for first in range(0, len(columns), across)]


def _filled(lines: Sequence[Line], type: Type, height: float) -> list[list[Line]]:
    columns: list[list[Line]] = []
    used = math.inf
    for line in lines:
        used += _height(line, type)
        if used > height:
            columns.append([])
            used = _height(line, type)
        columns[-1].append(line)
    return columns


def _height(line: Line, type: Type) -> float:
    return len(line.name) * type.leading + SPACING * type.size


def _under_heading(design: Design, area: Area) -> Area:
    return area.below(1.6 * design.title.leading)


def _column_width(area: Area, type: Type, across: int) -> float:
    return (area.width + GAP * type.size) / across - GAP * type.size


def _contents(
    columns: list[list[Line]], sheets: Sequence[Sheet], design: Design, area: Area, first_page: int
) -> list[Shape]:
    type = _text(design)
    shapes: list[Shape] = [*design.title.stack([sheets[0].say("contents")], area.centre, area.top)]
    width = _column_width(area, type, len(columns))
    for n, column in enumerate(columns):
        left = area.left + n * (width + GAP * type.size)
        rest = _under_heading(design, area)._replace(left=left, width=width)
        for line in column:
            is_puzzle = line.place < len(sheets)
            shapes += _line(line, type._replace(bold=not is_puzzle), rest, first_page + line.place)
            rest = rest.below(_height(line, type))
    return list(mirrored(shapes, area.centre)) if sheets[0].language.right_to_left else shapes


def _line(line: Line, type: Type, area: Area, page: int) -> Iterator[Shape]:
    left, y = area.left + NUMBER * type.size, area.top + (len(line.name) - 0.5) * type.leading
    if not type.bold:
        number = type._replace(colour=GREY)
        yield from number.stack([str(line.place + 1)], left - 0.5 * type.size, area.top, "right")
    yield from type.stack(line.name, left, area.top, "left")
    yield type.label(str(page), area.right, y, "right")
    dots, end = Type(type.fonts, type.size, colour=FAINT), area.right - 1.8 * type.size
    count = int((end - left - type.width(line.name[-1]) - type.size / 3) / dots.width(" ."))
    if count > 1:
        yield dots.label(" ".join("." * count), end, y, "right")
