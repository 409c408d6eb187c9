"""The options that settle how a file is read."""

import json
import warnings
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any, Literal, TypedDict

from . import _native
from ._rules import RuleOptions, rules


class ReadOptions(TypedDict, total=False):
    """The keywords that settle a doubt about a file.

    symbols: what the signs of a drawing mean, as "*=blocked,x=empty" or {"*": "blocked"}. The meanings are queen,
        stone, empty, blocked and fixed.
    layout: what the rows are.
    skip_keys: keys to pass over, although they may hold a constraint.
    stars: the stars in each row, column and region of a queens board that does not say.
    """

    symbols: str | Mapping[str, str] | None
    layout: Literal["drawing", "boards", "regions", "columns", "squares", "side"] | None
    skip_keys: str | Iterable[str]
    stars: int | None


class FileOptions(ReadOptions, RuleOptions, total=False):
    """Those of `ReadOptions` and `RuleOptions`, and the `puzzle` of a grid that could show either."""

    puzzle: Literal["queens", "stones"] | None


class PassedOver(UserWarning):
    """A file has keys that only describe its puzzle, such as an id or a date."""


def reading(options: FileOptions | ReadOptions, k: int | None = None, **given: object) -> dict[str, object]:
    """What the native readers take. `given` has `torus`, `base` or `diagonals`."""
    rule: Any = dict(options)
    symbols, skipped = rule.pop("symbols", None), rule.pop("skip_keys", ())
    if isinstance(symbols, Mapping):
        symbols = ",".join(f"{sign}={meaning}" for sign, meaning in symbols.items())
    doubts = {"symbols": symbols or None, **{key: rule.pop(key, None) for key in ("layout", "puzzle", "stars")}}
    avoid = rules(k, rule)
    problem = {"k": None if avoid else k, "avoid": json.dumps(avoid), "symmetry": rule.get("symmetry")}
    keys = [skipped] if isinstance(skipped, str) else list(skipped)
    return {"torus": False, "base": None, "diagonals": None, **given, **doubts, **problem, "skip_keys": keys}


def tell(remarks: Iterable[str]) -> None:
    for remark in remarks:
        warnings.warn(remark, PassedOver, stacklevel=4)


def problems(puzzle: str, source: str | Path, options: dict[str, object]) -> list[dict[str, Any]]:
    """The "problem" of each board in a text or a file."""
    found, remarks = _native.read_boards(puzzle, source, options)
    tell(remarks)
    return list(json.loads(found))


def only(found: list[dict[str, Any]]) -> dict[str, Any]:
    if len(found) > 1:
        raise ValueError(f"the file holds several boards ({len(found)}), and one is needed; read_all gives each")
    return found[0]
