"""A grid's codes, from a NumPy array of code points."""

from typing import Any

from wordseek.model.alphabet import IdeographAlphabet, ascii_between
from wordseek.model.cells import Parts, check_size, from_rows
from wordseek.model.coding import CHUNK, IDEOGRAPHS, unpacked
from wordseek.model.errors import PuzzleError

SMALL = 512  # cells that Python reads sooner than NumPy starts
PRINTABLE = range(32, 127)


def from_array(array: Any) -> Parts:
    """A grid's parts, which later changes to the array cannot reach."""
    if array.ndim != 2:
        raise PuzzleError(f"a grid's array needs 2 dimensions, and this has {array.ndim}")
    check_size(array.size)
    if array.itemsize == 2:
        return _from_any_script(array)
    codes, lowest, highest = _read_small(array) if array.size <= SMALL else _read_large(array)
    if lowest < PRINTABLE.start or highest >= PRINTABLE.stop:
        raise PuzzleError(
            f"the array holds {lowest if lowest < PRINTABLE.start else highest}, which is not the "
            "ASCII code of a letter; give other letters as strings or uint16, and holes as 0"
        )
    return Parts(array.shape[0], array.shape[1], codes, 1, ascii_between(lowest, highest))


def _from_any_script(array: Any) -> Parts:
    lowest, highest = int(array.min()), int(array.max())
    if any(lowest in block and highest in block for block in IDEOGRAPHS):
        data = array.tobytes()
        return Parts(array.shape[0], array.shape[1], data, 2, IdeographAlphabet(data))
    return from_rows(
        unpacked(row.astype("uint32").tobytes(), 4).replace("\0", " ") for row in array
    )


def _read_small(array: Any) -> tuple[bytes, int, int]:
    codes = array.tobytes()
    used = sorted(set(codes) - {0}) or [PRINTABLE.start]
    return codes, used[0], used[-1]


def _read_large(array: Any) -> tuple[Any, int, int]:
    """The codes, the lowest that is not 0, and the highest."""
    import numpy as np

    flat = np.asarray(array).ravel()
    can_change = flat.flags.writeable and np.may_share_memory(flat, array)
    codes = np.empty_like(flat) if can_change else flat
    lowest, highest = 255, 0
    for at in range(0, flat.size, CHUNK):
        part = flat[at : at + CHUNK]
        if can_change:
            codes[at : at + CHUNK] = part
        least = int(part.min()) or int((part - 1).min()) + 1  # 0 - 1 wraps round to 255
        lowest, highest = min(lowest, least), max(highest, int(part.max()))
    return codes, lowest, highest
