"""Scores a grid's straight runs against the recogniser's probabilities for a word."""

from math import log
from typing import NamedTuple
from unicodedata import normalize

import numpy as np

from wordseek.model.direction import COMPASS
from wordseek.model.grid import Grid
from wordseek.model.letters import bare
from wordseek.solving.spelling import dropped
from wordseek.vision.alphabets import Alphabet
from wordseek.vision.ink import Array
from wordseek.vision.words.transcribe import MISTAKEN, Transcript

CONFIDENT = log(500)
"""A reading that the recogniser thinks this much likelier than a run is believed, as a misprint."""
BEYOND_CHANCE = log(7)
"""A run must fit this much better than the best of so many would by chance."""
SHORT_ENTRY = log(100)
"""What a run may cost for an entry of the list, even one so short that chance fits it as well."""
SAME = 0.01
"""A run that costs less than this differs from the reading only by lookalikes."""
SLIPS = 2
"""A run may be this many letters longer or shorter than what was read."""
ALSO_TAKEN_FOR = dict.fromkeys("lI1|", "IL") | {"9": "G"}
"""Characters that look the same as other letters; only the word can tell."""
LARGEST = 100
"""The side of the largest grid whose runs are scored. They take memory by its cube."""


class Costs(NamedTuple):
    """How much worse than the likeliest reading each other one is, frame by frame."""

    letters: Array
    """At each frame, the cost of each of the grid's letters."""
    blanks: Array
    """At each frame, the cost of no letter."""
    doubt: float
    """The cost of the likeliest reading itself: 0 if the recogniser is certain of it."""


class Runs:
    """Every straight run of a grid. Costs and evidence are natural logarithms of odds."""

    def __init__(self, grid: Grid, alphabet: Alphabet) -> None:
        self._alphabet = alphabet
        self._letters = sorted({cell for row in grid for cell in row if cell})
        numbers = {letter: number for number, letter in enumerate(self._letters)}
        self._hole = len(numbers)
        cells = np.array([[numbers.get(cell or "", self._hole) for cell in row] for row in grid])
        self._rays = _rays(cells, self._hole)
        counts = np.bincount(cells[cells != self._hole])
        shares = counts / counts.sum()
        self._per_letter = -log(float(shares @ shares))  # the chance that two cells are alike

    def evidence(self, letters: int) -> float:
        """How unlikely it is that a word of so many letters is in the grid by chance."""
        runs = (self._rays[:, letters - 1 : letters] != self._hole).sum()
        return letters * self._per_letter - log(runs + 1)

    def nearest(self, transcript: Transcript, is_listed: bool) -> tuple[str, float] | None:
        """A run that fits a word's picture about as well as its reading does, and its cost.

        `is_listed` if the word is known to be an entry, and so is probably in the grid.
        """
        read = len(bare(transcript.text))
        lengths = range(max(2, read - SLIPS), min(read + SLIPS, self._rays.shape[1]) + 1)
        if not lengths or read < 2:
            return None
        costs = self._costs(transcript)
        evidence = np.array([self.evidence(letters) for letters in lengths])
        # The less sure the reading, the worse a run may fit; but no worse than one would by chance.
        allowed = np.minimum(CONFIDENT + 2 * costs.doubt, evidence - BEYOND_CHANCE)
        allowed = allowed.clip(SHORT_ENTRY if is_listed else SAME)
        # Most rays cost too much even if each of their letters has its best frame.
        cheapest = costs.letters.min(axis=0)
        at_best = cheapest[self._rays[:, : lengths[0]]].sum(axis=1)
        rays = self._rays[at_best <= allowed.max(), : lengths[-1]]
        totals = _aligned(rays, costs)[:, lengths[0] - 1 :]
        totals[totals > allowed] = np.inf
        if not np.isfinite(totals).any():
            return None
        # Every part of a hidden word is a run too, so a longer run must be allowed to cost more.
        ray, extra = np.unravel_index((totals - evidence).argmin(), totals.shape)
        run = "".join(self._letters[number] for number in rays[ray, : lengths[extra]])
        return run, float(totals[ray, extra])

    def _costs(self, transcript: Transcript) -> Costs:
        plain = list(map(dropped, self._letters))
        stands_for = []
        for character in transcript.characters:
            forms = self._forms(character)
            is_letter = character.isalpha() or dropped(character) in plain
            as_letters = [forms.get(letter, 0) for letter in plain]
            as_hole = 0
            as_blank = forms.get(" ", 0) if is_letter else 1
            stands_for.append([*as_letters, as_hole, as_blank])
        odds = (transcript.odds @ np.array(stands_for, float)).clip(1e-12, 1)
        best = np.maximum(odds.max(axis=1), transcript.odds.max(axis=1))
        costs = np.log(best[:, None] / odds)
        costs[:, self._hole] = np.inf
        return Costs(costs[:, :-1], costs[:, -1], float(-np.log(best).sum()))

    def _forms(self, character: str) -> dict[str, float]:
        """How well a character stands for each letter, in capitals and without accents."""
        taken_for, base = self._alphabet.taken_for, normalize("NFD", character)[:1]
        letter = dropped(taken_for.get(character) or taken_for.get(base, character))
        same = [dropped(character), letter, *ALSO_TAKEN_FOR.get(base, "")]
        mistaken = self._alphabet.mistaken.get(letter, "")
        return dict.fromkeys(mistaken, MISTAKEN) | dict.fromkeys(same, 1)


def _rays(cells: Array, hole: int) -> Array:
    """From each letter in each direction, the cells as far as the edge, and then holes."""
    longest = max(cells.shape)
    padded = np.pad(cells, longest, constant_values=hole)
    starts = np.argwhere(padded != hole)
    offsets = np.array([np.outer(range(longest), way.value) for way in COMPASS])
    places = (starts[:, None, None] + offsets).reshape(-1, longest, 2)
    return np.asarray(padded[places[..., 0], places[..., 1]])


def _aligned(rays: Array, costs: Costs) -> Array:
    """The least cost at which the frames spell the first one, two, three... letters of each ray.

    This is the Viterbi algorithm for connectionist temporal classification: each letter takes one
    frame or more, and blank frames may come between, as one must between a doubled letter's two.
    """
    on_letter = np.full(rays.shape, np.inf)
    on_blank = np.full((len(rays), rays.shape[1] + 1), np.inf)
    on_blank[:, 0] = 0
    doubled = np.where(rays[:, 1:] == rays[:, :-1], np.inf, 0)
    for letter_costs, blank in zip(costs.letters, costs.blanks, strict=True):
        arriving = np.minimum(on_letter, on_blank[:, :-1])
        arriving[:, 1:] = np.minimum(arriving[:, 1:], on_letter[:, :-1] + doubled)
        on_blank[:, 1:] = np.minimum(on_blank[:, 1:], on_letter)
        on_blank += blank
        on_letter = arriving + letter_costs[rays]
    return np.asarray(np.minimum(on_letter, on_blank[:, 1:]))
