"""Checking results, boards and files."""

import json
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal, NamedTuple

from . import _native
from ._keywords import parted, takes
from ._options import CheckOptions, FilePath
from ._reading import reading, tell
from ._run import SEARCH_SECONDS, RunOptions, start
from ._shape import Cell, cells
from ._subjects import Subject, has_open_rows, source_of

if TYPE_CHECKING:
    from typing_extensions import Unpack


class Inherited(NamedTuple):
    """Work that a replay found done, and took on trust: where it came from, and its share from 0 to 1."""

    origin: Literal["checkpoint", "shards"]
    share: float


@dataclass(frozen=True)
class Verdict:
    """What the check found. It is true, and `valid`, only if every claim was verified or recomputed.

    Where a claim is left, the `status` is "unsettled". After a quick check, "valid" says only that nothing false was
    seen. `verified` says whether the checker has passed every claim.
    """

    status: Literal["valid", "unsettled", "invalid"]
    verified: bool
    checked: tuple[str, ...]
    unchecked: tuple[str, ...]
    reason: str | None
    # The claims that have no cases to check, and were computed again.
    recomputed: tuple[str, ...] = ()
    # After a replay that refutes a bound: the cells that it is enough to remove. The `reason` names the box.
    better: tuple[Cell, ...] | None = None
    # The work that came from a checkpoint or from shards, if any did.
    inherited: Inherited | None = None
    # What the file was taken for, in words, and what in it is no claim.
    read_as: str = field(default="", compare=False)
    remarks: tuple[str, ...] = field(default=(), compare=False)

    @property
    def valid(self) -> bool:
        """Whether the `status` is "valid"."""
        return self.status == "valid"

    def __bool__(self) -> bool:
        return self.valid

    def __str__(self) -> str:
        if self.status == "invalid":
            return f"invalid: {self.reason}"
        lines = [
            f"  {word}: {claim}" for word in ("unchecked", "recomputed", "checked") for claim in getattr(self, word)
        ]
        is_partly_checked = self.valid and self.unchecked
        return "\n".join(["valid, but not every claim could be checked" if is_partly_checked else self.status, *lines])


def verdict(found: dict[str, Any]) -> Verdict:
    remarks, inherited = tuple(found.get("remarks", ())), found.get("inherited")
    tell(remark for remark in remarks if "passed over" in remark)
    return Verdict(
        status=found["status"],
        verified=found["verified"],
        checked=tuple(found["checked"]),
        unchecked=tuple(found["unchecked"]),
        reason=found.get("reason"),
        recomputed=tuple(found.get("recomputed", ())),
        better=cells(found["better"]["cells"]) if "better" in found else None,
        inherited=Inherited(inherited["from"], inherited["share"]) if inherited else None,
        read_as=found.get("read_as", ""),
        remarks=remarks,
    )


@takes("check", "read")
def check(
    subject: Subject,
    *,
    model: FilePath | None = None,
    k: int | None = None,
    **options: "Unpack[CheckOptions]",
) -> Verdict:
    """Verifies results, a `Board`, an array, columns, a file, or text that has several lines or is JSON.

    What the subject takes from a search is searched again, for up to 10 seconds or the `time_limit`. The other
    keywords of `RunOptions` apply too. The verdict is true only if no claim is left.

    An array is true where a piece stands. It shows queens if it is n x n with at most n pieces, and stones if it is
    crowded or of another shape, unless `puzzle`, `stars` or a rule says which. Among columns, None is an open row.
    Such columns, and a queens `Board`, are checked as far as they go. With `partial=False`, a region puzzle with no
    queens must have exactly one solution.

    With `model`, the subject is another solver's answer to that exported model. `k`, or `avoid` and its like, are
    for a stone grid. For the other keywords, see also `FileOptions`.

    >>> check([1, 3, 0, 2]).verified
    True
    >>> check((1, None, 0, None)).valid
    True
    >>> check([2, 1, 3, 0]).reason
    'the queens at (row 1, column 3) and (row 2, column 2) share a diagonal'
    """
    question = None if model is None else Path(model)
    own, doubts = parted("check", options)
    run: Any = {name: doubts.pop(name) for name in RunOptions.__annotations__ if name in doubts}
    if run and own.get("quick"):
        raise ValueError(f"{next(iter(run))} does not apply to a quick check, which does not search")
    source, doubts = source_of(subject, doubts, k=k)
    if has_open_rows(source, subject) or getattr(subject, "_puzzle", None) == "queens":
        own.setdefault("partial", True)
    return verdict(json.loads(_native.check(source, question, own, reading(doubts, k), start(run, SEARCH_SECONDS))))
