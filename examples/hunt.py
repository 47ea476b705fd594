"""The Hunt-a-Word contest problem in one file: reads huntin.txt and writes huntout.txt."""

from pathlib import Path

tokens = Path("huntin.txt").read_text("utf-8-sig").upper().split()
height, width = int(tokens[0]), int(tokens[1])
# A gap ends each row, so a direction is a fixed step and no word wraps round an edge.
text, stride = " ".join(tokens[2 : 2 + height]) + " ", width + 1
steps = [-stride, 1 - stride, 1, stride + 1, stride, stride - 1, -1, -stride - 1]
names = ["N", "NE", "E", "SE", "S", "SW", "W", "NW"]
zeros = dict.fromkeys(map(ord, text), "0")
cells = {x: int(text[::-1].translate(zeros | {ord(x): "1"}), 2) for x in set(text)}


def first_match(word: str) -> str:
    """Sets of cells are the bits of an integer, so each letter is tried everywhere at once."""
    found = []
    for way, step in enumerate(steps):
        starts = -1 if len(word) > 1 or names[way] == "E" else 0
        for i, letter in enumerate(word):
            here = cells.get(letter, 0)
            starts &= here >> i * step if step > 0 else here << i * -step
            if not starts:
                break
        else:
            found.append(((starts & -starts).bit_length() - 1, way))
    if not found:
        return "NOT FOUND"
    cell, way = min(found)
    return f"{cell // stride + 1} {cell % stride + 1} {names[way]}"


Path("huntout.txt").write_text("".join(first_match(word) + "\n" for word in tokens[3 + height :]))
