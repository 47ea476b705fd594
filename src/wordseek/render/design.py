"""The margins and the sizes of type that suit a style and its paper. All are in points."""

from wordseek.model.grid import Grid
from wordseek.model.letters import script
from wordseek.render.drawing import GREY, INK, Area, Drawing
from wordseek.render.fonts import Fonts
from wordseek.render.paragraphs import ROUNDING, Type
from wordseek.render.style import LARGE_PRINT, Style, page_size

MARGIN, LARGE_PRINT_MARGIN = 40.0, 32.0  # on A4; home printers need about 18
LEAST_MARGIN = 26.0
LEAST_LETTER = 8.5  # a worksheet's list runs on rather than make the grid's letters smaller
LEAST_BOOK_LETTER = 10.0
ARABIC = 0.82  # its letters are so wide that at the size of Latin ones they would touch


class Design:
    """What all the pages of one file share."""

    def __init__(self, style: Style, font: bytes | None, notes: list[str]) -> None:
        self.style, self.fonts = style, Fonts(font)
        self.width, self.height = style.page
        self.notes = notes
        """What laying out the pages has to tell the user."""
        scale = min(self.width, self.height) / page_size("a4")[0]
        growth = max(scale, 1)  # small paper keeps type that can be read
        self.margin = max(
            (LARGE_PRINT_MARGIN if style.large_print else MARGIN) * scale, LEAST_MARGIN
        )
        self.list_sizes: tuple[float, ...]
        if style.large_print:
            self.title = Type(self.fonts, max(28 * scale, 24), bold=True)
            self.note = Type(self.fonts, max(11.5 * scale, LARGE_PRINT), colour=INK)
            self.list_sizes = (20 * growth, 18 * growth, 17, LARGE_PRINT)
            self.letter, self.largest_cell = 0.82, 56 * growth
            self.least_cell = LARGE_PRINT / self.letter
        else:
            self.title = Type(self.fonts, max(30 * scale, 22), bold=True)
            self.note = Type(self.fonts, max(11.5 * scale, 9.5), colour=GREY)
            self.list_sizes = (14 * growth, 13 * growth, 12 * growth, 11, 10)
            self.letter, self.largest_cell = 0.66, 50 * growth
            self.least_cell = (LEAST_BOOK_LETTER if style.book else LEAST_LETTER) / self.letter

    def area(self, numbered: bool) -> Area:
        """Within the margins of a loose page, and above any page number."""
        foot = self.note.leading if numbered else 0
        margin = self.margin
        return Area(margin, margin, self.width - 2 * margin, self.height - 2 * margin - foot)

    def letters(self, grid: Grid, cell: float, part: float | None = None) -> Type:
        """The type for a grid's letters: a `part` of a cell's height, and less for wide ones."""
        size = cell * (part or self.letter)
        if any(text and script(text) == "ARABIC" for text in grid.alphabet.values()):
            size *= ARABIC
        if self.style.large_print and cell * self.letter >= LARGE_PRINT - ROUNDING:
            size = max(size, LARGE_PRINT)
        return Type(self.fonts, size)

    def page(self, title: str = "") -> Drawing:
        """An empty page."""
        return Drawing(self.width, self.height, title)
