"""Parses JSON, and the array literals in JavaScript or Python source. Nothing is run."""

import json
import re
from contextlib import suppress
from typing import Any

from wordseek.model.errors import PuzzleError
from wordseek.readers.bulk import LARGE, cells_of

MAX_DEPTH = 32
_SKIP = r"(?:\s+|```\w*|(?://|#)[^\n]*|/\*(?s:.*?)(?:\*/|\Z))*+"
_STRING = (
    r"""[rbu]?(?:"{3}(?s:.*?)"{3}|'{3}(?s:.*?)'{3}|`[^`]*+`"""
    r"""|"(?:[^"\\\n]++|\\.)*+"|'(?:[^'\\\n]++|\\.)*+')"""
)
_TOKEN = re.compile(rf"{_SKIP}(?:(?P<string>{_STRING})|(?P<name>[-+\w.$]+)|(?P<mark>\S)|\Z)")
_OPENING = re.compile(
    rf"{_SKIP}(?:\[\s*[\[\"'{{\]]|\{{|ipuz\(|[\w .\[\]:]{{1,60}}=[\w .(]{{0,20}}[\[{{])"
)
_SPLITTING = re.compile(r"""\.(split|toCharArray)\((''|"")?\)""")
_CLOSERS = {"[": "]", "{": "}", "(": ")"}
_INTRODUCERS = ("", "=", "(", "default", "]")  # what may stand before a literal
_WANTED = re.compile("^(grid|puzzle|matrix|board|table|words)$", re.I)
_CONSTANTS = {"true": True, "false": False, "null": None, "none": None, "undefined": None}
_CONTROLS = {"n": "\n", "t": "\t", "r": "\r"}
_ESCAPE = re.compile(r"\\(u[0-9a-fA-F]{4}|x[0-9a-fA-F]{2}|.)")


class Row(str):
    """A long list of single letters, kept as one string."""


def looks_like_literal(text: str) -> bool:
    return bool(_OPENING.match(text[:5000]))


def parse(text: str) -> Any:
    """A document's one value or, for source code, its literals by the names that they are given.

    >>> parse("const grid = [['a', 'b',], ['c', null]]; // two rows")
    {'grid': [['a', 'b'], ['c', None]]}
    """
    if len(text) < 50 * LARGE:
        try:
            return json.loads(text)
        except (ValueError, RecursionError):
            pass  # the parser below says where, or reads it after all
    parser, name, before = _Parser(text), "", ""
    values: dict[str, Any] = {}
    while token := parser.take():
        kind, symbol = token
        if kind == "name" and parser.peek() in ("=", ":") and before != ":":
            name = symbol
        elif (kind, before) == ("string", "=") or (
            symbol in _CLOSERS and before in _INTRODUCERS and parser.peek() != "]"
        ):
            try:
                values[name or str(len(values))] = parser.value(token, 1)
            except PuzzleError:
                if not before or _WANTED.search(name):  # other brackets are only code
                    raise
            name = symbol = ";"
        before, name = symbol, name.strip(";")
    return values["0"] if list(values) == ["0"] else values


class _Parser:
    def __init__(self, text: str) -> None:
        self._text, self._at = text, 0

    def take(self) -> tuple[str, str] | None:
        token = _TOKEN.match(self._text, self._at)
        assert token
        self._at = token.end()
        return (token.lastgroup, token[token.lastgroup]) if token.lastgroup else None

    def peek(self) -> str:
        at, token = self._at, self.take()
        self._at = at
        return token[1] if token else "\0"

    def error(self, message: str) -> PuzzleError:
        return PuzzleError(f"line {self._text.count(chr(10), 0, self._at) + 1}: {message}")

    def value(self, token: tuple[str, str] | None, depth: int) -> Any:
        if not token:
            raise self.error("the file ends inside a list; close its brackets")
        kind, symbol = token
        if kind == "string":
            call = _SPLITTING.match(self._text, self._at)
            self._at = call.end() if call else self._at
            return _unquoted(symbol.lstrip("rbu"))
        if kind == "name" and symbol in ("list", "Array.from") and self.peek() == "(":
            return next(iter(self.value(self.take(), depth + 1)), None)
        if kind == "name" and self.peek() != "(":
            is_number = symbol.isdecimal() and len(symbol) < 19
            return int(symbol) if is_number else _CONSTANTS.get(symbol.lower(), symbol)
        if symbol not in _CLOSERS:
            raise self.error(f"expected a letter in quotes or a list, not {symbol[:20]!r}; mend it")
        if depth > MAX_DEPTH:
            raise self.error(
                f"lists are nested more than {MAX_DEPTH} deep; give the grid's rows alone"
            )
        return (symbol == "[" and self._flat()) or self._items(_CLOSERS[symbol], depth)

    def _flat(self) -> Row | list[Any] | None:
        """A long list that holds no others, in one step if it is single letters or JSON."""
        end = self._text.find("]", self._at) if self.peek() not in "[{" else 0
        body = self._text[self._at : max(end, 0)]
        text = body.replace("\r", " ").replace("\n", " ").strip().rstrip(",")
        if len(text) < 200 or "[" in text or "{" in text:
            return None
        quoted = text[0] == text[2] == text[-1] and text[0] in "'\"" and "\\" not in text
        flat: Row | list[Any] = Row(quoted * (cells_of(text) or ""))
        with suppress(ValueError):
            flat = flat or json.loads(f"[{body}]")
        self._at = end + 1 if flat else self._at
        return flat

    def _items(self, closer: str, depth: int) -> Any:
        items, fields = [], {}
        while (token := self.take()) != ("mark", closer):
            item = self.value(token, depth + 1)
            if closer == "}" and self.peek() == ":":
                self.take()
                fields[str(item)] = self.value(self.take(), depth + 1)
            else:
                items.append(item)
            if self.peek() == ",":
                self.take()
        return fields or items


def _unquoted(string: str) -> str:
    quotes = 3 if len(string) > 5 and string[:3] in ('"""', "'''") else 1
    text = string[quotes:-quotes]
    if "\\" not in text:
        return text
    text = _ESCAPE.sub(
        lambda m: chr(int(m[1][1:], 16)) if m[1][1:] else _CONTROLS.get(m[1], m[1]), text
    )
    return text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")  # joins \u pairs
