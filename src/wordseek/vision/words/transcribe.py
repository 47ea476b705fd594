"""Reads a line of text, split at its wide gaps, and keeps the recogniser's probabilities."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from math import ceil

import cv2
import numpy as np

from wordseek.layout.piece import Piece
from wordseek.model.letters import unaccented
from wordseek.vision.alphabets import GREEK, SMALL_GREEK, Alphabet
from wordseek.vision.ink import Array, darkness, square
from wordseek.vision.letters.classify import read_apart
from wordseek.vision.letters.settle import UNUSED
from wordseek.vision.networks import FRAME, HEIGHT, characters, recognise
from wordseek.vision.words.detect import Strip, strikes_in
from wordseek.vision.words.style import mostly

WIDE_GAP = 0.8 * HEIGHT
"""Characters that are further apart than usual by this much belong to different entries."""
NEGLIGIBLE = 1e-6
"""A character that is never likelier than this along a strip is forgotten."""
NO_LETTER = 0.05
"""The odds that a mark in a line is a speck."""
STRUCK = "ec eo tl łl GC FT HI"
"""Pairs of what is read under a stroke, and what may have been printed."""
MISTAKEN = 0.2
"""How likely a letter is, beside one that the recogniser is known to take it for."""
LEGIBLE = 0.5
"""The mean probability below which text is a drawing that looks like writing."""


@dataclass(frozen=True, eq=False)
class Transcript:
    """What the recogniser made of a stretch of text."""

    odds: Array
    """For each frame, the probability of each of `characters`."""
    characters: list[str]
    """The first is no character."""

    @cached_property
    def frames(self) -> Array:
        """The frames at which the likeliest reading's characters begin."""
        best = self.odds.argmax(axis=1)
        changes = np.diff(best, prepend=0) != 0
        return np.flatnonzero(changes & (best > 0))

    @cached_property
    def spelled(self) -> str:
        """The likeliest reading, with a character for each of `frames`."""
        return "".join(self.characters[i] for i in self.odds[self.frames].argmax(axis=1))

    @property
    def text(self) -> str:
        """The likeliest reading."""
        return " ".join(self.spelled.split())

    @property
    def letters(self) -> Array:
        """The frames of its letters and digits."""
        return self.frames.compress([character.isalnum() for character in self.spelled])

    @property
    def sureness(self) -> float:
        """The mean probability of its letters and digits. A long reading earns a little more."""
        return float(self.odds[self.letters].max(axis=1).sum() / (len(self.letters) + 0.1))

    @property
    def doubt(self) -> float:
        """Minus the logarithm of the likeliest reading's probability: 0 if it is certain."""
        return float(-np.log(self.odds[self.letters].max(axis=1)).sum())

    def without_unsure_accents(self) -> "Transcript":
        """The same with plain letters, wherever an accent may be a speck."""
        odds = self.odds.copy()
        for column, character in enumerate(self.characters):
            if has_accents(character) and unaccented(character) in self.characters:
                plain = self.characters.index(unaccented(character))
                unsure = odds[:, plain] > UNUSED * odds[:, column]
                odds[unsure, plain] += odds[unsure, column]
                odds[unsure, column] = 0
        return Transcript(odds, self.characters)

    def between(self, start: int, end: int) -> "Transcript":
        """The part from one frame up to another."""
        return Transcript(self.odds[start:end], self.characters)

    def after_sign(self) -> "Transcript":
        """The part that follows any signs and spaces with which it begins."""
        signs = self.frames[self.frames < self.letters.min(initial=len(self.odds))]
        return self.between(signs.max(initial=-1) + 1, len(self.odds))

    def split(self, pattern: str) -> list["Transcript"]:
        """The parts, each beginning with the separator before it."""
        cuts = [self.frames[match.start()] for match in re.finditer(pattern, self.spelled)]
        return [self.between(*ends) for ends in pairwise([0, *cuts, len(self.odds)])]


@dataclass(frozen=True, eq=False)
class Text:
    """A stretch of a line."""

    piece: Piece
    transcripts: list[Transcript]
    """The recogniser's and, in an alphabet that it knows poorly, the cell reader's."""
    paper: Array
    """The colour behind it."""


def has_accents(text: str) -> bool:
    """Whether text has a Latin letter with an accent."""
    return any(not letter.isascii() and unaccented(letter).isascii() for letter in text)


def read_strip(strip: Strip, alphabet: Alphabet | None) -> Iterator[Text]:
    """The legible parts of a line or, if it has none, a piece with no text."""
    ink, paper = _ink(strip.pixels), np.median(strip.pixels[::2, ::4], axis=(0, 1))
    wholes = [whole := _transcribed(ink)]
    # The cell reader would make letters of a score or a time too.
    if alphabet and alphabet.script == "Greek" and not mostly(str.isdigit, whole.text):
        wholes.append(
            _letter_by_letter(ink, GREEK if mostly(str.isupper, whole.text) else SMALL_GREEK)
        )
    for start, end in _stretches(max(wholes, key=lambda each: len(each.letters))):
        best, *_ = parts = [each.between(start, end) for each in wholes]
        letters = best.letters + start
        if len(letters) > 1 and best.sureness > LEGIBLE:
            yield Text(_piece(best.text, strip, letters[0] - 2, letters[-1] + 1), parts, paper)
        elif end - start == len(whole.odds):
            yield Text(_piece("", strip, 1, end - 3), parts, paper)


def _piece(text: str, strip: Strip, first: int, last: int) -> Piece:
    """Text that lies between two of a strip's frames."""
    left, left_y = (strip.start + strip.step * FRAME * first).tolist()
    right, right_y = (strip.start + strip.step * FRAME * last).tolist()
    height = HEIGHT * float(np.linalg.norm(strip.step))
    return Piece(text, left, (left_y + right_y) / 2, right - left, height)


def _ink(pixels: Array) -> Array:
    """An RGB strip as 0 for paper and 1 for ink, whatever the colour of either."""
    grey = cv2.cvtColor(pixels, cv2.COLOR_RGB2GRAY)
    above_paper = grey.astype(int) - cv2.medianBlur(grey, HEIGHT - 1)
    is_light_on_dark = above_paper[HEIGHT // 5 : -HEIGHT // 5].sum() > 0
    dark = darkness(255 - pixels if is_light_on_dark else pixels, HEIGHT / 2).mean(axis=2)
    dark = np.maximum(dark - np.percentile(dark, 30), 0)
    full_ink = max(np.percentile(dark, 98), 0.02)
    return np.asarray((dark / full_ink).clip(0, 1), np.float32)


def _transcribed(ink: Array) -> Transcript:
    odds = recognise(ink)
    strokes = strikes_in((255 * ink).astype(np.uint8))[HEIGHT // 3 : -HEIGHT // 3]
    is_struck = np.pad(strokes[:, ::FRAME].any(axis=0), 1)
    for read, printed in (map(characters().index, pair) for pair in STRUCK.split()):
        odds[is_struck, printed] += MISTAKEN * odds[is_struck, read]
    kept = np.union1d([0], np.flatnonzero(odds.max(axis=0) > NEGLIGIBLE))
    return Transcript(odds[:, kept], [characters()[i] for i in kept])


def _letter_by_letter(ink: Array, alphabet: Alphabet) -> Transcript:
    """Letters that do not touch, as the cell reader reads them."""
    marks = ["", *alphabet.letters, " "]
    blank, space = np.eye(len(marks))[[0, -1]]
    # As in the recogniser's answer, a blank frame stands at each end.
    odds = np.tile(blank, (ceil(ink.shape[1] / FRAME) + 2, 1))

    def frame_between(left: int, right: int) -> int:
        return 1 + (left + right) // 2 // FRAME

    glyphs = _separate_letters(ink)
    gaps = [(end, start) for (_, end, _), (start, _, _) in pairwise(glyphs)]
    for left, right in gaps:
        if right - left > np.median(np.diff(gaps)) + FRAME / 2:
            odds[frame_between(left, right)] = space
    read = read_apart([glyph for _, _, glyph in glyphs], alphabet)
    for (left, right, _), letters in zip(glyphs, read, strict=False):
        odds[frame_between(left, right)] = np.r_[NO_LETTER, letters, 0]
    return Transcript(odds, marks)


def _separate_letters(strip: Array) -> list[tuple[int, int, Array]]:
    """The left edge, right edge and ink of each letter. Marks one above another are one letter."""
    _, labels, boxes, centres = cv2.connectedComponentsWithStats((strip > 0.5).view(np.uint8))
    lefts, rights = boxes[:, 0], boxes[:, 0] + boxes[:, 2]
    free = np.abs(centres[:, 1] / HEIGHT - 0.5) < 0.4  # Other marks are of the lines beside it.
    free[0] = False
    letters = []
    for widest in np.argsort(lefts - rights):
        own = free & (centres[:, 0] >= lefts[widest]) & (centres[:, 0] < rights[widest])
        is_letter = free[widest] and np.ptp(np.nonzero(own[labels])[0]) > HEIGHT / 5  # no bullet
        if is_letter:
            mask = cv2.dilate(own[labels.astype(int)].view(np.uint8), square(3))
            letters.append((int(lefts[widest]), int(rights[widest]), strip * mask))
            free &= ~own
    return sorted(letters, key=lambda letter: letter[0])


def _stretches(whole: Transcript) -> Iterator[tuple[int, int]]:
    """The frames at which each part starts and ends, between gaps too wide for a space."""
    frames = whole.frames.compress([character != " " for character in whole.spelled])
    gaps = np.diff(frames)
    usual = np.median(gaps) if len(gaps) else 0
    cuts = [(a + b) // 2 for a, b in pairwise(frames) if b - a > usual + WIDE_GAP / FRAME]
    return pairwise([0, *cuts, len(whole.odds)])
