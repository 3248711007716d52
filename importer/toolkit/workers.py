"""Spreading a job over all cores. Workers are spawned, as Windows requires, and each opens the dats for itself."""

import gc
import os
import signal
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache
from itertools import islice
from pathlib import Path
from typing import Any, TypeVar

from importer.dat import DatSet
from importer.dat.set import Layer
from importer.errors import AcdreamError

Batch = TypeVar("Batch")
Result = TypeVar("Result")
Prepare = Callable[[DatSet], Callable[[Batch], Result]]
"""Makes the function that handles batches. It is pickled, so it must be a class, a module's function or a partial."""

# Each process takes some 35 MB, and by this many the disk sets the pace.
MOST_DEFAULT_JOBS = 6
_QUEUED_PER_JOB = 4
_handler: Callable[[], Callable[[Any], Any]]


def default_jobs() -> int:
    return min(os.cpu_count() or 1, MOST_DEFAULT_JOBS)


def map_batches(
    dats: DatSet,
    prepare: Prepare[Batch, Result],
    batches: Iterable[Batch],
    jobs: int,
    meanwhile: Callable[[], None] = lambda: None,
) -> Iterator[tuple[Batch, Result]]:
    """Each batch with its result, in order. Only a few are taken ahead, so memory does not grow with the job.

    With one job, all happens in this process. `meanwhile` is called once, when the workers have their first batches.
    """
    if jobs == 1:
        meanwhile()
        handle = prepare(dats)
        yield from ((batch, handle(batch)) for batch in batches)
        return
    from concurrent.futures import BrokenExecutor, ProcessPoolExecutor
    from multiprocessing import get_context

    pool = ProcessPoolExecutor(jobs, get_context("spawn"), _start_worker, (dats.path, dats.layers, prepare))
    try:
        submitted = ((batch, pool.submit(_work, batch)) for batch in batches)
        queued = deque(islice(submitted, jobs * _QUEUED_PER_JOB))
        meanwhile()
        while queued:
            batch, future = queued.popleft()
            result = future.result()
            queued += islice(submitted, 1)
            yield batch, result
    except BrokenExecutor:
        raise AcdreamError("A worker process was stopped, perhaps for lack of memory. Try --jobs 1") from None
    finally:
        pool.shutdown(cancel_futures=True)


def _start_worker(path: Path, layers: Sequence[Layer], prepare: Prepare[Any, Any]) -> None:
    global _handler
    _handler = cache(lambda: prepare(DatSet(path, layers)))  # Called with a batch, whose future can carry an error.
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # The parent answers Ctrl+C, by cancelling the batches.
    os.environ["OPENBLAS_NUM_THREADS"] = "1"  # Or numpy starts a thread for each core in each worker.
    gc.set_threshold(1_000_000)  # Records have no cycles, so scanning them often is wasted.


def _work(batch: object) -> Any:
    return _handler()(batch)
