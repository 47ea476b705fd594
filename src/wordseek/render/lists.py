"""Sets a list of words or clues in columns."""

import math
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from wordseek.model.words import in_order
from wordseek.render.drawing import GREY, INK, WHITE, Area, Box, Shape, marked, mirrored, rule
from wordseek.render.paragraphs import ROUNDING, Type
from wordseek.render.sheet import Entry, Sheet
from wordseek.render.style import Style

# In ems, which are the type's size:
TICK_BOX, NUMBER = 1.3, 0.7  # the room before an entry: for a box, or beside a number
BLANK = 6.5  # a line on which to write a clue's word
LEAST_GAP, USUAL_GAP, MOST_GAP = 0.6, 1.8, 5.0  # between columns
SPACING, WRITING_ROOM = 0.2, 0.55  # between entries, and between those with blanks
WRAPPING_COST = 1.5  # phrases are wrapped only if that makes a list a third shorter
MOST_COLUMNS, ENTRIES_PER_EXTRA_COLUMN = 4, 30  # a short list in many columns reads badly
MOST_LEAD = 0.45  # of the width: the most that is kept for the words before their clues


class Columns(NamedTuple):
    """How one list, or all those of a book, is set."""

    type: Type
    across: int
    marker: float
    """The room for an entry's tick box or number."""
    lead: float
    """The room before a clue, for its word or for a blank."""
    text: float
    """The room for an entry's text."""
    numbered: bool
    reads_down: bool
    gap: float = 0
    """The least between columns, even if that makes the list wider than its grid."""

    def lines(self, entry: Entry) -> tuple[list[str], list[str]]:
        """The lines of an entry's word, and those of its clue."""
        if not entry.clue:
            return self.type.wrap(entry.text, self.text), []
        name = self.type._replace(bold=True).wrap(entry.name, self.lead - self.type.size)
        return name, self.type.wrap(entry.text, self.text - self.lead)

    def height(self, entries: Sequence[Entry]) -> float:
        """That of the tallest column."""
        return max(sum(self._height(entries[n]) for n in part) for part in self._parts(entries))

    def room_for(self, entries: Sequence[Entry], height: float) -> int:
        """How many of the entries, from the first, fit in a height."""
        most = min(len(entries), self.across * int(height / self.type.leading))
        counts = range(1, most + 1)
        return bisect_right(counts, height + ROUNDING, key=lambda n: self.height(entries[:n]))

    def shapes(
        self, sheet: Sheet, entries: Sequence[Entry], area: Area, first: int = 0
    ) -> list[Shape]:
        """The entries, centred at the top of an area. `first` of them are on earlier pages."""
        width = self.marker + self.text
        spare = (area.width - self.across * width) / max(self.across - 1, 1)
        pitch = width + min(max(spare, self.gap), MOST_GAP * self.type.size)
        left = area.centre - ((self.across - 1) * pitch + width) / 2
        shapes: list[Shape] = []
        for column, part in enumerate(self._parts(entries)):
            top = area.top
            for n in part:
                shapes += self._entry(sheet, entries[n], first + n + 1, left + column * pitch, top)
                top += self._height(entries[n])
        return list(mirrored(shapes, area.centre)) if sheet.right_to_left else shapes

    def _parts(self, entries: Sequence[Entry]) -> list[range]:
        """Each column's entries."""
        numbers = range(len(entries))
        if self.reads_down:
            ends = [math.ceil(n * len(entries) / self.across) for n in range(self.across + 1)]
            return [numbers[ends[n] : ends[n + 1]] for n in range(self.across)]
        return [numbers[n :: self.across] for n in range(self.across)]

    def _height(self, entry: Entry) -> float:
        lines = max(1, *map(len, self.lines(entry)))
        has_blank = self.lead and not entry.name
        return lines * self.type.leading + (WRITING_ROOM if has_blank else SPACING) * self.type.size

    def _entry(
        self, sheet: Sheet, entry: Entry, number: int, left: float, top: float
    ) -> Iterator[Shape]:
        type, x, (name, clue) = self.type, left + self.marker, self.lines(entry)
        y = top + type.leading / 2
        yield from self._marker(entry, number, left, y)
        strong = type._replace(bold=bool(clue), colour=entry.colour or INK)
        yield from marked(
            sheet.mark("Word", entry.name, number), strong.stack(name, x, top, "left")
        )
        if clue and self.lead and not name:
            yield rule(x, x + self.lead - 0.6 * type.size, y + 0.45 * type.size)
        labels = type.stack(clue, x + self.lead, top, "left")
        yield from marked(sheet.mark("Clue", entry.clue, number), labels)

    def _marker(self, entry: Entry, number: int, left: float, y: float) -> Iterator[Shape]:
        size = self.type.size
        if self.numbered and entry.colour:
            yield from badge(
                self.type, number, complex(left + (self.marker - 0.4 * size) / 2, y), entry.colour
            )
        elif self.numbered:
            label = self.type._replace(colour=GREY).label
            yield label(str(number), left + self.marker - 0.6 * size, y, "right")
        else:
            side, line = 0.7 * size, max(size / 18, 0.75)
            colour = entry.colour or GREY
            yield Box(left + side / 2 + line, y, side, side, size / 7, colour, line, entry.colour)


def badge(type: Type, number: int, centre: complex, colour: str) -> list[Shape]:
    """A white number on a coloured disc, which ties a word to its loop."""
    height, digits = 1.15 * type.size, Type(type.fonts, 0.78 * type.size, True, WHITE)
    width = max(height, digits.width(f" {number} "))
    disc = Box(centre.real, centre.imag, width, height, height / 2, fill=colour)
    return [disc, digits.label(str(number), centre.real, centre.imag)]


def columns_for(
    lists: Sequence[Sequence[Entry]], type: Type, width: float, style: Style, numbered: bool = False
) -> Columns:
    """The columns in which the tallest of the lists is shortest."""
    entries = [entry for each in lists for entry in each]
    longest = max(map(len, lists))
    numbered = numbered or any(entry.clue for entry in entries)
    marker = type.width(str(longest)) + NUMBER * type.size if numbered else TICK_BOX * type.size
    lead = _lead(entries, type, width, style)
    narrowest, widest = _widths(entries, type, lead)
    # An unnumbered list in no order reads across, so that a picture of it is read in that order.
    reads_down = numbered or style.sort or in_order([entry.name for entry in entries])
    whole = Columns(type, 1, marker, lead, widest, numbered, reads_down)

    def cost(columns: Columns) -> float:
        height = max(map(columns.height, lists))
        return round(height * WRAPPING_COST if columns.text < widest else height, 3)

    return min(_choices(whole, width, narrowest, longest), key=cost)


def _choices(whole: Columns, width: float, narrowest: float, entries: int) -> Iterator[Columns]:
    """One column, and then more while no word has to be broken."""
    usual = USUAL_GAP * whole.type.size
    least = usual if whole.lead else LEAST_GAP * whole.type.size
    most = min(entries, MOST_COLUMNS + entries // ENTRIES_PER_EXTRA_COLUMN)
    for across in range(1, max(most, 1) + 1):
        room = (width + least) / across - least - whole.marker
        if across > 1 and room < narrowest:
            return
        text = min(room, whole.text)
        yield whole._replace(across=across, text=text, gap=min(least + room - text, usual))


def _lead(entries: Sequence[Entry], type: Type, width: float, style: Style) -> float:
    """The room before each clue. Only a loose sheet in ordinary type has the room for blanks."""
    bold = type._replace(bold=True)
    names = [bold.width(entry.name) + type.size for entry in entries if entry.name and entry.clue]
    blank = 0 if style.book or style.large_print else BLANK * type.size
    return min(max(names, default=blank), MOST_LEAD * width)


def _widths(entries: Sequence[Entry], type: Type, lead: float) -> tuple[float, float]:
    """The room that every entry needs so that no word is broken, and so that none is wrapped."""
    narrowest = widest = 0.0
    for entry in entries:
        text, before = entry.text, lead if entry.clue else 0
        narrowest = max(narrowest, before + max(map(type.width, text.split(" "))))
        widest = max(widest, before + type.width(text))
    return narrowest, widest
