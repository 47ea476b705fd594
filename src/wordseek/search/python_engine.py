"""The engine for an install that had no compiler."""

from array import array
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, compress, count, islice

from wordseek.model.direction import COMPASS, Direction
from wordseek.model.grid import Grid
from wordseek.search import query
from wordseek.search.lines import Lines, padded
from wordseek.search.progress import report

FEW = 150  # words that are quicker to find one by one than to look up at each cell
LONG = 40  # letters past which a look-up at each cell costs too much
HEAD = 4  # letters by which a word is looked up


class PythonEngine:
    """Lays each direction's lines end to end in one string, and searches that."""

    def __init__(self, wanted: query.Query) -> None:
        self._ways = wanted.ways
        self._numbers: dict[str, list[int]] = {}
        for number, word in enumerate(wanted.text.split("\0") if wanted.words else ()):
            numbers = self._numbers.setdefault(word, [])
            if not (numbers and wanted.may_repeat):
                numbers.append(number)
        self._singly = set(self._numbers)
        if len(self._singly) > FEW:
            self._singly = {w for w in sorted(self._numbers, key=len)[-FEW:] if len(w) > LONG}
        self._lengths: dict[tuple[str, ...], set[int]] = {}  # of the words with these first letters
        for word in self._numbers.keys() - self._singly:
            self._lengths.setdefault(tuple(word[:HEAD]), set()).add(len(word))

    def find(self, grid: Grid, threads: int | None) -> Sequence[int]:
        keys = array("Q", islice(self._keys(grid), query.MAX_MATCHES + 1))
        if len(keys) > query.MAX_MATCHES:
            raise query.too_many()
        return array("Q", sorted(keys))

    def count(self, grid: Grid, threads: int | None) -> int:
        return sum(1 for _ in self._keys(grid))

    def first(self, grid: Grid, threads: int | None) -> Sequence[int]:
        return _tally(self._keys(grid, topmost=grid.is_simple), grid)[1]

    def tally(self, grid: Grid, threads: int | None) -> tuple[int, Sequence[int]]:
        return _tally(self._keys(grid), grid)

    def _keys(self, grid: Grid, topmost: bool = False) -> Iterator[int]:
        """Matches in no order. With `topmost`, those that cannot be first may be left out."""
        if not self._numbers:
            return
        codes, size = padded(grid), grid.size
        for done, way in enumerate(self._ways.ordinary):
            report(done, len(self._ways.ordinary))
            lines, direction = Lines(grid, codes, way), COMPASS.index(way)
            for word, at in chain(self._found(lines, topmost), self._looked_up(lines.text)):
                run = lines.run_of(word, at)
                if run and way in self._ways_for(*run[1:]):
                    for number in self._numbers[word]:
                        yield (number * size + run[0]) * 8 + direction

    def _ways_for(self, cells: int, is_palindrome: bool) -> tuple[Direction, ...]:
        if cells == 1:
            return self._ways.one_letter
        return self._ways.palindrome if is_palindrome else self._ways.ordinary

    def _found(self, lines: Lines, topmost: bool) -> Iterator[tuple[str, int]]:
        """Where in the text the words are that are searched for one by one."""
        text = lines.text
        for word in self._singly:
            at = text.find(word)
            while at >= 0:
                resume = lines.end_of_line(at) if topmost else at + 1
                yield word, text.rfind(word, at, resume) if topmost and not lines.is_forward else at
                at = text.find(word, resume)

    def _looked_up(self, text: str) -> Iterator[tuple[str, int]]:
        """Where the other words are."""
        for size in {len(head) for head in self._lengths}:
            heads = zip(*(islice(text, skip, None) for skip in range(size)), strict=False)
            for at in compress(count(), map(self._lengths.__contains__, heads)):
                for length in self._lengths[tuple(text[at : at + size])]:
                    word = text[at : at + length]
                    if word in self._numbers and word not in self._singly:
                        yield word, at


def _tally(keys: Iterable[int], grid: Grid) -> tuple[int, Sequence[int]]:
    """How many keys there are, and each word's least."""
    least: dict[int, int] = {}
    total, span = 0, grid.size * 8
    for key in keys:
        total += 1
        if key <= least.get(key // span, key):
            least[key // span] = key
    return total, sorted(least.values())
