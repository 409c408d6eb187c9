"""The options that settle how a file is read."""

import json
import warnings
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from . import _native
from ._keywords import parted
from ._options import ReadOptions
from ._rules import rules


class PassedOver(UserWarning):
    """A file has keys that only describe its puzzle, such as an id or a date."""


def reading(options: ReadOptions, k: int | None = None) -> dict[str, object]:
    """What the native readers take."""
    own, rule = parted("read", options)
    avoid = rules(k, rule)
    return {"options": own, "k": None if avoid else k, "avoid": json.dumps(avoid), "symmetry": rule.get("symmetry")}


def tell(remarks: Iterable[str]) -> None:
    for remark in remarks:
        warnings.warn(remark, PassedOver, stacklevel=4)


def problems(puzzle: str, source: str | Path, options: dict[str, object]) -> list[dict[str, Any]]:
    """The "problem" of each board in a text or a file."""
    found, remarks = _native.read_boards(puzzle, source, options)
    tell(remarks)
    return list(json.loads(found))


def collection(source: str | Path, options: dict[str, object]) -> list[dict[str, Any] | ValueError]:
    """The same for queens, with its error in place of each entry that cannot be read."""
    found, remarks = _native.read_collection(source, options)
    tell(remarks)
    return [entry["Ok"] if "Ok" in entry else ValueError(entry["Err"]) for entry in json.loads(found)]


def problems_and_start(source: str | Path, options: dict[str, object]) -> tuple[list[dict[str, Any]], str | None]:
    """The same for stones to solve, with the result or the set of points to start from."""
    found, remarks, start = _native.read_with_start(source, options)
    tell(remarks)
    return list(json.loads(found)), start


def only(found: list[dict[str, Any]]) -> dict[str, Any]:
    if len(found) > 1:
        raise ValueError(f"the file holds several boards ({len(found)}), and one is needed; read_all gives each")
    return found[0]
