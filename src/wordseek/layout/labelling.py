"""Step 5: what each line outside the grid looks like. Where it stands is for the next step."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from enum import Enum, auto

from wordseek.languages.headings import mentions, says
from wordseek.layout.entries import LABEL, MOSTLY, QUOTED, Entry, Lookup, Splitter, unquoted
from wordseek.layout.lines import NUMBERING, Line, joined, lines_of, numbers_in, phrases_of
from wordseek.layout.piece import Piece, Role
from wordseek.model.letters import bare, length

LONGEST_PHRASE = 6  # words: a longer entry that is not in the grid is prose
SHORTEST_SENTENCE = 4  # words: so is one this long that ends as a sentence does

_BULLET = r"[-–—+*>]\s|[•·▪■□▢☐☑✓✔○●◦◯❑❏►▶→\uf000-\uf8ff]|\[[ xX]?\]|\( ?\)|_{2,}"
_MARKER = re.compile(rf"(?:{_BULLET}|\(?(\d{{1,4}})[.):](?!\d))\s*")
_NEXT_MARKER = re.compile(r"\s(?=\d{1,3}[.)]\s?\D|[•□☐○●]\s?\w)")
# These could begin a phrase, so they are markers only as a habit.
_LETTER_MARKER = re.compile(r"(?:o|[a-z][.)])\s+()")
_NUMBER_MARKER = re.compile(r"(\d{1,4})[\s,;]+(?=\D|$)")
_TICK_BOX = re.compile(r"\s(_{2,}|[□☐])$")
_DECORATED = re.compile(r"//\s*(.+)|[-=]{2,}\s*(\w.{0,200}?)\s*[-=]{2,}")
_WAY = r"(?:[NSEW]{1,2}|[a-z]+(?:-[a-z]+)?)"
_PLACE = re.compile(
    rf"(?:\s[NSEW]{{1,2}})?(?:\s@\s?|(?=[(\[]))[(\[] ?\d+[ ,]+\d+[^()\[\]]{{0,20}}[)\]]"
    rf"(?: {_WAY}\b)?"
    r"|(?:\bat )?\b[Rr]ow \d+.{0,3}\b[Cc]ol.*|\s\d+[ ,]+\d+[ ,]+[NSEW]{1,2}\b.*"
    r"|\s\d+:\d+\s+\d+:\d+"
)
_ADDRESS = re.compile(r"https?:|www\.|©|\.(com|org|net)\b|^page \d+", re.IGNORECASE)


class Kind(Enum):
    """What a line looks like."""

    ENTRIES = auto()
    TITLE = auto()
    """`Title: …`"""
    HEADING = auto()
    """Marked as one, by the format or with a colon."""
    WORDING = auto()
    """Worded like a list's heading, as `Word bank` is."""
    FIELD = auto()
    """`Name: ____`"""
    PROSE = auto()
    NUMBERS = auto()
    """A size, a count or a page number."""
    LETTERS = auto()
    """Single letters, as in a solved grid."""
    PLACES = auto()
    """Words and where they are."""
    ASIDE = auto()
    """Known to be no entry."""


@dataclass(eq=False)
class Labelled:
    """A line outside the grid."""

    piece: Piece
    kind: Kind
    entries: list[Entry]
    share: float
    """How much of its entries is in the grid."""

    @property
    def text(self) -> str:
        """The whole line."""
        return self.piece.text

    @property
    def words(self) -> list[str]:
        """The words of its entries."""
        return [entry.word for entry in self.entries]


def label_lines(tokens: list[Piece], lookup: Lookup) -> list[Labelled]:
    """Every line that has a letter or a digit, from the top."""
    asides = lines_of(token for token in tokens if token.role is Role.ASIDE)
    others = lines_of(token for token in tokens if token.role is not Role.ASIDE)
    others = [line for line in others if not all(NUMBERING.fullmatch(t.text) for t in line)]
    lines = [part for line in others for part in _title_apart(line)]
    phrases = list(map(_phrases, lines))
    markers = _markers([phrase.text for line in phrases for phrase in line])
    items = [list(_items(_without_places(line), markers)) for line in phrases]
    splitter = Splitter([item.word for some in items for item in some], lookup)
    labelled = [
        _labelled(line, [entry for item in some for entry in splitter.split(item)], lookup)
        for line, some in zip(lines, items, strict=True)
    ]
    labelled += [
        Labelled(joined(p), Kind.ASIDE, [], 0) for line in asides for p in phrases_of(line)
    ]
    return sorted((line for line in labelled if bare(line.text)), key=lambda line: line.piece.y)


def introduces(text: str) -> bool:
    """Whether text is worded to introduce a list."""
    is_worded = mentions(text, "words") or mentions(text, "instruction")
    return is_worded and not mentions(text, "puzzle")


def _phrases(line: Line) -> list[Piece]:
    """A line's phrases. `Z O O` is closed up, and `otter:` stays with what follows it."""
    phrases: list[Piece] = []
    for tokens in phrases_of(line):
        phrase = joined(tokens)
        if len(tokens) > 2 and all(length(t.text) == 1 and t.text.isalpha() for t in tokens):
            phrase = phrase._replace(text=phrase.text.replace(" ", ""))
        if phrases and phrases[-1].text.endswith(":") and ":" not in phrase.text:
            phrase = joined([phrases.pop(), phrase])
        phrases.append(phrase._replace(text=phrase.text.replace("**", "")))
    return phrases


def _title_in(text: str) -> str:
    label, colon, title = text.partition(":")
    return unquoted(title.strip()) if colon and label[:1].isupper() and says(label, "title") else ""


def _title_apart(line: Line) -> list[Line]:
    """A line as two, if `Title: …` shares it with other phrases."""
    for title in phrases_of(line):
        if title[0].text.endswith(":") and _title_in(joined(title).text) and title != line:
            return [title, [token for token in line if token not in title]]
    return [line]


def _markers(texts: list[str]) -> list[re.Pattern[str]]:
    """The bullets and kinds of numbering that this page uses."""
    numbers = {int(match[1]) for text in texts if (match := _NUMBER_MARKER.match(text + " "))}
    markers = [_MARKER]
    if {1, 2, 3} <= numbers and not all(text.isdigit() for text in texts):
        markers.append(_NUMBER_MARKER)
    if sum(bool(_LETTER_MARKER.match(text + " ")) for text in texts) > 2:
        markers.append(_LETTER_MARKER)
    return markers


def _without_places(line: list[Piece]) -> list[Piece]:
    whole = joined(line)
    if QUOTED.fullmatch(whole.text) and len(line) > 1 and whole.column is None:
        return [whole]
    has_places = _PLACE.search(whole.text) and not QUOTED.fullmatch(whole.text)
    return [whole._replace(text=_PLACE.sub(",", whole.text))] if has_places else line


def _items(line: list[Piece], markers: list[re.Pattern[str]]) -> Iterator[Entry]:
    """A line's phrases, without their bullets and numbers, which may stand well apart from them."""
    marked, number = False, None
    for phrase in line:
        for text in (
            [phrase.text] if QUOTED.fullmatch(phrase.text) else _NEXT_MARKER.split(phrase.text)
        ):
            for pattern in (*markers[::-1], _MARKER):  # a tick box may follow a number
                if (marker := pattern.match(text + " ")) and (
                    marker.end() < len(text) or len(line) > 1
                ):
                    text, marked = text[marker.end() :], True
                    number = int(marker[1]) if marker[1] else number
            text = _TICK_BOX.sub("", text).strip("*`_~ ")
            if bare(text) or QUOTED.fullmatch(text):
                yield Entry(text, phrase, marked or phrase.role is Role.BULLETED, number)
                marked, number = False, None


def _labelled(tokens: Line, entries: list[Entry], lookup: Lookup) -> Labelled:
    piece, share = joined(_phrases(tokens)), lookup.share([entry.word for entry in entries])
    if title := _title_in(piece.text):
        return Labelled(piece._replace(text=title), Kind.TITLE, [], 0)
    if decorated := _DECORATED.fullmatch(piece.text):
        piece = piece._replace(text=decorated[1] or decorated[2], role=Role.HEADING)
    kind = _form(piece, tokens) or (Kind.ENTRIES if share >= MOSTLY else _wording(piece, entries))
    return Labelled(piece, kind, entries, share)


def _form(line: Piece, tokens: Line) -> Kind | None:
    """The kind that a line's form gives it, whatever the grid holds."""
    if QUOTED.fullmatch(line.text):
        return Kind.ENTRIES
    if line.role is Role.HEADING or line.text.endswith((":", "：")):
        return Kind.HEADING
    if numbers_in([line]):
        return Kind.NUMBERS
    if _PLACE.search(line.text):
        return Kind.PLACES
    if all(length(token.text) == 1 for token in tokens):
        return Kind.LETTERS
    return None


def _wording(line: Piece, entries: list[Entry]) -> Kind:
    """The kind of a line that is not in the grid."""
    label = re.match(r"(\D{1,20}?)\s*(:|_{3,})", line.text)
    if (
        label
        and says(label[1], "field")
        and ("__" in line.text or not any(e.clue for e in entries))
    ):
        return Kind.FIELD
    if not entries or (line.role is not Role.ITEM and _is_prose(line.text, entries)):
        return Kind.PROSE
    first = entries[0]
    if first.marked or first.clue or LABEL.match(line.text):
        return Kind.ENTRIES
    is_header = any(says(e.piece.text, "words") for e in entries[:4])
    return (
        Kind.WORDING
        if is_header or (" " in first.word and introduces(first.word))
        else Kind.ENTRIES
    )


def _is_prose(text: str, entries: list[Entry]) -> bool:
    first = entries[0]
    words = max(len(entry.word.split()) for entry in entries if entry.piece is first.piece)
    ends_sentence = text.endswith((".", "!", "?")) and not first.clue
    is_long = words > LONGEST_PHRASE and not first.marked
    return is_long or (ends_sentence and words >= SHORTEST_SENTENCE) or bool(_ADDRESS.search(text))
