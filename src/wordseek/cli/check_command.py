"""`wordseek check`."""

import sys

import click

from wordseek.cli import options
from wordseek.cli.console import progress, tell
from wordseek.making.rules import check
from wordseek.readers.reading import read, read_book, read_words
from wordseek.render.escaping import printable


@click.command("check")
@click.argument("path", metavar="PUZZLE")
@options.words
@options.word_file
@options.directions
@options.avoid
@options.page
@options.encoding
def command(
    path: str,
    words: tuple[str, ...],
    word_file: str | None,
    directions: str | None,
    avoid: str | None,
    page: int | None,
    encoding: str | None,
) -> None:
    """Print a line for each problem in a puzzle.

    A word may be missing, there more than once, listed twice or only inside another, and an
    offensive word may be spelled by chance. Every puzzle of a book is checked.
    """
    with progress("Checking"):
        if page or word_file or words:
            book = [(page or 1, read(path, word_file, page, encoding, words=words))]
        else:
            book = list(read_book(path, encoding))
        barred = read_words(avoid, encoding) if avoid else ()
        reports = [(number, puzzle, check(puzzle, directions, barred)) for number, puzzle in book]
    for number, puzzle, problems in reports:
        place = f"page {number}: " * (len(book) > 1)
        unlisted = ["there is no word list, so only offensive words were looked for"]
        tell(*(place + note for note in (*puzzle.notes, *unlisted * (not puzzle.words))))
        for problem in problems:
            print(place + printable(str(problem)))
    if any(problems for _, _, problems in reports):
        sys.exit(1)
    tell("no problems found" + f" in {len(book)} puzzles" * (len(book) > 1))
