"""What may not stand on a board of stones."""

import json
import operator
from collections.abc import Iterable
from typing import Literal, SupportsIndex, TypedDict

from . import _native
from ._shape import cells

DEFAULT_K = 5

CellSet = Iterable[Iterable[SupportsIndex]]


class RuleOptions(TypedDict, total=False):
    """The keywords that forbid something else than k in a row.

    avoid: a rule such as "square", "progression:3" or "shape:OO/.O", or a list of rules and of sets of cells.
        A set such as [(0, 0), (2, 1)] is forbidden just where it is.
    directions: "axes", "queen", "any" or a list of vectors, for rows, progressions and lines.
    copies: which copies of a shape are forbidden.
    symmetry: take only the boards that have it.
    """

    avoid: str | Iterable[str | CellSet] | None
    directions: str | Iterable[Iterable[SupportsIndex]] | None
    copies: Literal["moved", "turned", "scaled", "similar"] | None
    symmetry: Literal["mirror", "half-turn", "quarter-turn", "all"] | None


def rules(k: int | None, options: RuleOptions) -> list[object]:
    """The key "avoid" of a problem. It is empty where all that is asked is k in a row."""
    for name in options.keys() - RuleOptions.__annotations__.keys():
        raise TypeError(f"unexpected keyword argument {name!r}")
    avoid, directions = options.get("avoid"), options.get("directions")
    if all(value is None for value in options.values()):
        return []
    if avoid is None:
        avoid = f"row:{DEFAULT_K if k is None else operator.index(k)}"
    elif k is not None:
        raise ValueError(f"avoid stands in place of k; to forbid both, add the rule 'row:{k}'")
    listed = [avoid] if isinstance(avoid, str) else list(avoid)
    if not (directions is None or isinstance(directions, str)):
        directions = ";".join(",".join(map(str, vector)) for vector in cells(directions))
    names = [rule for rule in listed if isinstance(rule, str)]
    sets = [cells(rule) for rule in listed if not isinstance(rule, str)]
    named = json.loads(_native.parse_rules(names, directions, options.get("copies")))
    return [*named, *([{"rule": "sets", "sets": sets}] if sets or not named else [])]
