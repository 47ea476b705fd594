"""Reads word lists for making puzzles."""

import os

from wordseek.files import Input, about, name_of
from wordseek.layout.arranging import arrange_list
from wordseek.layout.piece import Piece
from wordseek.model.errors import PuzzleError
from wordseek.model.word_list import WordList
from wordseek.readers import text
from wordseek.readers.kinds import File
from wordseek.readers.reading import list_in

_HEADERS = {"theme", "word", "clue"}


def read_lists(
    path: Input,
    encoding: str | None = None,
    *,
    columns: str | None = None,
    name: str | None = None,
) -> list[WordList]:
    """The word lists in a file, or in a folder's files in name order."""
    if isinstance(path, str | os.PathLike) and os.path.isdir(path):
        paths = [os.path.join(path, each) for each in sorted(os.listdir(path)) if each[0] != "."]
        return [each for file in paths for each in read_lists(file, encoding, columns=columns)]
    origin = name or name_of(path)
    with about(origin):
        file = File.load(path, encoding, name)
        if file.kind == "sheets":
            count, pieces = file.leaves()
            pages = [pieces(n) for n in range(count)]
        elif file.extension in text.SEPARATORS:
            pages = [text.pieces_of(file.text, text.SEPARATORS[file.extension])]
        else:
            words, title, left_out = list_in(file, None)
            return [WordList(tuple(words), title, left_out=left_out, origin=origin)]
        return [each for page in pages if page for each in _tabled(page, columns, origin)]


def _tabled(pieces: list[Piece], columns: str | None, origin: str) -> list[WordList]:
    rows: dict[float, dict[float, str]] = {}
    for piece in pieces:
        rows.setdefault(piece.y, {})[piece.x] = piece.text
    first, *rest = rows.values()
    places = sorted({piece.x for piece in pieces})
    named = {cell.lower(): x for x, cell in first.items() if cell.lower() in _HEADERS}
    if "word" not in named and columns == "clues":
        named, rest = dict(zip(("word", "clue"), places, strict=False)), [first, *rest]
    if "word" in named:
        themes: dict[str | None, dict[str, str]] = {}
        for row in (row for row in rest if named["word"] in row):
            theme = themes.setdefault(row.get(named.get("theme", -1)), {})
            theme[row[named["word"]]] = row.get(named.get("clue", -1), "")
        return [
            WordList(tuple(clues), title, {w: c for w, c in clues.items() if c}, origin=origin)
            for title, clues in themes.items()
        ]
    if columns == "themes":
        stacks = [[row[x] for row in rows.values() if x in row] for x in places]
        return [WordList(tuple(words), title, origin=origin) for title, *words in stacks]
    if len(places) > 1 and rest and columns != "words":
        raise PuzzleError("say whether its columns are themes, clues or words", "columns")
    words, title, left_out = arrange_list(pieces, None)
    return [WordList(tuple(words), title, left_out=left_out, origin=origin)]
