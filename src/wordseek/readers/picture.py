"""Photos, screenshots and scans."""

import io
import warnings
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from importlib.util import find_spec

from PIL import Image, ImageOps

from wordseek.layout.arranging import arrange
from wordseek.model.errors import PuzzleError
from wordseek.model.grid import Grid
from wordseek.model.puzzle import Puzzle
from wordseek.model.source import Source
from wordseek.model.word_list import WordList

MOST_MEGAPIXELS = 64
_FORMATS = ("PNG", "JPEG", "HEIF", "WEBP", "GIF", "TIFF", "BMP")
_EXTRA = ("cv2", "numpy", "onnxruntime", "pi_heif", "rapidocr")
_TOO_LARGE = f"the picture has over {MOST_MEGAPIXELS} megapixels: shrink it or crop it"
_CUT_SHORT = (
    "the grid may go on beyond what was read: check its edges and any gaps against the picture"
)


def picture_puzzles(data: bytes) -> Iterator[Puzzle]:
    """Each puzzle in a picture file, in reading order."""
    for page in range(pages_in(data)):
        yield read_picture(data, page)


def image_puzzles(image: Image.Image) -> list[Puzzle]:
    """Each puzzle in a picture, in reading order."""
    return [read_image(image)]


def picture_list(data: bytes, grid: Grid | None) -> WordList:
    """The word list in a picture of its own."""
    raise PuzzleError("a list cannot be read from a picture of its own; type its words")


def read_picture(data: bytes, page: int = 0) -> Puzzle:
    """The puzzle in a PNG, JPEG, HEIC, WebP, GIF or TIFF file."""
    _need_extra()
    return read_image(_decoded(data, page))


def pages_in(data: bytes) -> int:
    """Only a TIFF file has several. One that is broken is left for the reading to refuse."""
    with suppress(Exception), warnings.catch_warnings(action="ignore"):
        return int(getattr(Image.open(io.BytesIO(data), formats=["TIFF"]), "n_frames", 1))
    return 1


def read_image(image: Image.Image) -> Puzzle:
    """The puzzle in a picture, with its `source`."""
    _need_extra()
    from wordseek.vision.page import see

    picture = _on_paper(image)
    page = see(picture)
    layout = arrange([*page.cells, *page.text])
    cells = {place: piece for place, piece in layout.cells.items() if piece in page.cells}
    source = Source(
        picture,
        centres={place: page.cells[piece] for place, piece in cells.items()},
        doubts={place: piece.others for place, piece in cells.items() if piece.others},
    )
    cut_short = page.cut_short or len(cells) < len(page.cells)
    notes = layout.puzzle.notes + (_CUT_SHORT,) * cut_short
    return replace(layout.puzzle, notes=notes, source=source)


def _need_extra() -> None:
    if not all(map(find_spec, _EXTRA)):
        raise PuzzleError('reading a picture needs the pictures extra: pip install ".[pictures]"')


def _decoded(data: bytes, page: int) -> Image.Image:
    import pi_heif

    pi_heif.register_heif_opener()
    try:
        with warnings.catch_warnings(action="ignore"):
            image = Image.open(io.BytesIO(data), formats=_FORMATS)
            if page:
                image.seek(page)
            if image.width * image.height > MOST_MEGAPIXELS * 1_000_000:
                raise Image.DecompressionBombError
            image.load()
            ImageOps.exif_transpose(image, in_place=True)
    except Image.DecompressionBombError:
        raise PuzzleError(_TOO_LARGE) from None
    except Exception as error:  # Each decoder has its own ways to fail.
        raise PuzzleError("the picture is damaged or of an unknown kind: save it as PNG") from error
    return image


def _on_paper(image: Image.Image) -> Image.Image:
    """The picture in plain RGB, with anything transparent laid on a shade that shows its ink."""
    if image.mode.startswith(("I", "F")):
        # Pillow clips deep pixels instead of scaling them.
        deep = image.convert("F")
        brightest = max(1, *deep.getextrema())
        image = deep.point(lambda value: value * (255 / brightest)).convert("L")
    if not image.has_transparency_data:
        return image if image.mode == "RGB" else image.convert("RGB")
    image = image if image.mode == "RGBA" else image.convert("RGBA")
    alpha = image.getchannel("A")
    shades = image.convert("L").histogram(alpha)
    white_ink = sum(shades[:160]) < 0.01 * sum(shades)
    paper = Image.new("RGB", image.size, "black" if white_ink else "white")
    paper.paste(image, mask=alpha)
    return paper
