"""Reads glyphs as letters, by setting them side by side as if they were a word."""

from collections.abc import Sequence
from itertools import compress, pairwise
from typing import NamedTuple

import cv2
import numpy as np

from wordseek.vision.alphabets import EASTERN, GREEK, Alphabet, alphabet_of
from wordseek.vision.glyphs import Glyph
from wordseek.vision.ink import Array
from wordseek.vision.networks import FRAME, characters, recognise
from wordseek.vision.resemblance import Models, twins
from wordseek.vision.typeface import likeness

PER_STRIP = 14
"""Letters in a strip. The recogniser was trained on short lines."""
NARROWEST = 20
"""The pixels given to a thin letter, so that it has frames of its own."""
GAPS = 10, 16
"""The pixels between letters, in a first reading and a second."""
SURE, SURE_IF_STRUCK = 0.9, 0.997
"""The probabilities from which a glyph is not doubtful."""
OVERLOOKED, OVERLOOKED_IN_GREEK = 0.0005, 0.02
"""The probability added to each usual letter, as the recogniser is overconfident."""
TYPE_WEIGHT, TYPE_WEIGHT_IN_GREEK = 3, 9
"""How much plain type may count against a letter, as a natural logarithm of the odds."""
SOME_LETTER = 0.25
"""The recogniser gives at least this probability to the alphabet for any letter of it."""
OTHER_LETTER = 0.2
"""A letter that is this much less like a glyph than the likest one is as unlike it as any."""


class Reading(NamedTuple):
    """What a glyph may be."""

    odds: Array
    """The probability of each of the alphabet's letters."""
    clean: bool
    """Whether the glyph is neat, and no stroke runs through it."""
    legible: float
    """The recogniser's probability that it is a letter at all."""
    familiar: bool
    """Whether it is like another of the grid's glyphs."""
    character: str
    """The recogniser's own first choice, which need not be of the alphabet."""

    @property
    def needed(self) -> float:
        """The probability from which it is not doubtful."""
        return SURE if self.clean else SURE_IF_STRUCK

    @property
    def sure(self) -> bool:
        """Whether there is no doubt of its letter."""
        return bool(self.odds.max() > self.needed)

    @property
    def is_known(self) -> bool:
        """Whether it is sure, and not merely the likest letter to something that is none."""
        return self.sure and self.legible > SOME_LETTER


def scores_of(inks: Sequence[Array], gap: int = GAPS[0]) -> Array:
    """For each square of ink, the probability of each of the recogniser's characters."""
    parts = np.array_split(np.arange(len(inks)), -(-len(inks) // PER_STRIP))
    return np.concatenate([_read_strip([inks[i] for i in part], gap) for part in parts])


def _read_strip(inks: list[Array], gap: int) -> Array:
    crops = []
    for ink in inks:
        left, _, width, _ = cv2.boundingRect((ink > 0.3).view(np.uint8))
        crop = ink[:, max(left - 1, 0) : left + width + 1]
        spare = max(gap, NARROWEST - crop.shape[1])
        crops.append(np.pad(crop, ((0, 0), (spare // 2, spare - spare // 2))))
    frames = recognise(np.hstack(crops))
    frames[:, [0, -1]] = 0  # no character, and a space
    ends = np.rint(np.cumsum([FRAME] + [crop.shape[1] for crop in crops]) / FRAME).astype(int)
    spans = [frames[start:end] for start, end in pairwise(ends)]
    return np.array([span[span.sum(axis=1).argmax()] for span in spans])


def read_glyphs(glyphs: Sequence[Glyph], known: Array) -> tuple[Alphabet, list[Reading]]:
    """The alphabet that glyphs are in, and the reading of each. Twins share one reading.

    `known` says which glyphs are most likely the grid's, and not text beside it.
    """
    groups = twins(glyphs)
    firsts = [glyphs[group[0]] for group in groups]
    counts = np.array([known[group].sum() for group in groups])
    scores = scores_of([glyph.ink for glyph in firsts])
    alphabet = alphabet_of(np.average(scores, 0, counts + 1e-3)[None])
    seen = _read_again(firsts, counts, alphabet.weigh(scores), alphabet)
    odds = np.array([_with_type(*pair, alphabet) for pair in zip(firsts, seen, strict=True)])
    trusted = (odds.max(axis=1) > SURE) & (counts > 0) & [glyph.clean for glyph in firsts]
    models = _models(glyphs, list(compress(groups, trusted)), odds[trusted].argmax(axis=1))
    readings: dict[int, Reading] = {}
    for i, (glyph, row) in enumerate(zip(firsts, odds, strict=True)):
        favour, familiar = models.judge(glyph, len(row)) if models else (np.ones_like(row), False)
        legible, character = min(1, seen[i].sum()), characters()[scores[i].argmax()]
        reading = Reading(row * favour / (row @ favour), glyph.clean, legible, familiar, character)
        readings |= dict.fromkeys(groups[i], reading)
    return alphabet, [readings[number] for number in range(len(glyphs))]


def _models(glyphs: Sequence[Glyph], groups: list[list[int]], letters: Array) -> Models | None:
    twin = [glyphs[group[1]] for group in groups if len(group) > 1]
    return Models([glyphs[group[0]] for group in groups], letters, twin) if groups else None


def _read_again(glyphs: list[Glyph], counts: Array, odds: Array, alphabet: Alphabet) -> Array:
    """The odds with a second opinion on each glyph that is unsure, struck, or stands for twins.

    The recogniser is swayed by a letter's neighbours, so it gets others, and clear ones. A struck
    glyph is shown as it was, in case rubbing out took too much.
    """
    clear = (odds.max(axis=1) > SURE * odds.sum(axis=1).clip(0.8)) & [not g.struck for g in glyphs]
    again = np.flatnonzero(~clear & (counts > 0) | (counts > 2))
    if not len(again) or not clear.any():
        return odds
    company = np.random.default_rng(0).choice(np.flatnonzero(clear), len(again))
    inks = [glyphs[i].raw if glyphs[i].struck else glyphs[i].ink for i in again]
    mixed = [each for i, ink in zip(company, inks, strict=True) for each in (glyphs[i].ink, ink)]
    both = np.array([odds[again], alphabet.weigh(scores_of(mixed, GAPS[1])[1::2])])
    # A reading that sees no letter at all says little against one that does.
    weights = both.max(axis=2, keepdims=True) + 1e-6
    odds = odds.copy()
    odds[again] = (both * weights).sum(axis=0) / weights.sum(axis=0)
    return odds


def _with_type(glyph: Glyph, odds: Array, alphabet: Alphabet) -> Array:
    """The recogniser's odds, weighed by how like each letter in plain type the glyph is."""
    usual, greek = len(alphabet.usual), alphabet is GREEK
    weights = odds.copy()
    # What the recogniser gives to no letter of the alphabet may belong to any.
    unexplained = max(0, 1 - odds.sum()) / 5 / usual
    weights[:usual] += unexplained + (OVERLOOKED_IN_GREEK if greek else OVERLOOKED * 26 / usual)
    if alphabet not in EASTERN:
        like = likeness(glyph.ink, alphabet.letters)
        against = np.minimum((like.max() - like) / OTHER_LETTER, 1)
        weights *= np.exp(-against * (TYPE_WEIGHT_IN_GREEK if greek else TYPE_WEIGHT))
    return np.asarray(weights / weights.sum())
