"""Place n queens so that none attacks another.

A board is a side, a `Board`, an address of puzz.link, or the path of a file in any format that the command reads.
"""

from .._devices import Device, devices
from ._board import Board, read, read_all, read_each
from ._calls import count, estimate, export, export_most, merge, most, solutions, solve
from ._puzzles import Puzzle, PuzzleStep, explain, generate, grade, puzzle_page, repair
from ._results import Answer, Estimate, Interval, Most, Placement, Step
from ._trace import Trace, trace, trace_page, trace_tree

__all__ = [
    "Answer",
    "Board",
    "Device",
    "Estimate",
    "Interval",
    "Most",
    "Placement",
    "Puzzle",
    "PuzzleStep",
    "Step",
    "Trace",
    "count",
    "devices",
    "estimate",
    "explain",
    "export",
    "export_most",
    "generate",
    "grade",
    "merge",
    "most",
    "puzzle_page",
    "read",
    "read_all",
    "read_each",
    "repair",
    "solutions",
    "solve",
    "trace",
    "trace_page",
    "trace_tree",
]
