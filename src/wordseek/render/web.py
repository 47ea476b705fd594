"""Self-contained web pages: a solved grid to look at, and a puzzle to play."""

import json
from collections.abc import Sequence
from html import escape
from pathlib import Path
from string import Template

from wordseek.model.errors import PuzzleError
from wordseek.model.puzzle import Puzzle
from wordseek.model.solution import Solution
from wordseek.render.answers import Answer, key
from wordseek.render.escaping import printable
from wordseek.render.sheet import MAX_CELLS, sheet_of, shown_grid
from wordseek.render.style import Style
from wordseek.render.terminal import HEADINGS, remark_lines


def _asset(name: str) -> str:
    return (Path(__file__).parent / name).read_text("utf-8")


def _text(text: str) -> str:
    return escape(printable(text))


def _page(title: str, body: str) -> str:
    return Template(_asset("page.html")).substitute(
        title=_text(title), style=_asset("page.css"), body=body
    )


def solved_page(svg: str, solution: Solution) -> str:
    rows = ["".join(f"<th>{heading}</th>" for heading in HEADINGS)]
    for word, matches, colour in key(solution):
        name = f'<th style="color: {colour}">{_text(word)}</th>'
        for m in matches:
            cells = (m.start[0] + 1, m.start[1] + 1, m.direction, m.end[0] + 1, m.end[1] + 1)
            rows.append(name + "".join(f"<td>{cell}</td>" for cell in cells))
    table = "\n".join(f"<tr>{row}</tr>" for row in rows)
    said = ("".join(text for text, _ in line) for line in remark_lines(solution))
    remarks = "\n".join(f'<p class="remark">{_text(line)}</p>' for line in said)
    return _page(
        sheet_of(solution.puzzle, Style()).title,
        f'<figure>{svg}</figure>\n<table class="answers">{table}</table>\n{remarks}',
    )


def playable_page(puzzle: Puzzle, answers: Sequence[Answer], style: Style, number: int = 0) -> str:
    grid, title = shown_grid(puzzle, style), sheet_of(puzzle, style).title
    if grid.size > MAX_CELLS:
        raise PuzzleError(f"a page holds {MAX_CELLS:,} cells; write .json or .csv")
    rows = "\n".join(
        "<tr>" + "".join(f"<td>{_text(cell or '')}</td>" for cell in row) + "</tr>" for row in grid
    )
    places = [
        {"colour": a.colour, "runs": [[*m.start, *m.end] for m in a.matches]} for a in answers
    ]
    body = Template(_asset("play.html")).substitute(
        title=_text(title),
        number=f"Puzzle {number}" * bool(number),
        size="large" * style.large_print + " shape" * (None in grid.alphabet.values()),
        message=_text(puzzle.message or ""),
        ways=_text(sheet_of(puzzle, style).instructions),
        height=grid.height,
        width=grid.width,
        rows=rows,
        words="\n".join(f'<li dir="auto">{_text(answer.word)}</li>' for answer in answers),
        answers=json.dumps(places),
        script=_asset("play.js"),
    )
    return _page(title, body)
