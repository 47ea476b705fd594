"""Shares a scan among threads, a band of cells at a time."""

import os
from collections import deque
from collections.abc import Callable
from contextvars import copy_context
from threading import Thread
from typing import TypeVar

from wordseek.search.progress import report

BAND = 1 << 22  # the most cells in one call of the kernel
SHARED = 1 << 17  # the fewest cells that repay a second thread
BANDS_EACH = 16  # for each thread, so that all end at about the same time
MOST_THREADS = 256

T = TypeVar("T")
Work = Callable[[int, int, bytearray], None]


def cores() -> int:
    """How many cores this process may use."""
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def run(work: Work, cells: int, threads: int | None, size: int) -> None:
    """Call `work(start, stop, cancel)` on bands that cover so many cells.

    Unless the job's `size`, in cells and letters, makes it brief, this thread only waits. So it is
    free to hear Ctrl-C, and to stop the kernel through `cancel`.
    """
    cancel = bytearray(1)
    threads = threads or (cores() if cells >= SHARED else 1)
    if threads == 1 and size <= BAND:
        return work(0, cells, cancel)
    band = min(BAND, cells // (BANDS_EACH * threads) + 1)
    _in_threads(work, range(0, cells, band), min(threads, MOST_THREADS), cancel)


def interruptibly(call: Callable[[], T], size: int) -> T:
    """Make one call, in another thread if its `size` is such that Ctrl-C might have to wait."""
    if size <= BAND:
        return call()
    results = []
    _in_threads(lambda *_: results.append(call()), range(1), 1, bytearray(1))
    return results[0]


def _in_threads(work: Work, starts: range, threads: int, cancel: bytearray) -> None:
    from queue import SimpleQueue  # a brief job starts sooner without it

    pending, outcomes = deque(starts), SimpleQueue[BaseException | None]()
    threads = min(threads, len(starts))
    pending.extend([starts.stop] * threads)  # each thread stops at one of these

    def worker() -> None:
        try:
            while not cancel[0] and (start := pending.popleft()) < starts.stop:
                work(start, min(start + starts.step, starts.stop), cancel)
                report(start, starts.stop)
        except BaseException as error:
            outcomes.put(error)
        else:
            outcomes.put(None)

    try:
        for _ in range(threads):
            Thread(target=copy_context().run, args=[worker], daemon=True).start()
        for _ in range(threads):
            if error := outcomes.get():
                raise error
    finally:
        cancel[0] = 1
