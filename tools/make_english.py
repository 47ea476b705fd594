"""Rebuilds the built-in dictionary from Debian's scowl package: python tools/make_english.py"""

import re
from pathlib import Path

from wordseek.languages.offensive import offensive

LEXICON = Path(__file__).parent.parent / "src/wordseek/languages"
SCOWL = Path("/usr/share/dict/scowl")
# SCOWL's lists, from common to rare, and the shortest word taken from each. A rare word that is
# short is nearly always in a grid by chance; one that is long nearly never is.
SHORTEST = {
    **dict.fromkeys(["words.10", "words.20", "words.35", "words.40"], 2),
    **dict.fromkeys(["upper.10", "upper.35", "upper.40"], 3),
    **dict.fromkeys(["words.50", "upper.50", "proper-names.50"], 4),
    **dict.fromkeys(["words.55", "words.60"], 6),
    "words.70": 8,
}
ENDINGS = ["s", "es", "ed", "ing", "y", "ier", "iest", "ily", "iness", "ally", "ly"]
# Words that only look like forms of an offensive one.
KEPT = """
assess assessed butted butting cocked cocking cocky cockier cockiest cockily cockiness pricked
pricking prickly spices spiced spicing spicy spicier spiciest spiciness spikes spiked spiking
spiky spikier spikiest spaces spaced spacing spacy tardy tardier tardiest tardily tardiness muffed
muffing buttes spunky spunkier spunkiest damned damning heroines assesses assessing fondly pasties
pimply raps shaggy shaggier shaggiest spacier spaciest tests tested testing testy
testier testiest duchy hoary japes pubs rapier
""".split()
# The rarer lists hold slurs, and compounds of coarse words, that no list of whole words foresees.
COARSE = re.compile(
    "(?<!mi)shit|fuck|whor[ei]|^(nigg[ae]|negr[io]|jigab|pickanin|honk(y|ies)|fellat|masturb|sodom"
    "|slutt|pissoir|porn|catamit|pederas|paederas|[qo].{3,4}roons?$|mulatt|blackamoor|chinam[ae]n"
    "|kaffir|half(breed|caste)|mongoloid|hottentot|shiksa|poofter|cunnil|p(a?)edophil|bugger"
    "|gringo|raunch|smut|sleaz|schizo|frigg|goddam|floozy|rapers|pussi|horni|gigolo|masochis)"
)


def forms(word: str) -> set[str]:
    """A word with each ending, whether or not that makes a word."""
    stems = {word, word.removesuffix("e"), word + word[-1]}
    return {word} | {stem + ending for stem in stems for ending in ENDINGS}


def listed(name: str, shortest: int) -> set[str]:
    """One of SCOWL's lists in every spelling, less abbreviations, possessives and short words."""
    paths = [SCOWL / f"{spelling}-{name}" for spelling in ("english", "american", "british")]
    found = {word for path in paths if path.exists() for word in path.read_text("utf-8").split()}
    plain = (word for word in found if re.fullmatch("[A-Za-z][a-z]+", word))
    return {word.lower() for word in plain if len(word) >= shortest}


def main() -> None:
    """Writes the dictionary and its notice, and prints the words that were left out."""
    words = {word for name, shortest in SHORTEST.items() for word in listed(name, shortest)}
    barred = {form for word in offensive() for form in forms(word.lower())} - set(KEPT)
    barred |= set(filter(COARSE.search, words))
    (LEXICON / "english.txt").write_text("\n".join(sorted(words - barred)) + "\n")
    print("left out:", *sorted(words & barred))
    notice = Path("/usr/share/doc/scowl/copyright").read_text("utf-8")
    (LEXICON / "NOTICE").write_text(
        "english.txt is made from tiers 10 to 70 of SCOWL by tools/make_english.py.\n"
        "SCOWL's notices follow.\n\n" + notice[notice.index("The collective work") :],
        "utf-8",
    )


if __name__ == "__main__":
    main()
