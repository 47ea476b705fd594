"""Seeded screenshots of word search games, part played."""

import colorsys
import random

import numpy as np
from camera import Point
from PIL import Image, ImageDraw, ImageFont
from scenes import PITCH, PRINT, Place, Scene, fonts, hide

Colour = tuple[int, int, int]

MARKS = ["pastel cells", "dark cells", "pastel band", "dark band", "line", "box", "letters", "none"]
"""The ways in which games show a found word."""
BUTTONS = ["HINT", "New game", "SHUFFLE", "Settings", "FREE COINS", "Daily puzzle", "Menu", "SHOP"]


class Screen:
    """A score and a title, a board, perhaps a list, and buttons."""

    def __init__(self, chance: random.Random) -> None:
        self.chance, self.face = chance, chance.choice(fonts(PRINT))
        self.hidden = hide(chance, (chance.randint(5, 14), chance.randint(6, 13)))
        self.dark = chance.random() < 0.4
        self.ink = (255, 255, 255) if self.dark else chance.choice([(0, 0, 0), (50, 55, 80)])
        self.board = self.colour(0.12, 0.3) if self.dark else self.colour(0.93, 1)
        words = list(self.hidden.words)
        self.found = {word: chance.random() for word in words if chance.random() < 0.45}
        self.width, self.height = (PITCH * n for n in np.shape(self.hidden.rows)[::-1])
        self.side = chance.choice(["above", "below", "below", "beside", "nowhere"])
        self.columns = 1 if self.side == "beside" else max(2, self.width // 210)
        self.deep = -(-len(words) // self.columns)
        list_height = 40 * self.deep + 50
        self.top = 170 + list_height if self.side == "above" else 170
        size = {
            "beside": (self.width + 330, max(self.height, list_height) + 330),
            "nowhere": (self.width + 60, self.height + 330),
        }.get(self.side, (self.width + 60, self.height + list_height + 330))
        shades = (0.1, 0.4) if self.dark else (0.65, 0.95)
        ends = np.array([[self.colour(*shades)], [self.colour(*shades)]], np.uint8)
        self.picture = Image.fromarray(ends).resize(size, Image.Resampling.BILINEAR)
        self.draw = ImageDraw.Draw(self.picture, "RGBA")

    def colour(self, darkest: float, lightest: float, hue: float | None = None) -> Colour:
        """A strong colour, with a lightness between the two."""
        hue = self.chance.random() if hue is None else hue
        parts = colorsys.hls_to_rgb(hue, self.chance.uniform(darkest, lightest), 0.75)
        return tuple(round(255 * part) for part in parts)

    def centre(self, place: Place) -> Point:
        """Where a cell lies on the screen."""
        return 30 + (place[1] + 0.5) * PITCH, self.top + (place[0] + 0.5) * PITCH

    def text(self, at: Point, text: str, size: float, colour: Colour | None = None) -> None:
        """Draws centred text."""
        self.draw.text(at, text, colour or self.ink, ImageFont.truetype(self.face, size), "mm")

    def draw_board(self) -> None:
        """The tiles, the marks under the letters, the letters, and the marks over them."""
        chance, draw = self.chance, self.draw
        tiles, mark = (
            chance.choice(["panel", "panel", "ruled", "tiles", "discs"]),
            chance.choice(MARKS),
        )
        inks = dict.fromkeys(np.ndindex(np.shape(self.hidden.rows)), self.ink)
        radius, inset = {"tiles": (10, 3), "discs": (28, 2)}.get(tiles, (0, 0))
        for place in inks:
            edge = (128, 128, 128) if tiles == "ruled" else None
            draw.rounded_rectangle(self._box(place, place, inset), radius, self.board, edge)
        for word, hue in self.found.items():
            run = np.linspace(*self.hidden.words[word], len(word)).round().astype(int).tolist()
            inks |= dict.fromkeys(map(tuple, run), self._underlay(mark, run, hue, radius, inset))
        size = chance.uniform(28, 44)
        for (r, c), ink in inks.items():
            self.text(self.centre((r, c)), self.hidden.rows[r][c], size, ink)
        self._overlay(mark)

    def _overlay(self, mark: str) -> None:
        chance, draw = self.chance, self.draw
        width, opacity = chance.choice([(4, 255), (7, 160), (14, 110), (30, 90)])
        for word, hue in self.found.items():
            ends, colour = self.hidden.words[word], self.colour(0.4, 0.6, hue)
            if mark == "box" and (ends[0][0] == ends[1][0] or ends[0][1] == ends[1][1]):
                draw.rectangle(self._box(*sorted(ends), 8), None, colour, 2)
            elif mark in ("line", "box"):
                draw.line([self.centre(end) for end in ends], (*colour, opacity), width)

    def _underlay(self, mark: str, run: list[Place], hue: float, radius: int, inset: int) -> Colour:
        """Draws what lies under a found word, and gives the colour of its letters."""
        pastel = mark.startswith("pastel")
        colour = self.colour(0.7, 0.85, hue) if pastel else self.colour(0.3, 0.5, hue)
        if mark.endswith("cells"):
            for place in run:
                self.draw.rounded_rectangle(self._box(place, place, inset), radius, colour)
        elif mark.endswith("band"):
            ends = [self.centre(run[0]), self.centre(run[-1])]
            self.draw.line(ends, colour, 48)
            for end in ends:
                self.draw.circle(end, 24, colour)
        else:
            return self.colour(0.45, 0.55, hue) if mark == "letters" else self.ink
        return ((0, 0, 0) if self.dark else self.ink) if pastel else (255, 255, 255)

    def _box(self, first: Place, last: Place, inset: int) -> list[float]:
        reach = PITCH / 2 - inset
        return [*np.add(self.centre(first), -reach), *np.add(self.centre(last), reach)]

    def draw_list(self) -> None:
        """Found words are pale, coloured or struck out."""
        chance, size = self.chance, self.chance.uniform(19, 26)
        left, top, width = 30, self.top + self.height + 25, self.width
        if self.side != "below":
            left, top, width = (30, 160, width) if self.side == "above" else (width + 55, 170, 250)
        self.draw.rounded_rectangle(
            (left, top, left + width, top + 40 * self.deep + 16), 12, self.board
        )
        spelled, struck = chance.choice([str.upper, str.upper, str.title]), chance.random() < 0.6
        grey = chance.random() < 0.5
        for i, word in enumerate(self.hidden.words):
            x = left + (i % self.columns + 0.5) * width / self.columns
            y, ink = top + 28 + 40 * (i // self.columns), self.ink
            if word in self.found:
                pale = tuple((a + 2 * b) // 3 for a, b in zip(ink, self.board, strict=True))
                ink = pale if grey else self.colour(0.5, 0.7, self.found[word])
            self.text((x, y), spelled(word), size, ink)
            if word in self.found and struck:
                half = ImageFont.truetype(self.face, size).getlength(spelled(word)) / 2
                self.draw.line((x - half, y + 1, x + half, y + 1), ink, 2)

    def draw_controls(self) -> None:
        """All the text that is not the list."""
        chance, (width, height) = self.chance, self.picture.size
        self.text((60, 22), "9:41", 20)
        self.text((width - 90, 22), f"Score {chance.randint(0, 900)}", 22)
        self.text((width / 2, 90), chance.choice(["Level 12", "FRUIT", "At the beach"]), 40)
        for i, caption in enumerate(chance.sample(BUTTONS, count := chance.randint(1, 3))):
            x, y = width * (i + 0.5) / count, height - 70
            colour = self.colour(0.3, 0.5)
            self.draw.rounded_rectangle((x - 68, y - 26, x + 68, y + 26), 20, colour)
            self.text((x, y), caption, 20, (255, 255, 255))


def game(chance: random.Random) -> Scene:
    """A screenshot at full size."""
    screen = Screen(chance)
    screen.draw_board()
    screen.draw_controls()
    if screen.side == "nowhere":
        return Scene(screen.picture, screen.hidden.rows, [])
    screen.draw_list()
    return Scene(screen.picture, screen.hidden.rows, list(screen.hidden.words))
