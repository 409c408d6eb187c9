"""Listing, solving and counting."""

import json
from collections.abc import Iterable, Iterator, Sequence
from typing import TYPE_CHECKING, Literal

from .. import _native
from .._keywords import parted, takes
from .._long_run import LongRun
from .._options import CountOptions, FilePath, MergeOptions, QueensListOptions
from .._run import SEARCH_SECONDS, RunOptions, finished_count, start
from .._shape import Size, sides
from .._subjects import listed_paths
from ._board import BoardLike, problem
from ._results import Answer, Estimate, Most, Placement, flat, placement

if TYPE_CHECKING:
    from typing_extensions import Unpack


@takes("queens.list")
def solutions(
    board: BoardLike,
    *,
    after: Sequence[int] | Sequence[Sequence[int]] | None = None,
    **options: "Unpack[QueensListOptions]",
) -> Iterator[Placement]:
    """The solutions, lazily and in lexicographic order. `next()` resumes the search, even after Ctrl-C.

    `after` starts past that solution.

    >>> boards = solutions(8)
    >>> next(boards)
    (0, 4, 7, 5, 2, 6, 1, 3)
    >>> sum(1 for _ in boards)
    91
    """
    stated = problem(board)
    own, run = parted("queens.list", options)
    found = _native.list_queens(json.dumps(stated), None if after is None else flat(after), own, start(run))
    return map(lambda columns: placement(columns, stated, options.get("unique", False)), found)


def solve(
    board: BoardLike,
    *,
    engine: Literal["auto", "backtrack", "sat", "repair"] = "auto",
    checkpoint: FilePath | None = None,
    **run: "Unpack[RunOptions]",
) -> Answer:
    """One checked solution, or the finding that there is none. Another `seed` gives another.

    The `engine` "repair" cannot show that there is none.

    >>> solve(3).status
    'unsolvable'
    """
    with LongRun("queens solve", run, checkpoint) as long:
        answer = Answer(_native.solve_queens(json.dumps(problem(board)), engine, long.run))
        long.is_complete = answer.status != "unknown"
    return answer


@takes("queens.count")
def count(board: BoardLike, **options: "Unpack[CountOptions]") -> int:
    """The number of solutions, or with `unique` of their symmetry classes. Raises `Stopped` if time runs out.

    But for `checkpoint`, the other keywords are for the empty board. `shard=(i, m)` counts only part i of m, with
    i from 1. `device` may also be one of `devices()` or its number, or a list.

    >>> count(12), count(12, unique=True)
    (14200, 1787)
    """
    own, run = parted("queens.count", options)
    with LongRun("queens count", run, options.get("checkpoint")) as long:
        # The checkpoint of a shard is what `merge` takes.
        long.is_complete = "shard" not in own
        return finished_count(_native.count_queens(json.dumps(problem(board)), own, long.run))


@takes("queens.count")
def estimate(n: int, **options: "Unpack[CountOptions]") -> Estimate:
    """Predicts a count from a sample of its work, which takes some seconds or the `time_limit`.

    The keywords are those of the count. It is the join's, of all solutions, without a checkpoint.
    """
    own, run = parted("queens.count", options)
    return Estimate(_native.estimate(json.dumps(problem(n)), own, start(run)))


@takes("queens.merge")
def merge(checkpoints: FilePath | Iterable[FilePath], **options: "Unpack[MergeOptions]") -> int:
    """Adds up the shards of a count, from their files or a folder.

    Raises ValueError if a shard is missing, repeated or at odds, and `Stopped` if one is unfinished.
    """
    own, run = parted("queens.merge", options)
    return finished_count(_native.merge(listed_paths(checkpoints), own, start(run)))


def most(shape: Size | Most, *, checkpoint: FilePath | None = None, **run: "Unpack[RunOptions]") -> Most:
    """The most queens on a box of any dimension, in 10 seconds unless there is another `time_limit`.

    An earlier answer as `shape` is a start. An exception that ends the search has the best so far as its `answer`.

    >>> most("3x3x3")
    Most(status='optimal', placed=4, upper_bound=4)
    """
    with LongRun("queens most", run, checkpoint, time_limit=SEARCH_SECONDS, answer=Most) as long:
        if isinstance(shape, Most):
            answer = Most(_native.most_queens_from(shape.to_json(), long.run))
        else:
            answer = Most(_native.most_queens(sides(shape), long.run))
        long.is_complete = answer.status == "optimal"
    return answer


def export(board: BoardLike, path: FilePath, *, format: str | None = None) -> None:
    """Writes the 0-1 model to a file whose name ends in .lp, .mps, .lng, .cnf, .wcnf, .opb or .mzn.

    `format` names one of those in place of the ending, or "wcnf22", the WCNF with no header.
    """
    _native.export("queens", json.dumps(problem(board)), None, format, path, start({}))


def export_most(shape: Size, path: FilePath, *, at_least: int | None = None, format: str | None = None) -> None:
    """Writes the 0-1 model of `most`, as `export` does. CNF needs `at_least`."""
    _native.export("most", json.dumps(sides(shape)), at_least, format, path, start({}))
