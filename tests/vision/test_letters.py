"""The cell reader, and what is made of its answers."""

import pytest
from pictured import ROWS, page
from PIL import ImageFilter

pytest.importorskip("rapidocr")

import numpy as np

from wordseek.vision.alphabets import CAPITALS, WESTERN
from wordseek.vision.grid.find import find_grids
from wordseek.vision.grid.read import patches_on
from wordseek.vision.letters.classify import SURE, look_again
from wordseek.vision.letters.compare import compared
from wordseek.vision.letters.settle import letters_of
from wordseek.vision.networks import CELL_READER, classes


def test_the_network_is_small_and_has_a_class_for_every_letter():
    assert CELL_READER.stat().st_size < 2_000_000
    assert {letter for each in WESTERN for letter in each.letters} <= set("".join(classes()))


def test_blur_makes_cells_doubtful_before_it_makes_them_wrong():
    (grid,) = find_grids(np.array(page()))
    doubtful = []
    for blur in (0, 4, 6, 9):
        pixels = np.array(page().filter(ImageFilter.GaussianBlur(blur)))
        cells = look_again(patches_on(pixels, grid.cells), CAPITALS)
        odds = dict(zip(grid.odds, cells, strict=True))
        sure = {place: each.argmax() for place, each in odds.items() if each.max() > SURE}
        wrong = [(r, c) for (r, c), best in sure.items() if CAPITALS.letters[best] != ROWS[r][c]]
        assert len(wrong) <= (1 - SURE) * len(sure)
        doubtful.append(len(odds) - len(sure))
    assert doubtful[0] == 0
    assert doubtful[-1] > len(odds) / 2


def test_a_cell_that_is_just_like_another_letter_is_doubtful_whatever_the_readers_say():
    (grid,) = find_grids(np.array(page()))
    crops, letters = patches_on(grid.pixels, grid.cells).crops, CAPITALS.letters
    numbers = np.array([letters.index(letter) for letter in "".join(ROWS)])
    surely_f = np.eye(len(letters))[[letters.index("F")]]
    (odds,) = compared(surely_f, crops[3:4], crops[4:], numbers[4:])  # the E of TIGER
    assert letters_of({(0, 3): odds}, CAPITALS) == {(0, 3): "FE"}


def test_a_doubtful_cell_keeps_its_second_reading():
    sure, unsure = np.zeros((2, len(CAPITALS.letters)))
    sure[[11, 4]], unsure[[11, 4]] = (0.999, 0.001), (0.7, 0.3)
    assert list(letters_of({(0, 0): sure, (0, 1): unsure}, CAPITALS).values()) == ["L", "LE"]


def test_a_slight_doubt_is_named_only_in_a_grid_that_has_a_grave_one():
    slight, grave = np.zeros((2, len(CAPITALS.letters)))
    slight[[11, 4]], grave[[11, 4]] = (SURE - 0.01, 1.01 - SURE), (0.6, 0.4)
    assert letters_of({(0, 0): slight}, CAPITALS)[0, 0] == "L"
    assert letters_of({(0, 0): slight, (0, 1): grave}, CAPITALS)[0, 0] == "LE"


def test_a_rare_letter_is_believed_as_far_as_the_grid_has_its_kind():
    hebrew = next(each for each in WESTERN if each.script == "Hebrew")
    plain = np.eye(len(hebrew.letters))
    vav_or_final_nun = (
        0.7 * plain[hebrew.letters.index("ו")] + 0.3 * plain[hebrew.letters.index("ן")]
    )

    def read_among(others):
        odds = [vav_or_final_nun, *(plain[hebrew.letters.index(letter)] for letter in others)]
        return letters_of({(0, n): each for n, each in enumerate(odds)}, hebrew)[0, 0]

    assert read_among(hebrew.usual) == "ו"
    assert read_among(hebrew.usual + "םםףץ") == "ןו"
