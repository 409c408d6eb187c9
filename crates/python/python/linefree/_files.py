"""Checking and drawing results, boards and files."""

import json
import operator
import os
from collections.abc import Iterable
from dataclasses import dataclass, field
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING, Any, Protocol, SupportsIndex, runtime_checkable

from . import _native
from ._reading import FileOptions, reading, tell
from ._shape import Cell, cells

if TYPE_CHECKING:
    from typing_extensions import Unpack

FilePath = str | os.PathLike[str]

# One more than a sheet holds, so that the picture can say that the list goes on.
SHEET = 201


@runtime_checkable
class Storable(Protocol):
    def to_json(self) -> str: ...


Subject = Storable | FilePath | Iterable[Storable] | Iterable[SupportsIndex]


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


def verdict(found: dict[str, Any]) -> Verdict:
    claims, recomputed = (tuple(found["checked"]), tuple(found["unchecked"])), tuple(found.get("recomputed", ()))
    better = cells(found["better"]["cells"]) if "better" in found else None
    tell(found.get("remarks", ()))
    outcome = found["status"] == "valid", found["verified"]
    return Verdict(*outcome, *claims, found.get("reason"), recomputed, better, found.get("read_as", ""))


class Picture:
    """A drawing. It shows itself in Jupyter."""

    def __init__(self, drawing: _native.Drawing) -> None:
        self._drawing = drawing

    def svg(self) -> str:
        """The picture as SVG."""
        return self._drawing.svg()

    def html(self) -> str:
        """A self-contained page."""
        return self._drawing.html()

    def png(self) -> bytes:
        """The picture as PNG."""
        return self._drawing.png()

    def save(self, path: FilePath) -> None:
        """Writes a file whose name ends in .svg, .png or .html."""
        self._drawing.save(path)

    def _repr_svg_(self) -> str:
        return self.svg()


def listed_paths(paths: FilePath | Iterable[FilePath]) -> list[FilePath]:
    return [paths] if isinstance(paths, str | os.PathLike) else list(paths)


def text_or_file(subject: Subject, most: int | None = None) -> str | Path:
    """What the native readers take: text as str, and a file as Path."""
    if isinstance(subject, Storable):
        return subject.to_json()
    if isinstance(subject, str | os.PathLike):
        text = isinstance(subject, str) and ("\n" in subject or subject.startswith(("[", "{")))
        return os.fspath(subject) if text else Path(subject)
    items = iter(subject)
    first = list(islice(items, 1))
    if first and isinstance(first[0], Storable):
        return "\n".join(item.to_json() for item in [*first, *islice(items, most)])  # type: ignore[attr-defined]
    return json.dumps([operator.index(column) for column in [*first, *items]])  # type: ignore[arg-type]


def source_of(subject: Subject, options: FileOptions, most: int | None = None) -> tuple[str | Path, FileOptions]:
    """The same, with the options to read it by. Numbers that come one by one are columns, whatever they look like."""
    source = text_or_file(subject, most)
    is_numbers = not isinstance(subject, str) and isinstance(source, str) and source.startswith("[") and source != "[]"
    return source, ({"layout": "columns", **options} if is_numbers else options)


def check(
    subject: Subject,
    *,
    model: FilePath | None = None,
    k: int | None = None,
    torus: bool = False,
    base: int | None = None,
    partial: bool = False,
    **options: "Unpack[FileOptions]",
) -> Verdict:
    """Verifies a result, several results, a list of columns, a file, or text that has several lines or is JSON.

    With `model`, the subject is another solver's answer to that exported model. `k`, or `avoid` and its like, are
    for a stone grid, `base` for columns whose first number is in doubt, and `partial` accepts a queens board with
    open rows. `symbols`, `layout` and `puzzle` settle other doubts: see `FileOptions`.

    >>> check([1, 3, 0, 2]).verified
    True
    >>> check([2, 1, 3, 0]).reason
    'the queens at (row 1, column 3) and (row 2, column 2) share a diagonal'
    """
    question = None if model is None else Path(model)
    source, options = source_of(subject, options)
    return verdict(json.loads(_native.check(source, question, partial, reading(options, k, torus=torus, base=base))))


def draw(
    subject: Subject,
    path: FilePath | None = None,
    *,
    k: int | None = None,
    caption: bool = True,
    **options: "Unpack[FileOptions]",
) -> Picture:
    """Draws whatever `check` takes, several results as a sheet, and saves it if there is a `path`."""
    source, options = source_of(subject, options, SHEET)
    picture = Picture(_native.Drawing(source, caption, reading(options, k)))
    if path is not None:
        picture.save(path)
    return picture
