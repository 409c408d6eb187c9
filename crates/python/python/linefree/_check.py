"""Checking results, boards and files."""

import json
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING, Any

from . import _native
from ._keywords import parted, takes
from ._options import CheckOptions, FilePath
from ._reading import reading, tell
from ._shape import Cell, cells
from ._subjects import Subject, has_open_rows, source_of

if TYPE_CHECKING:
    from typing_extensions import Unpack


@dataclass(frozen=True)
class Verdict:
    """What the checker found. It is true if nothing is false; `verified` says whether every claim was checked."""

    valid: bool
    verified: bool
    checked: tuple[str, ...]
    unchecked: tuple[str, ...]
    reason: str | None
    # After a replay: the claims that have no cases to check, and were computed again.
    recomputed: tuple[str, ...] = ()
    # After a replay that refutes a bound: the cells that it is enough to remove. The `reason` names the box.
    better: tuple[Cell, ...] | None = None
    # What the file was taken for, in words.
    read_as: str = field(default="", compare=False)

    def __bool__(self) -> bool:
        return self.valid

    def __str__(self) -> str:
        if not self.valid:
            return f"invalid: {self.reason}"
        lines = [
            f"  {word}: {claim}" for word in ("unchecked", "recomputed", "checked") for claim in getattr(self, word)
        ]
        return "\n".join(["valid, but not every claim could be checked" if self.unchecked else "valid", *lines])


def verdict(found: dict[str, Any]) -> Verdict:
    claims, recomputed = (tuple(found["checked"]), tuple(found["unchecked"])), tuple(found.get("recomputed", ()))
    better = cells(found["better"]["cells"]) if "better" in found else None
    tell(found.get("remarks", ()))
    outcome = found["status"] == "valid", found["verified"]
    return Verdict(*outcome, *claims, found.get("reason"), recomputed, better, found.get("read_as", ""))


@takes("check", "read")
def check(
    subject: Subject,
    *,
    model: FilePath | None = None,
    k: int | None = None,
    **options: "Unpack[CheckOptions]",
) -> Verdict:
    """Verifies results, a `Board`, an array, columns, a file, or text that has several lines or is JSON.

    An array is true where a piece stands. It shows queens if it is n x n with at most n pieces, and stones if it is
    crowded or of another shape, unless `puzzle`, `stars` or a rule says which. Among columns, None is an open row.
    Such columns, and a queens `Board`, are checked as far as they go.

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
    source, doubts = source_of(subject, doubts, k=k)
    if has_open_rows(source, subject) or getattr(subject, "_puzzle", None) == "queens":
        own["partial"] = True
    return verdict(json.loads(_native.check(source, question, own, reading(doubts, k))))
