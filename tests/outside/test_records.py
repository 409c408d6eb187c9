"""Each set in results/sets obeys its rule, by the checker and by a test of its own, and beats the published one."""

import itertools
import json
import math
import re

import pytest
from conftest import ROOT

SETS = sorted(ROOT.glob("results/sets/*.csv"))


def determinant(rows):
    if not rows:
        return 1
    minors = ([row[:column] + row[column + 1 :] for row in rows[1:]] for column in range(len(rows)))
    return sum((-1) ** column * rows[0][column] * determinant(minor) for column, minor in enumerate(minors))


def breaks(rule, first, later):
    """Whether the first point forms a copy with some later ones."""
    vectors = [[at - start for at, start in zip(point, first, strict=True)] for point in later]
    if rule == "line:3":
        return len({tuple(by // math.gcd(*vector) for by in vector) for vector in vectors}) < len(vectors)
    if rule in ("circle:4", "sphere:5"):
        vectors = [[*vector, sum(by * by for by in vector)] for vector in vectors]
    return any(determinant(rows) == 0 for rows in itertools.combinations(vectors, int(rule[-1]) - 1))


@pytest.mark.parametrize("path", SETS, ids=lambda path: path.stem)
def test_a_record(linefree, path):
    board, rule = re.search(r"solve (\S+) --avoid (\S+)", path.with_suffix(".cmd").read_text()).groups()
    sides = [int(side) for side in board.split("x")]
    assert linefree("check", path, "--avoid", rule, "--size", board).startswith("valid")

    points = sorted({tuple(map(int, line.split(","))) for line in path.read_text().splitlines()[1:]})
    assert all(0 <= at < side for point in points for at, side in zip(point, sides, strict=True))
    assert not any(breaks(rule, point, points[place + 1 :]) for place, point in enumerate(points))

    records = json.loads((ROOT / "tests/known/records.json").read_text())
    known = next(one for one in records if (one["board"], one["rule"]) == ("x".join("n" * len(sides)), rule))
    published = known["best_known"][str(sides[0])]
    assert len(points) > published
    assert f"| `{rule}` | {board} | {published} | {len(points)} |" in (ROOT / "docs/results.md").read_text()


def test_the_manual_names_no_other():
    rows = re.findall(r"^\| `\w+:\d` \| [\dx]+ \|", (ROOT / "docs/results.md").read_text(), re.M)
    assert len(rows) == len(SETS) > 0
