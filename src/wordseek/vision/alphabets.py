"""The letters that a grid may hold, and how the two readers' answers count towards them."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cache, cached_property
from string import ascii_lowercase, ascii_uppercase, digits

import numpy as np

from wordseek.model.grid import Grid
from wordseek.vision.ink import Array

INDIRECT = 0.8
"""What a lookalike, a rare letter or the other case counts for when an alphabet is chosen."""
HEAD_START = 0.03
"""Given to Latin, since a grid of a few letters, such as K, A and Y, may be Greek as well."""

Classes = tuple[str, ...]
"""What a reader's answers stand for. The characters of one class look the same."""


@dataclass(frozen=True, eq=False)
class Alphabet:
    """The letters of one script and case."""

    script: str
    usual: str
    rare: str
    """Letters that are believed only as far as the rest of the puzzle uses them."""
    lookalikes: str
    """Pairs of a character and the letter that it is taken for."""
    mistaken: Mapping[str, str] = field(default_factory=dict)
    """Where the recogniser knows the alphabet poorly: what it reads, and what that may have been.
    A space is no letter."""

    @cached_property
    def letters(self) -> str:
        """The usual letters, then the rare ones."""
        return self.usual + self.rare

    @cached_property
    def taken_for(self) -> dict[str, str]:
        """The letter that each character counts towards, if any."""
        other_case = {letter.swapcase(): letter for letter in reversed(self.letters)}
        lookalikes = {pair[0]: pair[1] for pair in self.lookalikes.split()}
        return other_case | {letter: letter for letter in self.letters} | lookalikes

    @property
    def is_eastern(self) -> bool:
        """Whether it is one that the cell reader tells from others, but cannot read."""
        return self.script in ("Chinese", "Japanese")

    @property
    def is_recognised(self) -> bool:
        """Whether the recogniser can read words in it."""
        return self.script not in ("Cyrillic", "Hebrew", "Arabic")

    def weigh(self, scores: Array, classes: Classes, indirect: float = 1) -> Array:
        """Rows of a reader's probabilities, as probabilities of these letters.

        `indirect` is what a lookalike or the other case counts for.
        """
        columns, letters, is_itself = _votes(self, classes)
        votes = scores[:, columns] * np.where(is_itself, 1, indirect)
        return np.array([np.bincount(letters, row, len(self.letters)) for row in votes])

    def fit(self, scores: Array, classes: Classes) -> float:
        """How well this alphabet explains rows of a reader's probabilities, from 0 to about 1."""
        shares = self.weigh(scores.mean(axis=0)[None], classes, INDIRECT)[0]
        usual, rare = np.split(shares, [len(self.usual)])
        return float(usual.sum() + INDIRECT * rare.sum() + HEAD_START * (self.script == "Latin"))


@cache
def _votes(alphabet: Alphabet, classes: Classes) -> tuple[Array, Array, Array]:
    """The classes that count, the number of the letter that each is for, and if it is that one."""
    numbers = {letter: number for number, letter in enumerate(alphabet.letters)}
    votes = []
    for column, twins in enumerate(classes):
        taken = [alphabet.taken_for[twin] for twin in twins if twin in alphabet.taken_for]
        if taken:
            letter = max(taken, key=twins.__contains__)
            votes.append((column, numbers[letter], letter in twins))
    columns, letters, is_itself = np.array(votes).T
    return columns, letters, is_itself


def _pairs(these: str, those: str) -> str:
    return " ".join(a + b for a, b in zip(these, those, strict=True)) + " "


def _between(first: str, last: str) -> str:
    return "".join(map(chr, range(ord(first), ord(last) + 1)))


_ACCENTED = "ÀÁÂÃÄÅÆÇÈÉÊËÌÍÎÏÐÑÒÓÔÕÖØÙÚÛÜÝÞĀĂĄĆČĎĐĒĖĘĚĞĢĪĮĶĻĽŁŃŅŇŌŐŒŘŚŞŠŤŪŮŰŲŹŻŽȘȚ"
_GREEK_TWINS, _LATIN_TWINS = "ΑΒΕΖΗΙΚΜΝΟΡΤΥΧ", "ABEZHIKMNOPTYX"
_RUSSIAN, _OTHER_CYRILLIC = _between("А", "Я") + "Ё", "ҐЄІЇЎЂЈЉЊЋЏЃЌЅ"
_ARABIC, _ARABIC_TWINS = "ابتثجحخدذرزسشصضطظعغفقلمنهو", "Iا lا 1ا ıا oه "
_HIRAGANA, _KATAKANA, _HAN = _between("ぁ", "ん"), _between("ァ", "ヶ"), _between("一", "龥")
_KATAKANA_TWINS, _HAN_TWINS = "カロニエータトハ", "力口二工一夕卜八"

CAPITALS = Alphabet(
    "Latin",
    ascii_uppercase,
    _ACCENTED + "İ",
    "0O 1I lI iI |I ıI 5S 2Z 6G 8B ×X ○O 〇O " + _pairs(_GREEK_TWINS, _LATIN_TWINS),
)
SMALL = Alphabet("Latin", ascii_lowercase, _ACCENTED.lower() + "ßı", "0o 1l Il |l 5s 9g ×x αa οo")
GREEK = Alphabet(
    "Greek",
    "ΑΒΓΔΕΖΗΘΙΚΛΜΝΞΟΠΡΣΤΥΦΧΨΩ",
    "",
    "0Ο 1Ι lΙ |Ι FΓ rΓ ^Λ ≡Ξ 三Ξ ⊖Θ ×Χ "
    + _pairs(_LATIN_TWINS + "aiknoptuvwxyz", _GREEK_TWINS + "ΑΙΚΗΟΡΤΥΝΩΧΥΖ"),
    mistaken={"Α": "ΛΔ", "Ε": "ΣΞ", "Ο": "ΘΦΩ", "Τ": "Γ", "Υ": "Ψ", "C": "Σ", "Q": "Ω", "2": "ΣΩ"}
    | {"Η": "Π", "Μ": "Π", "Ν": "Π", "Ι": "Π "},  # Π is often read as two of Ι.
)
SMALL_GREEK = Alphabet("Greek", _between("α", "ω"), "άέήίόύώ", "Σσ aα vν uυ pρ ıι yγ nη wω")
DIGITS = Alphabet("digits", digits, "", "O0 o0 I1 l1 ı1 З3 S5")
WESTERN = (
    CAPITALS,
    SMALL,
    GREEK,
    SMALL_GREEK,
    DIGITS,
    Alphabet("Cyrillic", _RUSSIAN, _OTHER_CYRILLIC, "0О 3З YУ lІ ΛЛ ΔД"),
    Alphabet("Cyrillic", _RUSSIAN.lower(), _OTHER_CYRILLIC.lower(), "0о 3з 6б φф"),
    Alphabet("Hebrew", "אבגדהוזחטיכלמנסעפצקרשת", "ךםןףץ", "Iו 1ו lן ıו oס nח"),
    Alphabet("Arabic", _ARABIC + "كيةى", "ءآأإؤئپچژکگ", _ARABIC_TWINS),
    Alphabet("Arabic", _ARABIC + "پچژکگی", "ءآأإؤئكية", _ARABIC_TWINS),  # Persian
)
"""The alphabets that the cell reader reads."""
EASTERN = (
    Alphabet(
        "Japanese", _HIRAGANA + "ー", _KATAKANA + _HAN, "ヘへ ベべ ペぺ リり 一ー -ー —ー <く 〈く"
    ),
    Alphabet(
        "Japanese",
        _KATAKANA + "ー",
        _HIRAGANA + _HAN,
        "へヘ べベ ぺペ りリ -ー —ー /ノ 才オ 千チ 三ミ □ロ " + _pairs(_HAN_TWINS, _KATAKANA_TWINS),
    ),
    Alphabet(
        "Chinese",
        _HAN,
        _HIRAGANA + _KATAKANA,
        "-一 —一 □口 +十 " + _pairs(_KATAKANA_TWINS, _HAN_TWINS),
    ),
)
"""Those that are left to the recogniser."""


def alphabet_for(grid: Grid) -> Alphabet:
    """The alphabet that has the most of a grid's letters."""
    cells = set(grid.alphabet.values())
    return max(WESTERN + EASTERN, key=lambda alphabet: len(cells.intersection(alphabet.usual)))
