"""Makes a puzzle."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace

from wordseek.making.filling import filled
from wordseek.making.lists import Words, clues_of, list_of, picks, refuse_stray_clues
from wordseek.making.notes import list_notes
from wordseek.making.options import Options, Size, seed_of
from wordseek.making.plan import Plan
from wordseek.making.sizes import placed
from wordseek.model.direction import Directions
from wordseek.model.puzzle import Puzzle
from wordseek.model.word_list import WordList


def make(
    words: Words,
    size: int | Size | str | None = None,
    *,
    level: str = "medium",
    directions: Directions = None,
    shape: str | Sequence[str] | None = None,
    message: str = "",
    title: str | None = None,
    seed: int | None = None,
    overlap: bool = True,
    avoid: Iterable[str] = (),
    clues: Mapping[str, str] | None = None,
    language: str | None = None,
    pick: int | None = None,
    fill: bool = False,
) -> Puzzle:
    """A puzzle in which every word is there exactly once, and nothing offensive is.

    `size` is a side or (rows, columns). `shape` is a name or a pattern of `#` and `.`. `pick` takes
    that many of the words, and `fill` as many as cover every cell but the message's.

    >>> puzzle = make(["cat", "dog", "sea lion"], size=8, seed=1)
    >>> puzzle.grid, [match.word for match in puzzle.key]
    (<Grid 8 x 8>, ['cat', 'dog', 'sea lion'])
    """
    options = Options.of(
        size, level, directions, shape, message, overlap, avoid, language, pick, fill
    )
    clues, seed = clues_of(clues), seed_of(seed)
    word_list = list_of(words, title, clues)
    refuse_stray_clues(clues, [word_list])
    puzzle = puzzle_of(next(picks(word_list, options.pick, seed)), options, seed)
    return replace(puzzle, notes=tuple(list_notes(word_list, [puzzle], options)))


def puzzle_of(word_list: WordList, options: Options, seed: int) -> Puzzle:
    """The puzzle of a tidy list, without its notes."""
    plan = Plan.of(word_list.words, options)
    grid, key = filled(plan, seed) if options.fill else placed(plan, seed)
    words = [match.word for match in key]
    return Puzzle(
        grid,
        words,
        word_list.title,
        key=key,
        seed=seed,
        message=options.message,
        clues={word: word_list.clues[word] for word in words if word in word_list.clues},
        language=options.language.code if options.language else None,
    )
