"""The options, the news and the early end of a long call."""

import json
import os
from collections.abc import Callable
from pathlib import Path
from typing import Any, NamedTuple, TypedDict

from . import _native

SEARCH_SECONDS = 10.0


class Work(NamedTuple):
    """News of a count or a replay: `done` of `total` is finished."""

    done: int
    total: int


class Bounds(NamedTuple):
    """News of a search: the optimum lies between the `best` board so far and the proved `bound`."""

    best: int
    bound: int


Progress = Work | Bounds


class RunOptions(TypedDict, total=False):
    """The keywords that every long call takes.

    time_limit: seconds, a time such as "30s", "10m" or "2h", or None for no limit.
    threads: the default is all cores.
    seed: for random choices; the default is 0.
    memory: bytes for tables; the default is 2 GB, and for a count at least 120 MB a thread.
    progress: called on your own thread with the latest news. An exception that it raises ends the call.
    """

    time_limit: float | str | None
    threads: int | None
    seed: int
    memory: int | None
    progress: Callable[[Progress], object] | None


class Stopped(TimeoutError):
    """There is no complete answer yet. For a count, `count_so_far` says how far it got.

    For a merge or a replay, `shares_done` gives each unfinished shard, as (i, m), the share of its work that is done.
    Where an optimum had to be proved first, `answer` is the best so far. `checkpoint` is the file to go on from.
    """

    answer: Any = None
    checkpoint: Path | None = None
    count_so_far: int | None = None
    shares_done: dict[tuple[int, int], float] | None = None


class TooLarge(ValueError):
    """The request makes sense, but passes a stated limit of size, or the `memory`."""


class DeviceError(RuntimeError):
    """An OpenCL device is missing, failed, or gave a wrong answer.

    After a wrong answer, `mark` is what the device's records carry in a checkpoint.
    """

    def __init__(self, cause: str, mark: int | None = None) -> None:
        super().__init__(cause)
        self.mark = mark


def seconds(time: float | str | None) -> float | None:
    return _native.seconds(time) if isinstance(time, str) else time


def start(
    options: RunOptions,
    time_limit: float | None = None,
    keeping: tuple[str, str | os.PathLike[str] | None] | None = None,
) -> _native.Run:
    """Starts the clock of a call whose default is `time_limit`. `LongRun` gives the `keeping`."""
    for name in options.keys() - RunOptions.__annotations__.keys():
        raise TypeError(f"unexpected keyword argument {name!r}")
    progress = options.get("progress")

    def tell(kind: str, first: int, second: int) -> None:
        if progress:
            progress(Work(first, second) if kind == "work" else Bounds(first, second))

    limit = seconds(options.get("time_limit", time_limit))
    seed, memory = options.get("seed", 0), options.get("memory")
    return _native.Run(limit, options.get("threads"), seed, memory, tell if progress else None, keeping)


def finished_count(result: str) -> int:
    """The number in a count, if all the work that was asked for is done."""
    count = json.loads(result)
    number = big_integer(count.get("count") or count["count_so_far"])
    if count["status"] == "complete" or count.get("shard_finished"):
        return number
    stopped = Stopped("the count is partial")
    stopped.count_so_far = number
    if "unfinished" in count:
        stopped.shares_done = shares_done(count["unfinished"])
    raise stopped


def shares_done(unfinished: list[dict[str, Any]]) -> dict[tuple[int, int], float]:
    shards = ((behind["shard"].split("/"), behind["share_done"]) for behind in unfinished)
    return {(int(part), int(parts)): done for (part, parts), done in shards}


def big_integer(digits: str) -> int:
    """Like int(), which refuses more than a few thousand digits."""
    if len(digits) <= 600:
        return int(digits)
    half = len(digits) // 2
    shift: int = 10**half
    return big_integer(digits[:-half]) * shift + big_integer(digits[-half:])
