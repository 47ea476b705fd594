"""What making has to tell the user about their lists."""

from collections import defaultdict
from collections.abc import Sequence

from wordseek.making.offence import listed_obscenities
from wordseek.making.options import Options
from wordseek.model.letters import identity
from wordseek.model.puzzle import Puzzle
from wordseek.model.word_list import WordList

NAMED = 80  # words in one note


def list_notes(word_list: WordList, puzzles: Sequence[Puzzle], options: Options) -> list[str]:
    """The notes on a tidy list, once these puzzles are made of it."""
    used = _words(puzzles)
    notes = [*word_list.notes, *listed_obscenities(list(used), puzzles[0].language)]
    unused = [word for word in word_list.words if word not in used]
    if options.fill and unused:
        notes.append(f"filling took {len(used):,} words, and left out {_named(unused)}")
    return notes


def shared_words(
    theme: str | None, puzzles: Sequence[Puzzle], owners: dict[str, str | None]
) -> list[str]:
    """A note for each earlier theme with which this one shares words.

    `owners` has the first theme of each word so far, and gains this theme's new words.
    """
    shared = defaultdict(list)
    for word in _words(puzzles):
        if identity(word) in owners:
            shared[owners[identity(word)]].append(word)
        owners.setdefault(identity(word), theme)
    return [f"{other} and {theme} share {_named(words)}" for other, words in shared.items()]


def _words(puzzles: Sequence[Puzzle]) -> dict[str, None]:
    """The puzzles' words, as an ordered set."""
    return dict.fromkeys(word for puzzle in puzzles for word in puzzle.words)


def _named(words: Sequence[str]) -> str:
    more = f" and {len(words) - NAMED:,} more" if len(words) > NAMED else ""
    return ", ".join(words[:NAMED]) + more
