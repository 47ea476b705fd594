"""Rebuilds the figures by which a list's language is guessed: python tools/make_profiles.py

It needs the wordfreq package.
"""

from collections import Counter
from pathlib import Path

from wordfreq import top_n_list

from wordseek.languages.guessing import PROFILE_LENGTH, letter_groups

CODES = "cs da de en es fi fr hu it nb nl pl pt ro sv tr".split()
HEADING = (
    "# Each language's commonest letter groups, in order. tools/make_profiles.py counts them in\n"
    "# the 15,000 most frequent words of Robyn Speer's wordfreq (data under CC BY-SA 4.0).\n"
)


def profile(code: str) -> str:
    words = (word for word in top_n_list(code, 15_000) if word.isalpha() and len(word) > 2)
    groups = Counter(group for word in words for group in letter_groups(word))
    return " ".join([code, *(group for group, _ in groups.most_common(PROFILE_LENGTH))]) + "\n"


target = Path(__file__).parent.parent / "src/wordseek/languages/profiles.txt"
target.write_text(HEADING + "".join(map(profile, CODES)), "utf-8")
