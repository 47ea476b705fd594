"""Text stored as a code for each letter: one byte where that will do, whatever the script."""

import codecs
import io
import re
import sys
from collections.abc import Callable

CHUNK = 1 << 18  # cells handled at a time, so that several passes find them in the cache
# Listing letters is slow, so it is done only where a new one turns up: first for this many
# characters, and then for GROWTH times as many.
SAMPLE, GROWTH = 1024, 8
IDEOGRAPHS = range(0x3400, 0xA000), range(0xAC00, 0xD800)
"""Chinese characters and Korean syllables. Each is a whole cell, and is its own folded form."""

_ASCII = "".join(map(chr, range(128)))
_UNUSED = "\ufffe"  # in a table for `codecs`, a byte that stands for nothing
_ORDER, _HIGH_BYTE = ("le", 1) if sys.byteorder == "little" else ("be", 0)
_ENCODINGS = {1: "latin-1", 2: f"utf-16-{_ORDER}", 4: f"utf-32-{_ORDER}"}
_IDEOGRAPH_BYTES = bytes(point // 256 for block in IDEOGRAPHS for point in block[::256])


def packed(codes: str, size: int) -> bytes:
    """Code points, at `size` bytes each."""
    return codes.encode(_ENCODINGS[size], "surrogatepass")


def unpacked(codes: bytes | memoryview, size: int) -> str:
    """Codes of `size` bytes each, as code points."""
    return str(codes, _ENCODINGS[size], "surrogatepass")


class Coder:
    """Takes text a chunk at a time. `size` is the number of bytes in a code:

    1 for ASCII, which keeps its own codes, and up to 128 other letters;
    2 for a long text of ideographs alone, whose letters are not listed;
    4 for any other, in which a code is a code point, as it is at 2.

    >>> coder = Coder()
    >>> coder.add("ДA"), coder.add("Д!", is_allowed=str.isalpha)
    (True, False)
    >>> coder.data(), coder.letters, coder.codes()
    (b'\\x80A', 'AД', 'A\\x80')
    """

    def __init__(self) -> None:
        self.size = 1
        self.letters = ""
        """Each letter that has been met."""
        self._table = _ASCII  # the letter for each byte
        self._data = io.BytesIO()

    def add(self, text: str, is_allowed: Callable[[str], bool] = bool) -> bool:
        """Add a chunk, unless it has new letters that are not allowed."""
        if not self.letters and self._store_ideographs(text):
            return True
        if self.size == 2:
            earlier, self.size, self._data = unpacked(self.data(), 2), 1, io.BytesIO()
            self.add_listed(earlier)
        return self.add_listed(text, is_allowed)

    def add_listed(self, text: str, is_allowed: Callable[[str], bool] = bool) -> bool:
        """The same, but its letters are listed even if they are ideographs."""
        sample, at = SAMPLE, self._store(text) if self.letters or not text else 0
        while at is not None:
            new = "".join(sorted(set(text[at : at + sample]).difference(self.letters)))
            if not is_allowed(new):
                return False
            self._meet(new)
            sample, at = sample * GROWTH, self._store(text)
        return True

    def data(self) -> bytes:
        """The text's codes."""
        return self._data.getvalue()

    def codes(self) -> str:
        """The code of each of the `letters`, as a code point."""
        return (
            _encoded(self.letters, self._table).decode("latin-1")
            if self.size == 1
            else self.letters
        )

    def _meet(self, new: str) -> None:
        self.letters += new
        table = self._table + "".join(letter for letter in new if not letter.isascii())
        if self.size == 1 and (len(table) > 256 or _UNUSED in new):
            earlier = codecs.charmap_decode(self.data(), "strict", self._table)[0]
            self.size, self._data = 4, io.BytesIO()
            self._data.write(packed(earlier, 4))
        self._table = table

    def _store(self, text: str) -> int | None:
        """Store a chunk, or say where in it a new letter is."""
        if self.size == 4:
            known = re.match(f"[{re.escape(self.letters)}]*", text)
            if known and known.end() < len(text):
                return known.end()
            self._data.write(packed(text, 4))
            return None
        if text.isascii():
            data = text.encode()
            new = data.translate(None, self.letters.encode("ascii", "ignore"))
        else:
            try:
                data = _encoded(text, self._met_table())
            except UnicodeEncodeError as error:
                return error.start
            new = b"\0" if 0 in data and "\0" not in self.letters else b""
        if new:
            return data.index(new[0])
        self._data.write(data)
        return None

    def _met_table(self) -> str:
        """The table less the letters not yet met, except NUL, which `codecs` needs for speed."""
        met = {"\0", *self.letters}
        return "".join([letter if letter in met else _UNUSED for letter in self._table])

    def _store_ideographs(self, text: str) -> bool:
        if text.isascii() or (self.size != 2 and len(text) < CHUNK):
            return False
        data = packed(text, 2)
        if data[_HIGH_BYTE::2].translate(None, _IDEOGRAPH_BYTES):
            return False
        self.size = 2
        self._data.write(data)
        return True


def _encoded(text: str, table: str) -> bytes:
    if text.isascii():
        return text.encode()
    return codecs.charmap_encode(text, "strict", codecs.charmap_build(table))[0]


def recode(codes: bytes | memoryview, size: int, table: dict[int, int]) -> bytes:
    """Each code that is in `table` replaced, without a second copy of a large grid's codes."""
    if size > 1:
        return packed(unpacked(codes, size).translate(table), size)
    lookup, result = bytes.maketrans(bytes(table), bytes(table.values())), io.BytesIO()
    for at in range(0, len(codes), CHUNK):
        result.write(bytes(codes[at : at + CHUNK]).translate(lookup))
    return result.getvalue()
