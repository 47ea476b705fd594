"""Names the lines that may be entries, and gave none."""

import re
from collections.abc import Sequence
from dataclasses import replace

from wordseek.languages.headings import introduces, says
from wordseek.layout.piece import Piece, Role
from wordseek.model.letters import bare
from wordseek.model.word_list import ListNote, WordList, left_out_note
from wordseek.vision.words.choose import Listing
from wordseek.vision.words.style import SHORT_LIST, ListStyle, stacked

LONGEST_ENTRY = 3
"""An aside of more words than this is a sentence, which nobody would take for an entry."""


def with_text_explained(listing: Listing) -> WordList:
    """The list, with notes on the entries that were changed and the lines that gave none."""
    listed, pieces, changes = listing
    notes = []
    if changes:
        changed = "; ".join(f"{before} as {after}" for before, after in changes)
        notes.append(f"unclear entries were read to fit the grid: {changed}")
    entries = [piece for piece in pieces if piece.role is Role.ITEM]
    style = ListStyle(entries) if entries else None
    doubted = [piece for piece in pieces if _might_be_entry(piece, pieces, style)]
    if illegible := sum(not piece.text for piece in doubted):
        notes.append(f"{illegible} of the list's lines could not be read; type the words")
    unnamed = [piece.text for piece in doubted if piece.text and not _is_named(piece, listed)]
    return replace(listed, notes=(*map(ListNote, notes), *listed.notes, *left_out_note(unnamed)))


def _is_named(piece: Piece, listed: WordList) -> bool:
    """Whether one of the list's notes has a piece's text, and not just within a longer word."""
    return any(re.search(rf"(?<!\w){re.escape(piece.text)}(?!\w)", note) for note in listed.notes)


def _might_be_entry(piece: Piece, pieces: Sequence[Piece], style: ListStyle | None) -> bool:
    """Whether a line that gave no word stands in or next to the list, or in a column like one."""
    if piece.role is not Role.ASIDE:
        return not piece.text
    if not _is_short(piece):
        return False
    column = [each for each in pieces if each.role is Role.ASIDE and stacked(piece, each)]
    is_in_column = sum(map(_is_short, column)) >= SHORT_LIST
    if not style:
        return is_in_column
    # A legible column of which nothing is in the grid is a menu.
    return style.might_include(piece) if piece.text else is_in_column and style.is_alike(piece)


def _is_short(piece: Piece) -> bool:
    """Whether a line is illegible or a few words, and is not worded as a heading or a field."""
    text = piece.text
    is_heading = ":" in text or (" " in text and introduces(text)) or says(text, "words")
    is_address = re.search(r"\.(\w|$)", text)  # or the end of a sentence
    is_words = bare(text).isalpha() and len(text.split()) <= LONGEST_ENTRY
    return is_words and not (is_heading or is_address) if text else piece.width > 2 * piece.height
