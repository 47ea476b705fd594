"""What each request may hold. The library judges the values, and supplies the defaults."""

import io
from typing import Literal

from pydantic import Base64Bytes, BaseModel, ConfigDict, Field, StrictInt


class Upload(io.BytesIO):
    """A file that was sent. Its name gives its kind, and is never looked for on the server."""

    def __init__(self, data: bytes, name: str) -> None:
        super().__init__(data)
        self.name = name


class Form(BaseModel):
    """A field that is not known is refused, since it may be a misspelled one."""

    model_config = ConfigDict(extra="forbid", allow_inf_nan=False, use_attribute_docstrings=True)


class WordsForm(Form):
    """The words of one puzzle."""

    words: list[str] | dict[str, str] | str = []
    """Each exactly as it is to be listed; or each with its clue; or the text of a list file."""
    clues: dict[str, str] = {}
    title: str | None = None


class GridOptions(Form):
    """The options of the library's `make_book`."""

    size: StrictInt | str | tuple[StrictInt, StrictInt] | None = None
    level: str | list[str] | None = None
    directions: str | list[str] | None = None
    shape: str | list[str] | None = None
    """A name, or a pattern as text or rows."""
    message: str | None = None
    seed: StrictInt | None = None
    overlap: bool | None = None
    avoid: list[str] | None = None
    include: list[str] | None = None
    language: str | None = None
    pick: StrictInt | None = None
    fill: bool | None = None
    copies: StrictInt = 1


class PageOptions(Form):
    """The options of the library's `write`."""

    paper: str | None = None
    large_print: bool | None = None
    lower_case: bool | None = None
    font: Base64Bytes | None = None
    """A TrueType file, in base 64."""
    key: bool | None = None
    list: str | None = None
    sort: bool | None = None
    instructions: str | None = None
    book: bool | None = None
    author: str | None = None
    keys_per_page: StrictInt | None = None


WordLists = list[WordsForm]  # named here, since `list` is a field of the class below


class MakeForm(WordsForm, GridOptions, PageOptions):
    """Puzzles to make."""

    lists: WordLists = []
    """Several lists, in place of `words`, for a puzzle each."""
    columns: str | None = None
    format: str = "json"
    puzzle: StrictInt | None = Field(None, ge=1)
    """Only this one of several puzzles, from 1."""


class PreviewForm(MakeForm):
    """A page of the PDF that `make` would give."""

    page: StrictInt = Field(1, ge=1)


class Point(Form):
    x: float = Field(ge=-10_000, le=10_000)
    y: float = Field(ge=-10_000, le=10_000)


class Picture(Form):
    """A picture as `/api/read` gave it. Lengths are in cells."""

    address: str
    width: float = Field(ge=1)
    height: float
    centres: list[list[Point | None]]


class Doubt(Form):
    row: StrictInt
    column: StrictInt
    others: tuple[str, ...]


class AnswerForm(Form):
    """A puzzle as `/api/read` gave it, perhaps mended since."""

    grid: list[list[str | None]]
    words: list[str] = []
    title: str | None = None
    clues: dict[str, str] = {}
    left_out: list[str] = []
    message: str | None = None
    language: str | None = None
    doubtful: list[Doubt] = []
    picture: Picture | None = None
    format: Literal["json", "pdf", "png", "txt"] | None = None
    """For a file in place of what the app's page shows. Text is the puzzle without answers."""
