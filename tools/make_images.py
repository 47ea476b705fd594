"""Redraws the README's pictures: python tools/make_images.py"""

import io
from pathlib import Path

import pypdfium2
from PIL import Image, ImageOps

from wordseek import Puzzle, Solution, make, make_to_fit, read, read_lists, read_words, solve, write

ROOT = Path(__file__).parent.parent
EXAMPLES, IMAGES = ROOT / "examples", ROOT / "docs/images"
SIDE = 800  # pixels
FACING_PAGES = (12, 13)  # the example book's last puzzle and first keys


def picture(item: Puzzle | Solution) -> Image.Image:
    """A page, made small."""
    write(item, data := io.BytesIO(), "png")
    return ImageOps.contain(Image.open(data), (SIDE, SIDE), Image.Resampling.LANCZOS)


def spread() -> Image.Image:
    """Two facing pages of the example book, each with a grey edge."""
    options = {"book": True, "title": "Garden Days", "paper": "6x9in", "sort": True}
    puzzles = make_to_fit(read_lists(EXAMPLES / "themes.csv"), options, seed=1)
    write(puzzles, data := io.BytesIO(), "pdf", **options)
    book = pypdfium2.PdfDocument(data.getvalue())
    pages = [book[n - 1].render(scale=1.5, grayscale=True).to_pil() for n in FACING_PAGES]
    left, right = (ImageOps.expand(page, 1, "darkgrey") for page in pages)
    both = Image.new("L", (2 * left.width, left.height))
    both.paste(left)
    both.paste(right, (left.width, 0))
    return both


if __name__ == "__main__":
    words = read_words(EXAMPLES / "rainforest.txt")
    pictures = {
        "solved.png": picture(solve(read(EXAMPLES / "animals.txt"))),
        "worksheet.png": picture(make(words, title="Rainforest Animals", seed=1)),
        "photo-solved.jpg": picture(solve(read(EXAMPLES / "photo.jpg"))),
        "spread.png": spread(),
    }
    for name, each in pictures.items():
        each.save(IMAGES / name, optimize=True)
