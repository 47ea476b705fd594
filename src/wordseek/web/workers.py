"""Runs jobs in processes of their own, so that one can be stopped, or crash, and harm no other."""

import asyncio
import multiprocessing
import signal
import traceback
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from multiprocessing.connection import Connection
from typing import Any, TypeVar

from wordseek import PuzzleError
from wordseek.web import limits

Result = TypeVar("Result")


class BusyError(Exception):
    """Too many jobs are waiting."""


class Workers:
    """A few processes, each kept for the next job so that its imports and models stay loaded."""

    def __init__(self) -> None:
        self._idle = [_Worker()]
        self._turns = asyncio.Semaphore(limits.RUNNING_JOBS)
        self._threads = ThreadPoolExecutor(limits.RUNNING_JOBS)
        self._jobs = 0

    async def run(self, job: Callable[[], Result]) -> Result:
        """What the job gives or raises. Cancelling this ends the job."""
        if self._jobs >= limits.RUNNING_JOBS + limits.WAITING_JOBS:
            raise BusyError
        self._jobs += 1
        try:
            async with asyncio.timeout(limits.SECONDS), self._turns:
                result, error = await self._ask_a_worker(job)
        except TimeoutError:
            raise PuzzleError(
                f"this took over the limit of {limits.SECONDS} seconds; try a smaller job"
            ) from None
        except (EOFError, OSError):
            raise PuzzleError(
                "the job stopped without an answer; the file may be damaged or too large"
            ) from None
        finally:
            self._jobs -= 1
        if error:
            raise error
        return result  # type: ignore[no-any-return]

    async def _ask_a_worker(self, job: Callable[[], object]) -> tuple[Any, Exception | None]:
        self._idle = [worker for worker in self._idle if worker.process.is_alive()]
        worker = self._idle.pop() if self._idle else _Worker()
        try:
            reply = await asyncio.get_running_loop().run_in_executor(self._threads, worker.ask, job)
        except BaseException:
            worker.process.kill()
            raise
        self._idle.append(worker)
        return reply

    def close(self) -> None:
        """Ends the idle processes. A busy one ends when its job is cancelled."""
        for worker in self._idle:
            worker.process.kill()
        self._threads.shutdown(wait=False)


class _Worker:
    def __init__(self) -> None:
        context = multiprocessing.get_context("spawn")  # forking a process with threads is unsafe
        self._pipe, far_end = context.Pipe()
        self.process = context.Process(target=_work, args=(far_end,), daemon=True)
        self.process.start()
        far_end.close()

    def ask(self, job: Callable[[], object]) -> tuple[Any, Exception | None]:
        self._pipe.send(job)
        result, error = self._pipe.recv()
        return result, error


def _work(pipe: Connection) -> None:
    """A worker's whole life: it answers jobs until the server goes."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the server, which ends us
    import wordseek.web.making  # so that the first job need not wait for these
    import wordseek.web.solving  # noqa: F401

    with suppress(EOFError, OSError):
        while True:
            pipe.send(_outcome(pipe.recv()))


def _outcome(job: Callable[[], object]) -> tuple[object, Exception | None]:
    try:
        return job(), None
    except PuzzleError as error:
        return None, error
    except MemoryError:
        return None, PuzzleError("there is not enough memory; try a smaller job")
    except Exception:  # A fault of ours. Its own exception might not survive the pipe.
        return None, RuntimeError(traceback.format_exc())
