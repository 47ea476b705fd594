"""Tidies the text of an entry: its number, its tick box, and the letters that the grid corrects."""

import re
from difflib import SequenceMatcher

from wordseek.solving.spelling import dropped
from wordseek.vision.entries import Transcript

LETTER_FRAMES = 3
"""The most frames from one letter of a word to the next."""

_RING = "[Oo0口〇Ο]"
_NUMBER = re.compile(r"^\W*\d{1,3}\s?[.)]\s*(?=[^\d\s])")
_MARKER = re.compile(rf"{_NUMBER.pattern}|^\s*(?:[^\w¿¡\"'(]+|{_RING}\W*\s)(?=\w\w)")
_PERHAPS_MARKER = re.compile(
    rf"(?:\d{{1,3}}\W*|[CDQUVΠ]\s+|\w[^\w\s]+\s*)(?=\w\w)|{_RING}(?=\w{{4}})"
)
_TRAILER = re.compile(r"(?<=\w)\s*[^\w\s)\"'.!?:：]+$")


def unmarked(text: str) -> str:
    """An entry without its number or bullet, and with letters that were set apart closed up.

    >>> unmarked("12. Sea lion"), unmarked("O Kiwi"), unmarked("Z O O")
    ('Sea lion', 'Kiwi', 'ZOO')
    """
    text = _NUMBER.sub("", text)
    text = text.replace(" ", "") if _is_spaced(text) else _MARKER.sub("", text)
    return _TRAILER.sub("", text).strip()


def meanings(text: str) -> list[str]:
    """The entries that some text may be. A tick box that touches its word is read as a letter.

    >>> meanings("OKIWI"), meanings("16 pansy")
    (['OKIWI', 'KIWI'], ['16 pansy', 'pansy'])
    """
    marker = _PERHAPS_MARKER.match(text)
    return [unmarked(text), text[marker.end() :]] if marker else [unmarked(text)]


def without_marker(transcript: Transcript) -> Transcript:
    """Less a number or a tick box, and the margin in which an unread one may hint at a letter."""
    if not transcript.text:
        return transcript
    marker = None if _is_spaced(transcript.text) else _MARKER.match(transcript.spelled)
    first = transcript.frames[marker.end() if marker else 0]
    margin = 1 if marker else LETTER_FRAMES
    return transcript.between(max(0, first - margin), len(transcript.odds))


def _is_spaced(text: str) -> bool:
    words = text.split()
    return len(words) > 2 and len("".join(words)) < 1.5 * len(words)


def respelled(text: str, run: str) -> str:
    """Text with a run's letters, keeping its own spaces, punctuation, accents and case.

    >>> respelled("Nck Füry", "NICKFURY"), respelled("lTALY", "ITALY"), respelled("lowa", "IOWA")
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
    return "".join(spelled).strip()


def _in_case_of(text: str, run: str) -> str:
    if sum(map(str.isupper, text)) >= sum(map(str.islower, text)):
        return run.upper()
    return run.lower() if text.islower() else run.capitalize()
