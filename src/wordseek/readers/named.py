"""Other programs' JSON and source code, which name their parts and so need no layout."""

import re
from collections.abc import Iterator
from contextlib import suppress
from statistics import mode
from typing import Any

from wordseek.layout.candidate import SAMPLE, with_holes
from wordseek.layout.spaced import LONGEST_CELL
from wordseek.model.errors import PuzzleError
from wordseek.model.grid import Grid
from wordseek.model.letters import length
from wordseek.model.puzzle import Puzzle
from wordseek.model.rows import split_rows
from wordseek.model.word_list import WordList, left_out_note
from wordseek.readers.literal import LARGE, Row
from wordseek.solving.spelling import present

DEEPEST = 4  # objects and lists that may be wrapped round a puzzle
_GRID = re.compile("grid|puzzle|matrix|board|table|letters|rows|cells|square|search", re.I)
_WORDS = re.compile("word(?!_?search)|list|find|target|hidden", re.I)
_ANSWERS = re.compile("sol|answer|key", re.I)
_TITLE = re.compile("title|name|theme", re.I)

Fields = dict[str, Any]


def named_puzzles(value: Any, depth: int = 0) -> Iterator[Puzzle]:
    """The puzzles in a value, however it wraps them."""
    fields = {"grid": value} if _is_grid(value) else value
    if isinstance(fields, dict) and (names := _grid_names(fields)):
        first = _puzzle(fields, names[0], names)
        yield first
        for name in names[1:]:
            with suppress(PuzzleError):  # another table, which need not be a grid
                other = _puzzle(fields, name, names)
                if min(other.grid.height, other.grid.width) > 2 and other.grid != first.grid:
                    yield other
    elif isinstance(fields, dict | list) and depth <= DEEPEST:
        for item in fields.values() if isinstance(fields, dict) else fields:
            yield from named_puzzles(item, depth + 1)


def _is_grid(value: Any, is_named: bool = False) -> bool:
    if isinstance(value, str):
        return is_named and ("\n" in value.strip() or len(value) > 20)
    if not isinstance(value, list) or not value:
        return False
    if all(isinstance(row, str) for row in value):
        return is_named or 2 * sum(len(row) == len(value[0]) > 1 for row in value) > len(value)
    return all(isinstance(row, list | Row) for row in value) and not _is_table(value[0])


def _is_table(value: Any) -> bool:
    return isinstance(value, list) and bool(value) and isinstance(value[0], list)


def _grid_names(fields: Fields) -> list[str]:
    """The fields that are called a grid; or else, unless one holds a puzzle, those like one."""
    others = [name for name in fields if not _ANSWERS.search(name)]
    others = [name for name in others if not _WORDS.search(name) or _is_table(fields[name])]
    named = [name for name in others if _GRID.search(name) and not _WORDS.fullmatch(name[:4])]
    named = [name for name in named if _is_grid(fields[name], "name" not in name.lower())]
    named.sort(key=lambda name: isinstance(fields[name], str))
    if named or any(_GRID.search(name) and isinstance(fields[name], dict) for name in fields):
        return named
    return [name for name in others if _is_grid(fields[name])]


def _puzzle(fields: Fields, name: str, grids: list[str]) -> Puzzle:
    if fields.get("zigzag"):
        raise PuzzleError("its words may bend (zigzag), and wordseek finds only straight ones")
    grid = with_holes(rows_in(fields[name]))
    rest = {key: value for key, value in fields.items() if key not in grids}
    listed = named_list(rest, grid)
    notes = listed.notes if len(grids) == 1 else ()
    return Puzzle(
        grid, listed.words, listed.title, notes, clues=listed.clues, left_out=listed.left_out
    )


def rows_in(value: Any, holes: tuple[Any, ...] = ()) -> list[Any]:
    """Rows of equal length, from text, a list of strings or a list of lists of cells."""
    if not value or not isinstance(value, str | list):
        raise PuzzleError('the grid is not a list of rows, such as [["C", "A", "T"]]; mend it')
    if not isinstance(value, str):
        value = [_row(row, holes) for row in value]
    if isinstance(value, str):
        value = list(split_rows(value))
    elif all(type(row) is str for row in value) and sum(map(len, value)) < LARGE:
        value = list(split_rows("\n".join(value)))
    widths = [length(row) if isinstance(row, str) else len(row) for row in value]
    usual = mode(widths[:9])
    for number, width in enumerate(widths, 1):
        if width != usual:
            raise PuzzleError(
                f"row {number} of the grid has {width} cells where the others have {usual}; "
                "mend it, with null for a hole"
            )
    return list(value)


def _row(row: Any, holes: tuple[Any, ...]) -> str | list[str | None]:
    if isinstance(row, Row) and any(isinstance(hole, str) and hole in row for hole in holes):
        row = list(row)
    if isinstance(row, str):
        return row
    if not isinstance(row, list):
        raise PuzzleError(f"the grid has {str(row)[:20]!r} for a row; make it a list of letters")
    if len(row) == 1 and isinstance(row[0], str) and length(row[0]) > LONGEST_CELL:
        return row[0]
    return [_cell(cell, holes) for cell in row]


def _cell(value: Any, holes: tuple[Any, ...]) -> str | None:
    if isinstance(value, dict):
        value = _field(value, ("value", "letter", "char", "cell"))
    if value is None or value in holes:
        return None
    text = str(value)
    if type(value) not in (str, int) or (len(text) > 4 and length(text.strip()) > 4):
        raise PuzzleError(f"the grid holds {text[:20]!r}; put one letter to a cell")
    return text


def _field(fields: Fields, names: tuple[str, ...]) -> Any:
    lowered = {key.lower(): value for key, value in fields.items()}
    return next((lowered[name] for name in names if name in lowered), None)


def named_list(value: Any, grid: Grid | None) -> WordList:
    """A list of words or, of an object's fields, the list that the grid holds most of."""
    fields = value if isinstance(value, dict) else {"words": value}
    lists = _lists(fields, _WORDS) or _lists(fields, _ANSWERS) or _unnamed_lists(fields, grid)
    if grid and len(lists) > 1:
        lists.sort(key=lambda each: -len(present(each[0][:SAMPLE], grid)))
    words, clues = lists[0] if lists else ([], {})
    taken = {word.upper() for word in words} if lists[1:] else set()
    left_out = tuple(word for other, _ in lists[1:] for word in other if word.upper() not in taken)
    titles = [
        text for key, text in fields.items() if _TITLE.fullmatch(key) and isinstance(text, str)
    ]
    return WordList(
        tuple(words), next(iter(titles), None), clues, left_out, left_out_note(left_out)
    )


def _lists(fields: Fields, name: re.Pattern[str]) -> list[tuple[list[str], dict[str, str]]]:
    """The lists whose names match. Only a field called `words` must be a list of words."""
    lists = []
    for key, value in fields.items():
        is_flag = isinstance(value, str) and not key.lower().endswith(("words", "list"))
        if name.search(key) and value and isinstance(value, list | dict | str) and not is_flag:
            try:
                lists.append(entries_in(value))
            except PuzzleError:
                if key.lower() == "words":
                    raise
    return lists


def _unnamed_lists(fields: Fields, grid: Grid | None) -> list[tuple[list[str], dict[str, str]]]:
    lists = _lists({k: v for k, v in fields.items() if isinstance(v, list)}, re.compile(""))
    if grid:
        return [each for each in lists if present((w for w in each[0] if len(w) > 2), grid)]
    is_glossary = all(isinstance(value, str) for value in fields.values())
    return lists or ([entries_in(fields)] if is_glossary else [])


def entries_in(value: Any) -> tuple[list[str], dict[str, str]]:
    """The words and clues in text, a list of strings or objects, or an object keyed by word."""
    if isinstance(value, dict):
        value = [{"word": word, "clue": clue} for word, clue in value.items()]
    elif isinstance(value, str):
        value = _split(value)
    words, clues = [], {}
    for number, entry in enumerate(value if isinstance(value, list) else (), 1):
        word, clue = (entry, None) if type(entry) is str else _word_and_clue(entry, number)
        if word.strip():
            words.append(word)
        if clue:
            clues[word] = clue
    return words, clues


def _split(text: str) -> list[str]:
    if isinstance(text, Row):
        return list(text)
    return [word.strip() for word in re.split("[,;\n]" if re.search("[,;\n]", text) else " ", text)]


def _word_and_clue(entry: Any, number: int) -> tuple[str, str | None]:
    word, clue = entry, None
    if isinstance(entry, dict):
        word = _field(entry, ("word", "answer", "text", "value", "name"))
        clue = _field(entry, ("clue", "hint", "definition"))
    elif isinstance(entry, list) and len(entry) == 2:
        word, clue = entry
    if type(word) not in (str, int):
        raise PuzzleError(f"word {number} of the list is not text; put it in quotes")
    return str(word), clue if isinstance(clue, str) else None
