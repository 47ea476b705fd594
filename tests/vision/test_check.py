"""A reading is held against its picture: what is cut off, left out or misread is put right or said."""

from dataclasses import replace

import pytest
from pictured import ROWS, WORDS, centre, font, page, rows_of, saved
from PIL import ImageDraw

from wordseek import read, solve

np = pytest.importorskip("numpy")
pytest.importorskip("rapidocr")

from wordseek.vision import page as reader  # noqa: E402
from wordseek.vision.grid.outline import gaps_in  # noqa: E402

GOES_ON = "the grid may go on beyond what was read: "


@pytest.mark.parametrize(
    ("box", "side"),
    [((0, 0, 700, centre(5, 0)[1] + 6), "bottom"), ((centre(0, 0)[0] + 3, 0, 500, 460), "left")],
)
def test_the_side_at_which_the_picture_cuts_the_grid_is_named(box, side):
    note, *_ = read(saved(page().crop(box))).notes
    assert note == f"{GOES_ON}the picture cuts it off at the {side}"


def test_a_grid_cut_between_two_columns_is_known_by_a_word_that_runs_off_it():
    rows = [row[:5] for row in ROWS]
    for puzzle in read(saved(page(rows, WORDS))), read(saved(page(rows)), words=WORDS):
        assert puzzle.notes[0] == f"{GOES_ON}it ends in the middle of ZEBRA"


def test_letters_that_the_edge_clips_are_doubtful():
    puzzle = read(saved(page().crop((0, 0, 700, centre(5, 0)[1] + 6))))
    assert set(puzzle.source.doubts) == {(5, column) for column in range(8)}


def test_text_that_stands_close_on_every_side_gives_no_cells():
    image = page([" " * 10, *(f" {row}" for row in ROWS), " " * 10])
    draw = ImageDraw.Draw(image)
    for place, word, anchor in [
        ((0, 1.75), "WOMBAT", "lm"),
        ((3, 8.75), "MOOSE", "lm"),
        ((4, 8.75), "BISON", "lm"),
        ((7, 3.75), "DONKEY", "lm"),
    ]:
        draw.text(centre(*place), word, "black", font(34), anchor)
    assert rows_of(read(saved(image))) == ROWS


def test_a_frame_at_the_edge_and_small_print_are_no_cells_and_no_sign_of_more():
    image = page().crop((15, 75, 465, 432))
    draw = ImageDraw.Draw(image)
    draw.rectangle((0, 0, image.width - 1, image.height - 1), None, "black", 4)
    draw.text(
        (40, 338), "Play this puzzle online at https://example.org/145942", "black", font(16), "lm"
    )
    puzzle = read(saved(image))
    assert (rows_of(puzzle), puzzle.notes) == (ROWS, ())


def test_blocks_of_cells_beside_a_title_are_read():
    rows = ["KD    MV", "PU    XB", *ROWS, *ROWS[1:4]]
    image = page(rows)
    ImageDraw.Draw(image).text(centre(0.5, 3.5), "Animals", "black", font(40), "mm")
    puzzle = read(saved(image))
    assert (rows_of(puzzle), puzzle.left_out, puzzle.notes) == (rows, ("Animals",), ())


def test_letters_beside_the_grid_that_are_no_cells_are_named():
    puzzle = read(saved(page([*ROWS, "  K  M  "])))
    assert rows_of(puzzle) == ROWS
    assert puzzle.notes == (f"{GOES_ON}letters were left out near row 6, column 3",)


@pytest.mark.parametrize(
    ("rows", "gaps"),
    [
        (["#####", "#####", "#####", "#### "], [(4, 3)]),
        (["  ##  ", " #### ", "# ####", " #### ", "  ##  "], [(1, 2)]),
        ([" ## ## ", "#######", " ##### ", "   #   "], []),
        (["#    ", "##   ", "#### ", "#####"], []),
    ],
    ids=["corner", "diamond", "heart", "stairs"],
)
def test_a_hole_is_a_gap_unless_it_is_part_of_a_design(rows, gaps):
    cells = [(x, y) for y, row in enumerate(rows) for x, mark in enumerate(row) if mark == "#"]
    assert gaps_in(cells) == gaps


@pytest.mark.parametrize("is_typed", [False, True])
def test_a_cell_by_which_a_word_misses_is_looked_at_again(monkeypatch, is_typed):
    find_grids = reader.find_grids

    def misreading(pixels):
        """At first sight, the R of TIGER is surely the K beside it."""
        (grid,) = find_grids(pixels)
        return [replace(grid, odds=grid.odds | {(0, 4): grid.odds[0, 5]})]

    monkeypatch.setattr(reader, "find_grids", misreading)
    words = "TIGER", "ZEBRA", "HORSY", "SWAN"
    solution = solve(
        read(saved(page()), words=words) if is_typed else read(saved(page(words=words)))
    )
    assert rows_of(solution.puzzle) == ROWS
    assert "read as R to fit TIGER" in " ".join(solution.puzzle.notes)
    assert solution.missing == ["HORSY"]
    assert solution.near_misses["HORSY"][0].spelled == "HORSE"


def test_entries_struck_in_their_own_colour_are_read_and_a_scribble_is_counted():
    image = page()
    draw = ImageDraw.Draw(image)
    draw.rectangle((480, 0, 700, 460), "#f5b945")
    for n, word in enumerate(WORDS):
        y = 125 + 36 * n
        draw.text((510, y), word, "white", font(30), "lm", stroke_width=1)
        draw.line([(505, y + 1), (515 + font(30).getlength(word), y + 1)], "white", 4)
    draw.line([(510 + 4 * n, 259 + 21 * (n % 2)) for n in range(24)], "white", 2)
    puzzle = read(saved(image))
    assert puzzle.words == WORDS
    assert puzzle.notes == ("1 of the list's lines could not be read; type the words",)
