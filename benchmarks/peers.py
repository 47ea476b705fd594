"""What a programmer could use instead. Each peer goes from a grid and words to a match count."""

from collections.abc import Callable, Iterator
from functools import partial

import ahocorasick
import ahocorasick_rs
import hyperscan
import numpy as np
import stringzilla
from numpy.typing import NDArray

Array = NDArray[np.uint8] | NDArray[np.uint16]
Cells = Array | list[str]
Side = Callable[[Cells, list[str]], int]
TILE = 256  # the quickest of 64 to 1,024


def as_array(cells: Cells) -> Array:
    if not isinstance(cells, list):
        return cells
    return np.frombuffer("".join(cells).encode("utf-16-le"), np.uint16).reshape(len(cells), -1)


def narrowed(cells: Cells, words: list[str]) -> tuple[Array, list[str], str]:
    """A job in as few bytes as it can be, and the encoding that turns its words into them.

    An ASCII array stays as it is. Other letters get a byte a cell, or two if they must.
    """
    cells = as_array(cells)
    if cells.itemsize == 1:
        return cells, words, "utf-8"
    letters = np.frombuffer("\0".join(words).encode("utf-16-le"), np.uint16)
    used = np.flatnonzero(np.bincount(letters)[1:]) + 1
    ranks, is_small = np.arange(len(used)), len(used) < 256
    table = np.zeros(1 << 16, np.uint8 if is_small else np.uint16)
    # Of two bytes only the first has its top bit set, so no match starts inside a letter.
    table[used] = ranks + 1 if is_small else 128 + ranks // 127 + 256 * (1 + ranks % 127)
    encoding = "latin-1" if is_small else "utf-16-le"
    return table.take(cells), str(table.take(letters).data, encoding).split("\0"), encoding


def as_bytes(text: Array) -> Array:
    return text if text.itemsize == 1 else text.view(np.uint8)


def both_ways(words: list[str]) -> list[str]:
    return words + [back for word in words if (back := word[::-1]) != word]


def encoded(words: list[str], encoding: str) -> list[bytes]:
    if encoding == "utf-8":  # naming it takes longer
        return [word.encode() for word in words]
    return [word.encode(encoding) for word in words]


def lines(array: Array) -> Iterator[Array]:
    """The rows, diagonals, columns and other diagonals, each kind end to end with gaps between."""
    height, width = array.shape
    padded = np.zeros((height + 4, width + 1), array.dtype)
    padded[:height, :width] = array
    flat, size = padded.ravel(), height * (width + 1)
    yield flat[:size]
    buffer = np.empty_like(flat)
    for step in (width, width + 1, width + 2):
        depth = -(-size // step) + 1
        source = flat[: depth * step].reshape(depth, step)
        target = buffer[: depth * step].reshape(step, depth)
        for i in range(0, depth, TILE):
            for j in range(0, step, TILE):
                target[j : j + TILE, i : i + TILE] = source[i : i + TILE, j : j + TILE].T
        yield target.ravel()


def with_stringzilla(cells: Cells, words: list[str]) -> int:
    array, words, encoding = narrowed(cells, words)
    patterns = both_ways(words) if encoding == "utf-8" else encoded(both_ways(words), encoding)
    texts = (stringzilla.Str(memoryview(as_bytes(text))) for text in lines(array))
    return sum(text.count(pattern, allowoverlap=True) for text in texts for pattern in patterns)


def with_hyperscan(cells: Cells, words: list[str]) -> int:
    array, words, encoding = narrowed(cells, words)
    patterns = encoded(both_ways(words), encoding)
    database = hyperscan.Database(mode=hyperscan.HS_MODE_BLOCK)
    database.compile(patterns, ids=list(range(len(patterns))), flags=0, literal=True)
    found: list[int] = []
    for text in lines(array):
        database.scan(text.tobytes(), lambda number, *_: found.append(number))
    return len(found)


def with_ahocorasick_rs(kind: object, flip: bool, cells: Cells, words: list[str]) -> int:
    """With `flip`, the lines are reversed instead of the words, which halves the automaton."""
    array, words, encoding = narrowed(cells, words)
    patterns = encoded(words if flip else both_ways(words), encoding)
    automaton = ahocorasick_rs.BytesAhoCorasick(patterns, implementation=kind)
    search, count = partial(automaton.find_matches_as_indexes, overlapping=True), 0
    for text in lines(array):
        count += len(search(as_bytes(text)))
        if flip:
            found = search(as_bytes(text[::-1].copy()))
            count += sum(words[n] != words[n][::-1] for n, _, _ in found)
    return count


def with_pyahocorasick(flip: bool, cells: Cells, words: list[str]) -> int:
    """It searches strings, so it takes the words as they are, and the cells as code points."""
    automaton = ahocorasick.Automaton(ahocorasick.STORE_ANY if flip else ahocorasick.STORE_INTS)
    listed = set() if flip else set(words)
    for word in words:
        if flip:
            automaton.add_word(word, word)
        else:
            back = word[::-1]
            weight = 2 if back != word and back in listed else 1
            automaton.add_word(word, weight)
            automaton.add_word(back, weight)
    automaton.make_automaton()
    count = 0
    for codes in lines(as_array(cells)):
        text = str(codes.data, "ascii" if codes.itemsize == 1 else "utf-16-le")
        if flip:
            count += sum(1 for _ in automaton.iter(text))
            count += sum(word != word[::-1] for _, word in automaton.iter(text[::-1]))
        else:
            count += sum(weight for _, weight in automaton.iter(text))
    return count


def with_a_loop(array: Array, words: list[str]) -> int:
    """The usual way: from each cell, in each direction, try each word with that first letter."""
    rows, count = [row.tobytes().decode() for row in array], 0
    starting: dict[str, list[str]] = {}
    for word in words:
        starting.setdefault(word[0], []).append(word)
    steps = [(0, 1), (1, 1), (1, 0), (1, -1), (0, -1), (-1, -1), (-1, 0), (-1, 1)]
    for row, column in np.ndindex(array.shape):
        for number, (down, across) in enumerate(steps):
            run, r, c = "", row, column
            while 0 <= r < len(rows) and 0 <= c < len(rows[0]):
                run, r, c = run + rows[r][c], r + down, c + across
            for word in starting.get(run[0], ()):
                count += run.startswith(word) and (number < 4 or word != word[::-1])
    return count


def settings(words: int, cells: int) -> dict[str, list[Side]]:
    """Each peer's settings that stand a chance on a job of this size; its best is reported."""
    kinds = ahocorasick_rs.Implementation
    flips = (False, True) if words * 20 > cells or words > 10_000 else (False,)
    automata = [kinds.ContiguousNFA, kinds.DFA]
    if words > cells:
        automata.append(kinds.NoncontiguousNFA)
    return {
        "StringZilla": [with_stringzilla] if words * cells < 2e9 else [],
        "Hyperscan": [with_hyperscan],
        "ahocorasick_rs": [partial(with_ahocorasick_rs, k, f) for k in automata for f in flips],
        "pyahocorasick": [partial(with_pyahocorasick, flip) for flip in flips],
        "Python loop": [with_a_loop] if cells <= 1000 else [],
    }


def every_setting() -> list[tuple[str, Side]]:
    """All the libraries' settings, those first that are never very slow."""
    kinds = ahocorasick_rs.Implementation
    return [
        *(
            ("ahocorasick_rs", partial(with_ahocorasick_rs, kind, flip))
            for kind in (kinds.ContiguousNFA, kinds.DFA, kinds.NoncontiguousNFA)
            for flip in (False, True)
        ),
        ("StringZilla", with_stringzilla),
        ("Hyperscan", with_hyperscan),
        *(("pyahocorasick", partial(with_pyahocorasick, flip)) for flip in (False, True)),
    ]
