"""`wordseek make`."""

import os
from collections.abc import Sequence
from dataclasses import fields, replace
from typing import Any

import click

from wordseek.cli import make_options
from wordseek.cli.console import emit, progress, tell
from wordseek.files import about, read_text, refuse_overwriting
from wordseek.making.shapes import SHAPES
from wordseek.model.puzzle import Puzzle
from wordseek.model.word_list import WordList
from wordseek.render.style import Style
from wordseek.writers.fitting import make_to_fit
from wordseek.writers.writing import streamed, targets, write


@click.command("make", cls=make_options.GroupedCommand)
@make_options.every_option
def command(
    words: tuple[str, ...],
    word_files: tuple[str, ...],
    columns: str | None,
    encoding: str | None,
    shape: str | None,
    avoid: str | None,
    form: str | None,
    output: str | None,
    font: str | None,
    key: bool,
    **options: Any,
) -> None:
    """Make a puzzle that is proven right.

    Every word is there exactly once, and nothing offensive is. Words given here join each list.
    """
    page = {field.name: options.pop(field.name) for field in fields(Style)}
    Style(**page)  # refuses a bad page before the work is done
    page |= {"font": font, "key": key}
    title = page["title"]
    if not page["book"]:
        page["title"] = None
    if output:
        targets(output, 1)  # and likewise an unknown format
    lists = _read_lists(word_files, encoding, columns)
    with progress("Making"):
        puzzles = make_to_fit(
            _joined(words, lists),
            page,
            title=title,
            shape=_shape(shape, encoding),
            avoid=_avoided(avoid, encoding),
            **options,
        )
        notes = _notes(lists, title, puzzles)
        if output:
            refuse_overwriting(targets(output, len(puzzles)), [*_files(word_files), shape, avoid])
            notes += write(puzzles, output, **page).notes
    if form or not output:
        emit(list(streamed(puzzles, "json" if form == "json" else "txt", **page)))
    tell(*dict.fromkeys(notes))
    if options["seed"] is None:
        tell(f"seed {puzzles[0].seed}; give --seed {puzzles[0].seed} to make this again")


def _read_lists(paths: Sequence[str], encoding: str | None, columns: str | None) -> list[WordList]:
    if not paths:
        return []  # sparing the readers' import
    from wordseek.readers.lists import read_lists

    return [each for path in paths for each in read_lists(path, encoding, columns=columns)]


def _avoided(path: str | None, encoding: str | None) -> list[str]:
    if not path:
        return []
    from wordseek.readers.lists import read_words

    return read_words(path, encoding)


def _joined(words: tuple[str, ...], lists: list[WordList]) -> list[WordList]:
    return [replace(each, words=(*words, *each.words)) for each in lists] or [WordList(words)]


def _files(paths: Sequence[str]) -> list[str]:
    """The paths, and the files in any that is a folder."""
    return [
        *paths,
        *(file.path for path in filter(os.path.isdir, paths) for file in os.scandir(path)),
    ]


def _shape(shape: str | None, encoding: str | None) -> str | None:
    """A shape's name, even an unknown one, or else the pattern in the file of that name."""
    if not shape or shape.lower() in SHAPES or (shape.isalpha() and not os.path.exists(shape)):
        return shape.lower() if shape else None
    with about(shape):
        return read_text(shape, encoding) + "\n"


def _notes(lists: list[WordList], title: str | None, puzzles: list[Puzzle]) -> list[str]:
    notes = [note for each in lists for note in each.notes]
    if len(lists) == 1 and lists[0].title and not title:  # it could have been meant as a word
        notes.append(f"{lists[0].origin}: the title is {lists[0].title}")
    return notes + [note for puzzle in puzzles for note in puzzle.notes]
