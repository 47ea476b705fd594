"""Web pages."""

from collections.abc import Iterator

from wordseek.model.solution import Solution
from wordseek.render.answers import key
from wordseek.writers.job import Job, answered


def write_html(job: Job) -> Iterator[str]:
    from wordseek.render import web

    item = job.items[0]
    if isinstance(item, Solution):
        from wordseek.writers.pages import write_svg

        yield web.solved_page("".join(write_svg(job)), item)
    else:
        yield web.playable_page(item, key(answered(item)), job.style, job.number)
