"""Grids in pictures that the tests draw themselves, read from end to end."""

import json
import random
import string
import textwrap
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from pictured import ROWS, WORDS, centre, font, page, rows_of, saved
from PIL import Image, ImageChops, ImageDraw, ImageFilter, ImageOps

from wordseek import PuzzleError, make, read, read_book, solve, write

pytest.importorskip("rapidocr")

OTHER_ROWS = ["OTTERVBK", "XWHALEQM", "JSEALZUC", "CRABFDYG", "PNMUIKWS", "LVGHOXAT"]
CJK = next(Path("/usr/share/fonts").rglob("NotoSansCJK-Regular.ttc"), None)
ARMENIAN = next(Path("/usr/share/fonts").rglob("FreeSans.ttf"), None)


def test_a_worksheet_gives_its_grid_list_title_and_places():
    puzzle = read(saved(page(words=WORDS, ruled=True, boxes=True), "BMP"))
    assert (rows_of(puzzle), puzzle.words, puzzle.title) == (ROWS, WORDS, "Animals")
    assert not puzzle.notes
    assert not puzzle.source.doubts
    for place, point in puzzle.source.centres.items():
        assert point == pytest.approx(centre(*place), abs=4)


def test_a_tilted_shaded_blurred_photo():
    view = 1, 0.2, -90, -0.15, 1.05, -10, 0, 0.0003
    image = page(words=WORDS).transform(
        (800, 620), Image.Transform.PERSPECTIVE, view, Image.Resampling.BICUBIC, fillcolor="#765"
    )
    shade = Image.linear_gradient("L").resize(image.size).point(lambda level: level // 2)
    image.paste("black", mask=shade)
    puzzle = read(saved(image.filter(ImageFilter.GaussianBlur(0.8)), "JPEG", quality=60))
    assert (rows_of(puzzle), puzzle.words) == (ROWS, WORDS)


def test_any_way_up_and_from_several_threads():
    files = [saved(page().rotate(degrees, expand=True)) for degrees in (90, 180)]
    with ThreadPoolExecutor(2) as pool:
        assert list(map(rows_of, pool.map(read, files))) == [ROWS] * 2


def test_small_letters_light_on_dark():
    rows = [row.lower() for row in ROWS]
    assert rows_of(read(saved(ImageOps.invert(page(rows))))) == rows


def test_a_thumbnail_with_letters_seven_pixels_high():
    assert rows_of(read(saved(page(ruled=True).reduce(3)))) == ROWS


def test_shaky_lettering_in_few_letters():
    rows, chance = ["TATTC", "CTATT", "TTCAT", "ATTTA"], random.Random(1)
    image = page([" " * 5] * 4)
    for r, row in enumerate(rows):
        for c, letter in enumerate(row):
            mask = Image.new("L", (50, 50))
            ImageDraw.Draw(mask).text((25, 25), letter, 255, font(chance.randint(31, 38)), "mm")
            corner = [at - 25 + chance.randint(-3, 3) for at in centre(r, c)]
            image.paste(
                "navy", corner, mask.rotate(chance.uniform(-9, 9), Image.Resampling.BICUBIC)
            )
    assert rows_of(read(saved(image))) == rows


def test_a_shape_in_a_drawn_outline_keeps_its_tips_and_gains_nothing():
    rows = ["   K   ", "  WBQ  ", " ZEBRA ", "MVOJUCY", " PSLAX ", "  HDR  ", "   N   "]
    image, tips = page(rows), [(-1, 3), (3, 7), (7, 3), (3, -1)]
    ImageDraw.Draw(image).polygon([centre(*tip) for tip in tips], None, "black", 7)
    puzzle = read(saved(image))
    assert (rows_of(puzzle), puzzle.notes) == (rows, ())


def test_a_title_just_above_a_shape_is_not_its_top_row():
    rows = ["", "  WBQK ", " ZEBRAH", "MVOJUCYN", "TPSLAXFG", " HORSED", "  DRNE"]
    image = page([row.ljust(8) for row in rows])
    ImageDraw.Draw(image).text(centre(0, 1.7), "Animals", "black", font(34), "lm")
    assert [row.rstrip() for row in rows_of(read(saved(image)))] == [
        row.rstrip() for row in rows[1:]
    ]


def test_heavy_rules_between_wide_cells_are_no_letters():
    image = page([" ".join(row[:4]) for row in ROWS])
    for column in range(-1, 8, 2):
        ImageDraw.Draw(image).line([centre(-0.5, column), centre(5.5, column)], "black", 3)
    for row in range(7):
        ImageDraw.Draw(image).line([centre(row - 0.5, -1), centre(row - 0.5, 7)], "black", 3)
    assert rows_of(read(saved(image))) == [row[:4] for row in ROWS]


def test_pen_lines_do_not_cut_the_grid_short():
    image = page(words=WORDS)
    for start, end in [((0, -0.3), (0, 7.3)), ((4, -0.3), (4, 4.3)), ((0.7, 7), (5.3, 7))]:
        ImageDraw.Draw(image).line([centre(*start), centre(*end)], "black", 3)
    puzzle = read(saved(image))
    assert (rows_of(puzzle), puzzle.words) == (ROWS, WORDS)


def test_found_words_in_colour_on_bands_and_under_crooked_lines():
    image = page()
    draw = ImageDraw.Draw(image)
    for row, band, ink in [
        (0, "#b01060", "white"),
        (2, "#ffd0a0", "black"),
        (3, "white", "#20c0e0"),
    ]:
        draw.line([centre(row, -0.5), centre(row, 7.5)], band, 42)
        for column, letter in enumerate(ROWS[row]):
            draw.text(centre(row, column), letter, ink, font(34), "mm")
    for row, colour in [(4, "red"), (5, "#10c010")]:
        draw.line([centre(row + 0.15 * (-1) ** n, 0.7 * n) for n in range(11)], colour, 4)
    assert rows_of(read(saved(image))) == ROWS


def test_a_speck_is_no_accent_unless_the_puzzle_has_them():
    image = page(words=WORDS)
    x, y = centre(4, 4)
    ImageDraw.Draw(image).line([(x - 1, y - 13), (x + 4, y - 17)], "black", 3)
    puzzle = read(saved(image))
    assert (rows_of(puzzle), puzzle.source.doubts) == (ROWS, {})
    rows = ["NIÑOKWBÉ", "QZEBRAHD", "MAÑANAYN", "PSLÉXFGA", "HORSEDEP"]
    puzzle = read(saved(page(rows)))
    assert (rows_of(puzzle), puzzle.source.doubts) == (rows, {})


def test_a_blotted_cell_is_doubtful_and_a_misprint_is_left_alone():
    image = page(words=("TIGER", "ZEBRA", "HOUSE"))
    ImageDraw.Draw(image).regular_polygon((*centre(2, 4), 11), 5, fill="black")
    solution = solve(read(saved(image)))
    assert set(solution.puzzle.source.doubts) == {(2, 4)}
    assert solution.missing == ["HOUSE"]
    assert solution.near_misses["HOUSE"][0].spelled == "HORSE"


def test_a_grid_that_runs_off_the_picture_gets_a_note_even_with_a_hint(run):
    picture = saved(page().crop((0, 0, 700, centre(5, 0)[1] - 4)))
    result = run("solve", "a.png", "--hint", "horse", a_png=picture)
    assert result.stdout == "row 5, column 1\n"
    assert "may go on" in result.stderr


@pytest.mark.parametrize("labels", [" ABCDEFGH", " 01234567"])
def test_labels_of_rows_and_columns_are_no_cells(labels):
    rows = [labels, *(f"{number}{row}" for number, row in enumerate(ROWS, 1))]
    puzzle = read(saved(page(rows)))
    assert (rows_of(puzzle), puzzle.notes) == (ROWS, ())


@pytest.mark.parametrize(
    "words", [("ΗΛΙΟΣ", "ΘΑΛΑΣΣΑ", "ΠΕΤΡΑ", "ΦΩΝΗ"), ("ήλιος", "θάλασσα", "πέτρα", "φωνή")]
)
def test_greek(words):
    rows = ["ΗΛΙΟΣΞΨΒ", "ΘΑΛΑΣΣΑΓ", "ΠΕΤΡΑΩΦΔ", "ΖΚΜΝΥΧΞΕ", "ΦΩΝΗΓΘΠΟ"]
    puzzle = read(saved(page(rows, words)))
    assert (rows_of(puzzle), puzzle.words) == (rows, words)


@pytest.mark.skipif(not CJK, reason="needs the Noto CJK fonts")
@pytest.mark.parametrize(
    "rows",
    [
        ["学生山川日月", "一二三水火木", "中国人大小口", "春夏秋冬花草"],
        ["さくらいぬへ", "ねこりんごは", "うみやまそら", "ぱんだかめつ"],
        ["カメラロボト", "ケーキニエタ", "ピアノハソン", "バナナシツヘ"],
    ],
    ids=["Chinese", "hiragana", "katakana"],
)
def test_chinese_and_japanese(rows):
    words = tuple(row[:3] for row in rows)
    puzzle = read(saved(page(rows, words, face=CJK)))
    assert (rows_of(puzzle), puzzle.words) == (rows, words)


@pytest.mark.parametrize(
    "rows",
    [
        ["СЕМЬЯЖБД", "ЧЕЛОВЕКЙ", "ОГУРЕЦЩЮ", "ЯБЛОКОФЗ", "САХАРИПШ"],
        ["їжакґанє", "сімяблук", "вітерщюф", "ґудзикїх", "єнотчашц"],
        ["ηλιοςξψβ", "θαλασσαγ", "πετραωφδ", "ζκμνυχξε", "φωνηγθπο"],
        ["31415926", "53589793", "23846264", "33832795", "02884197"],
    ],
    ids=["Russian", "Ukrainian", "small Greek", "digits"],
)
def test_other_alphabets(rows):
    assert rows_of(read(saved(page(rows)))) == rows


def test_a_grid_of_letters_that_greek_has_too_is_latin():
    rows = ["KAYAKA", "AYKKAY", "YAKAYK", "KKAYAA"]
    assert rows_of(read(saved(page(rows)))) == rows


@pytest.mark.parametrize(
    "words",
    [
        ["שלום", "ספר", "כדור", "מחשב", "גינה"],
        ["كتاب", "مدرسة", "شمس", "حديقة", "طائر"],
        ["پنجره", "گربه", "کتاب", "چشم", "ژاله"],
    ],
    ids=["Hebrew", "Arabic", "Persian"],
)
def test_a_picture_of_a_right_to_left_puzzle_gives_the_grid_that_was_made(words, tmp_path):
    made = make(words, size=9, seed=1)
    (picture,) = write(made, tmp_path / "a.png")
    puzzle = read(picture, "\n".join(words).encode())
    assert puzzle.grid == made.grid
    assert not solve(puzzle).missing


def test_a_list_that_cannot_be_read_is_asked_for(run):
    rows, words = ["СЕМЬЯЖБД", "ЧЕЛОВЕКЙ", "ОГУРЕЦЩЮ", "САХАРИПШ"], ("СЕМЬЯ", "САХАР")
    picture = saved(page(rows, words))
    assert "type the words" in run("solve", "a.png", a_png=picture).stderr
    assert not run("solve", "a.png", *words, a_png=picture).stderr
    with pytest.raises(PuzzleError, match=r"list in Cyrillic .* type the words"):
        read("\n".join(rows).encode(), picture)


@pytest.mark.skipif(not ARMENIAN, reason="needs GNU FreeFont")
def test_a_sharp_grid_in_an_unknown_script_is_refused_by_name():
    rows = ["ԱԲԳԴԵԶԷԸ", "ԹԺԻԼԽԾԿՀ", "ՁՂՃՄՅՆՇՈ", "ՉՊՋՌՍՎՏՐ", "ՑՒՓՔՕՖԱԲ"]
    with pytest.raises(PuzzleError, match=r"script that cannot be read .* perhaps Armenian"):
        read(saved(page(rows, face=ARMENIAN)))


def test_a_shaken_photo_is_to_be_taken_again():
    sharp = shaken = page()
    for n in range(1, 20):
        shaken = Image.blend(shaken, ImageChops.offset(sharp, n, n * n // 30), 1 / (n + 1))
    with pytest.raises(PuzzleError, match="take the picture again"):
        read(saved(shaken.filter(ImageFilter.GaussianBlur(2))))


def test_two_puzzles_get_a_note_and_a_page_each():
    image = Image.new("RGB", (700, 920))
    image.paste(page(words=WORDS))
    image.paste(page(OTHER_ROWS, ("OTTER", "WHALE", "SEAL", "CRAB")), (0, 460))
    first, second = read(saved(image)), read(saved(image), page=2)
    assert (rows_of(first), first.words) == (ROWS, WORDS)
    assert [note.option for note in first.notes] == ["page"]
    assert (rows_of(second), second.words) == (OTHER_ROWS, ("OTTER", "WHALE", "SEAL", "CRAB"))


def test_two_grids_on_one_lattice_and_an_answer_key():
    rows = [" ".join(three) for three in zip(ROWS, OTHER_ROWS, ROWS, strict=True)]
    book = read_book(saved(page(rows)))
    assert [(number, rows_of(puzzle)) for number, puzzle in book] == [(1, ROWS), (2, OTHER_ROWS)]


def prose():
    chance = random.Random(1)
    lengths = chance.choices(range(2, 9), k=60)
    words = ("".join(chance.choices(string.ascii_lowercase, k=length)) for length in lengths)
    image = Image.new("RGB", (700, 400), "white")
    ImageDraw.Draw(image).text((20, 20), textwrap.fill(" ".join(words), 44), "black", font(26))
    return image


def list_alone():
    words = "Angel Dream Egypt Joseph Children Herod Jesus Mary Jeremiah Nazareth Donkey Desert"
    image = Image.new("RGB", (300, 440), "white")
    ImageDraw.Draw(image).text((20, 20), words.replace(" ", "\n"), "black", font(26))
    return image


@pytest.mark.parametrize(
    "draw",
    [
        prose,
        list_alone,
        lambda: page([" " * 8] * 6, ruled=True),
        lambda: page(["O" * 8] * 6),
        lambda: Image.frombytes("L", (300, 300), random.Random(1).randbytes(90_000)),
        lambda: Image.new("RGB", (1, 1)),
        lambda: Image.new("RGB", (5000, 30)),
    ],
    ids=["prose", "list", "empty table", "rings", "noise", "one pixel", "ribbon"],
)
def test_no_grid_is_invented(draw):
    with pytest.raises(PuzzleError, match="no grid of letters in the picture"):
        read(saved(draw()))


def test_a_scanned_pdf(run):
    result = run("solve", "a.pdf", "--format", "json", a_pdf=saved(page(words=WORDS), "PDF"))
    assert ["".join(row) for row in json.loads(result.stdout)["grid"]] == ROWS
