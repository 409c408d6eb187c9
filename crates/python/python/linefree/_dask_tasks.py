"""The tasks of one call on a Dask cluster, and what its workers keep for that call."""

import math
import threading
import time
import uuid
from collections import deque
from collections.abc import Callable, Iterator
from concurrent.futures import CancelledError
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from typing import Any, cast

from distributed import Client, KilledWorker, as_completed

from . import _native
from ._run import RunOptions, start

RESUBMISSIONS = 3

# On a worker: the running searches, what each thread keeps between its tasks, and the calls that have ended.
_lock = threading.Lock()
_runs: dict[_native.Run, str] = {}
kept: dict[int, tuple[str, Any]] = {}
_ended: deque[str] = deque(maxlen=1000)


@contextmanager
def running(call: str, options: RunOptions) -> Iterator[_native.Run]:
    """A run that stops when its call ends. Dask itself cannot stop a task that has begun."""
    run = start(options)
    with _lock:
        _runs[run] = call
        if call in _ended:
            run.cancel()
    try:
        yield run
    finally:
        with _lock:
            del _runs[run]


@contextmanager
def keeping(call: str, make: Callable[[], Any]) -> Iterator[Any]:
    """What this thread has kept for this call, or else a new one. It is dropped after a failure."""
    thread = threading.get_ident()
    served, tool = kept.pop(thread, (None, None))
    if served != call:
        del tool
        tool = make()
    yield tool
    with _lock:
        if call not in _ended:
            kept[thread] = call, tool


def _end(call: str) -> None:
    with _lock:
        _ended.append(call)
        for run in [run for run, owner in _runs.items() if owner == call]:
            run.cancel()
        for thread in [thread for thread, (served, _) in list(kept.items()) if served == call]:
            kept.pop(thread, None)


@dataclass
class Task:
    function: Callable[..., Any]
    arguments: tuple[Any, ...]
    resubmissions: int
    # If false, it ends with the result None when its workers keep dying.
    is_needed: bool


class Tasks:
    """Each function gets the name of the call first. Leaving the `with` stops those that are left."""

    def __init__(self, client: Client) -> None:
        self._cluster: Any = client
        self._call = uuid.uuid4().hex
        self._finishing = cast(Any, as_completed)(loop=self._cluster.loop)
        self._running: dict[Any, Task] = {}
        self._threads, self._threads_until = 0, -math.inf

    def __enter__(self) -> "Tasks":
        return self

    def __exit__(self, *_: object) -> None:
        if self._running:
            self._cluster.cancel(list(self._running))
        # A worker that cannot be reached frees what it keeps at its next call.
        with suppress(OSError):
            self._cluster.run(_end, self._call, on_error="ignore")

    def threads(self) -> int:
        """Those of the whole cluster, as of at most a second ago."""
        if time.monotonic() > self._threads_until:
            self._threads, self._threads_until = sum(self._cluster.nthreads().values()), time.monotonic() + 1
        return max(1, self._threads)

    def count(self, function: Callable[..., Any]) -> int:
        return sum(task.function is function for task in self._running.values())

    def submit(self, function: Callable[..., Any], *arguments: Any, is_needed: bool = True) -> None:
        self._submit(Task(function, arguments, RESUBMISSIONS if is_needed else 0, is_needed))

    def _submit(self, task: Task) -> None:
        future = self._cluster.submit(task.function, self._call, *task.arguments, pure=False)
        self._running[future] = task
        self._finishing.add(future)

    def __iter__(self) -> Iterator[tuple[Task, Any]]:
        """Each task with its result, as they finish, and those submitted meanwhile."""
        for future in self._finishing:
            task = self._running.pop(future)
            try:
                result = future.result()
            except (KilledWorker, CancelledError):
                if task.resubmissions:
                    task.resubmissions -= 1
                    self._submit(task)
                    continue
                if task.is_needed:
                    raise
                result = None
            yield task, result
