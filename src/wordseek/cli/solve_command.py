"""`wordseek solve`."""

import shutil
import sys

import click

from wordseek.cli import options
from wordseek.cli.console import emit, in_colour, progress, tell
from wordseek.files import refuse_overwriting
from wordseek.languages.lists import english
from wordseek.model.solution import Solution
from wordseek.readers.reading import read, read_dictionary
from wordseek.solving import solver
from wordseek.writers.writing import streamed, targets, write

EXTENSIONS = {"text": ".txt", "json": ".json", "csv": ".csv"}


@click.command("solve")
@click.argument("path", metavar="PUZZLE")
@options.words
@options.word_file
@click.option(
    "-d", "--dictionary", metavar="english|FILE", help="Search a dictionary instead of a list."
)
@click.option(
    "--min-length",
    type=click.IntRange(1),
    default=solver.MIN_LENGTH,
    metavar="N",
    help="The dictionary's shortest words to report.  [default: 4]",
)
@options.directions
@click.option(
    "--format", "form", type=click.Choice(list(EXTENSIONS)), default="text", help="What to print."
)
@click.option(
    "-o", "--output", metavar="FILE", help="Also write .svg, .png, .pdf, .html, .json or .csv."
)
@click.option("--count", is_flag=True, help="Print the number of matches alone.")
@click.option("--threads", type=click.IntRange(1), metavar="N", help="Threads to search with.")
@options.page
@options.encoding
@options.font
def command(
    path: str,
    words: tuple[str, ...],
    word_file: str | None,
    dictionary: str | None,
    min_length: int,
    directions: str | None,
    form: str,
    output: str | None,
    count: bool,
    threads: int | None,
    page: int | None,
    encoding: str | None,
    font: str | None,
) -> None:
    """Find a puzzle's words.

    PUZZLE is text, a spreadsheet, a document, JSON, a PDF or a picture; - is standard input.
    Words given here or with -w replace its own list. With none anywhere, English is searched.
    """
    if dictionary and (words or word_file):
        raise click.UsageError("Give words or a dictionary, not both.")
    if count and output:
        raise click.UsageError("--count stores no matches, so -o has nothing to write.")
    if output:
        refuse_overwriting(targets(output, 1), [path, word_file, dictionary])
    with progress("Solving"):
        puzzle = read(path, word_file, page, encoding, words=words)
        entries = (
            english()
            if dictionary == "english"
            else read_dictionary(dictionary, encoding)
            if dictionary
            else None
        )
        if count:
            total, missing, notes = solver.count(
                puzzle, entries, directions, min_length=min_length, threads=threads
            )
        else:
            solution = solver.solve(
                puzzle, entries, directions, min_length=min_length, threads=threads
            )
            total, missing, notes = len(solution.matches), solution.missing, solution.notes
            if output:
                write(solution, output, font=font)
    tell(*puzzle.notes, *notes)
    if count:
        print(total)
        tell(
            *[f"missing: {', '.join(missing[:20])}" + ", ..." * (len(missing) > 20)] * bool(missing)
        )
    elif form == "text" and sys.stdout.isatty():
        _show(solution)
    else:
        emit(streamed([solution], EXTENSIONS[form]))
    sys.exit(1 if missing or not total else 0)


def _show(solution: Solution) -> None:
    from rich.console import Console
    from rich.text import Text

    from wordseek.render.terminal import solution_lines

    console, colour = Console(soft_wrap=True), in_colour()
    for number, line in enumerate(
        solution_lines(solution, colour, shutil.get_terminal_size().columns)
    ):
        if colour and number < 2000:  # rich is too slow for more, and they scroll past unread
            console.print(Text.assemble(*line))
        else:
            print("".join(text for text, _ in line))
