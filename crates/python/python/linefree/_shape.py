"""Sizes of boxes, however they are written."""

import operator
import re
from collections.abc import Iterable
from typing import SupportsIndex

from . import _native

Size = str | SupportsIndex | Iterable[SupportsIndex]
Cell = tuple[int, ...]

# Text that is meant as a size, and not as the name of a file.
SIZE = re.compile(r"[-\d xX\u00d7*^]+")


def sides(size: Size) -> tuple[int, ...]:
    """The sides of `13`, `"13x17"`, `"3^8"` or `(13, 17)`."""
    if not isinstance(size, str):
        size = "x".join(str(operator.index(side)) for side in (size if isinstance(size, Iterable) else [size]))
    return tuple(_native.parse_shape(size))


def cells(coordinates: Iterable[Iterable[SupportsIndex]]) -> tuple[Cell, ...]:
    """Plain tuples, also of NumPy's integers."""
    return tuple(tuple(map(operator.index, cell)) for cell in coordinates)
