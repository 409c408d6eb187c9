"""Checking what a result takes from a search, by searching again."""

import json
from collections.abc import Iterable
from typing import TYPE_CHECKING

from . import _native
from ._check import Verdict, verdict
from ._keywords import parted, takes
from ._long_run import LongRun
from ._options import FilePath, ReplayOptions
from ._run import RunOptions, Stopped, shares_done, start
from ._subjects import Subject, listed_paths, text_or_file

if TYPE_CHECKING:
    from typing_extensions import Unpack


def finished_replay(checked: str) -> Verdict:
    found = json.loads(checked)
    if "unfinished" in found:
        stopped = Stopped("the replay is not finished")
        stopped.shares_done = shares_done(found["unfinished"])
        raise stopped
    return verdict(found)


@takes("replay")
def replay(results: Subject, **options: "Unpack[ReplayOptions]") -> Verdict:
    """Like `check`, with no time limit unless one is given. Each case of a branch and bound is checked.

    What has no cases, such as a sweep or a count, is computed again, and listed as `recomputed`. With `shard=(i, m)`,
    i from 1, it does a part for `merge_replay`, and needs a `checkpoint`. Raises `Stopped` if time runs out.

    >>> from linefree import stones
    >>> answer = stones.solve("5x6x6")
    >>> answer.check(quick=True).verified, replay(answer).verified
    (False, True)
    """
    own, run = parted("replay", options)
    with LongRun("replay", run, options.get("checkpoint")) as long:
        return finished_replay(_native.check_by_replay(text_or_file(results), own, long.run))


def merge_replay(checkpoints: FilePath | Iterable[FilePath], **run: "Unpack[RunOptions]") -> Verdict:
    """The verdict of a replay, from the checkpoints of its shards or a folder of them.

    Raises ValueError if a shard is missing, repeated or at odds, and `Stopped` if one is unfinished.
    """
    return finished_replay(_native.merge_replay(listed_paths(checkpoints), start(run)))
