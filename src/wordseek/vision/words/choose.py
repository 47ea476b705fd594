"""Makes a word list and a title of the texts in a picture.

Texts that are in the grid show where the list is and how it is set. Any other text is an entry if
it continues that list, so that a misprinted word is reported and a button's caption is not.
"""

from collections.abc import Sequence
from dataclasses import replace
from statistics import median
from typing import NamedTuple

import numpy as np

from wordseek.languages.headings import introduces
from wordseek.layout.lines import level_runs
from wordseek.layout.piece import Piece, Role
from wordseek.layout.words.choose import arrange_list
from wordseek.model.entry import remark_of
from wordseek.model.grid import Grid
from wordseek.model.letters import bare
from wordseek.model.word_list import ListNote, WordList, left_out_note
from wordseek.solving.doubts import SHORTEST_PROOF
from wordseek.solving.spelling import dropped
from wordseek.vision.words.correct import PROOF, Corrected, Corrector
from wordseek.vision.words.markers import Bullets, is_marked, number_of, unmarked
from wordseek.vision.words.style import (
    SAME_SIZE,
    SHORT_LIST,
    WIDEST_SPACING,
    ListStyle,
    is_under,
    mostly,
    overlap,
    same_row,
    same_size,
    stacked,
    within,
)
from wordseek.vision.words.transcribe import Text

OTHER_COLOUR = 70
"""Papers that differ by more shades than this are not one paper, lit unevenly."""
TYPE_SIZE = 0.8
"""The size of type, as a share of the detector's box round it."""
LEVEL = 0.4
"""Pieces that differ in height on the page by less than this share of their size are one line."""


class Listing(NamedTuple):
    """A word list, and what became of each text in its picture."""

    listed: WordList
    pieces: Sequence[Piece]
    """Each has its role. One with no text is illegible."""
    changes: Sequence[tuple[str, str]]
    """Each word that was read as one thing and is taken for another."""


def proven_list(texts: dict[Text, Corrected], corrector: Corrector, top: float) -> Listing:
    """The list that a grid proves among some texts. The grid begins at `top`."""
    texts = _each_once(texts)
    pieces = with_roles(_pieces(texts), [result.evidence for result in texts.values()], top)
    entries = []
    for i, (text, result) in enumerate(texts.items()):
        if pieces[i].role is Role.ITEM:
            # Now that it is known to be an entry, a poorer fit will do.
            entries.append(result if result.evidence else corrector.corrected(text, is_listed=True))
            pieces[i] = pieces[i]._replace(text=entries[-1].text)
    printed = {piece: text.piece.text for piece, text in zip(pieces, texts, strict=True)}
    printed = _unwrapped(printed, corrector)
    grid = corrector.grid_for([entry.text for entry in entries if entry.evidence])
    numbered = [
        piece._replace(text=number_of(text) + piece.text) if piece.role is Role.ITEM else piece
        for piece, text in printed.items()
    ]
    listed = _without_remarks(arrange_list(_typeset(numbered), grid, top), corrector)
    changes = [change for entry in entries for change in entry.changes]
    if wrapped := [piece.text for piece in printed if piece not in pieces]:
        note = ListNote(f"two lines are one entry in the grid: {'; '.join(wrapped)}")
        listed = replace(listed, notes=(note, *listed.notes))
    return Listing(listed, list(printed), changes)


def _each_once(texts: dict[Text, Corrected]) -> dict[Text, Corrected]:
    """Where the same ink was read twice, keeps what the grid proves better, or else the longer."""
    kept: list[Text] = []
    for text in sorted(texts, key=lambda text: (-texts[text].evidence, -len(text.piece.text))):
        if not any(overlap(text.piece, other.piece) for other in kept):
            kept.append(text)
    return {text: result for text, result in texts.items() if text in kept}


def _pieces(texts: dict[Text, Corrected]) -> list[Piece]:
    """The texts' pieces. One on another colour than every word in the grid is a button's."""
    papers = [text.paper for text, result in texts.items() if result.evidence]
    pieces = []
    for text, result in texts.items():
        is_apart = all(np.abs(text.paper - paper).max() > OTHER_COLOUR for paper in papers)
        role = Role.ASIDE if is_apart else Role.TEXT
        pieces.append(text.piece._replace(text=result.text, role=role))
    return pieces


def _unwrapped(printed: dict[Piece, str], corrector: Corrector) -> dict[Piece, str]:
    """Joins the lines of each entry that wraps, if the grid holds it whole.

    `printed` is what each piece was read as, with its bullet or number.
    """

    def goes_on(upper: Piece, lower: Piece) -> bool:
        is_next = lower.y - upper.y < WIDEST_SPACING * upper.height
        is_marked_too = number_of(printed[lower]) or is_marked(printed[lower])
        if not is_next or is_marked_too or Role.ITEM not in (upper.role, lower.role):
            return False
        return bool(upper.text and lower.text) and corrector.holds(f"{upper.text} {lower.text}")

    printed = dict(printed)
    # Going upwards, each line takes in the one below, which may have taken in a third.
    for upper in sorted(printed, key=lambda piece: -piece.y):
        below = (piece for piece in printed if is_under(piece, upper))
        lower = min(below, key=lambda piece: piece.y, default=None)
        if lower and goes_on(upper, lower):
            between = "-" if printed[upper].endswith("-") else " "
            whole = upper._replace(text=upper.text + between + lower.text, role=Role.ITEM)
            printed[whole] = printed.pop(upper)
            del printed[lower]
    return printed


def _without_remarks(listed: WordList, corrector: Corrector) -> WordList:
    """Leaves out what ends an entry in brackets and is not in the grid, which cannot check it."""
    parts = [(word, "") if corrector.holds(word) else remark_of(word) for word in listed.words]
    remarks = [remark for _, remark in parts if remark]
    notes, left_out = (*listed.notes, *left_out_note(remarks)), (*listed.left_out, *remarks)
    return replace(listed, words=tuple(word for word, _ in parts), notes=notes, left_out=left_out)


def plain_list(texts: list[Text], grid: Grid | None) -> WordList:
    """The list as it was read, where no grid proves one."""
    is_bulleted = 2 * sum(is_marked(text.piece.text) for text in texts) >= len(texts)
    bullets = Bullets(texts if is_bulleted else [], holds=lambda _: False)
    pieces = [
        text.piece._replace(text=unmarked(bullets.taken_off(text.transcripts[0], text.piece).text))
        for text in texts
        if text.piece.text
    ]
    listed = arrange_list(_typeset(pieces), grid)
    note = ListNote("the words were read from a picture: check their spelling")
    return replace(listed, notes=(*listed.notes, note))


def _typeset(pieces: list[Piece]) -> list[Piece]:
    """Pieces as a document would give them: on exact lines, with nearly equal sizes made equal."""
    pieces = [piece for piece in pieces if piece.text]
    usual = median(piece.height for piece in pieces) if pieces else 0
    lines = level_runs(pieces, LEVEL)

    typeset = []
    for line in lines:
        for piece in line:
            is_usual = piece.role is Role.ITEM or within(SAME_SIZE, piece.height, usual)
            height = TYPE_SIZE * (usual if is_usual else piece.height)
            width = min(piece.width, len(piece.text) * height / 2)  # Wider spaces part a phrase.
            y = line[len(line) // 2].y
            if piece.role is Role.HEADING:  # It comes first, though a list may begin higher.
                y = lines[0][0].y - 2 * piece.height
            typeset.append(piece._replace(y=y, width=width, height=height))
    return typeset


def with_roles(pieces: Sequence[Piece], evidence: Sequence[float], top: float) -> list[Piece]:
    """The pieces as list items, asides and perhaps a heading.

    `evidence` is how unlikely each is to be in the grid by chance, and `top` is where that begins.
    A piece that is already an aside becomes an item only by being in the grid.
    """
    found = {piece: odds for piece, odds in zip(pieces, evidence, strict=True) if odds}
    proven = _without_title(_proven(found), top) if found else []
    proven = proven or [piece for piece in found if _stands_as_list(piece, pieces, top)]
    undecided = [piece for piece in pieces if piece.role is not Role.ASIDE]
    listed = ListStyle(proven).extended(undecided) if proven else []
    title = _title(pieces, listed, top)
    roles = {title: Role.HEADING} | dict.fromkeys(listed, Role.ITEM)
    return [piece._replace(role=roles.get(piece, Role.ASIDE)) for piece in pieces]


def _proven(found: dict[Piece, float]) -> list[Piece]:
    """The pieces in the grid that are of one size, and with their neighbours are beyond chance."""

    def evidence_of_size(piece: Piece) -> float:
        return sum(found[other] for other in found if same_size(other, piece))

    usual = max(found, key=evidence_of_size)
    sized = [piece for piece in found if same_size(piece, usual)]

    def evidence_round(piece: Piece) -> float:
        neighbours = (other for other in sized if stacked(other, piece) or same_row(other, piece))
        return sum(found[other] for other in neighbours)

    # A title or an advertisement may repeat a word of the list, which is proved better there.
    proven, seen = [], set()
    for piece in sorted(sized, key=evidence_round, reverse=True):
        words = [dropped(bare(word)) for word in piece.text.split(",")]
        if evidence_round(piece) > PROOF and max(words, key=len) not in seen:
            proven.append(piece)
            seen.update(words)
    return proven


def _stands_as_list(piece: Piece, pieces: Sequence[Piece], top: float) -> bool:
    """Whether a word follows a list's heading, or is alone below the title, as no button is."""
    near = [other for other in pieces if stacked(piece, other) or same_row(piece, other)]
    is_announced = any(other.y <= piece.y and introduces(other.text) for other in near)
    is_alone = all(other == piece or not other.text for other in near)
    is_below_title = piece.y + piece.height > top
    return is_announced or (is_alone and is_below_title and len(piece.text) >= SHORTEST_PROOF)


def _without_title(proven: list[Piece], top: float) -> list[Piece]:
    """Removes a word that is alone above the grid, far from the list: a title, hidden too."""
    if len(proven) <= SHORT_LIST:
        return proven
    first, *rest = sorted(proven, key=lambda piece: piece.y)
    is_title = first.y < top < rest[0].y - WIDEST_SPACING * first.height
    return rest if is_title else proven


def _title(pieces: Sequence[Piece], listed: list[Piece], top: float) -> Piece | None:
    """The largest words above the grid and under no entry, unless they are a sentence or label."""
    above = [piece for piece in pieces if piece.y < top and mostly(str.isalpha, piece.text)]
    above = [
        each
        for each in above
        if each not in listed and not any(is_under(each, entry) for entry in listed)
    ]
    largest = max(above, key=lambda piece: piece.height, default=None)
    return None if largest and largest.text.endswith((".", ":")) else largest
