"""The table that picks a writer by the name of its format."""

from collections.abc import Iterator
from importlib import import_module
from typing import NamedTuple

from wordseek.model.errors import PuzzleError
from wordseek.writers.job import Job


class Format(NamedTuple):
    """Where a writer is, and whether one of its files holds several puzzles."""

    module: str
    function: str
    holds_several: bool = False

    def write(self, job: Job) -> Iterator[str] | Iterator[bytes]:
        """The file's parts. A writer is imported only now, since some are slow to import."""
        writer = getattr(import_module(f"wordseek.writers.{self.module}"), self.function)
        parts: Iterator[str] | Iterator[bytes] = writer(job)
        return parts


FORMATS = {
    "txt": Format("plain", "write_text"),
    "csv": Format("plain", "write_csv"),
    "json": Format("plain", "write_json", holds_several=True),
    "ipuz": Format("plain", "write_ipuz"),
    "svg": Format("pages", "write_svg"),
    "png": Format("pages", "write_png"),
    "jpg": Format("pages", "write_jpeg"),
    "pdf": Format("pages", "write_pdf", holds_several=True),
    "docx": Format("word", "write_docx", holds_several=True),
    "html": Format("html", "write_html"),
}
OTHER_NAMES = {"text": "txt", "jpeg": "jpg", "htm": "html"}


def format_named(name: str, is_extension: bool = False) -> str:
    """The table's name for a format or an extension.

    >>> format_named(".JPEG"), format_named("text")
    ('jpg', 'txt')
    """
    plain = str(name).lower().removeprefix(".")
    plain = OTHER_NAMES.get(plain, plain)
    if plain in FORMATS:
        return plain
    if is_extension:
        raise PuzzleError(f"its extension is not known; use one of .{' .'.join(FORMATS)}")
    raise PuzzleError(f"{name!r} is not a format; choose from {', '.join(FORMATS)}", "format")
