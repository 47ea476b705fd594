"""The parts of wordseek's own JSON form that only it has."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from wordseek.model.direction import Direction
from wordseek.model.match import Match
from wordseek.model.puzzle import Puzzle


def restored(puzzle: Puzzle, fields: dict[str, Any]) -> Puzzle:
    """The puzzle with all else that was saved."""
    entries = [entry for entry in fields.get("words", []) if isinstance(entry, dict)]
    return replace(
        puzzle,
        key=tuple(_key(entries)),
        clues={entry["word"]: entry["clue"] for entry in entries if entry.get("clue")},
        left_out=tuple(fields.get("left_out", ())),
        language=fields.get("language"),
        level=fields.get("level"),
    )


def _key(entries: list[dict[str, Any]]) -> Iterator[Match]:
    for entry in entries:
        if len(entry.get("matches", ())) == 1:
            at = entry["matches"][0]
            start, end = (
                (at["row"] - 1, at["column"] - 1),
                (at["end_row"] - 1, at["end_column"] - 1),
            )
            yield Match(entry["word"], start, end, Direction[at["direction"]])
