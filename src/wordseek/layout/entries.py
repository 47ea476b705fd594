"""Step 4: the entries that a line would give, if it stood in the list.

The grid decides what a space, a comma or a colon means. Where it is silent about one line, the
habit of the other lines decides.
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace

from wordseek.languages.headings import mentions, says
from wordseek.layout.piece import Piece
from wordseek.model.grid import Grid
from wordseek.model.letters import bare
from wordseek.solving.spelling import present

BY_CHANCE = 2  # letters: a word no longer than this is in most grids
MOSTLY = 0.5  # the share of some words' letters that is in the grid, when they count as found
LONGEST_NAME = 3  # words: a longer run without commas is more often a row of words than a phrase

LABEL = re.compile(r"(.{1,200}?)\s*(:(?!//|\d\d\b)|：|\s[-–—=]+\s)\s*(.*)")
QUOTED = re.compile(r'"((?:[^"]|"")+)"(?: - (.+))?')
_SEPARATOR = re.compile(r"(?<!\d),|,(?!\d{3}\b)|[;|、，；،]|\s[-–—/•·]\s")
_REMARK = re.compile(r"(.*\S)\s+\(([^()]*)\)")
_QUOTES = '"“”„«»[]{} '


@dataclass
class Entry:
    """A word or phrase; before it is split, perhaps several."""

    word: str
    piece: Piece
    """The phrase of the line that it is in."""
    marked: bool = False
    """Whether it has a number or a bullet, and so is one entry whatever its spaces."""
    number: int | None = None
    clue: str = ""
    remark: str = ""
    """A label before it, or a remark in brackets after it, which is left out."""


class Lookup:
    """Which texts are in a grid. Each search scans the grid, so `learn` takes many at once."""

    def __init__(self, grid: Grid | None) -> None:
        self.grid = grid
        self._known: dict[str, bool] = {}

    def learn(self, texts: Iterable[str]) -> None:
        """Looks for texts that will be asked about."""
        new = set(texts).difference(self._known)
        found = present(new, self.grid) if self.grid and new else set()
        self._known |= {text: text in found for text in new}

    def __contains__(self, text: str) -> bool:
        if self.grid and text not in self._known:
            self.learn([text])
        return self._known.get(text, False)

    def share(self, words: Sequence[str]) -> float:
        """How much of some words is in the grid, by their letters."""
        words = [word for word in words if len(word) > BY_CHANCE] or words
        return sum(len(word) for word in words if word in self) / (sum(map(len, words)) or 1)


def fields_of(text: str) -> list[str]:
    """Text split at commas and the like, less quotation marks and a closing full stop.

    >>> fields_of("'cat', dog; 10,000 maniacs.")
    ['cat', 'dog', '10,000 maniacs']
    """
    fields = _SEPARATOR.split(text)
    if len(fields) > 1:
        fields[-1] = re.sub(r"(?<=\w\w)\.$", "", fields[-1])
    fields = [re.sub(r"^['‘](.+)['’]$", r"\1", field.strip(_QUOTES)) for field in fields]
    return [field for field in fields if bare(field)]


def unquoted(text: str) -> str:
    """Text less the double quotation marks round it, within which a doubled one stands for one."""
    quoted = QUOTED.fullmatch(text)
    return quoted[1].replace('""', '"') if quoted and not quoted[2] else text


def _words_of(text: str) -> list[str]:
    return [word.strip(_QUOTES + "'.") for word in text.split() if bare(word)]


def _readings(text: str) -> Iterator[str]:
    """The parts of some text that splitting it will look up."""
    label, remark = LABEL.fullmatch(text), _REMARK.fullmatch(text)
    for part in {text, *(label.group(1, 3) if label else ()), remark[1] if remark else text}:
        yield part
        if not part.isalnum():
            for field in fields_of(part):
                yield from (field, *_words_of(field))


class Splitter:
    """Splits the phrases of one page into entries."""

    def __init__(self, texts: Sequence[str], lookup: Lookup) -> None:
        lookup.learn(reading for text in texts for reading in _readings(text))
        self._lookup = lookup
        fields = [fields_of(text) for text in texts]
        self._commas_split = 2 * sum(len(some) > 1 for some in fields) >= len(texts)
        spaced = [field for some in fields for field in some if " " in field]
        phrases = sum(field in lookup for field in spaced)
        rows = sum(field not in lookup and self._are_all_found(field) for field in spaced)
        self._spaces_split = rows > phrases
        self._spaces_join = phrases > 0 or 2 * len(spaced) < sum(map(len, fields))
        labels = [label for text in texts if (label := LABEL.fullmatch(text)) and label[3]]
        self.has_clues = self._are_clues([m for m in labels if m[0] not in lookup], len(texts))

    def _are_clues(self, labels: list[re.Match[str]], lines: int) -> bool:
        """Whether what follows a colon or a dash is a clue, rather than words under a label."""
        if self._lookup.grid:
            lists = [self._is_list(label[3]) for label in labels]
            clues = sum(
                m[1] in self._lookup
                for m, is_list in zip(labels, lists, strict=True)
                if not is_list
            )
            return clues > sum(lists)
        lists = [len(fields_of(label[3])) > 1 for label in labels]
        has_lists = any(lists) and all(self._is_list(label[3]) for label in labels)
        return 2 * len(labels) > lines and not has_lists

    def _is_list(self, text: str) -> bool:
        if self._lookup.grid:
            return (
                self._lookup.share([w for f in fields_of(text) for w in self._spaced(f)]) > MOSTLY
            )
        return not any(" " in field for field in fields_of(text))

    def _are_all_found(self, text: str) -> bool:
        return all(word in self._lookup for word in _words_of(text))

    def split(self, item: Entry) -> list[Entry]:
        """The entries in a phrase that has lost its bullet or number."""
        text = item.word
        if quoted := QUOTED.fullmatch(text):
            word, clue = quoted[1].replace('""', '"'), unquoted(quoted[2] or "")
            return [replace(item, word=word, clue=clue, marked=True)]
        is_several = self._commas_split and len(fields_of(text)) > 1
        if text in self._lookup and text == text.strip(_QUOTES + ",;'") and not is_several:
            return [item]
        if (label := LABEL.fullmatch(text)) and label[3]:
            return self._labelled(item, *label.groups())
        return self._listed(item, text)

    def _labelled(self, item: Entry, left: str, mark: str, right: str) -> list[Entry]:
        """A word and its clue, a label and its words, or one phrase with a colon in it."""
        is_found, is_list = left in self._lookup, self._is_list(right)
        is_heading = mentions(left, "words") or mentions(left, "instruction")
        if self._is_clue(left, mark, is_list, is_heading):
            first, *others = self._listed(replace(item, marked=True), left) or [item]
            return [replace(first, clue=unquoted(right)), *others]
        entries = self._listed(item, right)
        if is_found and not is_heading:
            return self._listed(item, left) + entries
        if entries and (is_heading or (is_list and (self._lookup.grid or self._commas_split))):
            is_clue = len(entries) == 1 and " " in left and not is_heading
            entries[0] = (
                replace(entries[0], clue=left) if is_clue else replace(entries[0], remark=left)
            )
            return entries
        return [item]

    def _is_clue(self, left: str, mark: str, is_list: bool, is_heading: bool) -> bool:
        is_dash = mark not in ":："
        if not self._lookup.grid:
            return is_dash or (self.has_clues and not (is_heading and is_list))
        if left in self._lookup:
            return self.has_clues or not is_list
        return self.has_clues and not (is_heading and is_list)

    def _listed(self, item: Entry, text: str) -> list[Entry]:
        entries = []
        for field in self._without_and(fields_of(text)):
            remark = None if field in self._lookup else _REMARK.fullmatch(field)
            field = remark[1] if remark else field
            words = [field] if item.marked else self._spaced(field)
            entries += [replace(item, word=word) for word in words]
            entries[-1].remark = remark[2] if remark else ""
        return entries

    def _without_and(self, fields: list[str]) -> list[str]:
        """Fields less the `and` of `a, b and c`. With no grid, only `a, b, and c` is sure."""
        words = fields[-1].removesuffix(".").split() if fields else []
        if len(words) < 2 or fields[-1] in self._lookup:
            return fields
        for at, word in enumerate(words[:-1]):
            halves = [half for half in (" ".join(words[:at]), " ".join(words[at + 1 :])) if half]
            is_serial = at == 0 and len(fields) > 1 and word == "and"
            if (
                word.islower()
                and says(word, "and")
                and (is_serial or self._lookup.share(halves) == 1)
            ):
                return fields[:-1] + halves
        return fields

    def _spaced(self, text: str) -> list[str]:
        """One phrase, or the several words that it is."""
        words = _words_of(text)
        if len(words) < 2 or text in self._lookup:
            return [text]
        is_found, is_short = self._lookup.share(words) >= MOSTLY, len(words) <= LONGEST_NAME
        if self._spaces_split:
            is_sentence = text[0].isupper() and text[1:].islower()
            is_several = is_found or (is_short and not is_sentence)
        else:
            is_phrase = is_short and self._spaces_join
            is_several = self._are_all_found(text) or (is_found and not is_phrase)
        return words if is_several else [text]
