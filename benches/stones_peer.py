"""Solves an exported model of a stones board with another solver, and prints its board and bound as JSON.

    PYTHON benches/stones_peer.py highs|cpsat|wmaxcdcl MODEL SECONDS THREADS

MODEL is in OPB, or for WMaxCDCL in WCNF. `benches/stones.py` runs this under each peer's own interpreter, since HiGHS
and CP-SAT cannot share a process.
"""

import importlib
import json
import math
import multiprocessing
import os
import sys
from pathlib import Path

Row = tuple[list[int], int]


def read_opb(model: str) -> tuple[int, list[Row]]:
    """The number of cells, and for each row its cells and how many of them must go."""
    header, *lines = Path(model).read_text().splitlines()
    sums = (line.split() for line in lines if line.startswith("+"))
    return int(header.split()[2]), [([int(name[1:]) - 1 for name in words[1:-3:2]], int(words[-2])) for words in sums]


def highs(model: str, seconds: float, threads: int) -> tuple[float, float]:
    (cells, rows), solver = read_opb(model), importlib.import_module("highspy").Highs()
    for option, value in [("output_flag", False), ("time_limit", seconds), ("threads", threads), ("mip_rel_gap", 0.0)]:
        solver.setOptionValue(option, value)
    for _ in range(cells):
        solver.addBinary(obj=1.0)
    for row, need in rows:
        solver.addRow(need, math.inf, len(row), row, [1.0] * len(row))
    solver.run()
    return solver.getInfo().objective_function_value, solver.getInfo().mip_dual_bound


def cpsat(model: str, seconds: float, threads: int) -> tuple[float, float]:
    (cells, rows), cp_model = read_opb(model), importlib.import_module("ortools.sat.python.cp_model")
    program, solver = cp_model.CpModel(), cp_model.CpSolver()
    removed = [program.new_bool_var(f"x{cell}") for cell in range(cells)]
    for row, need in rows:
        program.add(sum(removed[cell] for cell in row) >= need)
    program.minimize(sum(removed))
    # With fewer than eight workers CP-SAT leaves out the ones that prove its best bounds.
    solver.parameters.num_workers, solver.parameters.max_time_in_seconds = max(threads, 8), seconds
    # Otherwise clauses stay out of its linear relaxation.
    solver.parameters.linearization_level = 2
    found = solver.solve(program) in (cp_model.OPTIMAL, cp_model.FEASIBLE)
    return solver.objective_value if found else math.inf, solver.best_objective_bound


def maxsat_optimum(model: str) -> float:
    # It writes to standard output, which is for our answer.
    os.dup2(os.open(os.devnull, os.O_WRONLY), 1)
    formula = importlib.import_module("pysat.formula").WCNF(from_file=model)
    solver = importlib.import_module("hermax.non_incremental").WMaxCDCL(formula)
    return float(solver.get_cost()) if solver.solve() else math.inf


def wmaxcdcl(model: str, seconds: float, _threads: int) -> tuple[float, float]:
    """It has one thread and no time limit, and shows nothing until it has the optimum."""
    with multiprocessing.Pool(1) as pool:
        try:
            optimum = pool.apply_async(maxsat_optimum, [model]).get(seconds)
        except multiprocessing.TimeoutError:
            for worker in multiprocessing.active_children():
                worker.kill()
            return math.inf, 0
    return optimum, optimum


def main() -> None:
    peer, model, seconds, threads = sys.argv[1:]
    solve = {"highs": highs, "cpsat": cpsat, "wmaxcdcl": wmaxcdcl}[peer]
    removed, bound = solve(model, float(seconds), int(threads))
    removed_or_none = round(removed) if math.isfinite(removed) else None
    print(json.dumps({"removed": removed_or_none, "lower_bound": math.ceil(max(bound, 0.0) - 1e-6)}))


if __name__ == "__main__":
    main()
