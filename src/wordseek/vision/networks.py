"""The three neural networks: the detector finds text, the recogniser reads it, and the cell reader
reads a grid's letters.

The first two ship in RapidOCR's wheel. They are run directly, because RapidOCR itself keeps only
the likeliest reading, and logs. The third is made by tools/cell_reader. Each is loaded once in a
process, and may be run by several threads at once.
"""

import os
from functools import cache
from importlib.metadata import distribution
from pathlib import Path
from typing import Any

import cv2
import numpy as np

from wordseek.vision.ink import Array

HEIGHT = 48
"""The height of a strip that the recogniser reads, in pixels."""
FRAME = 8
"""The pixels of a strip's width that each of its answers covers."""
TILE = 32
"""The sides of a page that the detector reads are multiples of this."""
MOST_THREADS = 4
"""The networks are too small to gain from more."""
CELL_READER = Path(__file__).with_name("letters") / "cells.onnx"
AT_ONCE = 64
"""The crops that the cell reader is given together, which bounds its memory."""
_PLAIN = {code + 0xFEE0: code for code in range(33, 127)} | str.maketrans("∆△∏∑∧µ", "ΔΔΠΣΛμ")
"""Full-width forms and mathematical signs, as the ordinary letters that they are in a puzzle."""


@cache
def _network(kind: str) -> Any:
    # Some builds of onnxruntime report their use over the network unless told not to.
    os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")
    import onnxruntime

    onnxruntime.disable_telemetry_events()
    options = onnxruntime.SessionOptions()
    options.log_severity_level = 4
    options.enable_cpu_mem_arena = False
    options.intra_op_num_threads = min(cv2.getNumThreads(), MOST_THREADS)
    # Waiting threads would otherwise spin, and take a busy machine's cores from the rest.
    options.add_session_config_entry("session.intra_op.allow_spinning", "0")
    theirs = distribution("rapidocr").locate_file(f"rapidocr/models/PP-OCRv6_{kind}_small.onnx")
    path = CELL_READER if kind == "cells" else theirs
    return onnxruntime.InferenceSession(str(path), options, providers=["CPUExecutionProvider"])


def _run(kind: str, grey: Array) -> Array:
    """A network's answer for one picture, which runs from -1 for black to 1 for white."""
    batch = np.ascontiguousarray(np.broadcast_to(grey, (1, 3, *grey.shape)), np.float32)
    return np.asarray(_network(kind).run(None, {"x": batch})[0][0])


@cache
def characters() -> tuple[str, ...]:
    """What the columns of `recognise`'s answer stand for. The first is no character."""
    listed = _network("rec").get_modelmeta().custom_metadata_map["character"].split("\n")
    return ("", *(character.translate(_PLAIN) for character in listed), " ")


def recognise(ink: Array) -> Array:
    """For each frame along a strip of ink (0 for paper, 1 for ink), each character's probability.

    A blank frame is added at each end, so the strip itself begins at the second answer.
    """
    to_whole_frames = -ink.shape[1] % FRAME
    padded = np.pad(ink.clip(0, 1), ((0, 0), (FRAME, to_whole_frames + FRAME)))
    return _run("rec", 1 - 2 * padded)


def _listed(key: str) -> list[str]:
    return list(_network("cells").get_modelmeta().custom_metadata_map[key].split())


@cache
def classes() -> tuple[str, ...]:
    """The letters that each column of `classify`'s answer stands for; none, for one of `kinds`."""
    return tuple("" if name.startswith("<") else name for name in _listed("classes"))


@cache
def kinds() -> dict[str, int]:
    """The columns for "none", for a letter that is "turned", and for each script that is unread."""
    return {name[1:-1]: n for n, name in enumerate(_listed("classes")) if name.startswith("<")}


@cache
def shown() -> Array:
    """How often each class was shown in training. Its probability is swayed by as much."""
    return np.array(_listed("shown"), float)


def classify(crops: Array) -> Array:
    """For each RGB crop of a cell, each class's probability."""
    batches = (crops[start : start + AT_ONCE] for start in range(0, len(crops), AT_ONCE))
    answers = [_network("cells").run(None, {"crops": batch})[0] for batch in batches]
    return np.asarray(np.exp(np.concatenate(answers)))


def detect(page: Array) -> Array:
    """For each pixel of a grey page, the probability that it is in the core of a line of text."""
    height, width = page.shape
    padded = np.pad(page, ((0, -height % TILE), (0, -width % TILE)), "edge")
    odds = _run("det", padded / np.float32(127.5) - 1)
    return odds[0, :height, :width]
