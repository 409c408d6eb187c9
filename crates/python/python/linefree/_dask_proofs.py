"""Searches and replays on a Dask cluster. The books are kept here, and workers run short errands on the open cases."""

import math
import time
import warnings
from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING

from distributed import Client

from . import _native, _run
from ._check import Verdict
from ._dask_tasks import Tasks, keeping, running
from ._long_run import LongRun
from ._options import FilePath
from ._replay import finished_replay
from ._rules import RuleOptions
from ._run import SEARCH_SECONDS, Bounds, Work, start
from ._subjects import Subject, text_or_file
from .stones._board import BoardLike, problem_and_start
from .stones._results import Answer

if TYPE_CHECKING:
    from typing_extensions import Unpack

_MEMORY = 600_000_000
# The seconds of a proof that may fit in a certificate.
_BRIEF = 1.0
_SEED_STRIDE = 2**32


def _run_errand(call: str, errand: str, memory: int) -> str:
    with keeping(call, _native.Worker) as worker, running(call, {"threads": 1, "memory": memory}) as run:
        return str(worker.run(errand, run))


def _search(call: str, seed: int, race: int, question: str, best: str | None, seconds: float, memory: int) -> str:
    """Under the same seed, a later race would only retrace the earlier ones."""
    fresh = (seed + race * _SEED_STRIDE) % 2**64 if race else seed
    with running(call, {"threads": 1, "memory": memory, "seed": fresh, "time_limit": seconds}) as run:
        return _native.solve_stones(question, {}, best, None, run)


def _hand_out(tasks: Tasks, ledger: _native.ProofLedger, memory: int) -> None:
    """Two errands for each thread, so that none waits for the next."""
    slots = 2 * tasks.threads()
    while tasks.count(_run_errand) < slots and (errand := ledger.take(slots)):
        tasks.submit(_run_errand, errand, memory)


def replay(
    results: Subject,
    client: Client,
    checkpoint: FilePath | None = None,
    *,
    memory: int = _MEMORY,
    progress: Callable[[Work], object] | None = None,
) -> Verdict:
    """`linefree.replay`, with the cases of each tree spread over the workers, which may come and go.

    The `checkpoint` is the same file that `linefree check --replay --checkpoint` writes and resumes.
    """
    with LongRun("replay", {}, checkpoint) as long:
        ledger = _native.ProofLedger.of_replay(text_or_file(results), {}, long.run)
        return _replay_on(client, ledger, memory, progress)


def _replay_on(
    client: Client, ledger: _native.ProofLedger, memory: int, progress: Callable[[Work], object] | None
) -> Verdict:
    try:
        with Tasks(client) as tasks:
            _hand_out(tasks, ledger, memory)
            for task, outcome in tasks:
                ledger.record(task.arguments[0], outcome)
                if progress:
                    progress(Work(*ledger.progress()))
                if not ledger.has_work():
                    break
                _hand_out(tasks, ledger, memory)
    finally:
        checked = ledger.finish()
    return finished_replay(str(checked))


class _Races:
    """When the seeds search, and for how long. Between their races, the cluster works on the tree."""

    FIRST_SECONDS = 0.25
    # With the bound this close to the board, the tree is likely to end, and then it finds the optimal board too.
    NEAR = 4
    NEAR_SHARE, FAR_SHARE = 0.01, 0.25
    FAR_SECONDS = 30.0
    # With no tree, a race takes all that is left once that is under so many times its length. So the last is long.
    LAST = 4

    def __init__(self, seeds: list[int], time_limit: float) -> None:
        self.seeds, self.number = seeds, 0
        # The seeds whose workers died in this race, and those that wait to run alone since several did.
        self.fallen: list[int] = []
        self._suspects: list[int] = []
        self.began, self._limit = time.monotonic(), time_limit
        self.seconds = self._raced = min(self.FIRST_SECONDS, time_limit)

    def next_suspect(self) -> list[int]:
        """After a race: the seed to try alone, if any. One that takes its worker down takes others with it."""
        if len(self.fallen) == 1:
            self.seeds.remove(self.fallen[0])
            warnings.warn(f"seed {self.fallen.pop()} is dropped: its workers died", RuntimeWarning, 3)
        self._suspects, self.fallen = self._suspects + self.fallen, []
        return [self._suspects.pop()] if self._suspects else []

    def time_left(self) -> float:
        return self.began + self._limit - time.monotonic()

    def is_due(self, bounds: Bounds, has_tree: bool) -> bool:
        """If so, `seconds` is the length of the next race."""
        is_near = bounds.best - bounds.bound <= self.NEAR
        if has_tree and self._raced > (time.monotonic() - self.began) * (
            self.NEAR_SHARE if is_near else self.FAR_SHARE
        ):
            return False
        wanted, left = 2 * self.seconds, self.time_left()
        if has_tree and not is_near:
            wanted = max(wanted, min(self._limit / 2, self.FAR_SECONDS))
        elif not has_tree and left < self.LAST * wanted:
            wanted = left
        self.seconds = max(0.0, min(wanted, left))
        self._raced += self.seconds
        self.number += 1
        return True


def _certified(question: str, answer: Answer) -> Answer:
    """A shared tree leaves no certificate, so a proof that was brief is tried again here."""
    if answer.status != "optimal" or answer["certificate"]["proof"] != {"search": "branch and bound"}:
        return answer
    again = Answer(_native.solve_stones(question, {}, answer.to_json(), None, start({"time_limit": _BRIEF})))
    return again if again.status == "optimal" and again.check(quick=True).verified else answer


def solve_stones(
    board: BoardLike,
    client: Client,
    seeds: Iterable[int] | None = None,
    *,
    k: int | None = None,
    time_limit: float | str | None = SEARCH_SECONDS,
    memory: int = _MEMORY,
    checkpoint: FilePath | None = None,
    progress: Callable[[Bounds], object] | None = None,
    **rule: "Unpack[RuleOptions]",
) -> Answer:
    """The best board with the best bound, after `time_limit` seconds or as soon as the two meet.

    Searches under each seed look for boards, in ever longer rounds that each start from the best board so far. Where
    the model is small enough, one tree, spread over all workers, raises the bound. The default is one seed for each
    thread of the cluster. A seed that keeps killing its worker is dropped, with a warning. The `checkpoint` is the same
    file that `linefree stones solve --checkpoint` writes and resumes.
    """
    question, stored = problem_and_start(board, k, rule)
    time_limit = _run.seconds(time_limit)
    with LongRun("stones solve", {"time_limit": time_limit}, checkpoint) as long, Tasks(client) as tasks:
        chosen = list(range(tasks.threads()) if seeds is None else seeds)
        if not chosen:
            raise ValueError("there is no seed to search with")
        races = _Races(chosen, math.inf if time_limit is None else time_limit)

        def race(runners: list[int], best: str | None) -> None:
            for seed in runners:
                tasks.submit(_search, seed, races.number, question, best, races.seconds, memory, is_needed=False)

        race(races.seeds, stored)
        ledger = _native.ProofLedger.of_solve(question, {}, stored, long.run)
        try:
            for task, result in tasks:
                if task.function is _run_errand:
                    ledger.record(task.arguments[0], result)
                elif result is None:
                    races.fallen.append(task.arguments[0])
                elif Answer(result).status == "unsolvable":
                    return Answer(result)
                else:
                    ledger.offer(result)
                if not tasks.count(_search):
                    race(races.next_suspect(), stored)
                if races.time_left() > 0:
                    _hand_out(tasks, ledger, memory)
                bounds, is_racing = Bounds(*ledger.progress()), tasks.count(_search) > 0
                if progress and result is not None:
                    progress(bounds)
                if bounds.best == bounds.bound or (races.time_left() <= 0 and not is_racing):
                    break
                if not is_racing and races.is_due(bounds, ledger.has_work()):
                    race(races.seeds, ledger.best())
        finally:
            answer = ledger.finish()
            long.answer = None if answer is None else Answer(answer)
        long.is_complete = answer is not None and Answer(answer).status == "optimal"
    if answer is None:
        raise RuntimeError("every seed killed its worker, so there is no board")
    return _certified(question, Answer(answer)) if time.monotonic() - races.began < _BRIEF else Answer(answer)
