"""The backtracking search, as steps, as a page and as a tree."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from .. import _native
from .._keywords import spelled, takes
from .._options import DrawOptions, FilePath, Hide, Style
from .._pictures import Page, Picture
from .._run import start
from ._board import problem
from ._results import Step

if TYPE_CHECKING:
    from typing_extensions import Unpack

# A notebook stores what it shows, so it gets no more steps than the whole search for 9 queens has.
SHOWN_STEPS = 90_000


class Trace(Iterator[Step]):
    """The steps of a search, lazily. In Jupyter it shows itself as the page that plays them from the start."""

    def __init__(self, n: int) -> None:
        self._n = n
        self._steps = _native.trace(n, start({}))

    def __next__(self) -> Step:
        return Step(next(self._steps))

    def _repr_html_(self) -> str:
        return trace_page(self._n, limit=SHOWN_STEPS)._repr_html_()


def trace(n: int) -> Trace:
    """The search of `solutions(n)`, step by step.

    >>> next(trace(4))
    Step(event='place', row=0, column=0)
    """
    return Trace(problem(n)["n"])


def trace_page(
    n: int, path: FilePath | None = None, *, limit: int | None = None, hide: Hide = (), style: Style = "colour"
) -> Page:
    """A self-contained HTML page that plays `trace(n)`, or its first `limit` steps. A `path` saves it too."""
    return Page(_native.trace_page(problem(n)["n"], limit, path, {"hide": hide, "style": style}))


@takes("draw")
def trace_tree(
    n: int, path: FilePath | None = None, *, limit: int | None = None, **options: "Unpack[DrawOptions]"
) -> Picture:
    """The search tree of `trace(n)`, or of its first `limit` steps, as a figure. A `path` saves it too.

    >>> "17 nodes" in trace_tree(4).svg()
    True
    """
    picture = Picture(_native.Drawing.of_trace(problem(n)["n"], limit, spelled(options)))
    if path is not None:
        picture.save(path)
    return picture
