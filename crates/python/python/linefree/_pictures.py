"""Drawing results, boards and files."""

import html
import json
import os
from typing import TYPE_CHECKING, Any

from . import _native
from ._keywords import parted, takes
from ._options import DrawFileOptions, FilePath
from ._reading import reading
from ._run import SEARCH_SECONDS, start
from ._shape import SIZE, sides
from ._subjects import Subject, is_own_result, source_of

if TYPE_CHECKING:
    from typing_extensions import Unpack

# One more than a sheet holds, so that the picture can say that the list goes on.
SHEET = 201


class Page(str):
    """The text of a self-contained HTML page. It shows itself in Jupyter."""

    __slots__ = ()

    def _repr_html_(self) -> str:
        # A frame of its own keeps its script and its styles apart from the notebook's.
        frame = 'sandbox="allow-scripts" style="width: 100%; height: 760px; border: 0"'
        return f'<iframe {frame} srcdoc="{html.escape(self)}"></iframe>'


class Picture:
    """A drawing. It shows itself in Jupyter."""

    def __init__(self, drawing: _native.Drawing) -> None:
        self._drawing = drawing

    def svg(self) -> str:
        """The picture as SVG."""
        return self._drawing.svg()

    def html(self) -> str:
        """A self-contained page."""
        return self._drawing.html()

    def png(self) -> bytes:
        """The picture as PNG."""
        return self._drawing.png()

    def pdf(self) -> bytes:
        """The picture as a PDF: in pages if it has a `paper` or is of puzzles to hand out, and else cut to size."""
        return self._drawing.pdf()

    def tikz(self) -> str:
        """The picture as LaTeX, for a document that loads TikZ."""
        return self._drawing.tikz()

    def save(self, path: FilePath) -> None:
        """Writes a file whose name ends in .svg, .png, .pdf, .tex or .html."""
        self._drawing.save(path)

    def _repr_svg_(self) -> str:
        return self.svg()


@takes("draw", "read")
def draw(
    subject: Subject,
    path: FilePath | None = None,
    *,
    k: int | None = None,
    caption: bool = True,
    time_limit: float | str | None = SEARCH_SECONDS,
    **options: "Unpack[DrawFileOptions]",
) -> Picture:
    """Draws whatever `check` takes, several results as a sheet, and saves it if there is a `path`.

    A `Board`, or a size such as "6x7", is drawn as it is posed, with no verdict on its stones.
    `caption=False` is short for hiding the caption. What a file or a text takes from a search is replayed for up to
    `time_limit` seconds, and is captioned "unsettled" if that is not enough.

    >>> "42 stones" in draw("6x7").svg()
    True
    """
    look, doubts = parted("draw", options)
    if not caption:
        hidden: Any = look.get("hide", ())
        look["hide"] = f"{hidden},caption" if isinstance(hidden, str) else [*hidden, "caption"]
    posed = getattr(subject, "_puzzle", None)
    if isinstance(subject, str) and SIZE.fullmatch(subject) and not os.path.exists(subject):
        posed, shape = options.get("puzzle") or "stones", sides(subject)
        if posed == "queens" and shape not in (shape[:1], shape[:1] * 2):
            raise ValueError(f"a queens board is square, not {subject}")
        subject = json.dumps({"n": shape[0]} if posed == "queens" else {"shape": shape, "k": 5})
    source, doubts = source_of(subject, doubts, SHEET, k)
    how = source, look, reading(doubts, k)
    if posed:
        picture = Picture(_native.Drawing.of_problem(*how, posed))
    elif is_own_result(source, subject):
        picture = Picture(_native.Drawing.of_results(*how))
    else:
        picture = Picture(_native.Drawing(*how, start({"time_limit": time_limit})))
    if path is not None:
        picture.save(path)
    return picture
