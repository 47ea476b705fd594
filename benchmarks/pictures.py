"""How well and how fast pictures are read.

python benchmarks/pictures.py made [COUNT]   seeded pictures: clean or photographed, with pen or not
python benchmarks/pictures.py real FOLDER    labelled pictures: plain, turned, inverted, struck
python benchmarks/pictures.py speed          a phone photo, against RapidOCR on the whole of it
"""

import json
import os
import random
import resource
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterable, Iterator
from dataclasses import replace
from pathlib import Path
from statistics import mean

from PIL import Image, ImageOps
from scenes import Scene, scene, strike

from wordseek import Direction, PuzzleError, read, solve
from wordseek.model.letters import bare, fold
from wordseek.readers.picture import read_image

FIRST_SEED = 60_000


def judge(truth: Scene) -> tuple[bool, float, float | None]:
    """Whether the shape is right, the share of cells right, and of words read and located."""
    wrong = False, 0.0, 0.0 if truth.words else None
    try:
        solution = solve(read_image(truth.picture))
    except PuzzleError:
        return wrong
    rows = solution.puzzle.grid.rows
    if [[not cell for cell in row] for row in rows] != [[not c for c in row] for row in truth.rows]:
        return wrong
    pairs = [
        pair for both in zip(rows, truth.rows, strict=True) for pair in zip(*both, strict=True)
    ]
    found = {(fold(bare(match.word)), match.start, match.end) for match in solution.matches}
    words = [
        any((fold(bare(word)), *way) in found for way in (ends, ends[::-1]))
        for word, ends in truth.words.items()
    ]
    return True, mean(fold(a) == fold(b) for a, b in pairs if b), mean(words) if words else None


def report(name: str, truths: Iterable[Scene]) -> None:
    shapes, cells, words = zip(*map(judge, truths), strict=True)
    located = mean(share for share in words if share is not None)
    print(
        f"| {name} | {sum(shapes)} of {len(shapes)} | {mean(cells):.2%} | {located:.1%} |",
        flush=True,
    )


def made(count: str = "15") -> None:
    for n, name in enumerate(["clean", "photo", "clean, pen", "photo, pen"]):
        seeds = range(FIRST_SEED + 1000 * n, FIRST_SEED + 1000 * n + int(count))
        report(name, (scene(seed, "photo" in name, "pen" in name) for seed in seeds))


def labelled(folder: Path) -> Iterator[Scene]:
    """Each `truth.json` names its `puzzle` picture, its `grid` and where words are `found`."""
    for path in sorted(folder.rglob("truth.json")):
        truth = json.loads(path.read_text(encoding="utf-8"))
        words = {}
        for word, places in truth["found"].items():
            for row, column, direction in places[:1]:
                down, across = (step * (len(bare(word)) - 1) for step in Direction[direction].value)
                words[word] = (row - 1, column - 1), (row - 1 + down, column - 1 + across)
        picture = ImageOps.exif_transpose(Image.open(path.with_name(truth["puzzle"])))
        yield Scene(picture.convert("RGB"), [list(row) for row in truth["grid"]], words)


def struck(truth: Scene, seed: int) -> Scene:
    source = read_image(truth.picture).source
    assert source
    at = source.centres
    pitch = abs(complex(*at[1, 1]) - complex(*at[2, 1]))
    ends = [(at[start], at[end]) for start, end in list(truth.words.values())[::3]]
    return replace(truth, picture=strike(truth.picture, ends, pitch, random.Random(seed)))


def real(folder: str) -> None:
    truths = list(labelled(Path(folder)))
    report("as they are", truths)
    turned = (t.picture.rotate(90 * (1 + n % 3), expand=True) for n, t in enumerate(truths))
    report("turned", (replace(t, picture=p) for t, p in zip(truths, turned, strict=True)))
    report("inverted", (replace(t, picture=ImageOps.invert(t.picture)) for t in truths))
    report("struck", (struck(t, seed) for seed, t in enumerate(truths) if t.words))


def speed() -> None:
    """Each reader runs in a new process, on one thread, and is timed from its models' loading."""
    for seed in range(FIRST_SEED, FIRST_SEED + 3):
        with tempfile.TemporaryDirectory() as folder:
            path = f"{folder}/photo.jpg"
            ImageOps.pad(scene(seed, photo=True).picture, (3024, 4032), color="#654").save(path)
            runs = (
                [sys.executable, __file__, "once", who, path] for who in ("wordseek", "rapidocr")
            )
            ours, theirs = (json.loads(subprocess.check_output(run)) for run in runs)
        costs = " | ".join(f"{seconds:.1f} s, {memory} MB" for seconds, memory in (ours, theirs))
        print(f"| {costs} | {ours[0] / theirs[0]:.2f} |")


def once(who: str, path: str) -> None:
    os.environ["ORT_DISABLE_TELEMETRY"] = "1"
    import cv2

    cv2.setNumThreads(1)
    start = time.perf_counter()
    if who == "wordseek":
        assert solve(read(path)).matches
    else:
        from rapidocr import RapidOCR

        threads = "EngineConfig.onnxruntime.intra_op_num_threads"
        RapidOCR(params={"Global.log_level": "error", threads: 1})(path)
    megabytes = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss // 1000
    print(json.dumps([time.perf_counter() - start, megabytes]))


if __name__ == "__main__":
    jobs = {job.__name__: job for job in (made, real, speed, once)}
    if len(sys.argv) < 2 or sys.argv[1] not in jobs:
        sys.exit(__doc__)
    jobs[sys.argv[1]](*sys.argv[2:])
