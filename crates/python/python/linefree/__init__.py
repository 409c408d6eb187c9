"""Boards on which no line may form: n queens, and stones with no k in a row.

>>> import linefree
>>> linefree.queens.count(8)
92
>>> linefree.stones.solve("6x7").removed
8

Rows, columns and cells count from 0. Bad input raises ValueError, and its subclass `TooLarge` if it only passes a
limit of size. A file that cannot be read or written raises OSError, a time limit that leaves no complete answer
`Stopped`, and a GPU that is missing or fails `DeviceError`.
"""

from . import queens, stones
from ._check import Verdict, check
from ._native import VERSION as __version__
from ._options import FileOptions, ReadOptions
from ._pictures import Page, Picture, draw
from ._reading import PassedOver
from ._replay import merge_replay, replay
from ._result import Result
from ._run import Bounds, DeviceError, Progress, RunOptions, Stopped, TooLarge, Work

__all__ = [
    "Bounds",
    "DeviceError",
    "FileOptions",
    "Page",
    "PassedOver",
    "Picture",
    "Progress",
    "ReadOptions",
    "Result",
    "RunOptions",
    "Stopped",
    "TooLarge",
    "Verdict",
    "Work",
    "__version__",
    "check",
    "draw",
    "merge_replay",
    "queens",
    "replay",
    "stones",
]
