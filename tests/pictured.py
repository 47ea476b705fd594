"""Small pictures of puzzles, for the tests of the picture reader."""

import io

from font_source_sans_pro import SourceSansPro
from PIL import Image, ImageDraw, ImageFont

ROWS = ["TIGERKWB", "QZEBRAHD", "MVOJUCYN", "PSLAXFGA", "HORSEDEP", "BNAWSTUR"]
WORDS = ("TIGER", "ZEBRA", "HORSE", "SWAN")
PITCH, LEFT, TOP = 50, 65, 125


def font(size, face=SourceSansPro):
    return ImageFont.truetype(face, size)


def centre(row, column):
    return LEFT + PITCH * column, TOP + PITCH * row


def page(rows=ROWS, words=(), ruled=False, boxes=False, face=SourceSansPro):
    """Black on white, with any list at the right and under a title."""
    image = Image.new("RGB", (300 + PITCH * len(rows[0]), 160 + PITCH * len(rows)), "white")
    draw, left = ImageDraw.Draw(image), image.width - 160
    for r, row in enumerate(rows):
        for c, letter in enumerate(row):
            x, y = centre(r, c)
            draw.text((x, y), letter, "black", font(34, face), "mm")
            if ruled:
                draw.rectangle((x - 25, y - 25, x + 26, y + 26), None, "black", 2)
    if words:
        draw.text((240, 45), "Animals", "black", font(44), "mm")
    for n, word in enumerate(words):
        y = TOP + 40 * n
        draw.text((left, y), word, "black", font(24, face), "lm")
        if boxes:
            draw.ellipse((left - 28, y - 10, left - 8, y + 10), None, "black", 2)
    return image


def rows_of(puzzle):
    return ["".join(cell or " " for cell in row) for row in puzzle.grid]


def saved(image, kind="PNG", **options):
    file = io.BytesIO()
    image.save(file, kind, **options)
    return file.getvalue()
