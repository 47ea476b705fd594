"""Reads files, and writes them whole or not at all."""

import codecs
import os
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from os import PathLike

import webencodings

from wordseek.model.errors import PuzzleError

Path = str | PathLike[str]
MAX_BYTES = 8_000_000_000


def name_of(path: Path) -> str:
    return "standard input" if path == "-" else os.fspath(path)


def extension_of(path: Path) -> str:
    return os.path.splitext(path)[1].lower()


@contextmanager
def about(path: Path) -> Iterator[None]:
    """Names the file in any error that is raised."""
    try:
        yield
    except PuzzleError as error:
        raise type(error)(f"{name_of(path)}: {error}", error.option) from None
    except BrokenPipeError:
        raise
    except IsADirectoryError:
        raise PuzzleError(f"{name_of(path)}: this is a folder; name a file") from None
    except OSError as error:
        cause = (error.strerror or str(error)).lower()
        raise PuzzleError(f"{name_of(path)}: {cause}; check the name and its permissions") from None


def read_bytes(path: Path) -> bytes:
    if path == "-":
        data = sys.stdin.buffer.read()
    else:
        if os.path.getsize(path) > MAX_BYTES:
            raise PuzzleError(f"the file is over the limit of {MAX_BYTES:,} bytes; split it")
        with open(path, "rb") as file:
            data = file.read()
    if not data:
        raise PuzzleError("it is empty; check that it was saved")
    return data


def decode(data: bytes, encoding: str | None) -> str:
    """UTF-8, or what a byte-order mark says, or what `encoding` says."""
    label = encoding or "utf-8"
    try:
        if not webencodings.lookup(label):
            "".encode(label)  # refuses codecs, such as hex, that are not for text
        codec = webencodings.lookup(label) or webencodings.Encoding(label, codecs.lookup(label))
        text: str = webencodings.decode(data, codec, errors="strict")[0]
    except (LookupError, TypeError):
        raise PuzzleError(f"{label!r} is not an encoding; try --encoding windows-1252") from None
    except UnicodeError as error:
        text = "\0"
        if b"\0" not in data:
            line = data.count(b"\n", 0, getattr(error, "start", 0)) + 1
            raise PuzzleError(
                f"line {line} is not {label} text; name its encoding, as in --encoding windows-1252"
            ) from None
    if "\0" in text:
        raise PuzzleError(
            "this is a binary file, not text; if it is UTF-16, give --encoding utf-16"
        )
    return text


def read_text(path: Path, encoding: str | None) -> str:
    return decode(read_bytes(path), encoding)


def refuse_overwriting(outputs: Iterable[Path], inputs: Iterable[Path | None]) -> None:
    def identity(path: Path | int) -> tuple[int, int] | None:
        try:
            status = os.stat(sys.stdin.fileno() if path == "-" else path)
        except (OSError, ValueError):
            return None
        return (status.st_dev, status.st_ino) if status.st_mode >> 12 == 0o10 else None

    read = {identity(path) for path in inputs if path} - {None}
    for path in outputs:
        if path != "-" and identity(path) in read:
            raise PuzzleError(f"{name_of(path)}: this is also an input; write to another file")


def write_files(contents: Iterable[tuple[Path, Iterable[bytes]]]) -> None:
    """Writes beside each file, and only when all are written moves them into place."""
    staged: dict[str, str] = {}
    try:
        for path, chunks in contents:
            with about(path):
                exists = os.path.exists(path)
                if exists and not os.path.isfile(path):  # a device or a pipe, or else a folder
                    with open(path, "wb") as file:
                        file.writelines(chunks)
                    continue
                target = os.path.realpath(path)
                if exists:
                    os.close(os.open(target, os.O_WRONLY))  # a read-only file is not to be replaced
                draft = os.path.join(os.path.dirname(target), f".wordseek-{os.urandom(6).hex()}")
                with open(draft, "xb") as file:
                    staged[draft] = target
                    if exists:
                        os.chmod(draft, os.stat(target).st_mode)
                    file.writelines(chunks)
        for draft, target in list(staged.items()):
            with about(target):
                os.replace(draft, target)
            del staged[draft]
    finally:
        for draft in staged:
            os.unlink(draft)
