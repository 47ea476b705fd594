import random
import re
from collections import Counter

import oracle
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from wordseek import Puzzle, PuzzleError, check, english, make, make_book, solve
from wordseek.languages.offensive import offensive
from wordseek.making.levels import LEVELS

ANIMALS = "otter heron badger falcon walrus lizard moose python beaver kestrel stoat weasel".split()
LISTS = [
    ANIMALS,
    ["rainbow", "bow", "rain", "level", "sea lion", "lion", "I"],
    ["aab", "abb", "aba", "bab", "aaa", "aabb"],
    ["classic", "grass", "title", "shell", "peacock", "analysis"],
    ["γάτα", "σκύλος", "φως", "άλογο"],
    ["кошка", "собака", "ёж", "дом"],
    ["किताब", "पानी", "कमल"],
    ["Straße", "Bär", "año", "İzmir"],
    ["1415", "926", "5358", "97"],
]


def assert_right(puzzle, words, directions):
    """The guarantees, by brute force."""
    rows = puzzle.grid.rows
    spelled = {word: re.sub("[ -]", "", word) for word in words}

    def runs(some):
        return [
            (w, set(oracle.run_of(rows, w, *start, way)))
            for w, start, _, way in oracle.matches(rows, some)
        ]

    listed = runs(spelled.values())
    assert [match.word for match in puzzle.key] == list(words)
    for match in puzzle.key:
        own = [
            c for w, c in listed if w == spelled[match.word] and not any(c < o for _, o in listed)
        ]
        assert own == [set(match.cells)]
        assert match.direction.name in directions.split(",")
        assert oracle.run_of(rows, spelled[match.word], *match.start, match.direction.name)
    text = "".join(filter(None, sum(rows, ())))
    rude = runs(word for word in offensive() if len(word) < 6 and set(word) <= set(text))
    assert all(any(cells <= host for _, host in listed) for _, cells in rude)
    assert check(puzzle, directions) == []


@settings(max_examples=40)
@given(
    st.sampled_from(LISTS),
    st.sampled_from(list(LEVELS)),
    st.sampled_from([None, None, "circle", "diamond", "heart", "star"]),
    st.booleans(),
    st.integers(0, 2**32),
)
def test_the_guarantees(words, level, shape, overlap, seed):
    puzzle = make(words, level=level, shape=shape, overlap=overlap, seed=seed)
    assert_right(puzzle, words, LEVELS[level])
    cells = [cell for match in puzzle.key for cell in match.cells]
    assert overlap or len(set(cells)) == len(cells)


@pytest.mark.parametrize("seed", range(4))
def test_a_tight_fit(seed):
    assert_right(make(ANIMALS[:11], 9, level="hard", seed=seed), ANIMALS[:11], LEVELS["hard"])


def test_a_few_short_words_in_a_vast_grid():
    assert check(make(["cat", "ox"], 200, seed=1)) == []


def test_a_seed_gives_the_same_puzzle_and_is_reported():
    first = make(ANIMALS)
    assert make(ANIMALS, seed=first.seed) == first != make(ANIMALS, seed=first.seed + 1)


def test_words_cross_spread_and_run_every_way():
    ways, quarters, crossing = Counter(), Counter(), 0
    for seed in range(20):
        key = make(
            random.Random(seed).sample([w for w in english() if 4 < len(w) < 9], 16),
            15,
            level="hard",
            seed=seed,
        ).key
        cells = Counter(cell for match in key for cell in match.cells)
        ways.update(match.direction for match in key)
        quarters.update((row < 7, column < 7) for row, column in cells if 7 not in (row, column))
        crossing += sum(any(cells[cell] > 1 for cell in match.cells) for match in key)
    assert len(ways) == 8
    assert max(ways.values()) < 1.2 * min(ways.values())
    assert max(quarters.values()) < 1.3 * min(quarters.values())
    assert crossing > 0.5 * 20 * 16


@pytest.mark.parametrize(
    ("words", "script"),
    [(LISTS[4], "[Ά-Ω]"), (LISTS[5], "[Ё-Я]"), (["שלום"], "[א-ת]"), (["12"], r"\d")],
)
def test_the_filler_is_in_the_words_script(words, script):
    assert all(re.fullmatch(script, cell) for row in make(words, 9, seed=1).grid for cell in row)


@pytest.mark.parametrize("message", ["Well done!", "Hello, class", "I like otters"])
@pytest.mark.parametrize("seed", range(3))
def test_the_leftover_letters_begin_with_the_message(message, seed):
    puzzle = make(ANIMALS, message=message, seed=seed)
    assert solve(puzzle).leftover.startswith(re.sub(r"\W", "", message).upper())
    assert check(puzzle) == []


def test_hard_puzzles_have_decoys():
    puzzle = make(["xylophone", "quizzical"], 14, level="hard", seed=1)
    assert len(oracle.matches(puzzle.grid.rows, ["xyl", "qui"])) >= 4


def test_words_to_avoid():
    assert oracle.matches(make(["tea", "seat"], 20, seed=1).grid.rows, ["eee", "tt"])
    assert not oracle.matches(
        make(["tea", "seat"], 20, seed=1, avoid=["eee", "t t"]).grid.rows, ["eee", "tt"]
    )


def test_reverses_share_a_place_or_are_refused():
    first, second = make(["stressed", "desserts"], level="hard", seed=1).key
    assert first.cells == second.cells[::-1]
    with pytest.raises(PuzzleError, match="stressed and desserts"):
        make(["stressed", "desserts"])


@pytest.mark.parametrize(
    ("size", "shape"), [(4, None), ((2, 9), None), (7, "star"), (None, "##.\n.##")]
)
def test_a_refusal_names_a_size_that_fits(size, shape):
    with pytest.raises(PuzzleError, match="fit with size") as refusal:
        make(ANIMALS, size, shape=shape, seed=1)
    assert make(ANIMALS, str(refusal.value).split()[-1], shape=shape, seed=1).words == tuple(
        ANIMALS
    )


@pytest.mark.parametrize(
    "options",
    [
        {"size": 0},
        {"size": 301},
        {"size": "big"},
        {"level": "mean"},
        {"shape": "blob"},
        {"shape": "..\n.."},
        {"words": []},
        {"words": ["?!"]},
        {"words": "cat"},
        {"words": ["a"], "message": "a"},
    ],
)
def test_impossible_requests(options):
    with pytest.raises(PuzzleError):
        make(**{"words": ANIMALS, "seed": 1} | options)


@pytest.mark.parametrize("shape", ["circle", "diamond", "heart", "star"])
@pytest.mark.parametrize("size", [(9, 9), (12, 12), (10, 17)])
def test_a_shape_reaches_every_edge_and_is_symmetric(shape, size):
    rows = [[bool(cell) for cell in row] for row in make(["ox"], size, shape=shape, seed=1).grid]
    assert (len(rows), len(rows[0])) == size
    assert all(map(any, [*rows, *zip(*rows, strict=True)]))
    assert all(row == row[::-1] for row in rows)
    assert not all(map(all, rows))
    assert all(row[size[1] // 2] for row in rows[size[0] // 3 : size[0] * 2 // 3])


def test_the_size_named_holds_a_whole_book():
    lists = [["apple", "pear"], ANIMALS]
    with pytest.raises(PuzzleError, match="list 1: apple is too long for 4 x 4") as refusal:
        make_book(lists, 5, size=4, seed=1)
    assert len(make_book(lists, 5, size=str(refusal.value).split()[-1], seed=1)) == 10


def test_a_book_has_different_grids():
    book = make_book([["ox"], ["cat"]], 20, size=3, seed=1, titles=["A", "B"])
    assert len({puzzle.grid for puzzle in book}) == 40
    assert [puzzle.title for puzzle in book[19:21]] == ["A", "B"]


@pytest.mark.parametrize(
    ("rows", "words", "lines"),
    [
        (["LEVEL", "XQZJO"], ["level"], []),
        (["GRASS", "XQZJO"], ["grass"], []),
        (["FIGM", "XQZJ"], ["figs"], ["figs: missing; nearly FIGM at row 1, column 1, E"]),
        (
            ["CAT", "XQZ", "TAC"],
            ["cat"],
            ["cat: there 2 times, at row 1, column 1, E; at row 3, column 3, W"],
        ),
        (["MOON"], ["moon", "MOON"], ["moon: listed twice"]),
        (
            ["RAINBOW", "XQZJKVF", "BOWQXZJ"],
            ["rainbow", "bow", "rain"],
            ["rain: only inside a longer word, at row 1, column 1, E"],
        ),
        (["PARCQ", "XQZJO"], [], ["CRAP: offensive, at row 1, column 4, W"]),
    ],
)
def test_check(rows, words, lines):
    assert list(map(str, check(Puzzle(rows, words)))) == lines


def test_check_with_directions_and_words_to_avoid():
    problems = check(Puzzle(["TACZOO"], ["cat"]), "E,S", ["zoo"])
    assert [(problem.kind, problem.word) for problem in problems] == [
        ("direction", "cat"),
        ("offensive", "ZOO"),
    ]
