"""Web pages."""

from collections.abc import Iterator

from wordseek.model.solution import Solution
from wordseek.render.answers import key
from wordseek.render.sheet import sheet_of
from wordseek.writers.job import Job, answered, puzzle_of


def write_html(job: Job) -> Iterator[str]:
    """A puzzle as a page to play, or a solution as a page to look at."""
    from wordseek.render.web import playable_page, solved_page

    item = job.items[0]
    sheet = sheet_of(puzzle_of(item), job.style, job.number)
    if isinstance(item, Solution):
        yield solved_page(sheet, item)
    else:
        yield playable_page(sheet, key(answered(item)), job.style.large_print)
