"""Reads puzzles from files of any kind."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from wordseek.files import Input, about
from wordseek.layout.grid.shaped import reshaped
from wordseek.model.errors import Note, PuzzleError
from wordseek.model.puzzle import Puzzle
from wordseek.model.word_list import ListNote
from wordseek.model.words import checked
from wordseek.readers.formats import File, Found
from wordseek.readers.lists.read import given_lists
from wordseek.readers.pages import page_puzzles
from wordseek.solving.doubts import with_doubts


def read(
    path: Input,
    word_file: Input | None = None,
    page: int | None = None,
    encoding: str | None = None,
    *,
    words: Iterable[str] = (),
    name: str | None = None,
) -> Puzzle:
    """The puzzle in a file: a path (`-` is standard input), bytes or a binary stream.

    `words` and those in `word_file` replace the puzzle's own list. `page`, from 1, picks a page,
    sheet or puzzle of several; the default is the first that has a grid. `name` stands for the
    file's own, for its extension and for messages.

    >>> read(b"CAT\\nXYO\\nZQW\\n\\ncat, tow").words
    ('cat', 'tow')
    """
    if page is not None and (type(page) is not int or page < 1):
        raise PuzzleError(f"page is {page!r}; give a whole number from 1", "page")
    given = _GivenWords(words, word_file, encoding)
    with about(name or path):
        found = iter(_puzzles_in(File(path, encoding, name, given.hints), page))
        number, puzzle = next(found)
        if not any(map(_is_about_pages, puzzle.notes)) and _has_more(found):
            note = Note(f"there are more puzzles in the file; this is on page {number}", "page")
            puzzle = replace(puzzle, notes=(*puzzle.notes, note))
    return given.applied_to(puzzle)


def read_book(
    path: Input,
    encoding: str | None = None,
    *,
    word_file: Input | None = None,
    words: Iterable[str] = (),
    name: str | None = None,
) -> Iterator[tuple[int, Puzzle]]:
    """Each puzzle in a file, after the `page` that would read it. Answer keys are passed over.

    The other arguments are those of `read`. If `word_file` has several lists, each puzzle gets the
    one that its grid holds.
    """
    given = _GivenWords(words, word_file, encoding)
    with about(name or path):
        book = list(_puzzles_in(File(path, encoding, name, given.hints), None))
    return iter([(page, given.applied_to(_without_page_notes(puzzle))) for page, puzzle in book])


def _puzzles_in(file: File, page: int | None) -> Found:
    """A file's puzzles, or that of one page: read directly if it can be, and otherwise laid out."""
    found: Found = file.read_with(file.format.puzzles)
    if not found:
        return page_puzzles(file.read_with(file.format.pages), page, file.hints)
    return _on_page(found, page) if page else found


def _on_page(found: Found, page: int) -> Found:
    numbers = []
    for number, puzzle in found:
        if number == page:
            return [(number, puzzle)]
        numbers.append(number)
    choice = f"choose from {numbers[0]} to {numbers[-1]}"
    raise PuzzleError(f"there is no page {page} with a puzzle; {choice}", "page")


def _has_more(found: Iterator[tuple[int, Puzzle]]) -> bool:
    try:
        return next(found, None) is not None
    except PuzzleError:  # a grid that needs fixing is still one
        return True


def _is_about_pages(note: str) -> bool:
    return getattr(note, "option", None) == "page"


def _without_page_notes(puzzle: Puzzle) -> Puzzle:
    return replace(puzzle, notes=tuple(note for note in puzzle.notes if not _is_about_pages(note)))


class _GivenWords:
    """The words that the caller gives in place of a puzzle's own."""

    def __init__(self, words: Iterable[str], word_file: Input | None, encoding: str | None) -> None:
        self._words = checked(words)
        self._file = None if word_file is None else given_lists(word_file, encoding)
        self.hints = [*self._words, *(self._file.hints() if self._file else ())]

    def applied_to(self, puzzle: Puzzle) -> Puzzle:
        if not (self._words or self._file):
            return with_doubts(reshaped(puzzle), words_given=False)
        notes = tuple(note for note in puzzle.notes if not isinstance(note, ListNote))
        words, clues, left_out = self._words, dict(puzzle.clues), puzzle.left_out
        for listed in self._file.lists_for(puzzle.grid) if self._file else ():
            words += listed.words
            clues |= listed.clues
            left_out += listed.left_out
            notes += listed.notes
        clues = {word: clues[word] for word in words if word in clues}
        puzzle = replace(puzzle, words=words, notes=notes, left_out=left_out, clues=clues, key=())
        if puzzle.source and puzzle.source.letter_size:
            from wordseek.vision.check.words import with_words_checked

            puzzle = with_words_checked(puzzle, puzzle.source)
        return with_doubts(reshaped(puzzle), words_given=True)
