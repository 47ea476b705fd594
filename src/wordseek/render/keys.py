"""Lays out answer keys, one or several to a page."""

import math
from collections.abc import Callable, Sequence
from typing import NamedTuple

from wordseek.model.errors import PuzzleError
from wordseek.render.answers import Answer
from wordseek.render.design import Design
from wordseek.render.drawing import GREY, Area, Drawing, Shape, marked, mirrored
from wordseek.render.escaping import printable
from wordseek.render.grids import PlacedGrid, cell_size, span
from wordseek.render.lists import columns_for
from wordseek.render.paragraphs import Type
from wordseek.render.plans import Share, best_share, frame_in, largest_of, shares_of
from wordseek.render.sheet import Sheet
from wordseek.render.style import LARGE_PRINT
from wordseek.render.worksheets import run_on

ARRANGEMENTS = {1: (1, 1), 2: (1, 2), 4: (2, 2), 6: (2, 3)}  # across and down, on an upright page
LETTER = 0.68  # of a cell's side
LEAST_CELL = 5.2 / LETTER  # points: smaller letters cannot be read even to check an answer
SMALL_LISTS = (10, 9, 8, 7)  # points, for the words under keys that share a page
GUTTER = 16  # points between keys


class Key(NamedTuple):
    """A sheet's answers, and the number of its page if the file's pages have numbers."""

    sheet: Sheet
    answers: Sequence[Answer]
    page: int = 0
    cell: float = math.inf
    """That of the puzzle, which its key does not exceed."""

    @property
    def name(self) -> str:
        """The puzzle's number, title and level."""
        name = plain_name(self.sheet)
        return f"{self.sheet.number}. {name}" if self.sheet.number else name

    @property
    def message(self) -> str:
        """The line that gives away the message, if there is one."""
        message = printable(self.sheet.puzzle.message or "")
        return f"{self.sheet.say('message_label')}: {message}" if message else ""


class KeyPlan(NamedTuple):
    """How keys share a page, and how each one's parts share its slot."""

    across: int
    down: int
    slot: Area
    type: Type
    name_height: float
    message_height: float
    grid: tuple[int, int]
    shares: list[Share]

    @property
    def per_page(self) -> int:
        """How many keys a page holds."""
        return self.across * self.down

    @property
    def best(self) -> Share | None:
        """None if the keys cannot be read."""
        return best_share(self.shares, LEAST_CELL)


def plain_name(sheet: Sheet) -> str:
    """A puzzle's title, with any level after it."""
    return f"{sheet.title} ({sheet.level})" if sheet.level else sheet.title


def plan_keys(keys: Sequence[Key], design: Design, area: Area) -> KeyPlan:
    """As many to a page as were asked for; or else four or fewer, as many as can be read."""
    style = design.style
    usual = 4 if style.book or (len(keys) > 2 and not style.large_print) else 1
    wanted = style.keys_per_page or usual
    plans = (_plan(keys, design, area, n) for n in (6, 4, 2, 1) if n <= wanted)
    plan = next(plan for plan in plans if plan.best or plan.per_page == 1)
    if plan.per_page < (style.keys_per_page or 1):
        worst = max(keys, key=lambda key: (key.sheet.grid.size, len(key.sheet.hidden)))
        raise PuzzleError(
            f"{worst.sheet.title}: its key is too small to read at {wanted} to a page; "
            f"{plan.per_page} would fit",
            "keys_per_page",
        )
    return plan


def _plan(keys: Sequence[Key], design: Design, area: Area, per_page: int) -> KeyPlan:
    across, down = ARRANGEMENTS[per_page]
    if area.width > area.height:
        across, down = down, across
    area = area.below(_heading(design).leading + GUTTER / 2)
    slot = area._replace(
        width=(area.width + GUTTER) / across - GUTTER, height=(area.height + GUTTER) / down - GUTTER
    )
    alone = per_page == 1
    size = (
        max(design.note.size, design.title.size / 2)
        if alone
        else min(design.note.size, slot.width / 15)
    )
    type = Type(design.fonts, size)
    name = max(len(_name_lines(key, type, slot.width)) for key in keys) * type.leading + size / 4
    message = max(len(type.wrap(key.message, slot.width)) for key in keys) * type.leading
    body = slot.below(name + message + size / 2)
    types = [Type(design.fonts, size) for size in (design.list_sizes if alone else SMALL_LISTS)]
    grid, lists = largest_of([key.sheet for key in keys]), [key.sheet.hidden for key in keys]
    largest = min(design.largest_cell, max(key.cell for key in keys))
    choices = [columns_for(lists, each, slot.width, design.style, numbered=True) for each in types]
    shares = shares_of(body, grid, largest, lists, choices)
    return KeyPlan(across, down, slot, type, name, message, grid, shares)


def key_pages(
    keys: Sequence[Key], plan: KeyPlan, design: Design, left_of: Callable[[int], float]
) -> list[Drawing]:
    """`left_of` gives the left margin of each of these pages, counting from 0."""
    pages: list[Drawing] = []
    for first in range(0, len(keys), plan.per_page):
        some = keys[first : first + plan.per_page]
        page, language = design.page(), some[0].sheet.language
        page.puzzles, page.is_key = [max(key.sheet.number - 1, 0) for key in some], True
        step = complex(plan.slot.width + GUTTER, plan.slot.height + GUTTER)
        left, heading = left_of(len(pages)), _heading(design)
        centre = left + (plan.across * step.real - GUTTER) / 2
        y = plan.slot.top - GUTTER / 2 - heading.leading / 2
        page.shapes.append(heading.label(language.text["answers"], centre, y))
        pages.append(page)
        for n, key in enumerate(some):
            row, column = divmod(n, plan.across)
            column = plan.across - 1 - column if language.right_to_left else column
            slot = plan.slot._replace(
                left=left + column * step.real, top=plan.slot.top + row * step.imag
            )
            pages += _draw(page, key, plan, design, slot)
    return pages


def _draw(page: Drawing, key: Key, plan: KeyPlan, design: Design, slot: Area) -> list[Drawing]:
    """Adds a key to a page, and gives any more pages that its words need."""
    sheet, type, share = key.sheet, plan.type, plan.best
    if not share:  # the grid keeps its size, and its words run on
        body = slot.below(plan.name_height + plan.message_height + 2 * type.leading)
        share = plan.shares[-1]._replace(cell=cell_size(*plan.grid, body.width, body.height))
    used = (
        plan.name_height + span(plan.grid[0], share.cell) + plan.message_height + share.list_height
    )
    slot = slot.below(min(max(slot.height - used - type.size, 0) / 2, 3 * type.size))
    room = frame_in(slot.below(plan.name_height), *plan.grid, share.cell)
    rows, columns = sheet.grid.height, sheet.grid.width
    cell = min(cell_size(rows, columns, room.width, room.height), key.cell)
    grid = PlacedGrid(sheet, frame_in(room, rows, columns, cell))
    name_fits_frame = len(_name_lines(key, type, grid.frame.width)) == 1
    page.shapes += _name(
        key, type, grid.frame if name_fits_frame else slot, room.top - type.size / 4
    )
    answers = [a._replace(colour=GREY) for a in key.answers] if design.style.book else key.answers
    covered = {place for answer in answers for match in answer.matches for place in match.cells}
    least = min(LARGE_PRINT, cell * design.letter) if design.style.large_print else 0
    page.shapes += [*grid.background(), *grid.loops(answers)]
    page.shapes += grid.key_letters(Type(design.fonts, max(cell * LETTER, least)), covered)
    rest = slot.below(grid.frame.bottom - slot.top + type.size / 2)
    message = type.stack(type.wrap_evenly(key.message, slot.width), slot.centre, rest.top)
    page.shapes += marked(sheet.mark("Message", printable(sheet.puzzle.message or "")), message)
    rest = rest.below(plan.message_height).narrowed(grid.frame.width)
    return run_on(page, sheet, sheet.hidden, share.columns, rest, design)


def _heading(design: Design) -> Type:
    return design.title._replace(size=0.75 * design.title.size)


def _name_lines(key: Key, type: Type, width: float) -> list[str]:
    pointer = type.width("  " + key.sheet.say("page", 888)) if key.page else 0
    return type._replace(bold=True).wrap(key.name, max(width - pointer, type.size))


def _name(key: Key, type: Type, area: Area, bottom: float) -> list[Shape]:
    """The key's name and its puzzle's page, in lines that end at `bottom`."""
    lines, bold = _name_lines(key, type, area.width), type._replace(bold=True)
    top = bottom - len(lines) * type.leading
    if not key.page:
        return [*bold.stack(lines, area.centre, top)]
    pointer = type._replace(colour=GREY).label(
        key.sheet.say("page", key.page), area.right, bottom - type.leading / 2, "right"
    )
    shapes: list[Shape] = [*bold.stack(lines, area.left, top, "left"), pointer]
    return list(mirrored(shapes, area.centre)) if key.sheet.language.right_to_left else shapes
