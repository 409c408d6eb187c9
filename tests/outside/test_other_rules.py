"""Other programs agree with linefree on the other rules: through the exported models, and through its proofs."""

import json
import subprocess

import highspy
import pytest
from pysat.formula import CNF
from pysat.solvers import Solver

GRID = "OO#OO\nO.OOO\nOOOOO\nOOO.O\nOOOOO\n"
PROBLEMS = [
    ("5x5 --avoid square", None),
    ("4x5 --avoid line:3", None),
    ("4x4 --avoid progression:3 --torus", None),
    ("12x9 --avoid shape:OO/.O --copies moved", None),
    ("9x7 --avoid shape:OO/OO", None),
    ("6x6 --avoid shape:OO/OO --torus", None),
    ("3x3x2 --avoid any-square --avoid row:3", None),
    ("7x7 -k 3 --symmetry all", None),
    ("5x5 --avoid line:3 --symmetry half-turn", None),
    ("- --avoid line:4", GRID),
    ("- --avoid square --symmetry mirror", GRID),
]


def solved(linefree, board, grid, *more):
    return json.loads(linefree("stones", "solve", *board.split(), "--json", *more, input=grid))


@pytest.mark.parametrize("extension", ["lp", "mps"])
@pytest.mark.parametrize(("board", "grid"), PROBLEMS)
def test_highs_finds_the_same_optimum(linefree, tmp_path, board, grid, extension):
    model, answer, solver = tmp_path / f"model.{extension}", tmp_path / "answer.sol", highspy.Highs()
    linefree("export", "stones", *board.split(), "-o", model, input=grid)
    solver.setOptionValue("output_flag", False)
    assert solver.readModel(str(model)) == highspy.HighsStatus.kOk
    solver.run()
    solver.writeSolution(str(answer), 0)
    assert f"removes {solved(linefree, board, grid)['removed']} stones" in linefree("check", answer, "--model", model)


def test_minizinc_reads_a_symmetry(linefree, tmp_path):
    model = tmp_path / "model.mzn"
    linefree("export", "stones", "4x4", "-k", 3, "--symmetry", "all", "-o", model)
    answer = subprocess.run(["minizinc", "--solver", "gecode", model], capture_output=True, text=True, check=True)
    assert "removes 8 stones" in linefree("check", "-", "--model", model, input=answer.stdout)


@pytest.mark.parametrize(("board", "grid"), PROBLEMS[:3] + PROBLEMS[7:])
def test_the_cnf_has_a_model_for_each_optimal_board(linefree, tmp_path, board, grid):
    model, removed = tmp_path / "model.cnf", solved(linefree, board, grid)["removed"]
    linefree("export", "stones", *board.split(), "--at-most", removed, "-o", model, input=grid)
    with Solver(name="glucose4", bootstrap_with=CNF(from_file=model)) as solver:
        models = sum(1 for _ in solver.enum_models())
    assert models == int(linefree("stones", "list", *board.split(), "--count", input=grid))


@pytest.mark.parametrize(("board", "grid"), PROBLEMS)
def test_veripb_proves_the_optimum(linefree, tmp_path, board, grid):
    proof = tmp_path / "proof.pbp"
    removed = solved(linefree, board, grid, "--proof", proof)["removed"]
    checked = subprocess.run(["veripb", proof.with_suffix(".opb"), proof], capture_output=True, text=True, check=False)
    assert f"VERIFIED BOUNDS {removed} <= obj <= {removed}" in checked.stdout, checked.stdout + checked.stderr
