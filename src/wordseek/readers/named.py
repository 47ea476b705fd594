"""JSON, ipuz and source code, which name their parts and so need no layout."""

import re
from typing import Any

from wordseek.layout.table import with_holes
from wordseek.model.errors import NoGridError, PuzzleError
from wordseek.model.grid import Grid
from wordseek.model.letters import length
from wordseek.model.puzzle import FORMAT_VERSION, Puzzle
from wordseek.model.rows import split_rows
from wordseek.readers.literal import Row
from wordseek.readers.saved import restored
from wordseek.solving.spelling import present

_GRID = re.compile("grid|puzzle|matrix|board|table|letters|rows|cells|square", re.I)
_WORDS = (re.compile("word|list|find|target|hidden", re.I), re.compile("solution|answer|key", re.I))
_TITLE = re.compile("title|name|theme", re.I)


def puzzles_in(value: Any) -> list[dict[str, Any]]:
    """The objects, however wrapped, that hold a grid."""
    if objects := _holders(value, 0):
        return [each for each in objects if _GRID.search(_grid_key(each) or "")] or objects
    raise NoGridError('no grid was found; give it as a list of rows, such as [["C", "A", "T"]]')


def _holders(value: Any, depth: int) -> list[dict[str, Any]]:
    if _is_grid(value):
        return [{"grid": value}]
    if isinstance(value, dict) and _grid_key(value):
        return [value]
    inner = value.values() if isinstance(value, dict) else value if isinstance(value, list) else ()
    if depth > 4:
        return []
    return [
        each
        for item in inner
        if isinstance(item, dict | list)
        for each in _holders(item, depth + 1)
    ]


def _is_grid(value: Any, named: bool = False) -> bool:
    if isinstance(value, str):
        return named and "\n" in value.strip()
    if not isinstance(value, list) or not value:
        return False
    if all(isinstance(row, str) for row in value):
        return named or 2 * sum(len(row) == len(value[0]) > 1 for row in value) > len(value)
    first = value[0][0] if isinstance(value[0], list) and value[0] else None
    return all(isinstance(row, list | Row) for row in value) and (
        named or not isinstance(first, list)
    )


def _grid_key(fields: dict[str, Any]) -> str | None:
    named = (
        k
        for k, v in fields.items()
        if _GRID.search(k) and not re.search("sol|ans|words", k, re.I) and _is_grid(v, True)
    )
    shaped = (
        k
        for k, v in fields.items()
        if _is_grid(v)
        and not (_WORDS[0].search(k) and "search" not in k.lower() and isinstance(v[0], str))
        and k != "kind"
    )
    return next(named, None) or next(shaped, None)


def puzzle_of(fields: dict[str, Any]) -> Puzzle:
    kinds = str(fields.get("kind", ""))
    if "ipuz.org" in kinds and "wordsearch" not in kinds:
        raise PuzzleError("this ipuz file is not a word search; its kind must say wordsearch")
    if fields.get("zigzag"):
        raise PuzzleError("its words may bend (zigzag), and wordseek finds only straight ones")
    version = fields.get("version")
    ours = isinstance(version, int) and "grid" in fields
    if ours and version > FORMAT_VERSION:  # type: ignore[operator]
        raise PuzzleError(f"this is version {version} of the format; upgrade wordseek to read it")
    key = _grid_key(fields)
    assert key
    rows = _rows(fields[key], fields if "ipuz.org" in kinds else None)
    rest = {name: value for name, value in fields.items() if name != key}
    titles = (v for k, v in rest.items() if _TITLE.fullmatch(k) and isinstance(v, str))
    seed = fields.get("seed") if ours and isinstance(fields.get("seed"), int) else None
    message = fields.get("message") if ours and isinstance(fields.get("message"), str) else None
    grid = Grid(rows) if ours else with_holes(rows)
    puzzle = Puzzle(grid, words_in(rest, grid), next(titles, None), seed=seed, message=message)
    return restored(puzzle, fields) if ours else puzzle


def _rows(value: Any, ipuz: dict[str, Any] | None) -> list[Any]:
    if isinstance(value, str) or (type(value[0]) is str and sum(map(len, value)) < 1_000_000):
        rows = list(split_rows(value if isinstance(value, str) else "\n".join(value)))
    else:
        holes = (0, ipuz.get("block", "#"), ipuz.get("empty", 0)) if ipuz else ()
        rows = [row if isinstance(row, str) else [_cell(c, holes) for c in row] for row in value]
    widths = [length(row) if isinstance(row, str) else len(list(row)) for row in rows]
    usual = max(widths[:9], key=widths[:9].count, default=0)
    for number, width in enumerate(widths, 1):
        if width != usual:
            raise PuzzleError(
                f"row {number} of the grid has {width} cells where the others have {usual}; "
                "mend it, with null for a hole"
            )
    return rows


def _cell(value: Any, holes: tuple[Any, ...]) -> str | None:
    if isinstance(value, dict):
        value = next((value[k] for k in ("value", "letter", "char", "cell") if k in value), None)
    if value is None or value in holes:
        return None
    if type(value) not in (str, int) or (len(text := str(value)) > 4 and length(text.strip()) > 4):
        raise PuzzleError(f"the grid holds {str(value)[:20]!r}; put one letter to a cell")
    return text


def words_in(value: Any, grid: Grid | None = None) -> list[str]:
    """A list of words or, of an object's fields, the one named as such or found in the grid."""
    if not isinstance(value, dict):
        return _words(value)
    for name in _WORDS:
        for key, field in value.items():
            if (
                name.search(key)
                and field
                and isinstance(field, list | dict | str)
                and not _is_table(field)
            ):
                return _words(field)
    lists = [
        _words(v)
        for v in value.values()
        if isinstance(v, list) and all(isinstance(w, str) for w in v)
    ]
    if not grid:
        return max(lists, key=len, default=[])
    borne = [
        words
        for words in lists
        if 2 * len(present((w for w in words if len(w) > 2), grid)) >= len(words)
    ]
    return max(borne, key=len, default=[])


def _is_table(value: Any) -> bool:
    return isinstance(value, list) and isinstance(value[0], list)


def _words(value: Any) -> list[str]:
    if isinstance(value, str):
        value = (
            list(value)
            if isinstance(value, Row)
            else re.split("[,;\n]" if re.search("[,;\n]", value) else " ", value)
        )
    words: list[str] = []
    for entry in value if isinstance(value, list | dict) else ():
        if isinstance(entry, dict):
            entry = next(
                (
                    v
                    for k, v in entry.items()
                    if k.lower() in ("word", "text", "answer", "value", "name")
                ),
                None,
            )
        if type(entry) not in (str, int):
            raise PuzzleError(f"word {len(words) + 1} of the list is not text; put it in quotes")
        words.append(str(entry).strip())
    return list(filter(None, words))
