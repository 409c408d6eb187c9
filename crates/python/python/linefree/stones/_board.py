"""Stones problems."""

import json
import operator
import os
from collections.abc import Iterable, Sequence
from dataclasses import KW_ONLY, dataclass
from typing import TYPE_CHECKING, Any, ClassVar, cast

from .._keywords import takes
from .._options import FilePath, ReadOptions
from .._reading import only, problems, problems_and_start, reading
from .._result import Drawable, grid
from .._rules import DEFAULT_K, RuleOptions, rules
from .._shape import SIZE, Size, cells, sides
from .._subjects import drawing, text_or_file
from ._results import Answer

if TYPE_CHECKING:
    from typing_extensions import Unpack

    from .._result import Grid


@dataclass(frozen=True)
class Board(Drawable):
    """A box of stones.

    empty: the cells that hold no stone to begin with.
    fixed: the cells whose stone must stay.
    torus: join opposite faces.
    k: the length of a forbidden row, for the calls that are given no rule. A file may state it.
    """

    shape: Size
    _: KW_ONLY
    empty: Sequence[Sequence[int]] = ()
    fixed: Sequence[Sequence[int]] = ()
    torus: bool = False
    k: int = DEFAULT_K

    _puzzle: ClassVar[str] = "stones"

    def to_json(self) -> str:
        return posed(self, None, {})

    def to_numpy(self) -> "Grid":
        return grid(sides(self.shape), self.empty, False)


BoardLike = Board | Answer | Size | os.PathLike[str] | Iterable[Iterable[Any]]


@takes("read", but="puzzle")
def read(source: FilePath, **options: "Unpack[ReadOptions]") -> Board:
    """Reads a stone grid or a set of points from a file, or from text that has several lines."""
    return plain_board(only(problems("stones", text_or_file(source), reading(options))))


@takes("read", but="puzzle")
def read_all(source: FilePath, **options: "Unpack[ReadOptions]") -> list[Board]:
    """The same for a file of many grids."""
    return [plain_board(problem) for problem in problems("stones", text_or_file(source), reading(options))]


def plain_board(found: dict[str, Any]) -> Board:
    if "avoid" in found:
        raise ValueError("this board has rules of its own, in place of k in a row")
    return of_problem(found)


def of_problem(found: dict[str, Any]) -> Board:
    empty, fixed = cells(found.get("empty", [])), cells(found.get("fixed", []))
    torus, k = found.get("torus", False), found.get("k", DEFAULT_K)
    return Board(tuple(found["shape"]), empty=empty, fixed=fixed, torus=torus, k=k)


def is_file(board: BoardLike) -> bool:
    return isinstance(board, os.PathLike) or (isinstance(board, str) and not SIZE.fullmatch(board))


def problem(board: BoardLike, k: int | None, options: RuleOptions) -> str:
    """The "problem" of a result on this board, as JSON."""
    if is_file(board):
        source, asked = text_or_file(cast(FilePath, board)), cast(ReadOptions, options)
        return json.dumps(only(problems("stones", source, reading(asked, k))))
    return problem_and_start(board, k, options)[0]


def problem_and_start(board: BoardLike, k: int | None, options: RuleOptions) -> tuple[str, str | None]:
    """The same, with the result or set to start from, if any. A file's own rule holds, unless another is given."""
    if isinstance(board, Answer):
        stored = board.to_json()
        own = json.loads(stored)["problem"]
        return json.dumps(own) if k is None and not rules(k, options) else posed(of_problem(own), k, options), stored
    if is_file(board):
        source, asked = text_or_file(cast(FilePath, board)), cast(ReadOptions, options)
        found, start = problems_and_start(source, reading(asked, k))
        return json.dumps(only(found)), start
    return posed(board if isinstance(board, Board) else of_size_or_array(board), k, options), None


def of_size_or_array(board: Any) -> Board:
    """Whole numbers in a row are the sides of a full board. Any other array is true where a stone stands."""
    if isinstance(board, str) or not isinstance(board, Iterable):
        return Board(board)
    items = list(board)
    is_boolean = getattr(board, "dtype", None) == "bool" or any(isinstance(item, bool) for item in items)
    if not is_boolean and not any(isinstance(item, Iterable) for item in items):
        return Board(items)
    return read(drawing(items, {"puzzle": "stones"}, None)[0], layout="drawing")


def posed(box: Board, k: int | None, options: RuleOptions) -> str:
    if k is None and options.get("avoid") is None:
        k = box.k
    if k is not None and k < 2:
        raise ValueError(f"k is the length of a row and must be at least 2, not {k}")
    avoid = rules(k, options)
    given = {"shape": sides(box.shape), "torus": box.torus, "empty": cells(box.empty), "fixed": cells(box.fixed)}
    if avoid:
        return json.dumps({**given, "avoid": avoid, "symmetry": options.get("symmetry")})
    return json.dumps({**given, "k": DEFAULT_K if k is None else operator.index(k)})
