"""The three classic interfaces, and the one-file programs for them in examples/."""

import random
import runpy
import subprocess
import sys
from pathlib import Path

import oracle
import pytest

from wordseek import PuzzleError, word_search

EXAMPLES = Path(__file__).parents[2] / "examples"
HUNT, SQUARE = ((EXAMPLES / name).read_text() for name in ("huntin.txt", "mysquare"))
TABLES = {
    "hbineabcde abcbingode ahumptyode hbineabcde hbiblueyde hbibluozde": {
        "humpty": [[2, 1], [2, 6]],
        "bluey": [[4, 3], [4, 7]],
        "bingo": [[1, 3], [1, 7]],
    },
    "hbineabche aicbinzpue anumptyome hgineabcpe hoiblueyte hbibluozye": {
        "humpty": [[0, 8], [5, 8]],
        "bluey": [[4, 3], [4, 7]],
        "bingo": [[0, 1], [4, 1]],
    },
    "hbineabche aicbiozpue agumgtyome hgineabcpe hoiblueyte hbibluozye": {
        "humpty": [[0, 8], [5, 8]],
        "bluey": [[4, 3], [4, 7]],
        "bingo": [[5, 1], [1, 5]],
    },
}
AS_SAVED = [
    str,
    str.lower,
    str.rstrip,
    lambda text: text.replace("\n", "\r\n"),
    lambda text: text.replace("\n", "\r"),
    lambda text: text.replace("\n", "  \n\n"),
    lambda text: "\ufeff\n" + text,
    lambda text: text.encode("utf-16"),
]


@pytest.mark.parametrize("saved", AS_SAVED)
def test_hunt(run, folder, saved):
    assert run("hunt", huntin_txt=saved(HUNT)).exit_code == 0
    assert (folder / "huntout.txt").read_text() == "1 2 E\n2 4 SE\n1 7 SW\n"


def test_hunt_keeps_each_answer_in_its_place(run):
    result = run("hunt", "-", "-", input="1 3\nCAT\n4\ncat\nDOG\nCAT\nA")
    assert (result.stdout, result.exit_code) == ("1 1 E\nNOT FOUND\n1 1 E\n1 2 E\n", 1)


def test_hunt_with_fewer_words_than_counted(run):
    result = run("hunt", "-", "-", input=HUNT.removesuffix("AD\n"))
    assert (result.stdout, result.exit_code) == ("1 2 E\n2 4 SE\n", 1)
    assert "counts 3 words but lists 2" in result.stderr


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "is empty"),
        (HUNT.replace("5 7", "five"), "line 1: expected the height"),
        (HUNT.replace("FHKDLDB", "FHKDLD"), "line 3: row 2 of 5 should have 7 letters"),
        (HUNT.replace("FHKDLDB\n", ""), "line 6: row 5 of 5"),
        (HUNT.replace("5 7", "4 7"), "line 6: expected the number of words"),
        ("2 2\nAB\n", "before row 2 of 2"),
        (b"\x7fELF\0\0\xff", "not text"),
    ],
)
def test_hunt_refuses_and_leaves_its_output_whole(run, folder, text, message):
    result = run("hunt", huntin_txt=text, huntout_txt="earlier")
    assert (result.exit_code, result.stderr.count("\n")) == (2, 1)
    assert message in result.stderr
    assert (folder / "huntout.txt").read_text() == "earlier"


@pytest.mark.parametrize(
    "square",
    [
        SQUARE,
        SQUARE.lower(),
        f"\ufeff{SQUARE}\ufeff",
        SQUARE.rstrip(),
        SQUARE.replace("\n", " "),
        SQUARE.replace("\n", " \r\n\r\n"),
        "\n".join(" ".join(row) for row in SQUARE.split()),
        "".join(f"| {' | '.join(row)} |\n{'+---' * 9}+\n" for row in SQUARE.split()),
        "\n".join(f"| {' | '.join(row)} |" for row in SQUARE.split()),
    ],
)
def test_square(run, square):
    result = run(
        "square", input=f"9\n{square}syzygy zebra\tAlgorithm\nape algorithm syzygy algorithm's\n"
    )
    assert (result.stdout, result.exit_code) == ("syzygy\nAlgorithm\nalgorithm\n", 0)


@pytest.mark.parametrize(
    ("text", "status", "message"),
    [
        ("4\nDOGS\nXXXX\nXXXX\nXXXX\ndog's dog", 1, ""),
        ("4\nDOGS\nXXX\nXXXX\nXXXX\ndogs", 2, "line 3: row 2 of 4"),
        ("4\nDOGS\nXXXXX\nXXXX\nXXXX\ndogs", 2, "line 3: row 2 of 4"),
        ("4\nDOGS\nXXXX\nXXXX\naardvark\ndogs", 2, "line 5: row 4 of 4"),
        ("4\nDOGS\nXXXX\nXXXX\ncats\ndogs", 2, "line 5: 'cats' looks like a word"),
        ("DOGS\n", 2, "expected N"),
        ("2\nAB\nCD\n", 2, "no dictionary"),
    ],
)
def test_square_finds_nothing(run, text, status, message):
    result = run("square", input=text)
    assert (result.stdout, result.exit_code) == ("", status)
    assert message in result.stderr


@pytest.mark.parametrize("table", TABLES)
def test_word_search(table):
    rows = [list(row) for row in table.split()]
    assert word_search(rows, "humpty", "bluey", "bingo", "bandit") == TABLES[table]


def test_word_search_keys_are_the_words_as_passed():
    assert word_search([["a", "b"]], "AB", "ab") == {"AB": [[0, 0], [0, 1]], "ab": [[0, 0], [0, 1]]}
    assert word_search([["a"]]) == {}
    with pytest.raises(PuzzleError):
        word_search([["a"]], "")


def example(name, *arguments, **options):
    command = [sys.executable, EXAMPLES / name, *arguments]
    return subprocess.run(command, capture_output=True, text=True, check=True, **options).stdout


@pytest.mark.parametrize(("height", "width"), [(1, 9), (9, 1), (4, 11), (7, 7), (4, 4)])
def test_the_examples_agree_with_the_oracle(folder, height, width):
    chance = random.Random(height)
    rows = ["".join(chance.choices("ABC", k=width)) for _ in range(height)]
    words = sorted({"".join(chance.choices("ABC", k=chance.randint(1, 6))) for _ in range(80)})
    first = {word: match for word, *match in reversed(oracle.matches(rows, words))}

    search = runpy.run_path(EXAMPLES / "challenge.py")["word_search"]
    assert search(list(map(list, rows)), *words) == {
        w: [[*m[0]], [*m[1]]] for w, m in first.items()
    }

    Path("huntin.txt").write_text("\n".join([f"{height} {width}", *rows, str(len(words)), *words]))
    example("hunt.py")
    answers = {w: f"{row + 1} {column + 1} {way}" for w, ((row, column), _, way) in first.items()}
    assert Path("huntout.txt").read_text().splitlines() == [
        answers.get(w, "NOT FOUND") for w in words
    ]

    if height == width:
        printed = example("square.py", input="\n".join([str(width), *rows, *words]))
        assert printed.split() == [word for word in words if word in first and len(word) > 3]


def test_the_large_table_example():
    assert "'bluey': [[0, 49], [4, 45]]" in example("large_table.py", "50")
