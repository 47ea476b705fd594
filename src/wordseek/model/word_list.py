"""A word list as a file gives it."""

from collections.abc import Mapping
from dataclasses import dataclass, field


@dataclass(frozen=True)
class WordList:
    """The words for one puzzle, with their title and clues."""

    words: tuple[str, ...]
    title: str | None = None
    clues: Mapping[str, str] = field(default_factory=dict)
    left_out: tuple[str, ...] = ()
    """The file's text that was taken for neither word, clue nor title."""
    notes: tuple[str, ...] = ()
    """What the reader has to tell the user."""
    origin: str | None = None
    """The file, sheet or column that it came from, for messages."""
