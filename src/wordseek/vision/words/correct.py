"""Lets the grid correct the text round it, and says how much of each text is in the grid."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from difflib import SequenceMatcher
from itertools import pairwise, product
from math import log
from typing import NamedTuple

from wordseek.languages.headings import says
from wordseek.model.entry import word_of
from wordseek.model.grid import Grid
from wordseek.model.letters import bare
from wordseek.model.puzzle import Puzzle
from wordseek.solving.doubts import SHORTEST_PROOF, may_hold, settled
from wordseek.solving.solver import solve
from wordseek.solving.spelling import dropped, present
from wordseek.vision.alphabets import DIGITS, Alphabet
from wordseek.vision.words.markers import BOX, Bullets, mark_of, unmarked
from wordseek.vision.words.runs import SAME, Runs
from wordseek.vision.words.style import mostly
from wordseek.vision.words.transcribe import Text, Transcript, has_accents

MOSTLY = 0.6
"""A line with this share of its letters in the grid is made of entries, and is no sentence."""
PROOF = 5
"""The evidence, a natural logarithm of odds, from which words are not in a grid by chance."""
SLIGHT = 0.1
"""The evidence from a word that a grid this large may well hold by chance."""
PLAINLY = log(10)
"""What it costs to go against a plain reading: a letter that is no speck, or a cell's first."""

_LABEL, _COMMA, _SPACE = (
    r"\s?[:：(→=]|\s[-–—]\s",
    r"[,;、，•·|/]|\s[^\w&]\s",
    r"\s|(?<=[a-z])(?=[A-Z])",
)


class Corrected(NamedTuple):
    """Some text, as the grid would have it."""

    text: str
    evidence: float = 0
    """How unlikely it is to be in the grid by chance, as a logarithm; 0 if it is not there."""
    changes: tuple[tuple[str, str], ...] = ()
    """Each word that was read as one thing and is taken for another."""


class Corrector:
    """Compares texts with one grid."""

    def __init__(self, puzzle: Puzzle, alphabet: Alphabet, texts: Sequence[Text]) -> None:
        """`texts` are all those of the page, which show whether it has bullets and accents."""
        self._puzzle, self._alphabet = puzzle, alphabet
        self._runs = Runs(puzzle.grid, alphabet)
        self._bullets = Bullets(texts, self.holds)
        self._has_accents = sum(has_accents(text.piece.text) for text in texts) > 1
        grid, doubts = puzzle.grid, puzzle.source.doubts if puzzle.source else {}
        places = product(range(grid.height), range(grid.width))
        sure = {grid[place] or "" for place in places if place not in doubts}
        self._accents = "".join(filter(has_accents, sure)) if self._has_accents else ""

    def holds(self, text: str) -> bool:
        """Whether text is in the grid as it was read, or with second readings."""
        return may_hold(self._puzzle, text)

    def corrected(self, text: Text, is_listed: bool = False) -> Corrected:
        """The best of a text's transcripts, without its number or bullet."""
        transcripts = [self._bullets.taken_off(each, text.piece) for each in text.transcripts]
        if not self._has_accents:
            transcripts = [each.without_unsure_accents() for each in transcripts]
        best = max((self._line(each, is_listed) for each in transcripts[::-1]), key=_evidence)
        best = best if best.evidence else Corrected(self._in_alphabet(transcripts[0].text))
        is_illegible = not (text.piece.text or best.evidence)
        return best._replace(text="" if is_illegible else unmarked(best.text))

    def grid_for(self, words: list[str]) -> Grid:
        """The grid as these words settle it."""
        return settled(replace(self._puzzle, words=tuple(words))).grid

    def _line(self, line: Transcript, is_listed: bool = False) -> Corrected:
        """A line as one entry, as an entry with a clue, or as several, perhaps after a label."""
        whole = self._entry(line, is_listed)
        if whole.evidence and "/" not in whole.text:  # A slash may part forms, or entries.
            return whole
        first, *rest = line.split(_LABEL)
        several = self._several(line, _COMMA, _SPACE)
        if rest and (entry := self._entry(first)).evidence:
            clue = "".join(part.spelled for part in rest)
            is_list = several.evidence > entry.evidence + PROOF and "(" not in clue
            return several if is_list else entry._replace(text=entry.text + clue)
        if rest and (entries := self._line(rest[-1].after_sign())).evidence > several.evidence:
            return entries._replace(text=f"{first.text}: {entries.text}")
        return max(whole, several, key=_evidence)

    def _several(self, line: Transcript, *separators: str) -> Corrected:
        """The entries between some separators, if they are most of a line or stand out in it."""
        parts = [part.after_sign() for part in line.split(separators[0]) if len(part.letters)]
        entries: list[Corrected] = []
        for part in parts:
            entry = self._entry(part)
            if not entry.evidence and separators[1:]:
                entry = self._several(part, *separators[1:])
            if entries and separators[0] == _SPACE and self._goes_on(entries[-1].text, entry.text):
                entry = _joined([entries.pop(), entry], " ")
            entries.append(entry)
        is_pair = len(entries) == 3 and says(entries[1].text, "and")
        entries = [each for each in entries if len(each.text) > 1 and not says(each.text, "and")]
        if stressed := self._stressed(line.text, entries):
            return stressed
        found = sum(len(bare(each.text)) for each in entries if each.evidence)
        needed = 0 if is_pair else MOSTLY * sum(len(bare(each.text)) for each in entries)
        return _joined(entries) if found > needed else Corrected(line.text)

    def _goes_on(self, first: str, second: str) -> bool:
        """Whether two words are one entry: the grid holds them so, or they begin as X RAY does."""
        is_initial = len(first) == 1 and first.isupper()
        return is_initial or (len(second) > 1 and self.holds(first + second))

    def _stressed(self, line: str, parts: list[Corrected]) -> Corrected | None:
        """The capitals in some prose, as in `Find the word OTTER`, if the grid has little else."""
        capitals = (part for part in parts if mostly(str.isupper, part.text))
        stressed = _joined([part for part in capitals if len(bare(part.text)) >= SHORTEST_PROOF])
        small = (word for word in line.split() if mostly(str.islower, word))
        is_prose = not all(len(word) >= SHORTEST_PROOF and self.holds(word) for word in small)
        text = re.sub(r'[.!?"”]', "", stressed.text)
        pairs = pairwise(line.split())
        is_named = text and any(says(word, "words") and text in after for word, after in pairs)
        if is_prose and is_named and (stressed.evidence or self._nearly_holds(text)):
            return stressed._replace(text=text, evidence=stressed.evidence + PROOF + SLIGHT)
        if not is_prose or stressed.evidence <= _joined(parts).evidence / 2:
            return None
        is_chance = len(bare(text)) <= SHORTEST_PROOF  # as in `Find ALL of these`
        return None if is_chance else stressed._replace(text=text)

    def _nearly_holds(self, word: str) -> bool:
        return bool(solve(Puzzle(self._puzzle.grid, [word])).near_misses)

    def _entry(self, transcript: Transcript, is_listed: bool = False) -> Corrected:
        """The text as one entry. A score or a time is none."""
        is_number = self._alphabet is not DIGITS and mostly(str.isdigit, bare(transcript.text))
        options = () if is_number else self._options(transcript, is_listed)
        return max([Corrected(transcript.text), *options], key=_evidence)

    def _options(self, transcript: Transcript, is_listed: bool) -> Iterator[Corrected]:
        """The text as it was read, if it is in the grid, and as the run that fits it best."""
        text = unmarked(self._in_alphabet(transcript.text))
        fit = self._runs.nearest(transcript, is_listed)
        if fit and not _drops_an_end(text, *fit):
            run, cost = fit
            word = _respelled(text, run, self._accents)
            is_changed = word != text and (cost > SAME or len(bare(word)) != len(bare(text)))
            changes = ((text, word),) if is_changed else ()
            yield self._found(word, transcript.doubt + cost)._replace(changes=changes)
        if self.holds(text):
            is_as_read = present([text], self._puzzle.grid)
            yield self._found(text, transcript.doubt + (SAME if is_as_read else PLAINLY))

    def _found(self, text: str, cost: float) -> Corrected:
        letters = len(bare(word_of(text)))
        least = SLIGHT if letters >= SHORTEST_PROOF else 0
        return Corrected(text, max(least, self._runs.evidence(letters) - cost))

    def _in_alphabet(self, text: str) -> str:
        """Puts back the letters of a poorly known alphabet that were read as Latin ones."""
        if not self._alphabet.mistaken or not text.isupper():
            return text
        return "".join(self._alphabet.taken_for.get(c, c) if c.isalpha() else c for c in text)


def _drops_an_end(text: str, run: str, cost: float) -> bool:
    """Whether a run leaves out a first or last letter that is plainly printed.

    The rest of a word is in the grid whenever the cell at its end is misread or misprinted.
    """
    letters = dropped(bare(text))
    is_after_box = mark_of(text) == BOX and dropped(run) == letters[1:]
    is_part = len(run) < len(letters) and dropped(run) in letters
    return is_part and cost > PLAINLY and not is_after_box


def _evidence(result: Corrected) -> float:
    return result.evidence


def _joined(results: list[Corrected], between: str = ", ") -> Corrected:
    text = between.join(result.text for result in results)
    changes = tuple(change for result in results for change in result.changes)
    return Corrected(text, sum(map(_evidence, results)), changes)


def _respelled(text: str, run: str, accents: str = "") -> str:
    """Text with a run's letters, keeping its own spaces, punctuation, accents and case.

    >>> _respelled("Nck Füry", "NICKFURY"), _respelled("lTALY", "ITALY"), _respelled("lowa", "IOWA")
    ('Nick Füry', 'ITALY', 'iowa')
    """
    places = [i for i, character in enumerate(text) if character.isalnum()]
    read, cased = [dropped(text[i]) for i in places], _in_case_of(text, run)
    spelled = list(text)
    edits = SequenceMatcher(None, read, list(map(dropped, run))).get_opcodes()
    for change, first, last, start, end in reversed(edits):
        if change == "insert":
            after = places[first - 1] + 1 if first else 0
            spelled[after:after] = cased[start:end]
        elif change != "equal":
            spelled[places[first] : places[last - 1] + 1] = cased[start:end]
        elif len(cased) == len(run):
            for place, letter in zip(places[first:last], cased[start:end], strict=True):
                spelled[place] = letter if letter.upper() in accents.upper() else text[place]
    return "".join(spelled).strip()


def _in_case_of(text: str, run: str) -> str:
    capitals, small = sum(map(str.isupper, text)), sum(map(str.islower, text))
    if capitals >= small:
        return run.upper()
    return run.lower() if text.islower() else run.capitalize()
