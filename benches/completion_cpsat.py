"""The peer of completion.py: solves a queens problem, given as linefree's JSON on standard input, with CP-SAT.

Usage: completion_cpsat.py SECONDS WORKERS [unique]. Prints the status and the seconds that the solver itself took.
With `unique` it then looks for a second solution, and a solved board is `unique` or `several`.
A board with several stars must have no given ones.
Squares that the given queens rule out get no variable, so the peer starts where linefree does.
"""

import importlib
import json
import sys
from collections import defaultdict
from typing import Any

Line = tuple[str, int]


def lines_through(problem: dict[str, Any], row: int, column: int) -> list[Line]:
    n = problem["n"]
    period = n if problem.get("torus") else 2 * n
    lines = [("row", row), ("column", column)]
    if "regions" not in problem:
        return [*lines, ("sum", (row + column) % period), ("difference", (row - column) % period)]
    corners = [((row + down) % period, (column + right) % period) for down in (0, 1) for right in (0, 1)]
    blocks = [("block", top * period + left) for top, left in corners]
    return [*lines, ("region", problem["regions"]["squares"][row * n + column]), *blocks]


def main() -> None:
    # Imported by name, since OR-Tools lives in an environment of its own.
    cp_model = importlib.import_module("ortools.sat.python.cp_model")
    problem = json.load(sys.stdin)
    n = problem["n"]
    taken = {line for row, column in problem.get("queens", []) for line in lines_through(problem, row, column)}
    blocked = {tuple(square) for square in problem.get("blocked", [])}
    excluded = {line for diagonal in problem.get("diagonals", []) for line in diagonal.items()}
    exact = ["row", "column"]
    exact += ["region"] if "regions" in problem else ["sum", "difference"] if problem.get("torus") else []
    lines: dict[Line, list[Any]] = defaultdict(list)
    lines.update({(kind, at): [] for kind in exact for at in range(n) if (kind, at) not in taken})

    model = cp_model.CpModel()
    columns = [column for column in range(n) if ("column", column) not in taken]
    for row in (row for row in range(n) if ("row", row) not in taken):
        for column in columns:
            through = lines_through(problem, row, column)
            diagonals = [("sum", row + column), ("difference", row - column + n - 1)]
            if (row, column) not in blocked and taken.isdisjoint(through) and excluded.isdisjoint(diagonals):
                queen = model.new_bool_var(f"q_{row}_{column}")
                for line in through:
                    lines[line].append(queen)
    for (kind, _), queens in lines.items():
        if kind in exact and problem.get("stars", 1) > 1:
            model.add(sum(queens) == problem["stars"])
        else:
            (model.add_exactly_one if kind in exact else model.add_at_most_one)(queens)

    solver = cp_model.CpSolver()
    solver.parameters.max_time_in_seconds = float(sys.argv[1])
    solver.parameters.num_workers = int(sys.argv[2])
    names = {"OPTIMAL": "solved", "FEASIBLE": "solved", "INFEASIBLE": "unsolvable"}
    status = names.get(solver.status_name(solver.solve(model)), "unknown")
    seconds = solver.wall_time
    if status == "solved" and "unique" in sys.argv:
        model.add_bool_or([~queen for row in range(n) for queen in lines["row", row] if solver.value(queen)])
        second = names.get(solver.status_name(solver.solve(model)), "unknown")
        status, seconds = {"solved": "several", "unsolvable": "unique"}.get(second, second), seconds + solver.wall_time
    print(status, seconds)


if __name__ == "__main__":
    main()
