"""Remove the fewest stones so that no k stand in a row, or no other forbidden pattern.

A board is a size such as 13, "13x17" or (6, 7, 6), a `Board`, or the path of a stone grid. The rule is `k` in a row,
five unless given, or the keywords of `RuleOptions`.
"""

from .._rules import RuleOptions
from ._board import Board, read, read_all
from ._calls import cell, cells, count, count_by_size, count_optima, export, info, optima, solve
from ._results import Answer, CrystalCell, ModelSize, RuleSize

__all__ = [
    "Answer",
    "Board",
    "CrystalCell",
    "ModelSize",
    "RuleOptions",
    "RuleSize",
    "cell",
    "cells",
    "count",
    "count_by_size",
    "count_optima",
    "export",
    "info",
    "optima",
    "read",
    "read_all",
    "solve",
]
