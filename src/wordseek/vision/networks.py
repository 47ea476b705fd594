"""The two neural networks that ship in RapidOCR's wheel: one finds text and one reads it.

They are run directly, because RapidOCR itself keeps only the likeliest reading, and logs. Each is
loaded once in a process, and may be run by several threads at once.
"""

import os
from functools import cache
from importlib.metadata import distribution
from typing import Any
from unicodedata import normalize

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
    path = distribution("rapidocr").locate_file(f"rapidocr/models/PP-OCRv6_{kind}_small.onnx")
    return onnxruntime.InferenceSession(str(path), options, providers=["CPUExecutionProvider"])


def _run(kind: str, planes: Array) -> Array:
    """`planes` is blue, green and red, from -1 to 1."""
    batch = np.ascontiguousarray(planes[None], np.float32)
    return np.asarray(_network(kind).run(None, {"x": batch})[0][0])


@cache
def characters() -> list[str]:
    """What the columns of `recognise`'s answer stand for. The first is no character."""
    listed = _network("rec").get_modelmeta().custom_metadata_map["character"].split("\n")
    # Full-width letters are ordinary letters, widely spaced.
    return ["", *(normalize("NFKC", c) if "！" <= c <= "～" else c for c in listed), " "]


def recognise(ink: Array) -> Array:
    """For each frame along a strip of ink (0 for paper, 1 for ink), each character's probability.

    A blank frame is added at each end, so the strip itself begins at the second answer.
    """
    padded = np.pad(ink.clip(0, 1), ((0, 0), (FRAME, FRAME + -ink.shape[1] % FRAME)))
    return _run("rec", np.broadcast_to(1 - 2 * padded, (3, *padded.shape)))


def detect(page: Array) -> Array:
    """For each pixel of an RGB page, the probability that it is in the core of a line of text."""
    height, width = page.shape[:2]
    padded = np.pad(page, ((0, -height % TILE), (0, -width % TILE), (0, 0)), "edge")
    planes = padded.transpose(2, 0, 1)[::-1] / np.float32(127.5) - 1
    return np.asarray(_run("det", planes)[0, :height, :width])
