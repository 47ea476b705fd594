"""Shares a scan among threads, a band of cells at a time."""

import os
from collections.abc import Callable
from contextvars import copy_context
from queue import SimpleQueue
from threading import Thread

from wordseek.search.progress import report

BAND = 1 << 22  # the most cells in one call of the kernel
SHARED = 1 << 17  # the fewest cells that repay a second thread
BANDS_EACH = 16  # for each thread, so that all end at about the same time
MOST_THREADS = 256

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
    starts = range(0, cells, band)
    pending, outcomes = iter(starts), SimpleQueue[BaseException | None]()

    def worker() -> None:
        try:
            for start in pending:
                if not cancel[0]:
                    work(start, min(start + band, cells), cancel)
                    report(start, cells)
        except BaseException as error:
            outcomes.put(error)
        else:
            outcomes.put(None)

    threads = min(threads, len(starts), MOST_THREADS)
    try:
        for _ in range(threads):
            Thread(target=copy_context().run, args=[worker], daemon=True).start()
        for _ in range(threads):
            if error := outcomes.get():
                raise error
    finally:
        cancel[0] = 1
