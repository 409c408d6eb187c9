"""What all results share."""

import json
from functools import cached_property
from typing import TYPE_CHECKING, Any, ClassVar

from . import _native
from ._check import Verdict, check
from ._keywords import takes
from ._options import DrawOptions, FilePath
from ._pictures import Picture, draw
from ._run import RunOptions

if TYPE_CHECKING:
    from numpy import bool_
    from numpy.typing import DTypeLike, NDArray
    from typing_extensions import Unpack

    Grid = NDArray[bool_]


class Checkable:
    """Something that the checker can verify and `linefree check` can read."""

    __slots__ = ()

    def to_json(self) -> str:
        """The JSON in which it is stored, which the command reads and writes too."""
        raise NotImplementedError

    def check(self, *, quick: bool = False, **run: "Unpack[RunOptions]") -> Verdict:
        """Verifies it as `linefree.check` does: with a replay of up to 10 seconds, unless it is to be `quick`."""
        return check(self, quick=quick, **run)


class Drawable(Checkable):
    """A board. It shows itself in Jupyter, and `numpy.asarray` takes it."""

    __slots__ = ()

    def to_numpy(self) -> "Grid":
        """An array in the shape of the board, True where a queen or a stone stands."""
        raise NotImplementedError

    @takes("draw")
    def draw(self, path: FilePath | None = None, *, caption: bool = True, **options: "Unpack[DrawOptions]") -> Picture:
        """Draws it as `linefree.draw` does, and saves it if there is a `path`."""
        return draw(self, path, caption=caption, **options)

    def __array__(self, dtype: "DTypeLike | None" = None, copy: bool | None = None) -> "NDArray[Any]":
        return self.to_numpy().astype(dtype or bool, copy=False)

    def _repr_svg_(self) -> str:
        return self.draw().svg()


class Result(Checkable):
    """A result. It prints as the command prints it, and `result["key"]` gives any key of its JSON."""

    _shown: ClassVar[tuple[str, ...]] = ()

    def __init__(self, text: str) -> None:
        self._text = text

    @cached_property
    def _keys(self) -> Any:
        return json.loads(self._text)

    def to_json(self) -> str:
        return self._text

    def __getitem__(self, key: str) -> Any:
        return self._keys[key]

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Result) and self._text == other._text

    def __hash__(self) -> int:
        return hash(self._text)

    def __str__(self) -> str:
        return _native.in_words(self._text, False)

    def _fields(self) -> tuple[str, ...]:
        return self._shown

    def __repr__(self) -> str:
        return f"{type(self).__name__}({', '.join(f'{name}={getattr(self, name)!r}' for name in self._fields())})"


def grid(shape: tuple[int, ...], marked: Any, mark: bool) -> "Grid":
    """An array that is `mark` in the marked cells only."""
    import numpy

    array = numpy.full(shape, not mark)
    array[tuple(numpy.array(marked, dtype=int).reshape(-1, len(shape)).T)] = mark
    return array
