"""PDF, SVG and pictures."""

import io
from collections.abc import Iterator

from wordseek.model.puzzle import Puzzle
from wordseek.render import keys, worksheets
from wordseek.render.answers import key
from wordseek.render.drawing import Drawing
from wordseek.writers.job import Item, Job, answered


def drawings_of(job: Job, item: Item, number: int, one_page: bool = True) -> list[Drawing]:
    if isinstance(item, Puzzle):
        return worksheets.worksheet(item, job.style, number, one_page)
    if not item.puzzle.source:
        return [keys.solved(item.puzzle, key(item), job.style)]
    from wordseek.render.overlay import overlay

    loops = [(m.start, m.end, answer.colour) for answer in key(item) for m in answer.matches]
    picture = overlay(item.puzzle.source, loops)
    scale = 800 / max(picture.size)
    return [
        Drawing(
            picture.width * scale, picture.height * scale, item.puzzle.title or "", picture=picture
        )
    ]


def write_pdf(job: Job) -> Iterator[bytes]:
    from wordseek.render.pdf import pdf_of

    many = len(job.items) > 1
    drawings = [
        page
        for n, item in enumerate(job.items, 1)
        for page in drawings_of(job, item, n * many, False)
    ]
    puzzles = [item for item in job.items if isinstance(item, Puzzle)]
    if job.with_key and any(puzzle.words for puzzle in puzzles):
        drawings += keys.key_pages(
            [(puzzle, key(answered(puzzle))) for puzzle in puzzles], job.style
        )
    if many and puzzles:
        worksheets.number_pages(drawings)
    yield pdf_of(drawings, job.font)


def write_picture(job: Job, kind: str) -> Iterator[bytes]:
    from wordseek.render.pdf import picture_of

    picture = picture_of(drawings_of(job, job.items[0], job.number)[0], job.font)
    picture.save(data := io.BytesIO(), kind, dpi=(180, 180), quality=92, compress_level=3, exif=b"")
    yield data.getvalue()


def write_svg(job: Job) -> Iterator[str]:
    from wordseek.render.svg import svg_of

    yield svg_of(drawings_of(job, job.items[0], job.number)[0])
