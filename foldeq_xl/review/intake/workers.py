"""Work shared among processes, with the results kept in order.

A worker is a plain child process that answers one batch at a time over its pipes. Unlike a pool
from `multiprocessing`, it shares no lock, so it can be killed at any moment; it prints nothing on
Ctrl+C; and it does not import the calling script again.
"""

import gc
import os
import pickle
import subprocess
import sys
from collections import deque
from collections.abc import Callable, Generator, Iterable
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing, suppress
from itertools import islice
from queue import SimpleQueue
from typing import IO, Generic, TypeVar, cast

from foldeq_xl.process import ONE_THREAD, RARE_COLLECTION

Job = TypeVar("Job")
Outcome = TypeVar("Outcome")

_BATCH = 500
_AHEAD = 3
"""Batches for each worker, so that one slow batch does not keep the others waiting."""


def map_in_order(
    work: Callable[[Job], Outcome], jobs: Iterable[Job], workers: int, batch_size: int = _BATCH
) -> Generator[Outcome, None, None]:
    """Like `map`. Only a few batches are under way at a time, so memory use stays flat.

    If a process dies, or the work raises there, its batches are done in this process.
    """
    idle: SimpleQueue[_Worker[Job, Outcome]] = SimpleQueue()

    def hand_over(batch: list[Job]) -> list[Outcome] | None:
        worker = idle.get()
        try:
            return worker.do(batch)
        finally:
            idle.put(worker)

    with ExitStack() as stack:
        threads = stack.enter_context(ThreadPoolExecutor(workers))
        for _ in range(workers):
            idle.put(stack.enter_context(closing(_Worker(work))))
        waiting = iter(jobs)
        batches = iter(lambda: list(islice(waiting, batch_size)), [])
        started = ((batch, threads.submit(hand_over, batch)) for batch in batches)
        under_way = deque(islice(started, _AHEAD * workers))
        while under_way:
            batch, outcomes = under_way.popleft()
            yield from outcomes.result() or map(work, batch)
            under_way.extend(islice(started, 1))


class _Worker(Generic[Job, Outcome]):
    def __init__(self, work: Callable[[Job], Outcome]) -> None:
        self._work = work
        self._process = subprocess.Popen(
            [sys.executable, "-P", "-m", __name__],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            env={**ONE_THREAD, **os.environ, "PYTHONPATH": os.pathsep.join(map(str, sys.path))},
        )
        self._questions = cast(IO[bytes], self._process.stdin)
        self._answers = cast(IO[bytes], self._process.stdout)

    def do(self, batch: list[Job]) -> list[Outcome] | None:
        with suppress(OSError, ValueError, EOFError, pickle.UnpicklingError):
            _send((self._work, batch), self._questions)
            return pickle.load(self._answers)
        self._process.kill()
        return None

    def close(self) -> None:
        self._process.kill()
        self._process.wait()
        self._answers.close()
        with suppress(OSError):  # closing flushes, and the pipe is broken
            self._questions.close()


def _send(message: object, pipe: IO[bytes]) -> None:
    pipe.write(pickle.dumps(message))
    pipe.flush()


def _serve() -> None:
    """Answer batches until the pipes close, as they do however the parent ends."""
    answers, sys.stdout = sys.stdout.buffer, sys.stderr
    gc.set_threshold(RARE_COLLECTION)
    while True:
        work, batch = pickle.load(sys.stdin.buffer)
        _send(list(map(work, batch)), answers)


if __name__ == "__main__":
    _serve()
