"""The word lists that puzzles are made from."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import repeat
from random import Random

from wordseek.making.options import concerning
from wordseek.model.errors import PuzzleError
from wordseek.model.letters import bare, fold, identity
from wordseek.model.word_list import WordList
from wordseek.model.words import checked, distinct

Words = WordList | Iterable[str]
"""A word list. A mapping's values are its words' clues."""


def list_of(words: Words, title: str | None, clues: Mapping[str, str]) -> WordList:
    """A tidy list: each word once, with single spaces. `title` and `clues` replace its own."""
    if not isinstance(title, str | None):
        raise PuzzleError(f"the title is {title!r}; give a string", "title")
    given = words if isinstance(words, WordList) else _as_list(words)
    with concerning("words"):
        entries = [_tidy(word) or word for word in checked(given.words)]
    if not entries:
        raise PuzzleError("there are no words; give some", "words")
    listed, known = distinct(entries), _by_identity(clues_of(given.clues)) | _by_identity(clues)
    return replace(
        given,
        words=listed,
        title=title or given.title,
        clues={word: known[identity(word)] for word in listed if identity(word) in known},
        notes=tuple(f"{word} is listed again, and placed once" for word in repeated(entries)),
    )


def repeated(words: Sequence[str]) -> list[str]:
    """The words that are listed more than once."""
    times = Counter(map(identity, words))
    return [word for word in distinct(words) if times[identity(word)] > 1]


def clues_of(clues: object) -> dict[str, str]:
    """The `clues` argument, less any that are empty."""
    if clues is None:
        return {}
    if not isinstance(clues, Mapping) or not all(
        isinstance(word, str) and isinstance(clue, str | None) for word, clue in clues.items()
    ):
        raise PuzzleError("give the clues as a mapping from each word to a string", "clues")
    return {word: _tidy(clue) for word, clue in clues.items() if clue and clue.strip()}


def refuse_stray_clues(clues: Mapping[str, str], lists: Iterable[WordList]) -> None:
    """A clue for a word that no list has would be dropped in silence."""
    listed = {identity(word) for each in lists for word in each.words}
    for word in clues:
        if identity(_tidy(word)) not in listed:
            raise PuzzleError(f"{word} has a clue but is not listed; add it to the words", "clues")


def picks(words: WordList, count: int | None, seed: int) -> Iterator[WordList]:
    """A list for each puzzle in turn: the whole one, or `count` of its words in their own order.

    No word is picked again until all have been.
    """
    if count is None:
        return repeat(words)
    if count > len(words.words):
        raise PuzzleError(
            f"the list has only {len(words.words):,} words, so {count:,} cannot be picked", "pick"
        )
    hands = _hands(words.words, count, Random(f"pick {seed}"))
    return (replace(words, words=tuple(filter(hand.__contains__, words.words))) for hand in hands)


def _hands(words: Sequence[str], count: int, chance: Random) -> Iterator[set[str]]:
    """Deals from a shuffled deck, under which the other words go when it runs low."""
    deck: list[str] = []
    while True:
        if len(deck) < count:
            left = set(deck)
            others = [word for word in words if word not in left]
            deck += chance.sample(others, len(others))
        hand = _hand(deck, count)
        deck = [word for word in deck if word not in hand]
        yield hand


def _hand(deck: list[str], count: int) -> set[str]:
    """The first words of the deck. One that is another's reverse waits, if it can."""
    hand, waiting, reverses = list[str](), list[str](), set[str]()
    for word in deck:
        if len(hand) == count:
            break
        letters = fold(bare(word))
        if letters in reverses:
            waiting.append(word)
        else:
            hand.append(word)
            reverses.add(letters[::-1])
    return set((hand + waiting)[:count])


def _as_list(words: Iterable[str]) -> WordList:
    with concerning("words"):
        listed = checked(words)
    return WordList(listed, clues=words if isinstance(words, Mapping) else {})


def _by_identity(clues: Mapping[str, str]) -> dict[str, str]:
    return {identity(_tidy(word)): clue for word, clue in clues.items()}


def _tidy(text: str) -> str:
    return " ".join(text.split())
