"""Opens the zip files that office programs save, within a limit."""

import io
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from xml.etree.ElementTree import ParseError

from wordseek.model.errors import PuzzleError

MAX_UNPACKED = 100_000_000


@contextmanager
def opened(data: bytes) -> Iterator[zipfile.ZipFile]:
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            if (
                sum(i.file_size for i in archive.infolist() if "media/" not in i.filename)
                > MAX_UNPACKED
            ):
                raise PuzzleError(
                    f"it unpacks to over {MAX_UNPACKED:,} bytes; save it as text or CSV"
                )
            yield archive
    except PuzzleError:
        raise
    except (
        zipfile.BadZipFile,
        zlib.error,
        ParseError,
        EOFError,
        LookupError,
        RuntimeError,
        ValueError,
        OSError,
    ):
        raise PuzzleError("the file is damaged or locked; save it again") from None
