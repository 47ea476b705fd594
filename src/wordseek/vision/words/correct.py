"""Lets the grid correct the text round it, and says how much of each text is in the grid."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from difflib import SequenceMatcher
from math import log
from typing import NamedTuple
from unicodedata import normalize

from wordseek.layout.markers import SEEN_BULLET, SEEN_MARKER, SEEN_NUMBER, SEEN_TICK
from wordseek.layout.piece import Piece
from wordseek.model.entry import word_of
from wordseek.model.grid import Grid
from wordseek.model.letters import bare
from wordseek.model.puzzle import Puzzle
from wordseek.solving.doubts import SHORTEST_PROOF, may_hold, settled
from wordseek.solving.spelling import dropped, present
from wordseek.vision.alphabets import DIGITS, Alphabet
from wordseek.vision.words.runs import SAME, Runs
from wordseek.vision.words.style import mostly
from wordseek.vision.words.transcribe import Text, Transcript, has_accents

MOSTLY = 0.6
"""A line with this share of its letters in the grid is made of entries, and is no sentence."""
PROOF = 5
"""The evidence, a natural logarithm of odds, from which words are not in a grid by chance."""
HABIT = 3
"""A list has bullets if so many of its lines seem to. One ORANGE is no O and RANGE."""
SLIGHT = 0.1
"""The evidence from a word that a grid this large may well hold by chance."""
LETTER_FRAMES = 3
"""The most frames from one letter of a word to the next."""
PLAINLY = log(10)
"""What it costs to go against a plain reading: a letter that is no speck, or a cell's first."""
ACUTE = "\N{COMBINING ACUTE ACCENT}"

_LABEL, _COMMA, _SPACE = r"\s?[:：(→=]|\s[-–—]\s", r"[,;、，•·|/]|\s[^\w&]\s", r"\s"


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
        read = [text.piece.text for text in texts]
        self._marked = [text.piece for text in texts if self._seems_marked(text.piece.text)]
        marks = Counter(_mark(piece.text) for piece in self._marked)
        self._bullets = {mark for mark, lines in marks.items() if lines > 1}
        if sum(marks[mark] for mark in self._bullets) < HABIT:
            self._bullets = set()
        doubts = puzzle.source.doubts if puzzle.source else {}
        rows = (enumerate(row) for row in puzzle.grid)
        sure = {cell for r, row in enumerate(rows) for c, cell in row if (r, c) not in doubts}
        self._has_accents = sum(map(has_accents, read)) > 1
        self._accents = "".join(filter(has_accents, filter(None, sure))) * self._has_accents

    def holds(self, text: str) -> bool:
        """Whether text is in the grid as it was read, or with second readings."""
        return may_hold(self._puzzle, text)

    def corrected(self, text: Text, is_listed: bool = False) -> Corrected:
        """The best of a text's transcripts, without its number or bullet."""
        is_own_letter = _mark(text.piece.text) not in self._bullets and self.holds(text.piece.text)
        has_bullet = bool(self._bullets) and not is_own_letter  # as the X of X RAY is
        bullet = self._letter_among_bullets(text.piece)
        transcripts = [without_marker(each, has_bullet, bullet) for each in text.transcripts]
        if not self._has_accents:
            transcripts = [each.without_unsure_accents() for each in transcripts]
        best = max((self._line(each, is_listed) for each in transcripts), key=_evidence)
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
        parts = [part.after_sign() for part in line.split(separators[0]) if part.letters.any()]
        entries: list[Corrected] = []
        for part in parts:
            entry = self._entry(part)
            if not entry.evidence and separators[1:]:
                entry = self._several(part, *separators[1:])
            may_go_on = entries and separators[0] == _SPACE and len(entry.text) > 1
            if may_go_on and self.holds(entries[-1].text + entry.text):
                entry = _joined([entries.pop(), entry], " ")
            entries.append(entry)
        found = _joined(list(filter(_evidence, entries)))
        capitals = _joined(
            [each for each in entries if each.evidence and mostly(str.isupper, each.text)]
        )
        has_prose = any(not (each.evidence or each.text.isupper()) for each in entries)
        if has_prose and capitals.evidence > found.evidence / 2:
            return capitals._replace(text=capitals.text.replace(".", ""))
        is_entries = len(bare(found.text)) > MOSTLY * len(bare(line.text))
        return _joined(entries) if is_entries else Corrected(line.text)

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
            changes = ((text, word),) if cost > SAME and word != text else ()
            yield self._found(word, transcript.doubt + cost)._replace(changes=changes)
        if self.holds(text):
            needs_second_reading = not present([text], self._puzzle.grid)
            yield self._found(text, transcript.doubt + SAME + PLAINLY * needs_second_reading)
        elif _mark(text) in self._bullets and (word := self._after_bullet(text)):
            yield self._found(word, transcript.doubt)

    def _after_bullet(self, text: str) -> str:
        """The rest of a text that is in the grid only without what may be a bullet."""
        bullet = SEEN_BULLET.match(text)
        rest = text[bullet.end() :] if bullet else ""
        return rest if self.holds(rest) and not self.holds(text) else ""

    def _letter_among_bullets(self, piece: Piece) -> str:
        """Its first letter, if other lines have that as a bullet at the same margin."""
        first = piece.text[:1]
        margins = (other.x for other in self._marked if other.text[0] == first)
        is_in_line = any(abs(x - piece.x) < piece.height / 3 for x in margins)
        return first if is_in_line and _mark(first) in self._bullets else ""

    def _seems_marked(self, text: str) -> bool:
        """Whether text begins with a sign, or with a letter that the grid does not account for."""
        is_apart = is_marked(text) and not (text[0].isalpha() and self.holds(text))
        return is_apart or bool(self._after_bullet(unmarked(text)))

    def _found(self, text: str, cost: float) -> Corrected:
        letters = len(bare(word_of(text)))
        least = SLIGHT if letters >= SHORTEST_PROOF else 0
        return Corrected(text, max(least, self._runs.evidence(letters) - cost))

    def _in_alphabet(self, text: str) -> str:
        """Puts back the letters of a poorly known alphabet that were read as Latin ones."""
        if not self._alphabet.mistaken or not text.isupper():
            return text
        return "".join(self._alphabet.taken_for.get(c, c) if c.isalpha() else c for c in text)


def _mark(text: str) -> str:
    """What text begins with. Signs, digits and rings are one mark, as a tick box is read as any."""
    return text[:1].upper() if text[:1].isalpha() and text[0] not in "oΟ口〇ロ" else "O"


def _drops_an_end(text: str, run: str, cost: float) -> bool:
    """Whether a run leaves out a first or last letter that is plainly printed.

    The rest of a word is in the grid whenever the cell at its end is misread or misprinted.
    """
    letters = dropped(bare(text))
    is_after_box = _mark(text) == "O" and dropped(run) == letters[1:]
    is_part = len(run) < len(letters) and dropped(run) in letters
    return is_part and cost > PLAINLY and not is_after_box


def _evidence(result: Corrected) -> float:
    return result.evidence


def _joined(results: list[Corrected], between: str = ", ") -> Corrected:
    text = between.join(result.text for result in results)
    changes = tuple(change for result in results for change in result.changes)
    return Corrected(text, sum(map(_evidence, results)), changes)


def unmarked(text: str) -> str:
    """An entry without its number, bullet or tick, and with letters set apart closed up.

    >>> unmarked("12. Sea lion"), unmarked("□ Kiwi ✓"), unmarked("Z O O"), unmarked("C++")
    ('Sea lion', 'Kiwi', 'ZOO', 'C++')
    """
    text = SEEN_TICK.sub("", SEEN_MARKER.sub("", text)).strip()
    return text.replace(" ", "") if _is_spaced(text) else text


def number_of(text: str) -> str:
    """The number before an entry, if it has one."""
    number = SEEN_NUMBER.match(text)
    return number[1] if number else ""


def is_marked(text: str) -> bool:
    """Whether text begins with a sign, or with a lone character that may be a bullet."""
    bullet = SEEN_BULLET.match(text)
    is_apart = bullet and bullet[0].endswith(" ") and not _is_spaced(text)
    return bool(SEEN_MARKER.match(text) or is_apart) and not SEEN_NUMBER.match(text)


def without_marker(transcript: Transcript, has_bullets: bool, bullet: str = "") -> Transcript:
    """Removes a number, a bullet, or a margin where an unread tick box may pass for a letter."""
    if not transcript.text:
        return transcript
    marker = SEEN_MARKER.match(transcript.spelled)
    if not marker and (
        transcript.text[0] == bullet or (has_bullets and is_marked(transcript.text))
    ):
        marker = SEEN_BULLET.match(transcript.spelled)
    first = transcript.frames[marker.end() if marker else 0]
    margin = 1 if marker or has_bullets else LETTER_FRAMES
    return transcript.between(max(0, first - margin), len(transcript.odds))


def _is_spaced(text: str) -> bool:
    words = text.split()
    return len(words) > 2 and len("".join(words)) < 1.5 * len(words)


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
            old = slice(places[first], places[last - 1] + 1)
            spelled[old] = _with_accents(cased[start:end], text[old])
        elif len(cased) == len(run):
            for place, letter in zip(places[first:last], cased[start:end], strict=True):
                spelled[place] = letter if letter.upper() in accents.upper() else text[place]
    return "".join(spelled).strip()


def _with_accents(new: str, old: str) -> str:
    """Gives Greek letters the accents of the Latin ones that they were read as."""
    if new.isascii() or len(new) != len(old):
        return new
    accents = (normalize("NFD", character)[1:] for character in old)
    acutes = (accent if accent == ACUTE else "" for accent in accents)
    accented = (letter + acute for letter, acute in zip(new, acutes, strict=True))
    return normalize("NFC", "".join(accented))


def _in_case_of(text: str, run: str) -> str:
    capitals, small = sum(map(str.isupper, text)), sum(map(str.islower, text))
    if capitals >= small:
        return run.upper()
    return run.lower() if text.islower() else run.capitalize()
