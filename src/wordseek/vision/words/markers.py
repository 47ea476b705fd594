"""Takes numbers, bullets and tick boxes off lines. The recogniser may read one as any letter."""

from collections import Counter
from collections.abc import Callable, Sequence

from wordseek.layout.markers import SEEN_BULLET, SEEN_MARKER, SEEN_NUMBER, SEEN_TICK
from wordseek.layout.piece import Piece
from wordseek.vision.words.transcribe import Text, Transcript

HABIT = 3
"""A list has bullets if so many of its lines seem to. One ORANGE is no O and RANGE."""
LETTER_FRAMES = 3
"""The most frames from one letter of a word to the next."""
BOX = "O"
"""Stands for every sign, digit and ring, since a tick box is read as any of them."""


class Bullets:
    """The marks with which the lines of one page begin."""

    def __init__(self, texts: Sequence[Text], holds: Callable[[str], bool]) -> None:
        """`holds` says whether the grid holds a text."""
        self._holds = holds
        self._marked = [text.piece for text in texts if self._seems_marked(text.piece.text)]
        marks = Counter(mark_of(piece.text) for piece in self._marked)
        repeated = {mark: lines for mark, lines in marks.items() if lines > 1}
        self._marks = set(repeated) if sum(repeated.values()) >= HABIT else set()

    def taken_off(self, transcript: Transcript, piece: Piece) -> Transcript:
        """A line without its marker, or the margin where an unread box may pass for a letter."""
        if not transcript.text:
            return transcript
        marker = SEEN_MARKER.match(transcript.spelled)
        if not marker and self._marks and self._has_bullet(transcript.text, piece):
            marker = SEEN_BULLET.match(transcript.spelled)
        first = transcript.frames[marker.end() if marker else 0]
        margin = 1 if marker or self._marks else LETTER_FRAMES
        return transcript.between(max(0, first - margin), len(transcript.odds))

    def _has_bullet(self, text: str, piece: Piece) -> bool:
        if mark_of(text) not in self._marks:
            return is_marked(text) and not self._holds(piece.text)  # The X of X RAY is its own.
        margins = (other.x for other in self._marked if other.text[0] == text[0])
        is_in_line = any(abs(x - piece.x) < piece.height / 3 for x in margins)
        return is_in_line or is_marked(text) or self._seems_marked(text)

    def _seems_marked(self, text: str) -> bool:
        """Whether text begins with a sign, or with a letter that the grid does not account for."""
        if text[:1].isalpha() and self._holds(text):
            return False
        line = unmarked(text)
        bullet = not self._holds(line) and SEEN_BULLET.match(line)
        return is_marked(text) or bool(bullet and self._holds(line[bullet.end() :]))


def mark_of(text: str) -> str:
    """What text begins with."""
    return text[:1].upper() if text[:1].isalpha() and text[0] not in "oΟο口〇ロ" else BOX


def unmarked(text: str) -> str:
    """An entry without its number, bullet or tick, and with letters set apart closed up.

    >>> unmarked("12. Sea lion"), unmarked("□ Kiwi ✓"), unmarked("Z O O"), unmarked("C++")
    ('Sea lion', 'Kiwi', 'ZOO', 'C++')
    """
    text = SEEN_TICK.sub("", SEEN_MARKER.sub("", text)).strip()
    return text.replace(" ", "") if _is_spaced(text) else text


def number_of(text: str) -> str:
    """The number before an entry, if it has one, as it would be typed."""
    number = SEEN_NUMBER.match(text)
    return f"{number[1]}. " if number else ""


def is_marked(text: str) -> bool:
    """Whether text begins with a sign, or with a lone character that may be a bullet."""
    bullet = SEEN_BULLET.match(text)
    is_apart = bullet and bullet[0].endswith(" ") and not _is_spaced(text)
    return bool(SEEN_MARKER.match(text) or is_apart) and not SEEN_NUMBER.match(text)


def _is_spaced(text: str) -> bool:
    words = text.split()
    return len(words) > 2 and len("".join(words)) < 1.5 * len(words)
