"""Offensive words, from offensive.toml and from the glin-profanity package. All are folded.

That package's lists are wide but loose: outside English they hold such words as "hammer" and
"Muslim". So they all keep words out of a grid, but only the English one calls a word offensive.
"""

import json
import tomllib
from functools import cache
from importlib.util import find_spec
from pathlib import Path

from wordseek.model.letters import fold

SHORTEST = 3  # letters; two capitals spell nothing to a reader, though two Arabic letters may


@cache
def offensive(code: str | None = "en") -> frozenset[str]:
    """The offensive words of a language or, for None, of every language."""
    words = _ours("offensive", code)
    if code in ("en", None):
        words |= _glin("english") - _ours("mild", "en")
    return words


@cache
def unwanted() -> frozenset[str]:
    """The offensive words of every language, and milder ones that a grid is better without."""
    return offensive(None) | _ours("mild", None) | _glin("*")


@cache
def everyday(code: str | None) -> frozenset[str]:
    """The ordinary words of a language, or of any, that are or resemble offensive ones."""
    return _ours("everyday", code)


def language_names() -> dict[str, str]:
    """The English name for the code of each language whose offensive words are listed."""
    return {code: lists["name"] for code, lists in _table().items()}


def _ours(kind: str, code: str | None) -> frozenset[str]:
    lists = (each.get(kind, "") for name, each in _table().items() if code in (name, None))
    return frozenset(fold(" ".join(lists)).split())


@cache
def _table() -> dict[str, dict[str, str]]:
    return tomllib.loads(Path(__file__).with_name("offensive.toml").read_text("utf-8"))


def _glin(pattern: str) -> frozenset[str]:
    """The single words in the lists of the languages whose names fit a pattern."""
    package = find_spec("glin_profanity")  # importing it would build filters that we do not use
    assert package and package.origin
    files = Path(package.origin).parent.glob(f"data/dictionaries/{pattern}.json")
    entries = (entry for file in files for entry in json.loads(file.read_bytes()).get("words", ()))
    words = fold("\n".join(entry for entry in entries if " " not in entry)).split()
    return frozenset(filter(_is_readable, words))


def _is_readable(word: str) -> bool:
    """Whether it could be read in a grid, as "a$$", "MF" and "SM女王" could not."""
    if word.isupper():
        return word.isalpha() and word[-1].isupper() and len(word) >= SHORTEST
    return word[0].isalpha()
