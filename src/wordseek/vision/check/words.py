"""Holds the words that a pictured grid lacks against the picture."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from wordseek.model.entry import word_of
from wordseek.model.grid import Place
from wordseek.model.letters import bare
from wordseek.model.puzzle import Puzzle
from wordseek.model.solution import Solution
from wordseek.model.source import Source
from wordseek.model.word_list import ListNote
from wordseek.model.words import first_few
from wordseek.search.finder import Finder
from wordseek.solving.doubts import SHORTEST_PROOF
from wordseek.solving.solver import solve
from wordseek.solving.spelling import dropped
from wordseek.vision.alphabets import alphabet_for
from wordseek.vision.grid.lattice import Lattice
from wordseek.vision.grid.read import patches_on
from wordseek.vision.letters.classify import look_again
from wordseek.vision.words.style import SHORT_LIST

MISPRINTED = 0.005
"""How likely a misprint is in a word's cell. A likelier misreading explains a miss better."""
MOST_MISSING = 30
"""With more, the list is another puzzle's, and some of it fits anywhere by chance."""
GOES_ON = "the grid may go on beyond what was read: {}"


def with_words_checked(puzzle: Puzzle, source: Source) -> Puzzle:
    """The puzzle after a second look for its missing words, with a note if they leave the grid."""
    puzzle = replace(puzzle, source=looked_again(puzzle, source))
    return replace(puzzle, notes=(*puzzle.notes, *running_off(solved(puzzle))))


def solved(puzzle: Puzzle) -> Solution:
    """What the grid holds of the list. With none, no dictionary is searched."""
    return solve(puzzle, dictionary=None if puzzle.words else ())


def looked_again(puzzle: Puzzle, source: Source, enough: float = MISPRINTED) -> Source:
    """The source with each letter by which a word misses, if a closer look makes it so likely."""
    if not (needs := list(_needs(solved(puzzle)))):
        return source
    spots, points = np.array(list(source.centres)), np.array(list(source.centres.values()))
    cells = Lattice(spots[:, ::-1], points, source.letter_size)
    numbers = np.array([list(source.centres).index(place) for place, _ in needs])
    alphabet, doubts = alphabet_for(puzzle.grid), dict(source.doubts)
    odds = look_again(patches_on(np.asarray(source.picture), cells).only(numbers), alphabet)
    for (place, needed), cell in zip(needs, odds, strict=True):
        for letter, likely in zip(alphabet.letters, cell, strict=True):
            if dropped(letter) == needed and likely > enough:
                doubts[place] = (*doubts.get(place, ()), letter)
    return replace(source, doubts=doubts)


def _needs(solution: Solution) -> Iterator[tuple[Place, str]]:
    """Each cell by which alone a word misses, with the letter that it needs there."""
    for word in _missing(solution):
        for miss in solution.near_misses.get(word, ()):
            cells = zip(miss.cells, _letters(word), dropped(miss.spelled), strict=False)
            wrong = [(place, needed) for place, needed, read in cells if needed != read]
            if len(wrong) == 1 and len(miss.cells) == len(_letters(word)):
                yield wrong[0]


def running_off(solution: Solution) -> tuple[str, ...]:
    """A note on the words of which the grid has a start or an end, and no cell for the rest."""
    missing = _missing(solution)
    words = {  # A part that two words share is one sign, and speaks for the last.
        letters[:length]: word
        for word in missing
        for letters in (_letters(word), _letters(word)[::-1])
        for length in range(SHORTEST_PROOF, len(letters))
    }
    grid, there = solution.puzzle.grid.respelled(dropped), dict.fromkeys(missing, 0)
    for part, _, (row, column), way in Finder(words).find(grid):
        beyond = row + way.value[0], column + way.value[1]
        if beyond not in grid or grid[beyond] is None:
            there[words[part]] = max(there[words[part]], len(part))
    leaving = first_few([word for word in there if there[word]], SHORT_LIST)
    note = ListNote(GOES_ON.format(f"it ends in the middle of {leaving}"))
    return (note,) if sum(there.values()) > SHORTEST_PROOF else ()


def _missing(solution: Solution) -> list[str]:
    return solution.missing if len(solution.missing) <= MOST_MISSING else []


def _letters(word: str) -> str:
    return dropped(bare(word_of(word)))
