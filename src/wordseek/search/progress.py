"""Lets a caller watch long work, without the library printing anything."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar

Watcher = Callable[[int, int], None]
_watcher: ContextVar[Watcher | None] = ContextVar("watcher", default=None)


@contextmanager
def watching(watcher: Watcher) -> Iterator[None]:
    """Within this block, long work calls `watcher(done, total)` now and then."""
    token = _watcher.set(watcher)
    try:
        yield
    finally:
        _watcher.reset(token)


@contextmanager
def part_of(total: int, start: int) -> Iterator[None]:
    """Within this block, work is reported as the part of a larger job that begins at `start`."""
    outer = _watcher.get()
    with watching(lambda done, _: outer(start + done, total) if outer else None):
        yield


def report(done: int, total: int) -> None:
    """Tell the watcher, if there is one, how far the work has got."""
    if watcher := _watcher.get():
        watcher(done, total)
