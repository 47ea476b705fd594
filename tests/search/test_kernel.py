"""Which scan does a job, what the filters may spend, and what the kernel refuses."""

import os
import random
from array import array

import oracle
import pytest

from wordseek import Finder, Grid, english
from wordseek.search import finder

if finder.ENGINE != "C":
    pytest.skip("the kernel is not built", allow_module_level=True)

from wordseek.search import _kernel, codes
from wordseek.search.job import Job, Options, Scan

needs_vectors = pytest.mark.skipif(_kernel.VECTORS == "plain", reason="there are no filters")


def test_the_best_vectors_are_chosen():
    expected = os.environ.get("EXPECTED_VECTORS", "AVX2 SSSE3 NEON plain")
    assert _kernel.VECTORS in expected.split()


@pytest.fixture
def tried(monkeypatch):
    """The names of the scans that are asked for an index."""
    names, index = [], Job.index
    monkeypatch.setattr(Job, "index", lambda job, scan: names.append(scan.name) or index(job, scan))
    return names


def random_rows(letters, side=520):
    chance = random.Random(1)
    return ["".join(chance.choices(letters, k=side)) for _ in range(side)]


@needs_vectors
@pytest.mark.parametrize(
    ("count", "scan"), [(3, "SIEVE"), (20, "SIEVE"), (1000, "GRAMS"), (9000, "TRIE")]
)
def test_ordinary_jobs_stay_with_their_filter(tried, count, scan):
    words = random.Random(2).sample([word for word in english() if 5 <= len(word) <= 7], count)
    rows = random_rows("ABCDEFGHIJKLMNOPQRSTUVWXYZ")
    rows[7] = words[0].ljust(520, "X")
    assert Finder(words).count(rows) >= 1
    assert tried == [scan]


@needs_vectors
@pytest.mark.parametrize("threads", [1, 3])
def test_a_bad_half_hands_the_job_over_and_no_match_is_lost_or_doubled(tried, threads):
    rows = random_rows("BCDEFGHIJKLMNOPQRSTUVWXYZ")[:420] + [("A" * 39 + "B") * 13] * 39
    rows[0] = rows[0][:-40] + "A" * 40
    found = Finder(["A" * 40, "A" * 41]).find(rows, threads)
    assert [match.start for match in found] == [(0, 480)]
    assert tried == ["SIEVE", "GRAMS", "AUTOMATON"]


@pytest.mark.parametrize("side", [40, 520])
def test_words_that_hash_alike_go_to_the_automaton(tried, side):
    """The trie and the grams see the same letters of each, so each would be compared with all."""
    words = ["A" * length for length in range(33, 3000, 3)]
    assert Finder(words).count(["A" * 33 + "B" * (side - 33)] + ["B" * side] * side) == 1
    assert tried[-1] == "AUTOMATON"


def test_counting_does_not_visit_each_match():
    """There are ten billion."""
    side, lengths = 2000, range(2, 1001)
    runs = sum(2 * side * (side - n + 1) + 2 * (side - n + 1) ** 2 for n in lengths)
    total, first = Finder("A" * n for n in lengths).tally(Grid(["A" * side] * side))
    assert (total, {match.start for match in first.values()}) == (runs, {(0, 0)})


def test_a_grid_that_holds_thousands_of_spellings_of_a_word():
    rows, searcher = random_rows("Sß", 30), Finder(["S" * 22])
    expected = oracle.matches(rows, ["S" * 22])
    assert oracle.plain(searcher.find(rows)) == expected
    assert searcher.count(rows) == searcher.tally(rows)[0] == len(expected) > 1000


WORDS = codes.coded(b"AB\0BA", 1, 2)
OPTIONS = Options(True, (255, 60, 4), False, 1, 1e9, 100)


@pytest.mark.parametrize(
    ("words", "cells", "width"),
    [
        (WORDS._replace(letters=b"AB"), b"ABAB", 2),
        (WORDS._replace(starts=b""), b"ABAB", 2),
        (WORDS._replace(starts=bytes(array("I", [0, 900, 6]))), b"ABAB", 2),
        (WORDS._replace(labels=bytes(4)), b"ABAB", 2),
        (WORDS._replace(code_size=0), b"ABAB", 2),
        (WORDS._replace(code_size=4), b"ABAB", 1),
        (WORDS, b"ABAB", 3),
        (WORDS, b"ABAB", 0),
        (WORDS, b"", 1),
    ],
)
def test_build_checks_its_buffers(words, cells, width):
    with pytest.raises(ValueError, match="do not fit"):
        _kernel.build(Scan.AUTOMATON, words, cells, width, OPTIONS)


@pytest.mark.parametrize(
    "fault",
    [
        {"width": 3},
        {"start": -1},
        {"stop": 5},
        {"cancel": bytearray()},
        {"least": array("Q", [0])},
        {"least": memoryview(bytearray(17))[1:]},
    ],
)
def test_scan_checks_its_buffers(fault):
    index, _ = _kernel.build(Scan.AUTOMATON, WORDS, b"ABAB", 2, OPTIONS)
    good = {
        "width": 2,
        "start": 0,
        "stop": 4,
        "cancel": bytearray(1),
        "limit": 9,
        "least": array("Q"),
    }
    assert _kernel.scan(index, b"ABAB", *good.values(), 0, 0)[0] == 8
    with pytest.raises(ValueError, match=r"not within|too small"):
        _kernel.scan(index, b"ABAB", *(good | fault).values(), 0, 0)


def test_sort_and_split_check_their_buffers():
    with pytest.raises(ValueError, match="do not fit"):
        _kernel.sort(bytearray(16), bytearray(8), 0, 8)
    for letters, count in [(b"A\0B", 1), (b"A\0B", 3), (b"A\0\0B", 3), (b"", 1), (b"A", 2**32 - 1)]:
        assert _kernel.starts_of(letters, 1, count) is None
