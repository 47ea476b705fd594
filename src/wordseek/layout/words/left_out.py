"""Names the text that was left out and could have been words."""

from enum import Flag, auto

from wordseek.languages.headings import introduces, mentions, says
from wordseek.layout.lines import numbers_in
from wordseek.layout.words.entries import BY_CHANCE, MOSTLY, Lookup
from wordseek.layout.words.kinds import LONGEST_PHRASE, Kind, TextLine, names_column
from wordseek.layout.words.paragraphs import Paragraph, is_about
from wordseek.model.letters import bare, fold
from wordseek.model.word_list import left_out_note

SMALL_WORD = 4  # letters: a word of a caption that is no longer may be in the grid by chance


class Case(Flag):
    """The cases of letter that some text has."""

    NONE = 0
    UPPER = auto()
    LOWER = auto()
    MIXED = UPPER | LOWER


def case_of(text: str) -> Case:
    """Whether text has capitals, small letters, both or neither."""
    upper = Case.UPPER if text != text.lower() else Case.NONE
    lower = Case.LOWER if text != text.upper() else Case.NONE
    return upper | lower


def notes_on(
    others: list[TextLine],
    paragraphs: list[Paragraph],
    listed: list[TextLine],
    beside: list[str],
    lookup: Lookup,
) -> tuple[str, ...]:
    """A note on the lines that are not listed, and the text `beside` those that are."""
    judge = _Judge(paragraphs, listed, lookup)
    texts = [text for line in others for text in judge.possible_words(line)]
    header_names_clues = any(says(word, "clue") for line in others for word in line.words)
    if header_names_clues:
        beside = [text for text in beside if text not in judge.clues]
    return left_out_note(texts + beside)


class _Judge:
    """Tells the lines that could have been words from those that surely are none."""

    def __init__(self, paragraphs: list[Paragraph], listed: list[TextLine], lookup: Lookup) -> None:
        entries = [entry for line in listed for entry in line.entries]
        self._lookup, self._count = lookup, len(entries)
        self._words = {entry.word for entry in entries}
        self._spellings = {fold(bare(word)) for word in self._words}
        self._cases = set(map(case_of, self._words))
        self.clues = {entry.clue for entry in entries}
        self._keys = {line for each in paragraphs if each.is_key for line in each.lines}
        self._tails: set[TextLine] = set()  # the lines that were trimmed off the list's ends
        taken = set(listed)
        for each in paragraphs:
            if not taken.isdisjoint(each.body):
                self._tails.update(each.lines[each.lines.index(each.body[-1]) :])

    def possible_words(self, line: TextLine) -> list[str]:
        if line.kind is Kind.ASIDE:
            words = [] if says(line.text, "words") else list(map(bare, line.text.split()))
            if self._lookup.share(words) < MOSTLY:  # it is prose
                words = [word for word in words if len(word) > SMALL_WORD]
            elif len(words) > 1:  # a caption
                words = [word for word in words if len(word) >= SMALL_WORD]
            return [word for word in words if self._is_new(word) and word in self._lookup]
        if line in self._keys and line.kind is not Kind.HEADING:
            words = [word for word in line.words if self._is_new(word)]
            must_be_found = line.kind is Kind.LETTERS
            return [word for word in words if not must_be_found or word in self._lookup]
        return [] if self._is_no_word(line) else [line.text]

    def _is_new(self, word: str) -> bool:
        """Whether the list lacks a word of a key or an aside, forwards and backwards."""
        spelling = fold(bare(word))
        is_listed = self._spellings & {spelling, spelling[::-1]} or is_about(word, self._words)
        is_wording = any(says(word, meaning) for meaning in ("answers", "words", "field"))
        return len(word) > BY_CHANCE and not (is_listed or is_wording)

    def _is_no_word(self, line: TextLine) -> bool:
        """Whether a line is surely none: a size, a blank to fill in, an instruction, a heading."""
        text = line.text
        if line.kind is Kind.NUMBERS:
            return self._is_size(line)
        if line in self._tails or not self._lookup.grid:
            return "__" in text or (line.kind is not Kind.WORDING and mentions(text, "words"))
        if line.kind is Kind.WORDING:
            return self._is_heading(line)
        if line.kind in (Kind.HEADING, Kind.PROSE):
            is_known = introduces(text) or says(text, "answers") or mentions(text, "field")
            return is_known or len(text.split()) > LONGEST_PHRASE
        return line.kind is Kind.FIELD

    def _is_size(self, line: TextLine) -> bool:
        """Whether a line of numbers is the grid's size, the count of words or a page number."""
        grid = self._lookup.grid
        sizes = {self._count, grid.height, grid.width} if grid else {self._count}
        is_on_page = line.piece.line == 0
        return is_on_page or not sizes.isdisjoint(numbers_in([line.piece]))

    def _is_heading(self, line: TextLine) -> bool:
        """`Parole` among like words could be an entry; `Word list` or a header cannot."""
        if len(line.text.split()) == 1:
            return case_of(line.text) not in self._cases and line.text.istitle()
        is_long = len(line.words) == 1 and len(line.text.split()) > 2
        return (is_long and mentions(line.text, "words")) or all(map(names_column, line.words))
