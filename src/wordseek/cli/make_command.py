"""`wordseek make`."""

import os
from contextlib import suppress
from functools import partial
from typing import Any

import click

from wordseek.cli import options
from wordseek.cli.console import emit, progress, tell
from wordseek.files import about, read_text, refuse_overwriting
from wordseek.making.maker import LEVELS, make_book
from wordseek.making.shapes import SHAPES
from wordseek.model.errors import PuzzleError
from wordseek.writers.writing import streamed, targets, write


@click.command("make")
@options.words
@click.option(
    "-w",
    "--words",
    "word_files",
    multiple=True,
    metavar="FILE",
    help="A word list. Several make a book.",
)
@click.option("--size", metavar="15|ROWSxCOLUMNS", help="The grid's size.  [default: a snug one]")
@click.option(
    "--level",
    type=click.Choice(list(LEVELS), case_sensitive=False),
    default="medium",
    help="easy: E, S. medium (the default): also SE, NE. hard: all eight, with decoys.",
)
@options.directions
@click.option(
    "--shape", metavar="NAME|FILE", help=f"{', '.join(SHAPES)}, or a pattern of # and dots."
)
@click.option("--message", default="", help="What the leftover letters begin with.")
@click.option("--title", help="The puzzle's title.")
@click.option("--seed", type=int, metavar="N", help="The same seed gives the same puzzle.")
@click.option(
    "--no-overlap", "overlap", flag_value=False, default=True, help="Let no two words share a cell."
)
@options.avoid
@click.option(
    "--copies", type=click.IntRange(1), default=1, metavar="N", help="Different grids of each list."
)
@click.option("--format", "form", type=click.Choice(["text", "json"]), help="What to print.")
@click.option(
    "-o",
    "--output",
    metavar="FILE",
    help="Write .pdf, .html, .svg, .png, .txt, .csv, .json or .ipuz.",
)
@click.option(
    "--paper",
    type=click.Choice(["a4", "letter"], case_sensitive=False),
    default="a4",
    help="The page's size.",
)
@click.option("--large-print", is_flag=True, help="Type of 16 points or more.")
@click.option("--lower-case", is_flag=True, help="Small letters instead of capitals.")
@options.font
@click.option("--no-key", is_flag=True, help="Leave the answers out of a PDF.")
@options.encoding
def command(
    words: tuple[str, ...],
    word_files: tuple[str, ...],
    shape: str | None,
    title: str | None,
    avoid: str | None,
    copies: int,
    form: str | None,
    output: str | None,
    paper: str,
    large_print: bool,
    lower_case: bool,
    font: str | None,
    no_key: bool,
    encoding: str | None,
    **choices: Any,
) -> None:
    """Make a puzzle that is proven right.

    Every word is there exactly once, and nothing offensive is. Words given here join each list.
    """
    if output:
        made = targets(output, copies * max(len(word_files), 1))
        refuse_overwriting(made, [*word_files, shape, avoid])
    lists, barred = [], []
    if word_files or avoid:
        from wordseek.readers.reading import read_list, read_words

        lists = [read_list(path, encoding) for path in word_files]
        barred = read_words(avoid, encoding) if avoid else []
    if shape and shape.lower() in SHAPES:
        shape = shape.lower()
    elif shape and not (shape.isalpha() and not os.path.exists(shape)):
        with about(shape):
            shape = read_text(shape, encoding) + "\n"
    with progress("Making"):
        words_of_each = [[*words, *each.words] for each in lists] or [list(words)]
        titles = [title or each.title for each in lists] or [title]
        make = partial(
            make_book, words_of_each, copies, titles=titles, shape=shape, avoid=barred, **choices
        )
        from wordseek.writers.pages import largest_grid

        book = make()
        side = (largest_grid(book, paper=paper, large_print=large_print) or (0, 0))[1]
        if large_print and not choices["size"] and any(p.grid.width > side for p in book):
            with suppress(PuzzleError):  # a tighter grid may be small enough
                book = make(size=side)
        if output:
            write(
                book,
                output,
                paper=paper,
                large_print=large_print,
                lower_case=lower_case,
                font=font,
                key=not no_key,
            )
    if form or not output:
        emit(list(streamed(book, ".json" if form == "json" else ".txt", lower_case=lower_case)))
    for path, each in zip(word_files, lists, strict=False):
        if each.left_out:
            more = f" and {len(each.left_out) - 8} more" * (len(each.left_out) > 8)
            tell(f"{path}: left out as headings or clues: {'; '.join(each.left_out[:8])}{more}")
        if each.title and not title:
            tell(f"{path}: the title is {each.title}")
        if len(each.words) == 1 and " " in each.words[0]:
            tell(f"{path}: this is one phrase; put each word on a line of its own to part them")
    tell(*dict.fromkeys(note for puzzle in book for note in puzzle.notes))
    if choices["seed"] is None:
        tell(f"seed {book[0].seed}; give --seed {book[0].seed} to make this again")
