"""Independent tasks on the local cores or a Dask cluster, with the same results on either."""

import pickle
import time
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait
from contextlib import suppress
from contextvars import ContextVar
from dataclasses import dataclass
from typing import Any

import cloudpickle
import psutil
from joblib import cpu_count
from threadpoolctl import threadpool_limits
lazy from joblib.externals.loky import ProcessPoolExecutor

from esscli.core import progress
from esscli.core.errors import EsscliError

# Seconds of work before more processes are started; starting one costs about as much.
ALONE = 1.5
# Seconds to wait for a scheduler to answer, or for its cluster to have a worker.
PATIENCE = 15.0

_ONE_THREAD = {f"{library}_NUM_THREADS": "1" for library in ("OMP", "OPENBLAS", "MKL", "NUMBA")}
_crowded = ContextVar("crowded", default=False)


def cores() -> int:
    """How many threads or processes to start: one, where other tasks have the other cores."""
    return 1 if _crowded.get() else cpu_count()


def spread[S, T, R](
    function: Callable[[S, T], R],
    shared: S,
    tasks: Iterable[T],
    *,
    scheduler: str | None = None,
    title: str = "Working",
) -> list[R]:
    """`[function(shared, task) for task in tasks]`, in parallel and with progress.

    Each process gets one copy of `shared`, so what a task caches there serves its later tasks.
    A task may run anywhere, and more than once: it must carry its own seed.

    >>> spread(pow, 2, [3, 4])
    [8, 16]
    """
    job = _Job(function, shared, list(tasks))
    with progress.step(title, len(job.tasks)) as advance:
        if scheduler is None:
            return _LocalRun(job, advance).finish()
        return _on_cluster(job, scheduler, advance)


@dataclass
class _Job:
    """All that a process needs in order to do any of the tasks."""

    function: Callable[[Any, Any], Any]
    shared: Any
    tasks: list[Any]

    def do(self, index: int) -> Any:
        return self.function(self.shared, self.tasks[index])

    def do_on_one_core(self, index: int) -> Any:
        token = _crowded.set(True)
        try:
            with threadpool_limits(1):
                return self.do(index)
        finally:
            _crowded.reset(token)


_received: list[_Job] = []


def _receive(parcel: bytes) -> None:
    _received.append(pickle.loads(parcel))


def _do_received(index: int) -> Any:
    return _received[0].do_on_one_core(index)


class _LocalRun:
    """This process starts on the tasks at once, and others join it if the work lasts.

    Whatever another process fails to deliver is done again here, so an error is raised as it
    would be in a plain loop, and a process that is killed loses nothing.
    """

    def __init__(self, job: _Job, advance: progress.Advance) -> None:
        self.job, self.advance = job, advance
        self.waiting = deque(range(len(job.tasks)))
        self.results: dict[int, Any] = {}
        self.all_claimed: Future[None] = Future()
        self.abandoned: Future[None] = Future()
        self.joined = False

    def finish(self) -> list[Any]:
        helpers = min(cores(), len(self.waiting)) - 1
        with ThreadPoolExecutor(max(helpers, 1)) as threads:
            try:
                # A function that holds a connection or a lock cannot leave this process.
                with suppress(TypeError, pickle.PicklingError):
                    parcel = cloudpickle.dumps(self.job) if helpers > 0 else b""
                    for number in range(1, helpers + 1):
                        threads.submit(self._help, parcel, number)
                for index in self._claims():
                    do = self.job.do_on_one_core if self.joined else self.job.do
                    self._keep(index, do(index))
                self.all_claimed.set_result(None)
                threads.shutdown()
            finally:
                self.abandoned.set_result(None)
        every = range(len(self.job.tasks))
        return [self.results[at] if at in self.results else self.job.do(at) for at in every]

    def _claims(self) -> Iterator[int]:
        with suppress(IndexError):
            while True:
                yield self.waiting.popleft()

    def _keep(self, index: int, result: Any) -> None:
        self.results[index] = result
        self.advance(1)

    def _help(self, parcel: bytes, number: int) -> None:
        """Feed tasks to one more process, if tasks and memory are left for it."""
        needless = [self.all_claimed, self.abandoned]
        if wait(needless, ALONE, FIRST_COMPLETED).done or len(self.waiting) < number:
            return
        if 2 * number * psutil.Process().memory_info().rss > psutil.virtual_memory().available:
            return
        self.joined = True
        process = ProcessPoolExecutor(1, env=_ONE_THREAD)
        try:
            ready = process.submit(_receive, parcel)
            wait([ready, *needless], return_when=FIRST_COMPLETED)
            ready.result(timeout=0)
            for index in self._claims():
                outcome = process.submit(_do_received, index)
                wait([outcome, self.abandoned], return_when=FIRST_COMPLETED)
                self._keep(index, outcome.result(timeout=0))
        finally:
            process.shutdown(kill_workers=True)


def _on_cluster(job: _Job, scheduler: str, advance: progress.Advance) -> list[Any]:
    try:
        import distributed
    except ImportError as error:
        raise EsscliError("--scheduler needs Dask: pip install 'esscli[cluster]'.") from error
    try:
        # A client that is given a malformed address hangs as it closes, so check that first.
        distributed.comm.get_address_host_port(scheduler)
        client = distributed.Client(scheduler, timeout=PATIENCE, set_as_default=False)
    except (OSError, ValueError) as error:
        raise EsscliError(
            f"Cannot reach a Dask scheduler at {scheduler}. Start one with `dask scheduler`, "
            "and give its address, such as tcp://127.0.0.1:8786."
        ) from error
    with client:
        # As a task, unlike scattered data, the job is rebuilt if the workers that hold it die.
        sent = client.submit(pickle.loads, cloudpickle.dumps(job), pure=False)
        futures = client.map(_do_on_worker, range(len(job.tasks)), job=sent, pure=False)
        pending, staffed = set(futures), time.monotonic()
        try:
            while pending:
                time.sleep(0.1)
                for future in [future for future in pending if future.done()]:
                    if future.status != "finished":
                        future.result()
                    pending.remove(future)
                    advance(1)
                if client.nthreads():
                    staffed = time.monotonic()
                elif time.monotonic() - staffed > PATIENCE:
                    raise EsscliError(
                        f"The Dask scheduler at {scheduler} has no workers. "
                        f"Start some with `dask worker {scheduler} --nthreads 1`."
                    )
            return client.gather(futures)
        except (distributed.KilledWorker, distributed.CancelledError, OSError) as error:
            raise EsscliError(f"The Dask cluster at {scheduler} failed: {error}") from error
        except ImportError as error:
            raise EsscliError(
                f"The workers of {scheduler} lack a module that this job needs: {error}."
            ) from error


def _do_on_worker(index: int, job: _Job) -> Any:
    return job.do_on_one_core(index)
