"""Work on every core, for NumPy, SciPy and Numba code that releases the interpreter's lock."""

from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor

from esscli.analysis.parallel import cores
from esscli.core.progress import step


def in_threads[T, R](function: Callable[[T], R], tasks: Sequence[T], title: str) -> Iterator[R]:
    """Each task's result in the tasks' order, so that sums do not depend on the threads."""
    pool = ThreadPoolExecutor(cores())
    try:
        with step(title, len(tasks)) as advance:
            for result in pool.map(function, tasks):
                yield result
                advance(1)
    finally:
        pool.shutdown(cancel_futures=True)
