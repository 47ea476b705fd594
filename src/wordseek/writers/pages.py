"""Lays out a job's pages, and writes them as PDF, SVG or a picture."""

import io
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from wordseek.model.errors import Note
from wordseek.model.puzzle import Puzzle
from wordseek.model.solution import Solution
from wordseek.render.answers import key
from wordseek.render.books import as_printed, book, outline
from wordseek.render.design import Design
from wordseek.render.drawing import Drawing
from wordseek.render.escaping import printable
from wordseek.render.key_plans import Key, plan_keys
from wordseek.render.keys import key_pages
from wordseek.render.plans import plan_for
from wordseek.render.sheet import Sheet
from wordseek.render.solved import solved_grid, solved_photo
from wordseek.render.svg import svg_of
from wordseek.render.worksheets import number_pages, under_name_line, worksheet
from wordseek.writers.job import Job, answered, job_of


def write_pdf(job: Job) -> Iterator[bytes]:
    """Every page."""
    from wordseek.render.pdf import pdf_of

    design = design_of(job)
    pages = all_pages(job, design)
    yield pdf_of(pages, design.fonts, job.style.book and job.sheets()[0].language.right_to_left)


def write_png(job: Job) -> Iterator[bytes]:
    """One page."""
    yield _picture(job, "PNG")


def write_jpeg(job: Job) -> Iterator[bytes]:
    """One page."""
    yield _picture(job, "JPEG")


def _picture(job: Job, kind: str) -> bytes:
    from wordseek.render.raster import DOTS_PER_INCH, picture_of

    design, dots = design_of(job), (DOTS_PER_INCH, DOTS_PER_INCH)
    picture = picture_of(one_page(job, design), design.fonts)
    picture.save(data := io.BytesIO(), kind, dpi=dots, quality=92, compress_level=3, exif=b"")
    return data.getvalue()


def write_svg(job: Job) -> Iterator[str]:
    """One page."""
    design = design_of(job)
    page = one_page(job, design)
    note_lacking_letters([page], design)
    yield svg_of(page, design.fonts)


def design_of(job: Job) -> Design:
    """The design of a job's pages, whose notes are the job's."""
    return Design(job.style, job.font, job.notes)


def one_page(job: Job, design: Design) -> Drawing:
    """The first puzzle or solution, with its whole list however long."""
    item, sheet = job.items[0], job.sheets()[0]
    if isinstance(item, Solution):
        return _solved(item, sheet, design)
    return worksheet(sheet, design, one_page=True).pages[0]


def all_pages(job: Job, design: Design) -> list[Drawing]:
    """The puzzles and then their keys."""
    sheets = job.sheets()
    if job.style.book:
        return book([_key(sheet, job) for sheet in sheets], design)
    pages, keys = _loose_pages(job, sheets, design)
    if keys:
        area = design.area(numbered=len(sheets) > 1)
        pages += key_pages(keys, plan_keys(keys, design, area), design, lambda _: area.left)
    if len(sheets) > 1 and all(isinstance(item, Puzzle) for item in job.items):
        number_pages(pages, design)
    if job.style.title:
        pages[0].title = printable(job.style.title)
    return pages


def _loose_pages(job: Job, sheets: list[Sheet], design: Design) -> tuple[list[Drawing], list[Key]]:
    """The worksheets and solutions, and the keys that are to follow them."""
    pages: list[Drawing] = []
    keys = []
    for item, sheet in zip(job.items, sheets, strict=True):
        if isinstance(item, Solution):
            pages.append(_solved(item, sheet, design))
            continue
        own, cell = worksheet(sheet, design)
        if job.with_key and item.words:
            page = len(pages) + 1 if sheet.number else 0
            keys.append(_key(sheet, job)._replace(page=page, cell=cell))
        pages += own
    return pages, keys


def _key(sheet: Sheet, job: Job) -> Key:
    return Key(sheet, key(answered(sheet.puzzle)) if job.with_key else ())


def _solved(solution: Solution, sheet: Sheet, design: Design) -> Drawing:
    answers, source = key(solution), solution.puzzle.source
    if not source:
        return solved_grid(sheet, answers, design)
    from wordseek.render.overlay import overlay

    loops = [(m.start, m.end, answer.colour) for answer in answers for m in answer.matches]
    return solved_photo(sheet, answers, design, overlay(source, loops))


def note_lacking_letters(pages: Iterable[Drawing], design: Design) -> None:
    """An SVG leaves a letter that no font has to its viewer, where a PDF is refused."""
    if lacking := design.fonts.lacking(label.text for page in pages for label in page.labels()):
        advice = "a viewer's font will show it, but PDF and PNG need a .ttf that has it"
        design.notes.append(Note(f"{lacking}; {advice}", "font"))


def largest_grid(puzzles: Sequence[Puzzle], **options: Any) -> tuple[int, int] | None:
    """The most rows and columns that the puzzles' pages hold above their whole lists.

    It takes the options of `write`. None means that any size will do, since the letters can shrink.
    """
    job = job_of(puzzles, **options)
    if not (job.style.book or job.style.large_print):
        return None
    design, sheets = design_of(job), job.sheets()
    if job.style.book:
        area = outline(sheets, design, job.with_key).binding.area()
        return plan_for(as_printed(sheets, design), design, area).largest_grid(design)
    area = under_name_line(design, numbered=len(sheets) > 1)
    plans = [plan_for([sheet], design, area) for sheet in sheets]
    rows, columns = min(plan.largest_grid(design) for plan in plans)
    return rows, columns
