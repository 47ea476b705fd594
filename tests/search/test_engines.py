"""One table of cases, run on every engine and every scan, against the oracle."""

import random
from functools import cache

import oracle
import pytest

from wordseek import Finder, Grid, PuzzleError
from wordseek.search import finder, query

ALPHABETS = [
    "A",
    "AB",
    "ABC ",
    "aAbB",
    "AQ1!",
    "ΣσςΦ",
    "ЖжДя",
    "ıiIİ",
    "ßSE",
    ["C", "H", "CH", None],
]


# How to make a small grid take each path: the scans that may be used, and the constants to change.
LARGE = {"c_engine.SMALL": 0, "c_engine.RECODING": 0, "finder.FIRST_LOOK": 3, "finder.LOOK_A_LETTER": 0, "bands.SHARED": 3}  # fmt: skip
PATIENT = {"budget.SET_UP_COST": 1e18}
PATHS = {
    "as it comes": ("SIEVE GRAMS TRIE", {}),
    "sieve": ("SIEVE", LARGE | PATIENT),
    "sieve, stride 2": ("SIEVE", LARGE | PATIENT | {"job.WIDE": 0}),
    "trie": ("TRIE", PATIENT | {"c_engine.ONE_OFFS": 0.01}),
    "trie, large": ("TRIE", LARGE | PATIENT | {"c_engine.FEW": 0, "c_engine.MANY": 0}),
    "grams": ("GRAMS", LARGE | PATIENT),
    "grams, stride 2": ("GRAMS", LARGE | PATIENT | {"job.WIDE": 0}),
    "automaton": ("", {}),
    "automaton, small table": ("", LARGE | {"job.TABLE": 20}),
    "hand-over": ("SIEVE GRAMS TRIE", LARGE | {"budget.SET_UP_COST": 100, "long_cells.SPELLINGS": 0, "long_cells.SPARE": 0}),
    "Python, one by one": (None, {"python_engine.FEW": 1000}),
    "Python, looked up": (None, {"python_engine.FEW": 1, "python_engine.LONG": 5, "finder.FIRST_LOOK": 3}),
}  # fmt: skip


@pytest.fixture(params=PATHS, autouse=True)
def path(request, monkeypatch):
    filters, constants = PATHS[request.param]
    if filters is None:
        monkeypatch.setattr(finder, "ENGINE", "Python")
    elif finder.ENGINE != "C":
        pytest.skip("the kernel is not built")
    else:
        from wordseek.search.job import Job

        index, allowed = Job.index, [*filters.split(), "AUTOMATON"]
        monkeypatch.setattr(
            Job, "index", lambda job, scan: scan.name in allowed and index(job, scan)
        )
    for name, value in constants.items():
        monkeypatch.setattr(f"wordseek.search.{name}", value)


expect = cache(oracle.matches)  # each case is run on every path


def agree(rows, words, directions=None, threads=None):
    expected = expect(tuple(map(tuple, rows)), tuple(words), frozenset(directions or oracle.STEPS))
    searcher, grid = Finder(words, directions), Grid(rows)
    assert oracle.plain(searcher.find(grid, threads)) == expected
    assert searcher.count(grid, threads) == len(expected)
    firsts = {}
    for match in expected:
        firsts.setdefault(match[0], match)
    assert oracle.plain(searcher.first(grid, threads).values()) == list(firsts.values())
    assert searcher.tally(grid, threads) == (len(expected), searcher.first(grid))
    return expected


def cut(rows, chance, longest=12):
    """A word read off the grid. It may wrap round an edge, where it must not be found."""
    cells = [cell for row in rows for cell in row]
    down, across = chance.choice(list(oracle.STEPS.values()))
    start, step = chance.randrange(len(cells)), down * len(rows[0]) + across
    run = [cells[(start + i * step) % len(cells)] for i in range(chance.randint(1, longest))]
    return "".join(filter(None, run)).replace(" ", "") or "A"


def test_random_grids():
    for seed in range(150):
        chance = random.Random(seed)
        alphabet, width = ALPHABETS[seed % len(ALPHABETS)], chance.randint(1, 20)
        rows = [chance.choices(alphabet, k=width) for _ in range(chance.randint(1, 9))]
        shortest = chance.randint(1, 9)
        words = [cut(rows, chance) for _ in range(chance.randint(0, 20))]
        words = [word for word in words if len(word) >= shortest or chance.random() < 0.1]
        words += [*map(str.lower, words[:2]), chance.choice(["ZZZZZZZZZZ", *words[:1]])]
        directions = chance.choice([None, chance.sample(list(oracle.STEPS), chance.randint(1, 8))])
        agree(rows, words, directions, chance.choice([None, 1, 1, 3]))


@pytest.mark.parametrize("direction", oracle.STEPS)
def test_a_word_slid_across_every_cell(direction):
    down, across = oracle.STEPS[direction]
    searcher = Finder(["STONE", "QUARTZ"])
    for row in range(6):
        for column in range(37):
            end = (row + 4 * down, column + 4 * across)
            if 0 <= end[0] < 6 and 0 <= end[1] < 37:
                rows = [["X"] * 37 for _ in range(6)]
                for i, letter in enumerate("STONE"):
                    rows[row + i * down][column + i * across] = letter
                found = searcher.find(Grid(rows), 1 + column % 2)
                assert oracle.plain(found) == [("STONE", (row, column), end, direction)]


@pytest.mark.parametrize("shape", [(3, 1500), (1500, 3), (1, 4200), (4200, 1), (61, 71)])
def test_grids_of_several_blocks(shape):
    chance = random.Random(1)
    rows = ["".join(chance.choices("ABC", k=shape[1])) for _ in range(shape[0])]
    assert len(agree(rows, ["ABCA", "CCBAB", "ABCABCA", "BAB"], threads=1)) > 100


@pytest.mark.parametrize("length", [5, 10, 30])
def test_repetitive_words(length):
    rows = ["A" * 33] * 15 + ["A" * 31 + "BA", "AB" * 16 + "B"]
    run = "A" * (length - 1)
    words = [run + "B", "B" + run, run[::2] + "B" + run[::2], "AB" * (length // 2) + "B", run]
    assert {match[0] for match in agree(rows, words)} >= {words[0], words[3]}


@pytest.mark.parametrize("words", [5, 150])
def test_more_than_255_letters(words):
    chance = random.Random(2)
    rows = [[chr(0x4E00 + row * 23 + column) for column in range(23)] for row in range(14)]
    assert agree(rows, [cut(rows, chance, 4) for _ in range(words)])


@pytest.mark.parametrize(
    ("word", "row"),
    [
        ("Straße", "STRASSE"),
        ("STRASSE", "straße"),
        ("straße", "STRAẞE"),
        ("φως", "ΦΩΣ"),
        ("ışık", "IŞIK"),
        ("izmir", "İZMİR"),
        ("cafe\u0301", "CAFÉ"),
        ("café", "CAFE\u0301"),
        ("पानी", "पानी"),
    ],
)
def test_case_and_normal_form_never_matter(word, row):
    grid = Grid([row])
    assert oracle.plain(Finder([word]).find(grid)) == [(word, (0, 0), (0, grid.width - 1), "E")]


def test_words_that_fold_alike_stay_two():
    assert list(Finder(["Maße", "Masse", "MASSE"]).first(Grid(["MASSE"]))) == ["Maße", "Masse"]


def test_a_word_never_ends_inside_a_cell():
    assert Finder(["AC", "HA"]).count(Grid([["A", "CH", "A"]])) == 0


def test_find_refuses_past_its_limit(monkeypatch):
    monkeypatch.setattr(query, "MAX_MATCHES", 600)
    assert len(Finder(["A"]).find(Grid(["A" * 30] * 20))) == 600
    for threads in (1, 3):
        with pytest.raises(PuzzleError, match="more than 600 matches"):
            Finder(["A"]).find(Grid(["A" * 601]), threads)
