"""Draws the pictures of docs/counting.md, into the folder of this file."""

from itertools import combinations, permutations, product
from pathlib import Path
from typing import NamedTuple

N, CELL, GAP = 8, 17, 44
ROWS, COLUMNS = (1, 2, 4, 5), (0, 1, 6, 7)

Square = tuple[int, int]
Queens = tuple[Square, ...]


class Panel(NamedTuple):
    caption: str
    open_squares: set[Square]
    queens: Queens
    sign_before: str = ""


def squares(rows: tuple[int, ...], columns: tuple[int, ...], colour: int) -> set[Square]:
    return {(row, column) for row, column in product(rows, columns) if (row + column) % 2 == colour}


def clashes(queens: Queens) -> list[tuple[Square, Square]]:
    return [(a, b) for a, b in combinations(queens, 2) if abs(a[0] - b[0]) == abs(a[1] - b[1])]


def placements(allowed: set[Square]) -> list[Queens]:
    rows, columns = (sorted(set(lines)) for lines in zip(*allowed, strict=True))
    tried = (tuple(zip(rows, order, strict=True)) for order in permutations(columns))
    return [queens for queens in tried if allowed.issuperset(queens) and not clashes(queens)]


def board(panel: Panel) -> str:
    def centre(square: Square) -> tuple[float, float]:
        return (square[1] + 0.5) * CELL, (square[0] + 0.5) * CELL

    side = N * CELL
    parts = [f"<text x='{side / 2}' y='{side + 19}' font-size='13'>{panel.caption}</text>"]
    if panel.sign_before:
        parts.append(f"<text x='{-GAP / 2 - 5}' y='{side / 2 + 4}' font-size='13'>{panel.sign_before}</text>")
    for line in range(N):
        at = (line + 0.5) * CELL
        parts.append(f"<text x='{at}' y='-4'>{line}</text><text x='-7' y='{at + 3}'>{line}</text>")
    for row, column in product(range(N), repeat=2):
        fill = (("#fff", "#e6e6e6"), ("#ffe08a", "#8fb8de"))[(row, column) in panel.open_squares][(row + column) % 2]
        parts.append(f"<path d='M{column * CELL} {row * CELL}h{CELL}v{CELL}h-{CELL}z' fill='{fill}'/>")
    parts.append(f"<path d='M0 0h{side}v{side}H0z' fill='none' stroke='#222'/>")
    for pair in clashes(panel.queens):
        (x1, y1), (x2, y2) = map(centre, pair)
        parts.append(f"<path d='M{x1} {y1}L{x2} {y2}' stroke='#c1121f' stroke-width='3'/>")
    for queen in panel.queens:
        (x, y), fill = centre(queen), "#222" if sum(queen) % 2 else "#fff"
        parts.append(f"<circle cx='{x}' cy='{y}' r='5.5' fill='{fill}' stroke='#222' stroke-width='1.5'/>")
    return "".join(parts)


def save(name: str, title: str, panels: list[Panel]) -> None:
    step = N * CELL + GAP
    width, height = len(panels) * step, N * CELL + 50
    lines = [
        f"<svg xmlns='http://www.w3.org/2000/svg' width='{width}' height='{height}' viewBox='0 0 {width} {height}' "
        "role='img' font-family='sans-serif' font-size='9' text-anchor='middle'>",
        f"<title>{title}</title><rect width='{width}' height='{height}' fill='#fff'/>",
        *(f"<g transform='translate({26 + at * step} 20)'>{board(panel)}</g>" for at, panel in enumerate(panels)),
        "</svg>\n",
    ]
    Path(__file__).with_name(name).write_text("\n".join(lines))


def main() -> None:
    white = squares(ROWS, COLUMNS, 0)
    other_rows, other_columns = (tuple(set(range(N)) - set(lines)) for lines in (ROWS, COLUMNS))
    black = squares(other_rows, other_columns, 1)
    whites, [on_black] = placements(white), placements(black)
    term = [Panel(f"white {at + 1}", white, queens, "or" if at else "") for at, queens in enumerate(whites)]
    term.append(Panel("black", black, on_black, "with"))
    for at, queens in enumerate(whites):
        term.append(Panel(f"solution {at + 1}", white | black, queens + on_black, "and" if at else "="))
    save("counting-term.svg", "The placements of one term, and its solutions", term)

    even, odd = (placements({square for square in white if square[0] % 2 == parity}) for parity in (0, 1))
    pairs = [
        Panel(f"{first} and {second}: {'clash' if clashes(a + b) else 'fit'}", white, a + b)
        for (first, a), (second, b) in product(zip("AB", even, strict=True), zip("XY", odd, strict=True))
    ]
    save("counting-join.svg", "The pairs of placements of two quarters", pairs)

    slides = []
    for by in range(-min(ROWS), N - max(ROWS)):
        rows = tuple(row + by for row in ROWS)
        caption = "".join("1" if row in rows else "0" for row in range(N))
        slid = tuple((row + by, column) for row, column in whites[0])
        slides.append(Panel(caption, squares(rows, COLUMNS, by % 2), slid))
    save("counting-slide.svg", "One placement as its rows slide down", slides)


if __name__ == "__main__":
    main()
