"""Counts and searches on any Dask cluster whose workers have linefree installed.

A task uses one thread, so give the workers as many threads as they have cores. A worker that counts on
its GPUs needs just one.
"""

import json
import threading
import time
import uuid
from collections.abc import Callable, Iterable
from concurrent.futures import CancelledError
from contextlib import suppress
from typing import Any, cast

try:
    from distributed import Client, KilledWorker, as_completed
except ImportError as missing:
    raise ImportError("linefree.dask needs Dask: pip install 'linefree[dask]'") from missing

from . import _native, stones
from ._files import FilePath
from ._run import SEARCH_SECONDS, DeviceError, Work, finished_count, start
from .queens._board import problem
from .queens._devices import DeviceChoice, names
from .stones._board import BoardLike, as_board

__all__ = ["count_queens", "solve_stones"]

_TASK_SECONDS = 8.0
_COUNT_MEMORY = 250_000_000
_SEARCH_MEMORY = 600_000_000
_MAX_RESUBMISSIONS = 3

# On a worker, the counter of each thread with the count that it serves. It keeps its trees and devices between tasks.
_counters: dict[int, tuple[str, _native.UnitCounter]] = {}


def _count_units(
    n: int, units: list[int], split: int, devices: list[str], count_id: str
) -> tuple[list[tuple[int, int, int | None]], float]:
    """A release that knows only split 1 passes two arguments, so it can neither call this nor stand in for it."""
    thread = threading.get_ident()
    served, counter = _counters.pop(thread, (None, None))
    if counter is None or served != count_id:
        del counter
        run = start({"threads": 1, "memory": _COUNT_MEMORY, "seed": uuid.uuid4().int >> 64})
        counter = _native.UnitCounter(n, (None, split, devices), run)
    began = time.perf_counter()
    counts = counter.count(units, start({}))
    _counters[thread] = count_id, counter
    return counts, time.perf_counter() - began


def _release(count_id: str) -> None:
    for thread, (served, _) in list(_counters.items()):
        if served == count_id:
            _counters.pop(thread, None)


def count_queens(
    n: int,
    client: Client,
    checkpoint: FilePath | None = None,
    *,
    device: DeviceChoice = "cpu",
    split: int | None = None,
    progress: Callable[[Work], object] | None = None,
) -> int:
    """The number of solutions for side `n`.

    The books are kept here, not on the workers, so a unit counts once however often it is run, and workers may
    come and go. The `checkpoint` is the same file that `linefree queens count --checkpoint` writes and resumes.
    `device` and `split` are as in `queens.count`, and each worker looks for the devices on its own machine.
    """
    cluster: Any = client
    devices, count_id = names(device), uuid.uuid4().hex
    ledger = _native.Ledger(problem(n)["n"], (None, split, devices), checkpoint, start({}))
    finishing = cast(Any, as_completed)(loop=cluster.loop)
    running: dict[Any, tuple[list[int], int]] = {}

    def submit(units: list[int], attempt: int) -> None:
        task = cluster.submit(_count_units, n, units, ledger.split(), devices, count_id, pure=False)
        running[task] = units, attempt
        finishing.add(task)

    def fill(size: int) -> None:
        slots = 2 * max(1, sum(cluster.nthreads().values()))
        while len(running) < slots and (units := ledger.take(size)):
            submit(units, 0)

    try:
        fill(1)
        for task in finishing:
            units, attempt = running.pop(task)
            try:
                counts, seconds = task.result()
            except (KilledWorker, CancelledError):
                if attempt == _MAX_RESUBMISSIONS:
                    raise
                submit(units, attempt + 1)
                continue
            work = Work(*ledger.record(counts))
            if progress:
                progress(work)
            # Neighbouring units share their trees, so a task takes as many as fit in its time.
            fill(max(1, int(len(units) * min(2.0, _TASK_SECONDS / max(seconds, 1e-3)))))
        return finished_count(ledger.finish())
    except DeviceError as failure:
        if failure.mark is not None:
            ledger.revoke(failure.mark)
        raise
    finally:
        ledger.close()
        if running:
            cluster.cancel(list(running))
        # A worker that cannot be reached frees its counters at its next count.
        with suppress(OSError):
            cluster.run(_release, count_id, on_error="ignore")


def solve_stones(
    board: BoardLike,
    client: Client,
    seeds: Iterable[int] | None = None,
    *,
    k: int = 5,
    time_limit: float = SEARCH_SECONDS,
    memory: int = _SEARCH_MEMORY,
) -> stones.Answer:
    """Searches under each seed for `time_limit` seconds, and gives the best board with the best bound.

    The default is one seed for each thread of the cluster. It returns as soon as board and bound meet.
    """
    cluster: Any = client
    chosen = list(range(max(1, sum(cluster.nthreads().values()))) if seeds is None else seeds)
    if not chosen:
        raise ValueError("there is no seed to search with")
    box, limits = as_board(board), {"time_limit": time_limit, "memory": memory, "threads": 1}
    tasks = [cluster.submit(stones.solve, box, k, seed=seed, pure=False, **limits) for seed in chosen]
    try:
        answers = (task.result() for task in cast(Any, as_completed)(tasks))
        best: stones.Answer = next(answers)
        while best.status == "feasible" and (other := next(answers, None)):
            best = _combine(best, other)
    finally:
        cluster.cancel(tasks)
    if not (verdict := best.check()):
        raise RuntimeError(f"the answer of the workers failed its check: {verdict.reason}")
    return best


def _combine(first: stones.Answer, second: stones.Answer) -> stones.Answer:
    board = json.loads(min(first, second, key=lambda answer: int(answer["removed"])).to_json())
    bound = max(first, second, key=lambda answer: int(answer["lower_bound"]))
    status = "optimal" if board["removed"] == bound["lower_bound"] else "feasible"
    board.update(status=status, lower_bound=bound["lower_bound"], certificate=bound["certificate"])
    return stones.Answer(json.dumps(board))
