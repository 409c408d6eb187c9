"""A search or a count that may last: its checkpoint, and what is left in hand when it is stopped."""

import json
import os
import sys
from collections.abc import Callable
from pathlib import Path
from types import TracebackType

from ._run import RunOptions, big_integer, start


class LongRun:
    """Surrounds a call. With no `checkpoint`, one starts by itself if the call lasts, and goes once it is complete.

    Any exception gets the attribute `checkpoint`, and `answer` or `count_so_far`.
    """

    def __init__(
        self,
        label: str,
        options: RunOptions,
        checkpoint: str | os.PathLike[str] | None,
        *,
        time_limit: float | None = None,
        answer: Callable[[str], object] | None = None,
    ) -> None:
        self.run = start(options, time_limit, (label, checkpoint))
        self.is_complete = True
        self.answer: object = None
        self._named = checkpoint
        self._answer = answer

    def __enter__(self) -> "LongRun":
        return self

    def __exit__(self, kind: object, stop: BaseException | None, trace: TracebackType | None) -> None:
        if stop is None and self.is_complete:
            self.run.remove_automatic_checkpoint()
            return
        automatic = self.run.automatic_checkpoint()
        if automatic is not None:
            print(f"linefree: to go on, call again with checkpoint={str(automatic)!r}", file=sys.stderr)
        if stop is not None:
            checkpoint = automatic or self._named
            vars(stop)["checkpoint"] = None if checkpoint is None else Path(checkpoint)
            self._hand_over(stop)

    def _hand_over(self, stop: BaseException) -> None:
        vars(stop).setdefault("answer", self.answer)
        text = self.run.last_result()
        if text is None:
            return
        result = json.loads(text)
        if "count" in result or "count_so_far" in result:
            vars(stop)["count_so_far"] = big_integer(result.get("count") or result["count_so_far"])
        elif self._answer is not None:
            vars(stop)["answer"] = self._answer(text)
