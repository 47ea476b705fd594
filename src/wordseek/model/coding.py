"""Text stored at one byte a letter, whatever its script."""

import codecs
import io

try:
    from wordseek.model._letters import distinct, places
except ImportError:

    def distinct(text: str, /) -> str:
        """Each character of the text once, in the order in which they first come."""
        return "".join(dict.fromkeys(text))

    def places(text: str, letters: str, /) -> bytes:
        """Each character's place among at most 256 letters, which must include it."""
        return text.translate({ord(letter): n for n, letter in enumerate(letters)}).encode(
            "latin-1"
        )


Codes = bytes | memoryview | str
"""A code per letter. Text with more than 128 letters beyond ASCII stays a str of code points."""

CHUNK = 1 << 18  # cells handled at a time, so that several passes find them in the cache
_ASCII = "".join(map(chr, range(128)))


class Coder:
    """Takes text a chunk at a time. ASCII keeps its own codes.

    >>> coder = Coder()
    >>> for chunk in ("ДA", "Д"):
    ...     coder.add(chunk, coder.unmet(chunk))
    >>> coder.letters, coder.finish()
    ('ДA', (b'\\x80A\\x80', '\\x80A'))
    """

    def __init__(self) -> None:
        self.letters = ""
        """Each letter that has been added."""
        self._table = _ASCII  # the letter for each byte
        self._bytes = io.BytesIO()
        self._chunks: list[str] = []  # the text, once bytes will not do

    def unmet(self, text: str) -> str:
        """The letters of a text that have not been added."""
        if text.isascii():
            text = text.encode().translate(None, self.letters.encode("ascii", "ignore")).decode()
        return distinct(self.letters + distinct(text))[len(self.letters) :]

    def add(self, text: str, unmet: str) -> None:
        """Add a chunk, given its `unmet` letters."""
        self.letters += unmet
        table = distinct(self._table + unmet)
        if len(table) <= 256:
            self._bytes.write(text.encode() if text.isascii() else places(text, table))
        elif self._chunks:
            self._chunks.append(text)
        else:
            self._chunks = [
                codecs.charmap_decode(self._bytes.getvalue(), "strict", self._table)[0],
                text,
            ]
        self._table = table

    def finish(self) -> tuple[bytes | str, str]:
        """The text's codes, and the code of each of its `letters` as a code point."""
        if self._chunks:
            return "".join(self._chunks), self.letters
        return self._bytes.getvalue(), places(self.letters, self._table).decode("latin-1")


def recode(codes: bytes | memoryview, table: dict[int, int]) -> bytes:
    """Each code that is in `table` replaced, without a second copy of a large array's codes."""
    lookup, result = bytes.maketrans(bytes(table), bytes(table.values())), io.BytesIO()
    for at in range(0, len(codes), CHUNK):
        result.write(bytes(codes[at : at + CHUNK]).translate(lookup))
    return result.getvalue()
