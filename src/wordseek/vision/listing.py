"""Makes a word list of the texts in a picture."""

from dataclasses import replace
from statistics import median

from wordseek.layout.listing import arrange_list
from wordseek.layout.piece import Piece, Role
from wordseek.model.grid import Grid
from wordseek.model.word_list import ListNote, WordList, left_out_note
from wordseek.vision.correcting import Corrected, Corrector
from wordseek.vision.entries import Text
from wordseek.vision.roles import might_be_entries, with_roles
from wordseek.vision.tidying import unmarked


def proven_list(texts: dict[Text, Corrected], corrector: Corrector, top: float) -> WordList:
    """The list that a grid proves among some texts. The grid begins at `top`."""
    pieces = [text.piece._replace(text=result.text) for text, result in texts.items()]
    pieces = with_roles(pieces, [result.evidence for result in texts.values()], top)
    entries = []
    for i, (text, result) in enumerate(texts.items()):
        if pieces[i].role is Role.ITEM:
            # Now that it is known to be an entry, a poorer fit will do.
            entries.append(result if result.evidence else corrector.corrected(text, is_listed=True))
            pieces[i] = pieces[i]._replace(text=entries[-1].text)
    grid = corrector.grid_for([entry.text for entry in entries if entry.evidence])
    listed = arrange_list(_typeset(pieces), grid, top)
    notes = listed.notes or left_out_note(might_be_entries(pieces))
    return replace(listed, notes=(*_notes(entries), *notes))


def plain_list(texts: list[Text], grid: Grid | None) -> WordList:
    """The list as it was read, where no grid proves one."""
    pieces = [text.piece._replace(text=unmarked(text.piece.text)) for text in texts]
    listed = arrange_list(_typeset(pieces), grid)
    note = ListNote("the words were read from a picture: check their spelling")
    return replace(listed, notes=(*listed.notes, note))


def _notes(entries: list[Corrected]) -> list[str]:
    changes = [f"{before} as {after}" for entry in entries for before, after in entry.changes]
    illegible = sum(not entry.text for entry in entries)
    notes = []
    if changes:
        notes.append(f"unclear entries were read to fit the grid: {'; '.join(changes)}")
    if illegible:
        notes.append(f"{illegible} of the list's lines could not be read; type the words")
    return list(map(ListNote, notes))


def _typeset(pieces: list[Piece]) -> list[Piece]:
    """Pieces as a document would give them: on exact lines, with nearly equal sizes made equal."""
    pieces = [piece for piece in pieces if piece.text]
    usual = median(piece.height for piece in pieces) if pieces else 0
    lines: list[list[Piece]] = []
    for piece in sorted(pieces, key=lambda piece: piece.y):
        if lines and piece.y - lines[-1][0].y < 0.4 * min(piece.height, lines[-1][0].height):
            lines[-1].append(piece)
        else:
            lines.append([piece])

    def height(piece: Piece) -> float:
        is_usual = piece.role is Role.ITEM or 0.77 < piece.height / usual < 1.3
        # In wide type, a space must still be too narrow to separate two entries.
        least = 1.4 * piece.width / len(piece.text) if " " in piece.text else 0
        return max(least, 0.8 * (usual if is_usual else piece.height))

    return [
        piece._replace(y=line[len(line) // 2].y, height=height(piece))
        for line in lines
        for piece in line
    ]
