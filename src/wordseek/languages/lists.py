"""The word lists that come with wordseek."""

from functools import cache
from importlib.util import find_spec
from pathlib import Path

_HERE = Path(__file__).parent


@cache
def english() -> tuple[str, ...]:
    """Common English words, American and British, in lower case and without offensive ones."""
    return tuple((_HERE / "english.txt").read_text("ascii").split())


@cache
def frowned_on() -> frozenset[str]:
    """better-profanity's list and our additions: the offensive words, and many milder ones."""
    spec = find_spec("better_profanity")  # importing it would build a filter that we do not use
    assert spec and spec.origin
    listed = Path(spec.origin).with_name("profanity_wordlist.txt").read_text("utf-8").lower()
    words = {word for word in listed.split("\n") if word.isalpha() and len(word) > 2}
    return frozenset(words | _listed("rude.txt") | _listed("mild.txt"))


@cache
def offensive() -> frozenset[str]:
    """The words that no puzzle may show by chance."""
    return frowned_on() - _listed("innocent.txt") - _listed("mild.txt")


def _listed(name: str) -> set[str]:
    lines = (_HERE / name).read_text("ascii").splitlines()
    return {word for line in lines if not line.startswith("#") for word in line.split()}
