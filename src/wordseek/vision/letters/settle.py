"""Settles on each cell's letter and its second readings, in the light of the whole puzzle."""

from collections import Counter

import numpy as np

from wordseek.model.grid import Place
from wordseek.solving.spelling import dropped
from wordseek.vision.alphabets import Alphabet
from wordseek.vision.ink import Array
from wordseek.vision.letters.classify import RARE, SURE

UNUSED, AMONG_OTHERS = 0.02, 0.15
"""The weight of a rare letter in a puzzle that has no others, where a speck is likelier, and in one
that has."""
PASSABLE = 0.85
"""A grid whose cells are all this likely is seldom wrong. In any other, each must be sure."""
USED = 2
"""A rare letter that is read with confidence in this many cells is rare no more."""
MOST_OTHERS = 10
"""The second readings that a doubtful cell keeps."""
WORTH_KEEPING = 0.0002
"""The least probability of a second reading, as a share of the first's."""


def letters_of(odds: dict[Place, Array], alphabet: Alphabet, listed: str = "") -> dict[Place, str]:
    """Each cell's letter, followed by its second readings if it is doubtful.

    `listed` is the text of the word list, which shows what accents the puzzle has.
    """
    sure = (each for each in odds.values() if each.max() > SURE)
    counts = Counter(alphabet.letters[each.argmax()] for each in sure)
    uses = np.array([counts[letter] for letter in alphabet.rare])
    is_listed = np.isin(list(alphabet.rare), list(listed.upper() + listed.lower()))
    # A puzzle that uses some rare letters may well use others.
    other = AMONG_OTHERS if uses.sum() >= USED or is_listed.any() else UNUSED
    if uses.sum() >= USED:  # and as often as those, if there are few, such as Hebrew's finals
        other = max(other, uses.mean() / (len(odds) / len(alphabet.usual)) / RARE)
    rare = np.select([uses >= USED, is_listed], [1 / RARE, 1], other)
    weights = np.r_[np.ones(len(alphabet.usual)), rare]
    is_passable = all(
        len(_spelled(each, weights, alphabet, PASSABLE)) == 1 for each in odds.values()
    )
    enough = PASSABLE if is_passable else SURE
    return {place: _spelled(each, weights, alphabet, enough) for place, each in odds.items()}


def _spelled(read: Array, weights: Array, alphabet: Alphabet, enough: float) -> str:
    odds = read * weights
    best = int(odds.argmax())
    letter = alphabet.letters[best]
    is_lone = weights[best] == UNUSED
    odds[weights == UNUSED] = 0  # An unused letter is no second reading.
    if not is_lone and odds[best] > enough * odds.sum():
        return letter
    rare = odds[len(alphabet.usual) :]
    rare[rare < UNUSED * odds[best]] = 0  # A listed word would give the cell its accent.
    odds[best] = 0
    ranked = np.argsort(-odds)[:MOST_OTHERS]
    likely = ranked[: max(1, (odds[ranked] > WORTH_KEEPING * read[best]).sum())]
    others = [alphabet.letters[n] for n in likely]
    if is_lone:
        others.insert(0, alphabet.taken_for.get(dropped(letter)[0], letter))
    return "".join(dict.fromkeys([letter, *others]))
