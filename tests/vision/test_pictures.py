"""Pictures that the tests draw themselves, read from end to end."""

import io
import json
import random
import string
import struct
import textwrap
import zlib

import pytest
from PIL import Image, ImageDraw, ImageFilter, ImageFont, ImageOps

from wordseek import PuzzleError, solve
from wordseek.model.errors import NoGridError
from wordseek.readers import picture
from wordseek.readers.picture import read_image, read_picture

pytest.importorskip("rapidocr")
pytest.importorskip("pi_heif")

ROWS = ["TIGERKWB", "QZEBRAHD", "MVOJUCYN", "PSLAXFGA", "HORSEDEP", "BNAWSTUR"]
WORDS = ("TIGER", "ZEBRA", "HORSE", "SWAN")
PITCH, LEFT, TOP = 50, 65, 125


def font(size):
    return ImageFont.load_default(size)


def centre(row, column):
    return LEFT + PITCH * column, TOP + PITCH * row


def page(rows=ROWS, words=(), ruled=False, boxes=False):
    image = Image.new("RGB", (700, 160 + PITCH * len(rows)), "white")
    draw = ImageDraw.Draw(image)
    for r, row in enumerate(rows):
        for c, letter in enumerate(row):
            x, y = centre(r, c)
            draw.text((x, y), letter, "black", font(32), "mm")
            if ruled:
                draw.rectangle((x - 25, y - 25, x + 26, y + 26), None, "black", 2)
    if words:
        draw.text((240, 45), "Animals", "black", font(44), "mm")
    for n, word in enumerate(words):
        draw.text((540, TOP + 40 * n), word, "black", font(24), "lm")
        if boxes:
            draw.ellipse((512, TOP + 40 * n - 10, 532, TOP + 40 * n + 10), None, "black", 2)
    return image


def rows_of(puzzle):
    return ["".join(cell or " " for cell in row) for row in puzzle.grid]


def saved(image, kind, **options):
    file = io.BytesIO()
    image.save(file, kind, **options)
    return file.getvalue()


def test_a_worksheet_gives_its_grid_list_title_and_places():
    puzzle = read_picture(saved(page(words=WORDS, ruled=True, boxes=True), "PNG"))
    assert (rows_of(puzzle), puzzle.words, puzzle.title) == (ROWS, WORDS, "Animals")
    assert not puzzle.notes
    assert not puzzle.source.doubts
    for place, point in puzzle.source.centres.items():
        assert point == pytest.approx(centre(*place), abs=4)


def test_a_numbered_list():
    numbered = [f"{n}.{' ' * (n % 3)}{word}" for n, word in enumerate(WORDS, 9)]
    assert read_image(page(words=numbered)).words == WORDS


def test_a_tilted_shaded_blurred_photo():
    image = page(words=WORDS).transform(
        (800, 620),
        Image.Transform.PERSPECTIVE,
        (1, 0.2, -90, -0.15, 1.05, -10, 0, 0.0003),
        Image.Resampling.BICUBIC,
        fillcolor="#765",
    )
    shade = Image.linear_gradient("L").resize(image.size).point(lambda level: level // 2)
    image.paste("black", mask=shade)
    puzzle = read_picture(saved(image.filter(ImageFilter.GaussianBlur(0.8)), "JPEG", quality=60))
    assert (rows_of(puzzle), puzzle.words) == (ROWS, WORDS)


@pytest.mark.parametrize("degrees", [90, 180, 270])
def test_any_way_up(degrees):
    assert rows_of(read_image(page().rotate(degrees, expand=True))) == ROWS


def test_small_letters_light_on_dark():
    rows = [row.lower() for row in ROWS]
    assert rows_of(read_image(ImageOps.invert(page(rows)))) == rows


def test_a_shaped_grid_keeps_its_holes():
    rows = ["   K   ", "  WBQ  ", " ZEBRA ", "MVOJUCY", " PSLAX ", "  HDR  ", "   N   "]
    puzzle = read_image(page(rows))
    assert (rows_of(puzzle), puzzle.notes) == (rows, ())


@pytest.mark.parametrize("colour", ["black", "#2030b0"])
def test_pen_lines_do_not_cut_the_grid_short(colour):
    image = page(words=WORDS)
    for start, end in [((0, -0.3), (0, 7.3)), ((4, -0.3), (4, 4.3)), ((0.7, 7), (5.3, 7))]:
        ImageDraw.Draw(image).line([centre(*start), centre(*end)], colour, 3)
    solution = solve(read_image(image))
    assert not solution.missing
    found = rows_of(solution.puzzle)
    assert [len(row) for row in found] == [8] * 6
    assert sum(a != b for a, b in zip("".join(found), "".join(ROWS), strict=True)) <= 1


def test_a_blotted_cell_is_doubtful_and_a_misprint_is_left_alone():
    image = page(words=("TIGER", "ZEBRA", "HOUSE"))
    x, y = centre(2, 4)
    ImageDraw.Draw(image).regular_polygon((x, y, 11), 5, fill="black")
    solution = solve(read_image(image))
    assert set(solution.puzzle.source.doubts) == {(2, 4)}
    assert solution.missing == ["HOUSE"]
    assert solution.near_misses["HOUSE"][0].spelled == "HORSE"


def test_a_grid_that_runs_off_the_picture_gets_a_note():
    puzzle = read_image(page().crop((0, 0, 700, centre(5, 0)[1] - 4)))
    assert rows_of(puzzle) == ROWS[:5]
    assert "may go on" in puzzle.notes[0]


def prose():
    chance = random.Random(1)
    words = (
        "".join(chance.choices(string.ascii_lowercase, k=chance.randint(2, 8))) for _ in range(60)
    )
    image = Image.new("RGB", (700, 400), "white")
    ImageDraw.Draw(image).text((20, 20), textwrap.fill(" ".join(words), 44), "black", font(26))
    return image


@pytest.mark.parametrize(
    "make",
    [
        prose,
        lambda: page([" " * 8] * 6, ruled=True),
        lambda: page(["O" * 8] * 6),
        lambda: Image.frombytes("L", (300, 300), random.Random(1).randbytes(90_000)),
        lambda: Image.new("RGB", (1, 1)),
        lambda: Image.new("RGB", (5000, 30)),
    ],
    ids=["prose", "empty table", "rings", "noise", "one pixel", "ribbon"],
)
def test_no_grid_is_invented(make):
    with pytest.raises(NoGridError, match="no grid"):
        read_image(make())


def test_the_command_draws_on_the_picture(run, folder):
    image = page(words=WORDS)
    assert run("solve", "a.png", "-o", "solved.png", a_png=saved(image, "PNG")).exit_code == 0
    solved = Image.open(folder / "solved.png")
    assert solved.size == image.size
    assert solved.getpixel(centre(0, 0.5))[:3] != (255, 255, 255)
    assert solved.getpixel(centre(2, 0.5))[:3] == (255, 255, 255)


def test_a_scanned_pdf(run):
    result = run("solve", "a.pdf", "--format", "json", a_pdf=saved(page(words=WORDS), "PDF"))
    assert ["".join(row) for row in json.loads(result.stdout)["grid"]] == ROWS


class TestDecoding:
    """What reaches the reader, which is left out for speed."""

    @pytest.fixture(autouse=True)
    def seen(self, monkeypatch):
        monkeypatch.setattr(picture, "read_image", picture._on_paper)

    @staticmethod
    def corner(mode="RGB", paper="white", ink="black"):
        image = Image.new(mode, (64, 32), paper)
        image.paste(ink, (0, 0, 16, 16))
        return image

    @staticmethod
    def shades(data):
        image = read_picture(data)
        assert (image.mode, image.size) == ("RGB", (64, 32))
        return [round(image.convert("L").getpixel(at) / 255, 1) for at in ((4, 4), (50, 25))]

    @pytest.mark.parametrize("kind", ["PNG", "JPEG", "WEBP", "GIF", "TIFF", "BMP"])
    def test_each_format(self, kind):
        assert self.shades(saved(self.corner(), kind)) == [0, 1]

    def test_the_orientation_tag(self):
        exif = Image.Exif()
        exif[0x0112] = 6
        assert self.shades(saved(self.corner().rotate(90, expand=True), "JPEG", exif=exif)) == [
            0,
            1,
        ]

    def test_cmyk_and_deep_grey(self):
        assert self.shades(saved(self.corner().convert("CMYK"), "JPEG")) == [0, 1]
        deep = self.corner("I", 60_000, 12_000).convert("I;16")
        assert self.shades(saved(deep, "PNG")) == [0.2, 1]

    def test_transparency_is_laid_on_what_shows_the_ink(self):
        assert self.shades(saved(self.corner("RGBA", (0, 0, 0, 0)), "PNG")) == [0, 1]
        assert self.shades(saved(self.corner("RGBA", (0, 0, 0, 0), "white"), "PNG")) == [1, 0]

    @pytest.mark.parametrize("kind", ["PNG", "JPEG", "WEBP", "GIF", "TIFF"])
    def test_a_broken_file(self, kind):
        data = saved(page(), kind)
        with pytest.raises(PuzzleError, match="damaged"):
            read_picture(data[: len(data) // 2])

    @pytest.mark.parametrize("side", [9000, 100_000])
    def test_too_large_a_picture_is_refused_by_its_header(self, side):
        data = saved(self.corner(), "PNG")
        header = b"IHDR" + struct.pack(">II", side, side) + data[24:29]
        with pytest.raises(PuzzleError, match="64 megapixels"):
            read_picture(data[:12] + header + struct.pack(">I", zlib.crc32(header)) + data[33:])
