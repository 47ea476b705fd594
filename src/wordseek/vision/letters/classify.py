"""Reads cells as letters: with the cell reader, and with the recogniser where that falls short."""

from itertools import pairwise
from typing import NamedTuple

import cv2
import numpy as np

from wordseek.vision.alphabets import EASTERN, WESTERN, Alphabet
from wordseek.vision.ink import Array
from wordseek.vision.letters.compare import compared
from wordseek.vision.letters.crops import Patches, crops_at
from wordseek.vision.networks import FRAME, characters, classes, classify, kinds, recognise, shown

SURE = 0.95
"""The probability from which a cell is not doubtful."""
AS_TAKEN = 0.05
"""The start given to the way up that a picture was taken, since N, Z, M, W and H read any way."""
FOREIGN = 0.16
"""From this share of votes for other scripts, a grid is in one. The rest go to lookalikes."""
UNEXPLAINED = 0.03
"""The share of what a reader gives to none of the alphabet's letters that may belong to any."""
LOOKALIKE = 0.1
"""What the cell reader's vote for a lookalike counts for: it can mostly tell 8 from B."""
RARE = 0.1
"""How common a rare letter is beside a usual one, in a grid that has any."""
MISSED = 0.7
"""A patch that is less like a letter than this may be off its mark."""
NUDGES = [(0.35, 0), (-0.35, 0), (0, 0.35), (0, -0.35)]
"""Where a letter is looked for, in letters' sizes, if it is not plainly at its spot."""
GLANCES = [(0, 0, 1), (0.08, 0.08, 0.88), (-0.08, 0.08, 1.12), (0.08, -0.08, 1.12)]
"""The shifts and zooms of a second look."""
OVERLOOKED = 0.2
"""How often the recogniser is taken to be wrong about an unclear cell, however sure it is."""
PER_STRIP, GAP, NARROWEST = 14, 10, 20
"""The letters in a strip for the recogniser, the pixels between them, and those of a thin one."""


class Guess(NamedTuple):
    """What a sample of a grid's cells seems to be written in."""

    fit: float
    """The share of the sample that this explains."""
    quarters: int
    """The turns that set it upright."""
    script: str
    alphabet: Alphabet | None = None
    """None if neither reader knows the script."""


def guess_script(sample: Patches) -> Guess:
    """The way up and the alphabet that best explain some cells."""
    turns = [classify(sample.turned(quarters).crops) for quarters in range(4)]
    quarters = _way_up([letterlike(scores).mean() for scores in turns])
    scores = turns[quarters]
    others = {kind: scores[:, column].mean() for kind, column in kinds().items()}
    del others["none"], others["turned"]
    if sum(others.values()) < FOREIGN:
        alphabet = max(WESTERN, key=lambda each: each.fit(scores, classes()))
        return Guess(alphabet.fit(scores, classes()), quarters, alphabet.script, alphabet)
    script, fit = max(others, key=others.__getitem__), float(letterlike(scores).mean())
    if script != "Eastern":
        return Guess(fit, quarters, script)
    # The recogniser makes some character of a sideways one too, but is less sure which.
    turns = [_recognised(sample.turned(quarters)) for quarters in range(4)]
    quarters = _way_up([scores.max(axis=1).mean() for scores in turns])
    alphabet = max(EASTERN, key=lambda each: each.fit(turns[quarters], characters()))
    return Guess(fit, quarters, alphabet.script, alphabet)


def _way_up(fits: list[float]) -> int:
    return int(np.argmax([fits[0] + AS_TAKEN, *fits[1:]]))


def letterlike(scores: Array) -> Array:
    """For each of the cell reader's answers, the probability of an upright letter of any script."""
    return np.asarray(1 - scores[:, kinds()["none"]] - scores[:, kinds()["turned"]])


def find_letters(patches: Patches, alphabet: Alphabet) -> tuple[Array, Array]:
    """Where each patch's letter is, since a row may be set askew, and the cell reader's answer."""
    points, scores = patches.points.copy(), classify(patches.crops)
    for nudge in [] if alphabet.is_eastern else NUDGES:  # A part of 川 would pass for a letter.
        if len(missed := np.flatnonzero(letterlike(scores) < MISSED)):
            moved = patches.only(missed).moved(*nudge)
            again = classify(moved.crops)
            found = alphabet.weigh(again, classes()).max(axis=1) > SURE
            points[missed[found]], scores[missed[found]] = moved.points[found], again[found]
    return points, scores


def read_cells(cells: Patches, scores: Array, alphabet: Alphabet) -> Array:
    """For each cell, each letter's probability. `scores` are the cell reader's first answers."""
    if alphabet.is_eastern:
        return look_again(cells, alphabet)
    odds = _letter_odds(scores, alphabet)
    sure = odds.max(axis=1) > SURE
    if sure.all() or not sure.any():
        return odds
    second_look = look_again(cells.only(~sure), alphabet)
    odds[~sure] = compared(second_look, cells.crops[~sure], cells.crops[sure], odds[sure].argmax(1))
    return odds


def look_again(cells: Patches, alphabet: Alphabet) -> Array:
    """Each letter's probability, by every reader that knows the alphabet."""
    if alphabet.is_eastern:
        return _as_odds(alphabet.weigh(_recognised(cells), characters()), alphabet)
    scores = np.mean([classify(cells.moved(*glance).crops) for glance in GLANCES], axis=0)
    odds = _letter_odds(scores, alphabet)
    if alphabet.is_recognised:
        opinion = _recognised(cells, without_colours=True)  # It takes pen for part of a letter.
        odds *= alphabet.weigh(opinion, characters()) + OVERLOOKED
    return np.asarray(odds / odds.sum(axis=1, keepdims=True))


def read_apart(inks: list[Array], alphabet: Alphabet) -> list[Array]:
    """Each letter's probability, for marks that are each alone on a strip.

    There are none unless most of the marks are letters of the alphabet.
    """
    if not inks:
        return []
    boxes = np.array([cv2.boundingRect((ink > 0.5).view(np.uint8)) for ink in inks])
    middles = boxes[:, None, :2] + (boxes[:, None, 2:] - 1) / 2
    axes = np.eye(2)[None] * np.percentile(boxes[:, 2:].max(axis=1), 75)
    pictures = (cv2.merge([(255 - 255 * ink).astype(np.uint8)] * 3) for ink in inks)
    crops = [crops_at(*each, axes)[0] for each in zip(pictures, middles, strict=True)]
    scores = classify(np.array(crops))
    is_word = alphabet.weigh(scores, classes(), indirect=0).sum() > len(inks) / 2
    return list(_letter_odds(scores, alphabet)) if is_word else []


def _letter_odds(scores: Array, alphabet: Alphabet) -> Array:
    """The cell reader's answers as odds in a grid whose usual letters are equally common.

    It has seen far more of Α, which is also Latin and Cyrillic, than of Λ.
    """
    votes = alphabet.weigh(scores / shown(), classes(), LOOKALIKE) + 1e-30
    votes[:, len(alphabet.usual) :] *= RARE
    explained = alphabet.weigh(scores, classes()).sum(axis=1, keepdims=True)
    return _as_odds(explained * votes / votes.sum(axis=1, keepdims=True), alphabet)


def _as_odds(votes: Array, alphabet: Alphabet) -> Array:
    """Votes as probabilities. What is like none of the letters may be any of them."""
    unexplained = (1 - votes.sum(axis=1, keepdims=True)).clip(0)
    votes[:, : len(alphabet.usual)] += UNEXPLAINED * unexplained / len(alphabet.usual)
    return np.asarray(votes / votes.sum(axis=1, keepdims=True))


def _recognised(cells: Patches, without_colours: bool = False) -> Array:
    """For each cell, the probability of each of the recogniser's characters."""
    inks = cells.inks(without_colours)
    strips = (inks[start : start + PER_STRIP] for start in range(0, len(inks), PER_STRIP))
    return np.concatenate(list(map(_read_as_word, strips)))


def _read_as_word(inks: list[Array]) -> Array:
    crops = []
    for ink in inks:
        left, _, width, _ = cv2.boundingRect((ink > 0.3).view(np.uint8))
        crop = ink[:, max(left - 1, 0) : left + width + 1]
        spare = max(GAP, NARROWEST - crop.shape[1])
        crops.append(np.pad(crop, ((0, 0), (spare // 2, spare - spare // 2))))
    frames = recognise(np.hstack(crops))
    frames[:, [0, -1]] = 0  # no character, and a space
    ends = np.rint(np.cumsum([FRAME] + [crop.shape[1] for crop in crops]) / FRAME).astype(int)
    spans = [frames[start:end] for start, end in pairwise(ends)]
    return np.array([span[span.sum(axis=1).argmax()] for span in spans])
