"""Counts, searches and replays on any Dask cluster whose workers have linefree installed.

A task uses one thread, so give the workers as many threads as they have cores. A worker that counts on
its GPUs needs just one.
"""

import time
import uuid
from collections.abc import Callable

try:
    from distributed import Client
except ImportError as missing:
    raise ImportError("linefree.dask needs Dask: pip install 'linefree[dask]'") from missing

from . import _native
from ._dask_proofs import replay, solve_stones
from ._dask_tasks import Tasks, keeping, running
from ._devices import DeviceChoice, names
from ._long_run import LongRun
from ._options import FilePath
from ._run import DeviceError, Work, finished_count, start
from .queens._board import problem

__all__ = ["count_queens", "replay", "solve_stones"]

_TASK_SECONDS = 8.0
_COUNT_MEMORY = 250_000_000


def _count_units(
    call: str, n: int, units: list[int], split: int, devices: list[str]
) -> tuple[list[tuple[int, int, int | None]], float]:
    """A release that knows only split 1 passes two arguments, so it can neither call this nor stand in for it."""

    def make() -> _native.UnitCounter:
        run = start({"threads": 1, "memory": _COUNT_MEMORY, "seed": uuid.uuid4().int >> 64})
        return _native.UnitCounter(n, {"split": split, "device": devices}, run)

    # The counter keeps its trees and devices between tasks.
    with keeping(call, make) as counter, running(call, {}) as run:
        began = time.perf_counter()
        return counter.count(units, run), time.perf_counter() - began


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
    with LongRun("queens count", {}, checkpoint) as long:
        devices = names(device)
        ledger = _native.Ledger(problem(n)["n"], {"split": split, "device": devices}, long.run)
        return _count_on(client, n, ledger, devices, progress)


def _count_on(
    client: Client, n: int, ledger: _native.Ledger, devices: list[str], progress: Callable[[Work], object] | None
) -> int:
    def fill(size: int) -> None:
        slots = 2 * tasks.threads()
        while tasks.count(_count_units) < slots and (units := ledger.take(size)):
            tasks.submit(_count_units, n, units, ledger.split(), devices)

    try:
        with Tasks(client) as tasks:
            fill(1)
            for task, (counts, seconds) in tasks:
                work = Work(*ledger.record(counts))
                if progress:
                    progress(work)
                # Neighbouring units share their trees, so a task takes as many as fit in its time.
                fill(max(1, int(len(task.arguments[1]) * min(2.0, _TASK_SECONDS / max(seconds, 1e-3)))))
        return finished_count(ledger.finish())
    except DeviceError as failure:
        if failure.mark is not None:
            ledger.revoke(failure.mark)
        raise
    finally:
        ledger.close()
