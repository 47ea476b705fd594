"""The letters that fill the cells which no word covers."""

import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from itertools import accumulate
from random import Random

from wordseek.languages.guessing import BY_SCRIPT
from wordseek.languages.language import Language, language_of
from wordseek.making.board import Board
from wordseek.making.plan import Plan
from wordseek.model.letters import script

# For scripts that many languages share: letters that they all have, each about as often as used.
SHARED_ALPHABETS = {
    "ARABIC": "اااااااللللممممنننووووررررههههتتتبببددعسسفقحجشصخزطذضثغظ",
    "CYRILLIC": "ООООООААААААЕЕЕЕЕННННТТТТСССРРРВВВЛЛЛККММДДППУУГЗБЧХЖШЦФ",
    "DIGIT": "0123456789",
    "LATIN": "EEEEEEEEEEETTTTTTTAAAAAAAAOOOOOOOIIIIIIINNNNNNSSSSSS"
    "RRRRRRHHHHLLLLDDDDCCCUUUMMMPPGGFFWWYYBBVKJXQZ",
}
OWN_SHARE = 0.65  # of the filler, drawn from the words' own letters
ENOUGH = 8  # different letters that can fill a grid with no help from their script
NEAR = 12  # code points either side of a letter, which in most scripts are everyday letters too
DECOY_HAS, DECOY_LACKS = 3, 2  # letters of its word at least; a short word's lacks just one
# Near a script's plain letters lie final, small and foreign forms, which would stand out as filler.
VARIANTS = "FINAL|SMALL|SHORT|WITH|LIGATURE|TRIANGLE|CANDRA"
DECOY_TRIES = 60  # places tried for each decoy


class Filler:
    """A letter for every cell, seen wherever no word lies over it.

    The letters are of the words' own script, mostly at their own frequencies, which hides them.
    """

    def __init__(self, board: Board, plan: Plan, rng: Random) -> None:
        self._board, self._plan, self._rng = board, plan, rng
        own = Counter(cell for word in plan.ways for cell in word)
        weights = _weights(own, plan.options.language)
        self._alphabet, self._totals = list(weights), list(accumulate(weights.values()))
        self.letters = dict(zip(board.cells, self._usual(len(board.cells)), strict=True))

    def change(self, cell: int, rare: bool) -> None:
        """Gives a cell another letter. `rare` is for when the usual ones keep spelling words."""
        self.letters[cell] = self._rng.choice(self._alphabet) if rare else self._usual(1)[0]

    def add_decoys(self, fixed: Mapping[int, str]) -> None:
        """Writes each word's beginning somewhere else, to lead the eye astray."""
        rng, taken = self._rng, dict(fixed)
        for word, ways in self._plan.ways.items():
            longest = len(word) - DECOY_LACKS
            head = word[: rng.randint(DECOY_HAS, longest) if longest >= DECOY_HAS else -1]
            if len(head) < 2:
                continue
            for _ in range(DECOY_TRIES):
                run = self._board.run(rng.choice(self._board.cells), rng.choice(ways), len(head))
                decoy = dict(zip(run, head, strict=True))
                if run[-1] not in taken and self._fits(decoy, taken):
                    self.letters |= decoy
                    taken |= decoy
                    break

    def _fits(self, decoy: Mapping[int, str], taken: Mapping[int, str]) -> bool:
        return all(
            cell in self.letters and taken.get(cell, letter) == letter
            for cell, letter in decoy.items()
        )

    def _usual(self, count: int) -> list[str]:
        return self._rng.choices(self._alphabet, cum_weights=self._totals, k=count)


def _weights(own: Counter[str], language: Language | None) -> dict[str, float]:
    """How often to use each letter: a blend of the words' letters and their scripts' alphabets."""
    weights = defaultdict(float, {cell: OWN_SHARE * count for cell, count in own.items()})
    by_script = defaultdict(list)
    for cell in own:
        by_script[script(cell)].append(cell)
    for name, cells in by_script.items():
        alphabet = _alphabet(name, language) or _neighbours(cells if len(own) < ENOUGH else ())
        share = (1 - OWN_SHARE) * sum(own[cell] for cell in cells)
        total = sum(alphabet.values())
        for letter, frequency in alphabet.items():
            weights[letter] += share * frequency / total
    return weights


def _alphabet(name: str, language: Language | None) -> Mapping[str, int]:
    """A script's letters and their frequencies, if they are known."""
    if language and script(language.alphabet[0]) == name:
        return dict(zip(language.alphabet, language.frequencies, strict=True))
    if name not in SHARED_ALPHABETS and name in BY_SCRIPT:
        return _alphabet(name, language_of(BY_SCRIPT[name]))
    return Counter(SHARED_ALPHABETS.get(name, ""))


def _neighbours(cells: Iterable[str]) -> Counter[str]:
    """The plain letters of the same script and kind whose code points are near."""
    neighbours: Counter[str] = Counter()
    for cell in cells:
        point, kind = ord(cell[0]), (unicodedata.category(cell[0]), script(cell))
        for letter in map(chr, range(max(point - NEAR, 0), point + NEAR + 1)):
            name = unicodedata.name(letter, "")
            is_variant = re.search(VARIANTS, name)
            if (unicodedata.category(letter), script(letter)) == kind and not is_variant:
                neighbours[letter] = 1
    return neighbours
