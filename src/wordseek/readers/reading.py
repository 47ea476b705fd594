"""Reads puzzles and lists from files of any kind."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace

from wordseek.files import Input, about
from wordseek.layout.arranging import arrange_list, is_answer_key
from wordseek.layout.folding import folded
from wordseek.layout.listing import Listing
from wordseek.model.errors import NoGridError, PuzzleError
from wordseek.model.grid import Grid
from wordseek.model.puzzle import Puzzle
from wordseek.readers import literal, named, text
from wordseek.readers.kinds import SOURCE, File
from wordseek.readers.pages import Pages, laid_out
from wordseek.solving.doubts import doubt_notes, settled


def read(
    path: Input,
    word_file: Input | None = None,
    page: int | None = None,
    encoding: str | None = None,
    *,
    words: Sequence[str] = (),
    name: str | None = None,
) -> Puzzle:
    """The puzzle in a file of any format that wordseek knows. `-` is standard input.

    `words` and those in `word_file` replace the puzzle's own list. `page`, from 1, picks a page,
    sheet or puzzle of several; the default is the first that has a grid.
    """
    with about(word_file or ""):
        listing = File.load(word_file, encoding) if word_file else None
    hints = [*words, *(listing.text[:20_000].replace(",", " ").split() if listing else ())]
    with about(name or path):
        puzzle = _first(File.load(path, encoding, name), page, hints)
    if listing:
        with about(word_file or ""):
            words = (*words, *list_in(listing, puzzle.grid).words)
    return _finished(replace(puzzle, words=tuple(words)) if words else puzzle, bool(words))


def read_book(
    path: Input, encoding: str | None = None, *, name: str | None = None
) -> Iterator[tuple[int, Puzzle]]:
    """Each puzzle in a file, and the `page` that would read it. Answer keys are passed over."""
    with about(name or path):
        file = File.load(path, encoding, name)
        pages = _pages(file, ())
        book = list(pages.every()) if pages.number > 1 else []
        book = book or [(1, _first(file, None, ()))]
    return ((page, _finished(puzzle, False)) for page, puzzle in book)


def _finished(puzzle: Puzzle, words_given: bool) -> Puzzle:
    """With what the words can mend mended, and notes on what a picture leaves in doubt."""
    puzzle = settled(folded(puzzle))
    return replace(puzzle, notes=(*puzzle.notes, *doubt_notes(puzzle, words_given)))


def read_words(path: Input, encoding: str | None = None, *, name: str | None = None) -> list[str]:
    """The words of a list file. With no grid to say otherwise, a space is part of a phrase."""
    with about(name or path):
        return list_in(File.load(path, encoding, name), None).words


def read_list(path: Input, encoding: str | None) -> Listing:
    with about(path):
        return list_in(File.load(path, encoding), None)


def read_dictionary(path: Input, encoding: str | None) -> list[str]:
    """The words of a dictionary, which any white space or comma parts."""
    with about(path):
        file = File.load(path, encoding)
        words = file.text.replace(",", " ").split() if file.kind == "text" else []
        return words or list_in(file, None).words


def list_in(file: File, grid: Grid | None) -> Listing:
    if file.kind == "picture":
        raise PuzzleError("a list cannot be read from a picture of its own; type its words")
    if file.kind == "source":
        lists = [Listing(named.words_in(literal.parse(file.text), grid))]
    elif file.kind == "text":
        lists = [text.read_list(file.text, text.SEPARATORS.get(file.extension, ""), grid)]
    else:
        number, pieces = file.leaves()
        lists = [arrange_list(pieces(n), grid) for n in range(number)]
    if not (words := [word for each in lists for word in each.words]):
        raise PuzzleError("no words were found; list them one to a line")
    return Listing(words, lists[0].title, tuple(part for each in lists for part in each.left_out))


def _first(file: File, page: int | None, hints: Sequence[str]) -> Puzzle:
    try:
        return _pages(file, hints).first(page)
    except NoGridError:
        if file.kind == "pdf":
            from wordseek.readers.pdf_in import read_scan

            if puzzle := read_scan(file.data, page):
                return puzzle
        raise


def _pages(file: File, hints: Sequence[str]) -> Pages:
    if file.kind == "picture":
        from wordseek.readers.picture import pages_in, read_picture

        return Pages(pages_in(file.data), lambda n: read_picture(file.data, n))
    if file.kind == "source" and (pages := _objects(file)):
        return pages
    if file.kind in ("text", "source"):
        separator = text.SEPARATORS.get(file.extension, "")
        return Pages(1, lambda _: text.read_text(file.text, separator, hints))
    leaves, flowing = file.leaves(), file.kind == "pdf"
    return Pages(
        leaves.number,
        lambda n: laid_out(leaves, n, hints, flowing),
        "page" if flowing else "sheet",
        lambda n: is_answer_key(leaves.pieces(n)),
    )


def _objects(file: File) -> Pages | None:
    """None for a small file that only begins like source, as text with a printed array does."""
    may_be_text = file.extension not in SOURCE and len(file.text) < 100_000
    with suppress(*[PuzzleError] * may_be_text):
        objects = named.puzzles_in(literal.parse(file.text))
        if (
            not may_be_text
            or file.text.rstrip()[-1] in "]});`"
            or named.puzzle_of(objects[0]).words
        ):
            return Pages(len(objects), lambda n: named.puzzle_of(objects[n]), "puzzle")
    return None
