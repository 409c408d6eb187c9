"""What `check` and `draw` take, as the text or the file that the native readers want."""

import json
import operator
import os
from collections.abc import Iterable, Sequence
from itertools import islice
from pathlib import Path
from typing import Any, Protocol, SupportsIndex, runtime_checkable

from . import _native
from ._options import FileOptions, FilePath
from ._shape import cells as as_cells


@runtime_checkable
class Storable(Protocol):
    def to_json(self) -> str: ...


Subject = Storable | FilePath | Iterable[Storable] | Iterable[SupportsIndex | None] | Iterable[Iterable[Any]]


def listed_paths(paths: FilePath | Iterable[FilePath]) -> list[FilePath]:
    return [paths] if isinstance(paths, str | os.PathLike) else list(paths)


def text_or_file(subject: Subject, most: int | None = None) -> str | Path:
    """Text as str, and a file as Path."""
    return source_of(subject, {}, most)[0]


def source_of(
    subject: Subject, options: FileOptions, most: int | None = None, k: int | None = None
) -> tuple[str | Path, FileOptions]:
    """The same, with the options to read it by. Numbers that come one by one are columns, whatever they look like."""
    if isinstance(subject, Storable):
        return subject.to_json(), options
    if isinstance(subject, str | os.PathLike):
        text = isinstance(subject, str) and (
            "\n" in subject or subject.startswith(("[", "{")) or _native.is_address(subject)
        )
        return os.fspath(subject) if text else Path(subject), options
    items: Any = iter(subject)
    first = list(islice(items, 1))
    if not first:
        return "[]", options
    if isinstance(first[0], Storable):
        return "\n".join(item.to_json() for item in [*first, *islice(items, most)]), options
    if options.get("layout") == "points" and isinstance(first[0], Iterable):
        return json.dumps(as_cells([*first, *items])), options
    if getattr(subject, "dtype", None) == "bool" or isinstance(first[0], Iterable):
        return drawing([*first, *items], options, k)
    columns = [None if column is None else operator.index(column) for column in [*first, *items]]
    if None in columns and options.get("base") is None:
        # Such columns need not hold a 0 or an n to tell their base by, so they count as Python does.
        options = {**options, "base": 0}
    return json.dumps(columns), {"layout": "columns", **options}


def has_open_rows(source: str | Path, subject: Subject) -> bool:
    """Whether the subject is columns with a None among them."""
    return not isinstance(subject, str) and isinstance(source, str) and source.startswith("[") and "null" in source


def is_own_result(source: str | Path, subject: Subject) -> bool:
    """Whether the subject is results that a call has returned, and not a file or a text from anyone."""
    return not isinstance(subject, str) and isinstance(source, str) and source.startswith('{"format"')


def drawing(cells: Sequence[Any], options: FileOptions, k: int | None) -> tuple[str, FileOptions]:
    """An array or nested lists, true where a piece stands."""
    shape: list[int] = [len(cells)]
    while cells and isinstance(cells[0], Iterable) and not isinstance(cells[0], str):
        shape.append(len(list(cells[0])))
        if any(not isinstance(part, Iterable) or len(list(part)) != shape[-1] for part in cells):
            raise ValueError("the rows of a board must all have the same length")
        cells = [cell for part in cells for cell in part]
    if not cells or any(cell not in (0, 1) for cell in cells):
        raise ValueError("an array of a board holds True or 1 where a queen or a stone stands, and else False or 0")
    rows = [cells[start : start + shape[-1]] for start in range(0, len(cells), shape[-1])]
    if shows_queens(shape, sum(map(bool, cells)), options, k):
        if shape != [len(rows)] * 2:
            raise ValueError(f"a queens board is square, not {'x'.join(map(str, shape))}")
        head, piece = "", "Q"
    else:
        head, piece = f"shape {'x'.join(map(str, shape))}\n", "O"
    text = head + "".join("".join(piece if cell else "." for cell in row) + "\n" for row in rows)
    return text, {**options, "puzzle": "queens" if piece == "Q" else "stones"}


def shows_queens(shape: list[int], pieces: int, options: FileOptions, k: int | None) -> bool:
    if options.get("puzzle") or options.get("stars"):
        return options.get("puzzle") != "stones"
    n = shape[0]
    if shape != [n, n] or k is not None or any(options.get(name) for name in ("avoid", "directions", "symmetry")):
        return False
    # A board with a queen too many must not pass as a board of stones.
    if n < pieces <= 2 * n and 2 * pieces < n * n:
        raise ValueError(f"{pieces} pieces on {n}x{n} may be queens or stones; give puzzle='queens' or puzzle='stones'")
    return pieces <= n
