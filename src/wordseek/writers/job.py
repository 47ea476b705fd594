"""What every writer is given."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from wordseek.model.letters import identity
from wordseek.model.match import Match
from wordseek.model.puzzle import Puzzle
from wordseek.model.solution import Solution
from wordseek.render.style import Style
from wordseek.solving.solver import solve

Item = Puzzle | Solution


@dataclass(frozen=True)
class Job:
    items: Sequence[Item]
    style: Style
    font: bytes | None
    with_key: bool
    number: int = 0
    """The puzzle's number, if it is one of several in files of their own."""
    notes: list[str] = field(default_factory=list)
    """What the writer has to tell the user."""


def answered(item: Item) -> Solution:
    """A puzzle with its answers: the key that it was made with, or else what solving finds."""
    if isinstance(item, Solution):
        return item
    solution = solve(item, None if item.words else ())
    found: dict[str, Sequence[Match]] = {identity(w): some for w, some in solution.found.items()}
    found |= {identity(match.word): [match] for match in item.key}
    listed = {word: found[identity(word)] for word in item.words}
    return replace(solution, found=listed, from_dictionary=False)


def puzzle_of(item: Item) -> Puzzle:
    return item.puzzle if isinstance(item, Solution) else item
