"""Stones problems."""

import json
import operator
import os
import re
from collections.abc import Sequence
from dataclasses import KW_ONLY, dataclass

from .. import _native
from .._files import FilePath, reading, text_or_file
from .._rules import DEFAULT_K, RuleOptions, rules
from .._shape import Size, cells, sides


@dataclass(frozen=True)
class Board:
    """A box of stones.

    empty: the cells that hold no stone to begin with.
    fixed: the cells whose stone must stay.
    torus: join opposite faces.
    """

    shape: Size
    _: KW_ONLY
    empty: Sequence[Sequence[int]] = ()
    fixed: Sequence[Sequence[int]] = ()
    torus: bool = False


BoardLike = Board | Size | os.PathLike[str]


def read(source: FilePath) -> Board:
    """Reads a stone grid from a file, or from text that has several lines."""
    found = json.loads(_native.read_board("stones", text_or_file(source), reading()))
    empty, fixed = cells(found.get("empty", [])), cells(found.get("fixed", []))
    return Board(tuple(found["shape"]), empty=empty, fixed=fixed, torus=found.get("torus", False))


def as_board(board: BoardLike) -> Board:
    if isinstance(board, Board):
        return board
    if isinstance(board, os.PathLike) or (isinstance(board, str) and not re.fullmatch(r"[-\d xX\u00d7*]+", board)):
        return read(board)
    return Board(board)


def problem(board: BoardLike, k: int | None, options: RuleOptions) -> str:
    """The "problem" of a result on this board, as JSON."""
    if k is not None and k < 2:
        raise ValueError(f"k is the length of a row and must be at least 2, not {k}")
    box, avoid = as_board(board), rules(k, options)
    given = {"shape": sides(box.shape), "torus": box.torus, "empty": cells(box.empty), "fixed": cells(box.fixed)}
    if avoid:
        return json.dumps({**given, "avoid": avoid, "symmetry": options.get("symmetry")})
    return json.dumps({**given, "k": DEFAULT_K if k is None else operator.index(k)})
