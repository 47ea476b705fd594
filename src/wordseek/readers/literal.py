"""Parses JSON, and the array literals in JavaScript or Python source. Nothing is run."""

import json
import re
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from wordseek.model.errors import PuzzleError

MAX_DEPTH = 32
LARGE_JSON = (
    1_000_000  # characters: json would make an object of every cell, so we parse more ourselves
)
LONG_ROW = 200  # characters: a shorter list is quick enough an item at a time
BETWEEN = " \t,;|'\""
_SPACING = re.compile(f"[^{BETWEEN}]([{BETWEEN}]*)")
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
_CONTROLS = {"n": "\n", "t": "\t", "r": "\r", "b": "\b", "f": "\f"}
_ESCAPE = re.compile(r"\\(u[0-9a-fA-F]{4}|x[0-9a-fA-F]{2}|.)")


class Row(str):
    """A long list of single letters, kept as one string."""


def cells_of(line: str) -> str | None:
    """The cells of a row of evenly separated single characters, or None.

    >>> cells_of("['a', 'b', 'c'],"), cells_of("ABC"), cells_of("A B CH")
    ('abc', 'ABC', None)
    """
    body = line.rstrip(BETWEEN + "]\r\n").lstrip(BETWEEN + "[")
    spacing = _SPACING.match(body)
    if not spacing:
        return None
    period = len(spacing[1]) + 1
    cells = body[::period]
    if (len(body) - 1) % period or any(mark in cells for mark in BETWEEN + ":"):
        return None
    even = all(body[at::period] == mark * (len(cells) - 1) for at, mark in enumerate(spacing[1], 1))
    return cells if even else None


def looks_like_literal(text: str) -> bool:
    """Whether text begins as JSON does, or as source code that gives a name to a list."""
    return bool(_OPENING.match(text[:5000]))


def parse(text: str) -> Any:
    """A document's one value or, for source code, its literals by the names that they are given.

    >>> parse("const grid = [['a', 'b',], ['c', null]]; // two rows")
    {'grid': [['a', 'b'], ['c', None]]}
    """
    if len(text) < LARGE_JSON:
        with suppress(ValueError, RecursionError):  # our parser says where, or reads it after all
            return json.loads(text)
    values: dict[str, Any] = {}
    for name, value in _Parser(text).literals():
        if (
            name.startswith("+")
            and isinstance(value, list)
            and isinstance(values.get(name[1:]), list)
        ):
            values[name[1:]] += value
        else:
            values[name if name and name not in values else f"{name}{len(values)}"] = value
    return values["0"] if list(values) == ["0"] else values


class _Parser:
    def __init__(self, text: str) -> None:
        self._text, self._at = text, 0

    def literals(self) -> Iterator[tuple[str, Any]]:
        """Each literal and its name, which begins with + if it is added to one of that name."""
        name = before = last = ""
        while token := self.take():
            symbol = token[1]
            if added := self._added_to(symbol, last if before == ";" else before):
                name, symbol = f"+{added}", "="
            elif token[0] == "name" and self.peek() in ("=", ":") and before != ":":
                name = symbol
            elif self._begins_literal(token, before):
                yield from self._literal(
                    token, name, is_wanted=not before or bool(_WANTED.search(name))
                )
                last, name, symbol = name.lstrip("+"), "", ";"
            before = symbol

    def _added_to(self, symbol: str, before: str) -> str:
        """The name of the list that `+`, `+=` or a call such as `.append` adds to."""
        call = re.fullmatch(r"(\w+)\.(?:append|push)", symbol)
        return call[1] if call else before if symbol == "+" else ""

    def _literal(
        self, token: tuple[str, str], name: str, is_wanted: bool
    ) -> Iterator[tuple[str, Any]]:
        try:
            yield name, self.value(token, 1)
        except PuzzleError:
            if is_wanted:  # other brackets are only code
                raise

    def _begins_literal(self, token: tuple[str, str], before: str) -> bool:
        kind, symbol = token
        if kind == "string":
            return before == "="
        return symbol in _CLOSERS and before in _INTRODUCERS and self.peek() != "]"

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
        if kind == "name" and self.peek() != "(":
            is_number = symbol.isdecimal() and len(symbol) < 100
            return int(symbol) if is_number else _CONSTANTS.get(symbol.lower(), symbol)
        if symbol in ("list", "Array.from"):
            return next(iter(self.value(self.take(), depth + 1)), None)
        return self._collection(symbol, depth)

    def _collection(self, opener: str, depth: int) -> Any:
        if opener not in _CLOSERS:
            raise self.error(f"expected a letter in quotes or a list, not {opener[:20]!r}; mend it")
        if depth > MAX_DEPTH:
            raise self.error(f"lists are nested more than {MAX_DEPTH} deep; give the rows alone")
        flat = self._flat() if opener == "[" else None
        return flat or self._items(_CLOSERS[opener], depth)

    def _flat(self) -> Row | list[Any] | None:
        """A long list that holds no others, in one step if it is single letters or JSON."""
        end = self._text.find("]", self._at) if self.peek() not in "[{" else 0
        body = self._text[self._at : max(end, 0)]
        text = body.replace("\r", " ").replace("\n", " ").strip().rstrip(",")
        if len(text) < LONG_ROW or "[" in text or "{" in text:
            return None
        flat: Row | list[Any] | None = _letters(text)
        with suppress(ValueError):
            flat = flat or json.loads(f"[{body}]")
        if flat:
            self._at = end + 1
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


def _letters(text: str) -> Row | None:
    is_quoted = text[0] == text[2] == text[-1] and text[0] in "'\"" and "\\" not in text
    return Row(cells_of(text) or "") if is_quoted else None


def _unquoted(string: str) -> str:
    quotes = 3 if len(string) > 5 and string[:3] in ('"""', "'''") else 1
    text = string[quotes:-quotes]
    if "\\" not in text:
        return text
    text = _ESCAPE.sub(
        lambda m: chr(int(m[1][1:], 16)) if m[1][1:] else _CONTROLS.get(m[1], m[1]), text
    )
    return text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")  # joins \u pairs
