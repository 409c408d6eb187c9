"""Queens problems."""

import json
import operator
import os
from collections.abc import Sequence
from dataclasses import KW_ONLY, dataclass
from typing import TYPE_CHECKING, Any, ClassVar, SupportsIndex

from .. import _native
from .._keywords import takes
from .._options import FilePath, ReadOptions
from .._reading import collection, only, problems, reading
from .._result import Drawable, grid
from .._shape import cells
from .._subjects import text_or_file

if TYPE_CHECKING:
    from typing_extensions import Unpack

    from .._result import Grid


@dataclass(frozen=True)
class Board(Drawable):
    """A board of side `n`, with whatever is already on it.

    queens, blocked: (row, column) of the queens already placed, and of squares that must stay empty.
    excluded_sums, excluded_differences: the barred diagonals, by row + column and by row - column + n - 1.
    regions: a label for each square, row by row, or None for one in no region. The rules are then one queen in each
        row, column and region, and no two on touching squares.
    torus: join opposite edges.
    stars: so many stars in each row, column and any region, and no two on touching squares, as in Star Battle.
    """

    n: int
    _: KW_ONLY
    queens: Sequence[Sequence[int]] = ()
    blocked: Sequence[Sequence[int]] = ()
    excluded_sums: Sequence[int] = ()
    excluded_differences: Sequence[int] = ()
    regions: Sequence[Sequence[str | int | None]] | None = None
    torus: bool = False
    stars: int | None = None

    _puzzle: ClassVar[str] = "queens"

    def to_json(self) -> str:
        return json.dumps(problem(self))

    def link(self) -> str:
        """The address at which puzz.link plays this region puzzle.

        >>> Board(4, regions=["AAAA", "BBBB", "CCCC", "DDDD"]).link()
        'https://puzz.link/p?starbattle/4/4/1/000vvo'
        """
        return _native.link(self.to_json())

    def to_numpy(self) -> "Grid":
        return grid((self.n, self.n), self.queens, True)


BoardLike = Board | SupportsIndex | FilePath


@takes("read", but="puzzle")
def read(source: FilePath, **options: "Unpack[ReadOptions]") -> Board:
    """Reads a file, an address of puzz.link, or text that has several lines or is JSON, by its content."""
    return of_problem(only(problems("queens", text_or_file(source), reading(options))))


@takes("read", but="puzzle")
def read_all(source: FilePath, **options: "Unpack[ReadOptions]") -> list[Board]:
    """The same for a file of many puzzles."""
    found = problems("queens", text_or_file(source), reading(options))
    return [of_problem(problem) for problem in found]


@takes("read", but="puzzle")
def read_each(source: FilePath, **options: "Unpack[ReadOptions]") -> list[Board | ValueError]:
    """Like `read_all`, but an entry that cannot be read gives its error, and the others are kept.

    >>> [type(entry).__name__ for entry in read_each('[{"n": 4}, {"n": 0}, {"n": 6}]')]
    ['Board', 'ValueError', 'Board']
    """
    found = collection(text_or_file(source), reading(options))
    return [entry if isinstance(entry, ValueError) else of_problem(entry) for entry in found]


def of_problem(found: dict[str, Any]) -> Board:
    n, lines, regions = found["n"], found.get("diagonals", []), None
    if "regions" in found:
        labels = [None if index is None else found["regions"]["labels"][index] for index in found["regions"]["squares"]]
        regions = tuple(tuple(labels[row * n : (row + 1) * n]) for row in range(n))
    return Board(
        n,
        queens=cells(found.get("queens", [])),
        blocked=cells(found.get("blocked", [])),
        excluded_sums=tuple(line["sum"] for line in lines if "sum" in line),
        excluded_differences=tuple(line["difference"] for line in lines if "difference" in line),
        regions=regions,
        torus=found.get("torus", False),
        stars=found.get("stars"),
    )


def problem(board: BoardLike) -> dict[str, Any]:
    """The "problem" of a result on this board."""
    if isinstance(board, str | os.PathLike):
        board = read(board)
    elif not isinstance(board, Board):
        board = Board(operator.index(board))
    if board.n < 1:
        raise ValueError(f"a board has a side of at least 1, not {board.n}")
    lines = [{"sum": operator.index(line)} for line in board.excluded_sums]
    lines += [{"difference": operator.index(line)} for line in board.excluded_differences]
    keys = {"torus": board.torus, "queens": cells(board.queens), "blocked": cells(board.blocked), "diagonals": lines}
    found: dict[str, Any] = {"n": operator.index(board.n)} | {key: value for key, value in keys.items() if value}
    if board.regions is not None:
        if any(len(row) != board.n for row in board.regions):
            raise ValueError(f"each row of the regions needs {board.n} labels")
        numbers: dict[str, int] = {}
        labels = [label for row in board.regions for label in row]
        squares = [None if label is None else numbers.setdefault(str(label), len(numbers)) for label in labels]
        found["regions"] = {"labels": list(numbers), "squares": squares}
    if board.stars is not None and (board.stars != 1 or board.regions is None):
        found["stars"] = operator.index(board.stars)
    return found
