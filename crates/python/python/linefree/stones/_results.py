"""What the stones calls give."""

import json
import math
from fractions import Fraction
from typing import TYPE_CHECKING, ClassVar, Literal, cast

from .. import _native
from .._options import FilePath
from .._result import Drawable, Result, grid
from .._run import RunOptions, start
from .._shape import Cell, cells

if TYPE_CHECKING:
    from typing_extensions import Unpack

    from .._result import Grid


class Answer(Result, Drawable):
    """A board, and the proof that none removes fewer than `lower_bound` stones."""

    def _fields(self) -> tuple[str, ...]:
        """Where fewer stones stay than go, it speaks of those."""
        is_sparse = self.kept is not None and self.removed is not None and self.kept < self.removed
        return ("status", "kept", "most_kept") if is_sparse else ("status", "removed", "lower_bound")

    @property
    def status(self) -> Literal["optimal", "feasible", "unsolvable"]:
        """It is "optimal" only if the bound meets the board, and "unsolvable" if the fixed stones break the rule.

        With a `symmetry`, it speaks only of the boards that have it.
        """
        return cast(Literal["optimal", "feasible", "unsolvable"], self["status"])

    @property
    def removed(self) -> int | None:
        """How many stones go, unless the problem is unsolvable."""
        return cast(int | None, self._keys.get("removed"))

    @property
    def lower_bound(self) -> int | None:
        """No board removes fewer."""
        return cast(int | None, self._keys.get("lower_bound"))

    @property
    def cells(self) -> tuple[Cell, ...] | None:
        """The removed cells. Past a million of them, the key "pattern" stands in their place."""
        listed = self._keys.get("cells")
        return None if listed is None else cells(listed)

    @property
    def kept(self) -> int | None:
        """How many stones stay, unless the problem is unsolvable."""
        return self._left_by(self.removed)

    @property
    def most_kept(self) -> int | None:
        """No board keeps more."""
        return self._left_by(self.lower_bound)

    def _left_by(self, removed: int | None) -> int | None:
        problem = self["problem"]
        empty = set(cells(problem.get("empty", [])))
        return None if removed is None else math.prod(problem["shape"]) - len(empty) - removed

    @property
    def points(self) -> tuple[Cell, ...] | None:
        """The stones that stay, counted from 0 and in reading order. Raises `TooLarge` past 2^24 cells."""
        return None if self.removed is None else cells(json.loads(_native.points(self.to_json())))

    @property
    def offsets(self) -> dict[Cell, int] | None:
        """If the board is cut from a crystal: the stones that a cut at each offset into its upright cell removes.

        `format(answer, "#")` has them as a table.
        """
        table = json.loads(_native.offsets(self.to_json()))
        return None if table is None else {tuple(offset): removed for offset, removed in table}

    def write_proof(self, path: FilePath, **run: "Unpack[RunOptions]") -> int:
        """Writes a VeriPB proof, and the model beside it with the ending .opb. Gives the bound that the file proves.

        That is less than `lower_bound` where the bound rests on a search.
        """
        return _native.write_proof(self.to_json(), path, start(run))

    def write_set(self, path: FilePath, **run: "Unpack[RunOptions]") -> None:
        """Writes the stones that stay as .csv or .rle, or those that go as a hitting set in .sol."""
        _native.write_set(self.to_json(), path, start(run))

    def __format__(self, spec: str) -> str:
        return _native.in_words(self.to_json(), True) if spec == "#" else super().__format__(spec)

    def to_numpy(self) -> "Grid":
        import numpy

        if self.removed is None:
            raise ValueError("an unsolvable problem has no board")
        return numpy.frombuffer(_native.standing(self.to_json()), dtype=bool).reshape(self["problem"]["shape"]).copy()


class CrystalCell(Result, Drawable):
    """One period of an endless board that obeys the rules."""

    _shown = ("status", "removed", "size", "sparsest")

    @property
    def status(self) -> Literal["optimal", "feasible"]:
        """It is "optimal" if no cell of this period removes fewer."""
        return cast(Literal["optimal", "feasible"], self["status"])

    @property
    def removed(self) -> int:
        """The stones removed in one period."""
        return int(self["removed"])

    @property
    def size(self) -> int:
        """The cells in one period."""
        return int(self["size"])

    @property
    def density(self) -> Fraction:
        """The share of the stones that go."""
        return Fraction(self.removed, self.size)

    @property
    def cells(self) -> tuple[Cell, ...]:
        """The removed cells of one period."""
        return cells(self["cells"])

    @property
    def lattice(self) -> tuple[Cell, ...]:
        """The basis vectors of the period."""
        return cells(self["lattice"])

    @property
    def sparsest(self) -> bool:
        """Whether it is proved that no period does better."""
        return bool(self["sparsest"])

    def to_numpy(self) -> "Grid":
        return grid(tuple(self["problem"]["shape"]), self["cells"], False)


class ModelSize(Result):
    """The size of the 0-1 model. The key "types" has it by type of direction."""

    _shown: ClassVar[tuple[str, ...]] = ("variables", "windows", "directions")

    @property
    def variables(self) -> int:
        """One for each cell."""
        return int(self["variables"])

    @property
    def windows(self) -> int:
        """One constraint for each run of k cells."""
        return int(self["windows"])

    @property
    def directions(self) -> int:
        """The directions of a row."""
        return int(self["directions"])


class RuleSize(ModelSize):
    """The size of the model of other rules than k in a row. The key "by_rule" has the copies of each."""

    _shown = ("variables", "copies")

    @property
    def copies(self) -> int:
        """One constraint for each forbidden copy."""
        return int(self["copies"])

    @property
    def windows(self) -> int:
        """The same as `copies`."""
        return self.copies

    @property
    def directions(self) -> int:
        raise AttributeError("only k in a row is counted by direction")
