"""Writes puzzles and solutions to files."""

import os
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import islice

from wordseek.files import (
    Path,
    about,
    extension_of,
    read_bytes,
    refuse_overwriting,
    write_files,
)
from wordseek.model.errors import PuzzleError
from wordseek.render.parts import PAPERS, Style
from wordseek.writers.job import Item, Job
from wordseek.writers.table import WRITERS

BOOKS = (".pdf", ".json")


def _chunks(extension: str, job: Job) -> Iterator[bytes]:
    parts = WRITERS[extension](job)
    while batch := list(islice(parts, 4096)):
        yield batch[0] if isinstance(batch[0], bytes) else "".join(batch).encode("utf-8", "replace")  # type: ignore[arg-type]


def streamed(items: Sequence[Item], extension: str, lower_case: bool = False) -> Iterator[bytes]:
    """What a file of one of the text formats would hold."""
    return _chunks(extension, Job(items, Style(lower_case=lower_case), None, False))


def targets(path: Path, count: int) -> list[Path]:
    """The files that writing so many puzzles makes."""
    stem, extension = os.path.splitext(path)
    if extension.lower() not in WRITERS:
        raise PuzzleError(
            f"{os.fspath(path)}: its extension is not known; use one of {' '.join(WRITERS)}"
        )
    if count == 1 or extension.lower() in BOOKS:
        return [path]
    return [f"{stem}-{n:0{max(2, len(str(count)))}}{extension}" for n in range(1, count + 1)]


def write(
    what: Item | Iterable[Item],
    path: Path,
    *,
    paper: str = "a4",
    large_print: bool = False,
    lower_case: bool = False,
    font: Path | None = None,
    key: bool = True,
) -> list[Path]:
    """Write a puzzle, a solution or several, in the format of the extension. Gives the files made.

    PDF and JSON hold a book. In other formats several puzzles become `name-01.png` onwards.
    """
    items = list(what) if isinstance(what, Iterable) else [what]
    if not items or not all(isinstance(item, Item) for item in items):
        raise PuzzleError("give a Puzzle or a Solution to write, or a list of them")
    if paper.lower() not in PAPERS:
        raise PuzzleError(f"{paper!r} is not a paper size; choose a4 or letter")
    paths, extension = targets(path, len(items)), extension_of(path)
    refuse_overwriting(paths, [font])
    with about(font or ""):
        job = Job(
            items,
            Style(paper.lower(), large_print, lower_case),
            read_bytes(font) if font else None,
            key,
        )
    jobs = (
        [job]
        if len(paths) == 1
        else [replace(job, items=[item], number=n) for n, item in enumerate(items, 1)]
    )
    write_files((each, _chunks(extension, one)) for each, one in zip(paths, jobs, strict=True))
    return paths
