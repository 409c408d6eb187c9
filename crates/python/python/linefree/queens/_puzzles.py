"""Explaining, grading, making and repairing puzzles."""

import json
import operator
import secrets
from collections import deque
from collections.abc import Iterator
from typing import TYPE_CHECKING, Literal, cast

from .. import _native
from .._keywords import parted, takes
from .._options import FilePath, GenerateOptions, Hide, Level, RepairOptions, Style
from .._pictures import Page
from .._result import Drawable, Result, grid
from .._run import RunOptions, start
from .._shape import Cell, cells
from ._board import Board, BoardLike, of_problem, problem
from ._results import Placement, placement

if TYPE_CHECKING:
    from typing_extensions import Unpack

    from .._result import Grid


class PuzzleStep(Result, Drawable):
    """One step of an explanation. It prints as its sentence."""

    _shown = ("technique", "places", "excludes")

    @property
    def reason(self) -> str:
        """The step as a sentence, which counts rows and columns from 1."""
        return str(self["reason"])

    @property
    def technique(self) -> str:
        """Its kind, such as "only-square", "confined", "would-empty", "case" or "wrong-move"."""
        return str(self["technique"])

    @property
    def places(self) -> tuple[Cell, ...]:
        """The squares that get a queen."""
        return cells(self["places"])

    @property
    def excludes(self) -> tuple[Cell, ...]:
        """The squares that are ruled out, with those that the new queens attack."""
        return cells(self["excludes"])

    @property
    def status(self) -> Literal["solved", "unsolvable", "several"] | None:
        """On the last step, whether the puzzle has one solution, none or several."""
        return cast(Literal["solved", "unsolvable", "several"] | None, self._keys.get("status"))

    @property
    def grade(self) -> Level | None:
        """On the step that fills the board, the level of the hardest."""
        return cast(Level | None, self._keys.get("grade"))

    def to_numpy(self) -> "Grid":
        placed = [] if self.technique == "wrong-move" else self["known"]["placed"] + self["places"]
        return grid((self["problem"]["n"],) * 2, self["problem"].get("queens", []) + placed, True)

    def __str__(self) -> str:
        return self.reason


class Puzzle(Result, Drawable):
    """A puzzle with exactly one solution. It is drawn unsolved."""

    _shown = ("grade", "solution")

    def __init__(self, text: str, seed: int | None = None) -> None:
        super().__init__(text)
        self.seed = seed
        """The seed with which its call gives the same again."""

    @property
    def moved(self) -> tuple[Cell, ...]:
        """The squares that a repair has given to another region."""
        return cells(moved["square"] for moved in self._keys.get("moved", []))

    @property
    def board(self) -> Board:
        """The puzzle, as the other calls take it."""
        return of_problem(self["problem"])

    @property
    def solution(self) -> Placement:
        """Its solution."""
        return placement(self["columns"], self["problem"])

    @property
    def grade(self) -> Level:
        """The level of its hardest step."""
        return cast(Level, self["grade"])

    def to_numpy(self) -> "Grid":
        return grid((self["problem"]["n"],) * 2, self["problem"].get("queens", []), True)


def explain(board: BoardLike, **run: "Unpack[RunOptions]") -> Iterator[PuzzleStep]:
    """Solves a puzzle as a person would, lazily, always by the simplest step. The first is a hint.

    A wrong queen is pointed out first, and a board with no solution gets the shortest reason that is found.

    >>> print(next(explain(Board(5, regions=["ABCCC", "CCCCC", "CCCDD", "CCCDD", "EEEEE"]))))
    Regions A and B both need row 1, so there is no solution.
    """
    return map(PuzzleStep, _native.explain(json.dumps(problem(board)), start(run)))


def grade(board: BoardLike, **run: "Unpack[RunOptions]") -> Level | None:
    """The level of the hardest step that a puzzle needs, or None unless it has exactly one solution.

    >>> grade(Board(4, queens=[(0, 1)])), grade(4)
    ('easy', None)
    """
    [last] = deque(explain(board, **run), maxlen=1)
    # Where wrong queens were taken back, another puzzle was solved.
    return last.grade if of_problem(last["problem"]) == of_problem(problem(board)) else None


@takes("queens.generate")
def generate(n: int, **options: "Unpack[GenerateOptions]") -> Iterator[Puzzle]:
    """Makes `count` puzzles, lazily, each with one solution and no two images of each other.

    With no `seed` they are new ones each time, and each has the `seed` that repeats them.
    With `regions` or `stars` they are region puzzles. Otherwise they are boards to complete, from which no queen can
    be dropped.

    >>> [puzzle] = generate(8, regions=True, level="medium", seed=7)
    >>> puzzle.grade, puzzle.check().verified
    ('medium', True)
    """
    own, run = parted("queens.generate", options)
    if run.get("seed") is None:
        run["seed"] = secrets.randbelow(10**9)
    return (Puzzle(text, run["seed"]) for text in _native.generate(operator.index(n), own, start(run)))


@takes("queens.repair")
def repair(board: BoardLike, **options: "Unpack[RepairOptions]") -> Puzzle:
    """The nearest puzzle that is found to a draft of regions: it has one solution, and its regions are connected.

    >>> len(repair(Board(4, regions=["AAAA", "BBBB", "CCCC", "DDDD"])).moved)
    1
    """
    own, run = parted("queens.repair", options)
    return Puzzle(_native.repair(json.dumps(problem(board)), own, start(run)), run.get("seed", 0))


def puzzle_page(
    board: BoardLike,
    path: FilePath | None = None,
    *,
    hide: Hide = (),
    style: Style = "colour",
    **run: "Unpack[RunOptions]",
) -> Page:
    """A self-contained HTML page on which the puzzle can be played. It is saved too if there is a `path`."""
    return Page(_native.puzzle_page(json.dumps(problem(board)), path, {"hide": hide, "style": style}, start(run)))
