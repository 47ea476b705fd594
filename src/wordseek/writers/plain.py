"""JSON, ipuz, text and CSV."""

from collections.abc import Iterator
from dataclasses import replace

from wordseek.model.puzzle import Puzzle
from wordseek.model.solution import Solution
from wordseek.render.answers import Answer, key
from wordseek.render.sheet import shown_grid
from wordseek.writers import json_out
from wordseek.writers.job import Job, answered, puzzle_of


def write_json(job: Job) -> Iterator[str]:
    many = len(job.items) > 1
    for number, item in enumerate(job.items):
        yield ("," if number else "[") * many
        yield from json_out.solution_json(answered(item), isinstance(item, Puzzle))
    yield "]\n" * many


def write_ipuz(job: Job) -> Iterator[str]:
    answers: list[Answer] = key(answered(job.items[0]))
    puzzle = puzzle_of(job.items[0])
    return json_out.ipuz(puzzle, {a.word: a.matches[0] for a in answers if a.matches})


def _cased(job: Job, puzzle: Puzzle) -> Puzzle:
    return replace(puzzle, grid=shown_grid(puzzle, job.style))


def write_text(job: Job) -> Iterator[str]:
    from wordseek.readers import text

    for number, item in enumerate(job.items, 1):
        if len(job.items) > 1:
            yield "\n" * (number > 1) + f"# Puzzle {number}\n\n"
        if isinstance(item, Puzzle):
            yield text.write_text(_cased(job, item))
        else:
            from wordseek.render.terminal import solution_lines

            yield from (
                "".join([span for span, _ in line]).rstrip() + "\n"
                for line in solution_lines(item, False)
            )


def write_csv(job: Job) -> Iterator[str]:
    from wordseek.readers import text

    item = job.items[0]
    return (
        text.solution_csv(item)
        if isinstance(item, Solution)
        else iter([text.write_csv(_cased(job, item))])
    )
