"""Work on every core, for NumPy, SciPy and Numba code that releases the interpreter's lock."""

import os
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

from esscli.core.progress import step

T = TypeVar("T")
R = TypeVar("R")

_MOST_THREADS = 16


def thread_count() -> int:
    """The cores to use. Process pools give each worker its share through OMP_NUM_THREADS."""
    given = os.environ.get("OMP_NUM_THREADS", "")
    cores = int(given) if given.isdecimal() else os.cpu_count()
    return min(cores or 1, _MOST_THREADS)


def in_threads(function: Callable[[T], R], tasks: Sequence[T], title: str) -> Iterator[R]:
    """Each task's result in the tasks' order, so that sums do not depend on the threads."""
    pool = ThreadPoolExecutor(thread_count())
    try:
        with step(title, len(tasks)) as advance:
            for result in pool.map(function, tasks):
                yield result
                advance(1)
    finally:
        pool.shutdown(cancel_futures=True)
