"""Rebuilds the built-in dictionary from Debian's scowl package: python tools/make_english.py"""

import re
from pathlib import Path

from wordseek.languages.lists import offensive

LEXICON = Path(__file__).parent.parent / "src/wordseek/languages"
ENDINGS = ["s", "es", "ed", "ing", "y", "ier", "iest", "ily", "iness", "ally", "ly"]
# Words that only look like forms of an offensive one.
KEPT = """
assess assessed butted butting cocked cocking cocky cockier cockiest cockily cockiness pricked
pricking prickly spices spiced spicing spicy spicier spiciest spiciness spikes spiked spiking
spiky spikier spikiest spaces spaced spacing spacy tardy tardier tardiest tardily tardiness muffed
muffing buttes spunky spunkier spunkiest damned damning heroines assesses assessing fondly pasties
pimply raps shaggy shaggier shaggiest spacier spaciest tests tested testing testy testier testiest
""".split()


def forms(word: str) -> set[str]:
    stems = {word, word.removesuffix("e"), word + word[-1]}
    return {word} | {stem + ending for stem in stems for ending in ENDINGS}


words = {
    word
    for kind in ("english", "american", "british")
    for tier in (10, 20, 35, 40)
    for word in Path(f"/usr/share/dict/scowl/{kind}-words.{tier}").read_text("utf-8").split()
    if re.fullmatch("[a-z]{2,}", word)
}
barred = {form for word in offensive() for form in forms(word)} - set(KEPT)
(LEXICON / "english.txt").write_text("\n".join(sorted(words - barred)) + "\n")
print("left out:", *sorted(words & barred - offensive()))
notice = Path("/usr/share/doc/scowl/copyright").read_text("utf-8")
(LEXICON / "NOTICE").write_text(
    "english.txt is made from tiers 10 to 40 of SCOWL by tools/make_english.py.\n"
    "SCOWL's notices follow.\n\n" + notice[notice.index("The collective work") :],
    "utf-8",
)
