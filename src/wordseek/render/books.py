"""Lays out a book's interior, ready for a print-on-demand press."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from wordseek.model.errors import PuzzleError
from wordseek.render.design import Design
from wordseek.render.drawing import Area, Drawing, Shape, mirrored
from wordseek.render.front_matter import contents_pages, front_matter, shared_instructions
from wordseek.render.grids import span
from wordseek.render.key_plans import Key, KeyPlan, plan_keys
from wordseek.render.keys import key_pages
from wordseek.render.plans import Plan, Share, best_share, plan_for
from wordseek.render.sheet import Sheet
from wordseek.render.style import INCH
from wordseek.render.worksheets import puzzle_shapes

# Amazon KDP's least inside margin, in inches, for a book of up to so many pages.
INSIDE_MARGINS = {150: 0.375, 300: 0.5, 500: 0.625, 700: 0.75, 828: 0.875}
PENCIL_ROOM = 0.25  # inches more than that, since people write near the spine
OUTSIDE_MARGIN = 0.5  # inches; also at the head and the foot. KDP's least is 0.25
FEWEST_PAGES = 24  # that KDP binds
FOOT = 1.8  # lines of text kept for the page number


class Binding(NamedTuple):
    """Mirrored margins. A right-to-left book has its spine on the other side."""

    design: Design
    inside: float
    right_to_left: bool

    def spine_is_left(self, page: int) -> bool:
        """Of a page, counting from 1."""
        return (page % 2 == 1) != self.right_to_left

    def area(self, page: int = 1) -> Area:
        """Within a page's margins, and above its number."""
        design, outside = self.design, OUTSIDE_MARGIN * INCH
        height = design.height - 2 * outside - FOOT * design.note.leading
        left = self.inside if self.spine_is_left(page) else outside
        return Area(left, outside, design.width - self.inside - outside, height)

    def foot(self, page: int, text: str = "") -> list[Shape]:
        """The page's number on the outside, and any text on the inside."""
        area, note = self.area(page), self.design.note
        y = area.bottom + (FOOT - 0.5) * note.leading
        shapes: list[Shape] = [note._replace(bold=True).label(str(page), area.right, y, "right")]
        if text:
            shapes.append(note.label(text, area.left, y, "left"))
        return shapes if self.spine_is_left(page) else list(mirrored(shapes, area.centre))


class Outline(NamedTuple):
    """A book's margins, and where its parts begin."""

    binding: Binding
    first_puzzle: int
    first_key: int
    pages: int
    keys: KeyPlan | None


def outline(sheets: Sequence[Sheet], design: Design, with_keys: bool) -> Outline:
    """The narrowest inside margin that suits the number of pages to which it leads."""
    keys = [Key(sheet, (), page=1) for sheet in sheets]
    for most_pages, inches in INSIDE_MARGINS.items():
        binding = Binding(design, (inches + PENCIL_ROOM) * INCH, sheets[0].language.right_to_left)
        contents = len(contents_pages(sheets, design, binding.area(), with_keys))
        first_puzzle = 5 + 2 * ((contents - 1) // 2)  # a right-hand page; see front_matter
        first_key = first_puzzle + len(sheets)
        plan = plan_keys(keys, design, binding.area()) if with_keys else None
        pages = first_key - 1 + (math.ceil(len(keys) / plan.per_page) if plan else 0)
        if pages <= most_pages:
            break
    return Outline(binding, first_puzzle, first_key, pages + pages % 2, plan)


def as_printed(sheets: Sequence[Sheet], design: Design) -> Sequence[Sheet]:
    """Large print needs the room, so it leaves to the front any instructions that never change."""
    style = design.style
    if style.large_print and style.instructions is None and shared_instructions(sheets):
        return [sheet._replace(instructions="") for sheet in sheets]
    return sheets


def book(keys: Sequence[Key], design: Design) -> list[Drawing]:
    """A title page, contents, a page for each puzzle, and the keys if they have answers."""
    sheets = [key.sheet for key in keys]
    with_keys = any(key.answers for key in keys)
    parts = outline(sheets, design, with_keys)
    plan = plan_for(as_printed(sheets, design), design, parts.binding.area())
    share = best_share(plan.shares, design.least_cell)
    if not share or (parts.keys and not parts.keys.best):
        raise _too_full(sheets, plan, design)
    pages = front_matter(sheets, design, parts.binding.area, parts.first_puzzle, with_keys)
    pages += (_puzzle_page(sheet, plan, share, parts) for sheet in as_printed(sheets, design))
    pages += _key_pages(keys, share.cell, parts)
    if not FEWEST_PAGES <= parts.pages <= max(INSIDE_MARGINS):
        limits = f"{FEWEST_PAGES} to {max(INSIDE_MARGINS)}"
        design.notes.append(f"the book has {parts.pages} pages, and Amazon KDP binds {limits}")
    return pages + [design.page()] * (parts.pages - len(pages))


def _puzzle_page(sheet: Sheet, plan: Plan, share: Share, parts: Outline) -> Drawing:
    binding, place = parts.binding, sheet.place
    number, page = parts.first_puzzle + place, binding.design.page(sheet.title)
    page.shapes, rest = puzzle_shapes(sheet, plan, share, binding.design, binding.area(number))
    page.shapes += share.columns.shapes(sheet, sheet.entries, rest)
    pointer = ""
    if parts.keys:
        pointer = sheet.say("answers_on", parts.first_key + place // parts.keys.per_page)
    page.shapes += binding.foot(number, pointer)
    page.puzzles = [place]
    return page


def _key_pages(keys: Sequence[Key], cell: float, parts: Outline) -> list[Drawing]:
    if not parts.keys:
        return []
    binding, first = parts.binding, parts.first_key
    keys = [key._replace(page=page, cell=cell) for page, key in enumerate(keys, parts.first_puzzle)]
    pages = key_pages(keys, parts.keys, binding.design, lambda n: binding.area(first + n).left)
    for number, page in enumerate(pages, first):
        page.shapes += binding.foot(number)
    return pages


def _too_full(sheets: Sequence[Sheet], plan: Plan, design: Design) -> PuzzleError:
    """Names the theme that does not fit its page, and says what would."""
    paper = f"{design.style.paper} paper" + (" in large print" if design.style.large_print else "")
    rows, columns = plan.largest_grid(design)
    smaller = f"a grid of {min(rows, columns)} × {min(rows, columns)}"
    if plan.largest_cell(design) < design.least_cell:
        sheet = max(sheets, key=lambda s: (max(s.grid.height, s.grid.width), _letters_in(s)))
        size = f"{sheet.grid.height} × {sheet.grid.width}"
        would = smaller if rows > 2 else "a smaller grid and a shorter list"
        message = f"{sheet.title}: its grid of {size} does not fit {paper}; {would} would"
        return PuzzleError(f"{message}, or use larger paper", "size")
    layout = plan.shares[-1].columns
    sheet = max(sheets, key=lambda s: (layout.height(s.entries), len(s.hidden)))
    fit = layout.room_for(sheet.entries, plan.body.height - span(plan.rows, design.least_cell))
    remedies = [f"{fit} of them would"] if 0 < fit < len(sheet.entries) else []
    remedies += [f"{smaller} would"] if 2 < rows < plan.rows else []
    return PuzzleError(
        f"{sheet.title}: its {len(sheet.puzzle.words)} words do not fit under a grid of "
        f"{plan.rows} × {plan.columns} on {paper}; "
        + ", or ".join([*remedies, "use larger paper"]),
        "paper",
    )


def _letters_in(sheet: Sheet) -> int:
    return sum(map(len, sheet.puzzle.words))
