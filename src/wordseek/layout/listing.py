"""Step 6: which lines stand in the list, and which is the title. The rest are left out.

A line that stands in the list is an entry, whatever it looks like. So looks count only at the ends
of a paragraph.
"""

import re
from dataclasses import dataclass
from math import inf

from wordseek.languages.headings import mentions, says
from wordseek.layout.columns import entries_of
from wordseek.layout.entries import BY_CHANCE, Lookup
from wordseek.layout.labelling import LONGEST_PHRASE, Kind, Labelled, introduces, label_lines
from wordseek.layout.lines import are_apart, numbers_in
from wordseek.layout.piece import Piece, Role
from wordseek.model.grid import Grid
from wordseek.model.letters import bare, fold
from wordseek.model.word_list import ListNote, WordList, left_out_note

LISTED = 0.25  # the share of a paragraph that must be in the grid to prove it a list
LARGER = 1.2  # type that is larger than the list's by more is a heading
SHORT_LIST = 3  # entries: fewer on the other side of the grid are a title or an example
_LEADING = (Kind.TITLE, Kind.HEADING, Kind.FIELD, Kind.PROSE)


@dataclass(eq=False)
class _Paragraph:
    lines: list[Labelled]
    is_above: bool
    """Whether it comes before the grid."""
    body: list[Labelled]
    """Its lines, less the headings and prose at its ends."""
    is_announced: bool = False
    """Whether a list's heading introduces it."""

    @property
    def found(self) -> float:
        """About how many of its entries are in the grid."""
        return sum(
            line.share * len(line.entries) for line in self.body if len(line.text) > BY_CHANCE
        )

    @property
    def is_proven(self) -> bool:
        return self.found > 0 and self.found >= LISTED * sum(len(e.entries) for e in self.body)


def list_among(
    tokens: list[Piece], grid: Grid | None, top: float, is_cut: bool = False
) -> WordList:
    """The list and the title. The grid began at `top`; `is_cut` if another follows the tokens."""
    lookup = Lookup(grid)
    lines = label_lines(tokens, lookup)
    paragraphs = _paragraphs([line for line in lines if line.kind is not Kind.ASIDE], top)
    if is_cut and paragraphs and len(paragraphs[-1].lines) == 1 and not paragraphs[-1].is_proven:
        paragraphs.pop()  # the next grid's title
    _trim(paragraphs)
    keys = _keys(paragraphs)
    listed = _standing([each for each in paragraphs if each.body], grid, top)
    entries, beside = entries_of(listed, lookup)
    words = [entry.word for entry in entries]
    title_line = _title_line(lines, listed, top)
    title = re.sub(r"^([*=_~]+) ?(.+?) ?\1$", r"\2", title_line.text) if title_line else None
    taken, known = {*listed, title_line}, {fold(bare(word)) for word in words}
    others = [line for line in lines if line not in taken]
    doubtful = [text for line in others for text in _doubts(line, line in keys, known, lookup)]
    notes = left_out_note([*doubtful, *(text for text in beside if not text.isdigit())])
    is_guess = title_line and title_line.kind in (Kind.ENTRIES, Kind.WORDING)
    if is_guess and listed and listed[0].piece.y < top:
        notes += (ListNote(f"{title} is taken for the title; if it is a word, put it in quotes"),)
    clues = {entry.word: entry.clue for entry in entries if entry.clue}
    left_out = [*(line.text for line in others), *(t for t in beside if t not in clues.values())]
    return WordList(tuple(words), title, clues, tuple(left_out), notes)


def _paragraphs(lines: list[Labelled], top: float) -> list[_Paragraph]:
    groups: list[list[Labelled]] = []
    for line in lines:
        if not groups or _begins_paragraph(line, groups[-1], top):
            groups.append([])
        groups[-1].append(line)
    return [_Paragraph(group, group[-1].piece.y < top, group[:]) for group in groups]


def _begins_paragraph(line: Labelled, group: list[Labelled], top: float) -> bool:
    before = group[-1]
    crosses_top = before.piece.y < top <= line.piece.y and not before.share
    is_smaller = before.piece.height > LARGER * line.piece.height and not before.share
    follows_title = len(group) == 1 and " " in line.text and says(line.text, "words")
    is_heading = line.kind in (Kind.HEADING, Kind.TITLE) or (follows_title and not before.share)
    return is_heading or crosses_top or is_smaller or are_apart(before.piece, line.piece)


def _trim(paragraphs: list[_Paragraph]) -> None:
    """Takes the headings and prose off each paragraph, and sees which a heading announces."""
    has_begun = is_announced = False
    for number, paragraph in enumerate(paragraphs):
        body = paragraph.body
        while body and _is_lead(body, has_begun, is_announced):
            is_announced |= introduces(body.pop(0).text)
        while body and _is_trailer(body[-1], paragraph.is_above):
            body.pop()
        if number == 0 and _is_caption(paragraph, paragraphs[1:]):
            body.clear()
        is_labelled = bool(body and body[0].entries and introduces(body[0].entries[0].remark))
        paragraph.is_announced = is_announced or is_labelled
        if body:
            is_announced = False
            has_begun |= paragraph.is_above or paragraph.is_proven or paragraph.is_announced
        if paragraph.is_above and not all(
            each.is_above for each in paragraphs[number + 1 : number + 2]
        ):
            has_begun = is_announced = False


def _is_lead(body: list[Labelled], has_begun: bool, is_announced: bool) -> bool:
    """Whether a paragraph's first line comes before its entries."""
    line = body[0]
    if line.kind is Kind.WORDING:
        is_phrase = len(line.text.split()) > 1
        return (is_phrase and len(body) > 1) if has_begun else (is_phrase or not is_announced)
    if line.kind is Kind.NUMBERS:
        count = sum(len(other.entries) for other in body[1:])
        return numbers_in([line.piece]) == [count] or not (has_begun or line.share)
    return line.kind in _LEADING


def _is_trailer(line: Labelled, is_above: bool) -> bool:
    is_size = is_above and len(numbers_in([line.piece])) > 1
    return is_size or line.kind in (Kind.FIELD, Kind.PROSE)


def _is_caption(first: _Paragraph, later: list[_Paragraph]) -> bool:
    """Whether a line that stands alone at the head of a list is its title."""
    if not (later and len(first.body) == 1 and first.is_above and later[0].is_above):
        return False
    line, below = first.body[0], later[0].lines
    if line.share or len(line.entries) != 1 or line.entries[0].marked or line.entries[0].clue:
        return False
    if line.piece.height > LARGER * below[0].piece.height or (
        below[0].kind is Kind.WORDING and len(below) > 1
    ):
        return True
    cases = {_case(word) for each in later for other in each.lines for word in other.words}
    is_set_otherwise = _case(line.text) not in cases or " " in line.text
    is_double_spaced = all(len(each.lines) == 1 for each in later) and len(below[0].entries) == 1
    return is_set_otherwise and _case(line.text) not in ("small", "none") and not is_double_spaced


def _case(text: str) -> str:
    if text.upper() == text.lower():
        return "none"
    return "capitals" if text.isupper() else "small" if text.islower() else "mixed"


def _keys(paragraphs: list[_Paragraph]) -> set[Labelled]:
    """Takes the answer keys out of the paragraphs. Until the words have been listed, none is one.

    A key gives places, or shows letters in theirs, or gives the list again under a heading.
    """
    listed: set[str] = set()
    keys: set[Labelled] = set()
    for before, paragraph in zip([None, *paragraphs], paragraphs, strict=False):
        if listed and _is_key(paragraph, listed):
            keys.update(paragraph.lines)
            if before and len(before.body) == 1 and says(before.body[0].text, "answers"):
                before.body = [line for line in before.body if line.share]
        for line in paragraph.body:
            if line.kind is Kind.PLACES and listed:
                keys.add(line)
            elif line.kind is Kind.ENTRIES and line not in keys and _is_evidence(paragraph):
                listed.update(line.words)
        paragraph.body = [line for line in paragraph.body if line not in keys]
    return keys


def _is_evidence(paragraph: _Paragraph) -> bool:
    return len(paragraph.body) > 1 or not paragraph.is_above or len(paragraph.body[0].entries) > 2


def _is_key(paragraph: _Paragraph, listed: set[str]) -> bool:
    body = paragraph.body
    kinds, words = [line.kind for line in body], {word for line in body for word in line.words}
    is_again = body != paragraph.lines and len(words & listed) > max(1, len(words) // 4)
    is_solved_grid = kinds.count(Kind.LETTERS) > max(1, len(body) // 2) and not paragraph.is_proven
    is_solved_grid |= kinds.count(Kind.LETTERS) > max(1, len(body) // 2) and bool(words & listed)
    is_solved_grid |= set(kinds) == {Kind.LETTERS} and len(words) < 9
    return is_again or is_solved_grid or 2 * kinds.count(Kind.PLACES) >= len(body) > 0


def _standing(paragraphs: list[_Paragraph], grid: Grid | None, top: float) -> list[Labelled]:
    """The lines of the paragraphs that are surely the list, and of those that are set like them."""
    sure = paragraphs if top == inf and not grid else _sure(paragraphs, top)
    if not sure:
        return []
    model = [line for each in sure for line in each.body]
    sides, first, last = {each.is_above for each in sure}, sure[0], sure[-1]
    is_double_spaced = len(sure) == len(model) > 1
    lines: list[Labelled] = []
    for each in paragraphs:
        y = each.body[0].piece.y
        is_amid = first.body[0].piece.y < y < last.body[0].piece.y
        is_before_heading = first.is_announced and y < first.body[0].piece.y
        any_case = is_amid or len(each.body) > 1 or (is_double_spaced and bool(lines))
        is_like = (
            each.is_above in sides and not is_before_heading and _is_like(each, model, any_case)
        )
        is_like &= (
            is_amid
            or is_double_spaced
            or len(each.body) > 1
            or not (each.is_above and lines and top < inf)
        )
        if each in sure or is_like:
            lines += each.body
    return lines[1:] if _is_heading(lines, first) else lines


def _sure(paragraphs: list[_Paragraph], top: float) -> list[_Paragraph]:
    """Those that the grid proves or a heading announces; failing that, the likeliest."""
    if known := [p for p in paragraphs if any(e.piece.role is Role.ITEM for e in p.body)]:
        return known
    sure = [p for p in paragraphs if p.is_proven or (p.is_announced and not p.is_above)]
    above, below = [p for p in sure if p.is_above], [p for p in sure if not p.is_above]
    if sum(p.found for p in above) < SHORT_LIST and below:
        return below
    if sure:
        return above + [p for p in below if p.found >= SHORT_LIST or p.is_announced]
    lists = [p for p in paragraphs if any(line.kind is Kind.ENTRIES for line in p.body)]
    below = [p for p in lists if not p.is_above]
    above = [p for p in lists if p.is_announced or top == inf or _count(p) >= SHORT_LIST]
    return sorted(below or above, key=lambda paragraph: -_count(paragraph))[:1]


def _count(paragraph: _Paragraph) -> int:
    return sum(len(line.entries) for line in paragraph.body)


def _is_like(paragraph: _Paragraph, model: list[Labelled], any_case: bool) -> bool:
    """Whether a paragraph is set as the list is: in its size, its columns and its case."""
    sample, line = model[:50] + model[-50:], paragraph.body[0]
    pieces = [
        piece for other in sample for piece in (other.piece, *(e.piece for e in other.entries))
    ]
    mine = line.piece
    is_aligned = any(
        min(abs(other.x - mine.x), abs(other.centre - mine.centre)) < mine.height
        and 1 / LARGER < other.height / mine.height < LARGER
        for other in pieces
    )
    if line.kind is Kind.NUMBERS and len(paragraph.body) == 1 and not mine.line:
        return False  # a page number
    cases = {"none", *(_case(word) for other in sample for word in other.words)}
    is_cased = all(_case(word) in cases for word in line.words)
    is_farewell = line.text.endswith(("!", ".")) and len(paragraph.body) == 1
    is_plain = line.text.isalnum() or len(paragraph.body) > 1
    return is_aligned and not is_farewell and (is_cased or (any_case and is_plain))


def _is_heading(lines: list[Labelled], first: _Paragraph) -> bool:
    """Whether a missing phrase in small letters heads a list in capitals, in whatever language."""
    line, words = lines[0], [word for other in lines[1:] for word in other.words]
    is_phrase = len(line.entries) == 1 and " " in line.words[0] and not line.entries[0].marked
    is_odd = (
        len(words) >= SHORT_LIST and all(map(str.isupper, words)) and _case(line.text) == "mixed"
    )
    return is_phrase and is_odd and not (line.share or line.entries[0].clue or first.is_announced)


def _title_line(lines: list[Labelled], listed: list[Labelled], top: float) -> Labelled | None:
    """What is called the title, or else the largest of the first lines that could be one."""
    start = min(top, listed[0].piece.y) if listed else top
    before = [line for line in lines if line.piece.y < start and _may_be_title(line)]
    if start < top:  # the list comes first, and its own heading is no title
        before = [
            line for line in before if line.kind is not Kind.WORDING or line is not before[-1]
        ]
    named = [line for line in lines if line.kind is Kind.TITLE]
    return max(named or before[:3], key=_prominence, default=None)


def _may_be_title(line: Labelled) -> bool:
    is_text = line.kind not in (Kind.FIELD, Kind.NUMBERS, Kind.PLACES, Kind.ASIDE)
    is_short = re.fullmatch(r"(?=.*[^\W\d_])(?!\[).{0,99}[^:：.]", line.text)
    is_header = line.kind is Kind.WORDING and len(line.entries) > 1
    return is_text and bool(is_short) and not is_header


def _prominence(line: Labelled) -> tuple[float, bool, bool]:
    return round(line.piece.height, 1), line.kind is Kind.HEADING, mentions(line.text, "puzzle")


def _doubts(line: Labelled, is_key: bool, listed: set[str], lookup: Lookup) -> list[str]:
    """What could have been a word in a line that is left out."""
    if is_key:
        words = [word for word in line.words if line.kind is not Kind.LETTERS and " " not in word]
        spellings = {word: fold(bare(word)) for word in words if len(word) > BY_CHANCE}
        return [
            w for w, s in spellings.items() if not ({s, s[::-1]} & listed or says(w, "answers"))
        ]
    text = line.text
    if line.kind is Kind.ASIDE:
        return (
            [text]
            if len(text) > BY_CHANCE and fold(bare(text)) not in listed and text in lookup
            else []
        )
    is_short = all(len(word.split()) <= LONGEST_PHRASE for word in line.words)
    is_known = {
        Kind.HEADING: introduces(text)
        or says(text, "answers")
        or mentions(text, "field")
        or not is_short,
        Kind.WORDING: len(text.split()) > 1 and (says(text, "words") or len(line.entries) > 1),
        Kind.PROSE: introduces(text) or not is_short,
        Kind.NUMBERS: not line.piece.line or _is_size(line, len(listed), lookup.grid),
        Kind.FIELD: True,
    }
    return [] if is_known.get(line.kind) else [text]


def _is_size(line: Labelled, count: int, grid: Grid | None) -> bool:
    sizes = {count, grid.height, grid.width} if grid else {count}
    return not sizes.isdisjoint(numbers_in([line.piece]))
