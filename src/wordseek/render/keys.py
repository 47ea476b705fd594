"""Lays out pages of answer keys."""

from collections.abc import Callable, Sequence

from wordseek.render.design import Design
from wordseek.render.drawing import GREY, Area, Drawing, Shape, marked, mirrored
from wordseek.render.escaping import printable
from wordseek.render.grids import PlacedGrid, cell_size, span
from wordseek.render.key_plans import GUTTER, LEAST_CELL, LEAST_TYPE, LETTER, Key, KeyPlan
from wordseek.render.paragraphs import Type
from wordseek.render.plans import Share, frame_in
from wordseek.render.worksheets import run_on

MOST_DROP = 3  # ems that a key moves down towards the middle of its slot


def key_pages(
    keys: Sequence[Key], plan: KeyPlan, design: Design, left_of: Callable[[int], float]
) -> list[Drawing]:
    """`left_of` gives the left margin of each of these pages, counting from 0."""
    pages: list[Drawing] = []
    wide, tall = plan.slot.width + GUTTER, plan.slot.height + GUTTER
    for first in range(0, len(keys), plan.per_page):
        some = keys[first : first + plan.per_page]
        page, language, left = design.page(), some[0].sheet.language, left_of(len(pages))
        page.puzzles, page.is_key = [key.sheet.place for key in some], True
        centre = left + (plan.across * wide - GUTTER) / 2
        y = plan.slot.top - (GUTTER + plan.heading.leading) / 2
        page.shapes.append(plan.heading.label(language.text["answers"], centre, y))
        pages.append(page)
        for n, key in enumerate(some):
            row, column = divmod(n, plan.across)
            if language.right_to_left:
                column = plan.across - 1 - column
            slot = plan.slot._replace(left=left + column * wide, top=plan.slot.top + row * tall)
            pages += _draw(page, key, plan, design, slot)
    return pages


def _draw(page: Drawing, key: Key, plan: KeyPlan, design: Design, slot: Area) -> list[Drawing]:
    """Adds a key to a page, and gives any more pages that its words need."""
    sheet, type, share = key.sheet, plan.type, plan.best or _whole_grid(plan)
    text_height = plan.name_height + plan.message_height + share.list_height + type.size
    spare = max(slot.height - span(plan.grid[0], share.cell) - text_height, 0)
    room = slot.below(min(spare / 2, MOST_DROP * type.size) + plan.name_height)
    rows, columns = sheet.grid.height, sheet.grid.width
    fit = cell_size(rows, columns, room.width, span(plan.grid[0], share.cell))
    grid = PlacedGrid(sheet, frame_in(room, rows, columns, min(fit, key.cell)))
    name_fits_frame = len(key.name_lines(type, grid.frame.width)) == 1
    page.shapes += _name(key, type, grid.frame if name_fits_frame else room)
    page.shapes += _answers(key, grid, design)
    rest = room.below(grid.frame.height + type.size / 2)
    message = type.stack(type.wrap_evenly(key.message, slot.width), slot.centre, rest.top)
    page.shapes += marked(sheet.mark("Message", printable(sheet.puzzle.message or "")), message)
    rest = rest.below(plan.message_height).narrowed(grid.frame.width)
    return run_on(page, sheet, sheet.hidden, share.columns, rest, design)


def _whole_grid(plan: KeyPlan) -> Share:
    """For a key too full for its page: the grid takes it all, and the words run on."""
    body = plan.slot.below(plan.name_height + plan.message_height + 2 * plan.type.leading)
    return plan.shares[-1]._replace(cell=cell_size(*plan.grid, body.width, body.height))


def _answers(key: Key, grid: PlacedGrid, design: Design) -> list[Shape]:
    """A book is printed in black ink, so its loops are grey."""
    answers = [a._replace(colour=GREY) for a in key.answers] if design.style.book else key.answers
    covered = {place for answer in answers for match in answer.matches for place in match.cells}
    type = design.letters(key.sheet.grid, grid.cell, LETTER)
    type = type._replace(size=max(type.size, LEAST_TYPE * min(grid.cell / LEAST_CELL, 1)))
    return [*grid.background(), *grid.loops(answers), *grid.key_letters(type, covered)]


def _name(key: Key, type: Type, area: Area) -> list[Shape]:
    """The key's name and its puzzle's page, just above an area."""
    lines, bold = key.name_lines(type, area.width), type._replace(bold=True)
    bottom = area.top - type.size / 4
    top = bottom - len(lines) * type.leading
    if not key.page:
        return [*bold.stack(lines, area.centre, top)]
    page, y = key.sheet.say("page", key.page), bottom - type.leading / 2
    pointer = type._replace(colour=GREY).label(page, area.right, y, "right")
    shapes: list[Shape] = [*bold.stack(lines, area.left, top, "left"), pointer]
    return list(mirrored(shapes, area.centre)) if key.sheet.language.right_to_left else shapes
