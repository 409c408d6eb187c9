"""Real solvers find the same optimum in the exported models, and `linefree check --model` reads what they answer.

Each function of a solver gives every form of answer that it can write for a model.
"""

import json
import re
import subprocess
from pathlib import Path

import highspy
import pyscipopt
import pytest

INFEASIBLE = "the solver's claim that the model has no solution"


def output_of(*command):
    return subprocess.run(command, capture_output=True, text=True, timeout=120, check=False).stdout


def written(model, write):
    answer = Path(model).with_suffix(".sol")
    answer.unlink(missing_ok=True)
    write(str(answer))
    return answer.read_text()


def highs(model):
    solver = highspy.Highs()
    solver.setOptionValue("output_flag", False)
    assert solver.readModel(model) == highspy.HighsStatus.kOk
    solver.run()
    return [written(model, lambda path, style=style: solver.writeSolution(path, style)) for style in range(5)]


def cbc(model):
    def answer(rows):
        return written(model, lambda path: output_of("cbc", model, "solve", "printingOptions", rows, "solution", path))

    return [answer("normal"), answer("all")]


def glpk(model):
    command = ["glpsol", "--lp" if model.endswith(".lp") else "--freemps", model]
    return [written(model, lambda path, form=form: output_of(*command, form, path)) for form in ("-o", "-w")]


def scip(model):
    solver = pyscipopt.Model()
    solver.hideOutput()
    solver.readProblem(model)
    solver.optimize()
    return [written(model, lambda path, zeros=zeros: solver.writeBestSol(path, zeros)) for zeros in (False, True)]


def clasp(model):
    return [output_of("clasp", model, *options) for options in ([], ["--quiet=0"], ["--outf=2"])]


def rc2(model):
    return [output_of("rc2.py", "-vv", *options, model) for options in ([], ["--vnew"])]


def minizinc(model):
    command = ["minizinc", "--solver", "gecode", "--output-objective", "--intermediate", model]
    modes = [["--output-mode", mode, *stream] for mode in ("item", "json") for stream in ([], ["--json-stream", "-s"])]
    return [output_of(*command, *mode) for mode in modes]


MIP = [(solver, form) for solver in (highs, cbc, glpk, scip) for form in ("lp", "mps")]
ALL = [*MIP, (scip, "opb"), (clasp, "opb"), (clasp, "wcnf"), (rc2, "wcnf"), (rc2, "wcnf22"), (minizinc, "mzn")]


@pytest.fixture
def check(linefree):
    def verdict(answer, model, code=0):
        return json.loads(linefree("check", "-", "--model", model, "--json", input=answer, code=code))

    return verdict


def assert_finds(check, solver, model, words):
    for answer in solver(model):
        verdict = check(answer, model)
        assert words in " ".join(verdict["checked"]), answer
        assert verdict["unchecked"] == [], answer


@pytest.mark.parametrize(("solver", "form"), ALL)
@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ("stones 5x5", "removes 5 stones"),
        ("stones 3x3", "removes 0 stones"),
        ("stones 1x1x1x1x1x2x6 -k 3 --at-most 5", "removes 4 stones"),
        ("stones 4x4 -k 3 --symmetry all", "removes 8 stones"),
        ("queens 3x3x3", "the 4 queens"),
        ("queens 10", "10 queens stand"),
        ("queens 1", "1 queen stands"),
    ],
)
def test_every_solver_finds_the_optimum(export, check, solver, form, arguments, words):
    assert_finds(check, solver, export(form, arguments), words)


@pytest.mark.parametrize(("solver", "form"), MIP)
@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ("stones 6x7", "removes 8 stones"),
        ("stones 5x5 --torus", "removes 5 stones"),
        ("stones 3x3x3 -k 3", "removes 11 stones"),
        ("stones 1x120", "removes 24 stones"),
        ("stones 9x9 -k 10", "removes 0 stones"),
        ("queens 4x4x4", "the 7 queens"),
        ("queens 7 --torus", "7 queens stand"),
    ],
)
def test_mip_solvers_find_larger_optima(export, check, solver, form, arguments, words):
    assert_finds(check, solver, export(form, arguments), words)


@pytest.mark.parametrize("form", ["lp", "mps"])
def test_highs_solves_13x17(export, check, form):
    assert_finds(check, highs, export(form, "stones 13x17"), "removes 44 stones")


@pytest.mark.parametrize(("solver", "form"), ALL)
def test_a_changed_objective_is_caught(export, check, solver, form):
    model = export(form, "queens 3x3x3")
    right = {"mps": -4, "opb": -4, "wcnf": 27 - 4, "wcnf22": 27 - 4}.get(form, 4)
    stated = rf'((?:[Oo]bjective(?: value)?|^o|"Costs": \[)(?:[\s:="]|obj)*){right}\b'
    for answer in solver(model):
        changed, changes = re.subn(stated, rf"\g<1>{-right}", answer, flags=re.MULTILINE)
        assert changes, answer
        assert f"stated as {-right}, but the board gives {right}" in check(changed, model, code=1)["reason"]


@pytest.mark.parametrize(("solver", "form"), [*ALL, (clasp, "cnf"), (scip, "cnf")])
@pytest.mark.parametrize(
    "arguments", ["stones 5x5 --at-most 4", "queens 3x3x3 --at-least 5", "queens 2x3 --at-least 7"]
)
def test_infeasible_is_settled(export, check, solver, form, arguments):
    model = export(form, arguments)
    for answer in solver(model):
        # PySCIPOpt leaves out the status.
        verdict = check(answer, model, code=3 if solver is scip else 0)
        (claim,) = verdict["checked"] + verdict["unchecked"] + verdict.get("recomputed", [])
        assert "found no solution" in claim if solver is scip else claim.startswith(INFEASIBLE)


@pytest.mark.parametrize(
    ("form", "command"),
    [
        ("cnf", "picosat --all"),
        ("cnf", "clasp 0"),
        ("cnf", "clasp 0 --outf=2"),
        ("opb", "clasp 0 --quiet=0"),
        ("wcnf", "rc2.py -vv -e all"),
        ("mzn", "minizinc --solver gecode -a"),
        ("mzn", "minizinc --solver gecode -a --json-stream"),
    ],
)
def test_every_board_of_a_list_is_checked(export, check, form, command):
    model = export(form, "queens 6")
    assert check(output_of(*command.split(), model), model)["entries"] == 4


def test_sat_solvers_answers_are_verified(export, check):
    model = export("cnf", "stones - -k 3 --at-most 2", "O#O.\nOOOO")
    for answer in [output_of("cadical", model), output_of("picosat", model), *clasp(model), *scip(model)]:
        verdict = check(answer, model)
        assert verdict["verified"]
        assert "the board removes 2 stones" in verdict["checked"]


def test_a_log_round_the_answer_is_listed_as_passed_over(export, check, tmp_path):
    # GLPK deletes the file that it is to write, so that must never be a device.
    model, report = export("lp", "stones 6x7"), tmp_path / "report.txt"
    for log in (
        output_of("cbc", model, "solve", "solution", "$"),
        output_of("glpsol", "--lp", model, "-o", str(report)) + report.read_text(),
    ):
        verdict = check(log, model)
        assert "the board removes 8 stones" in verdict["checked"]
        assert "passed over" in verdict["remarks"][-1]


@pytest.mark.parametrize(("solver", "form"), [(highs, "lp"), (cbc, "mps"), (clasp, "cnf"), (clasp, "opb")])
def test_solvers_find_the_one_solution_of_a_star_puzzle(linefree, export, solver, form):
    puzzle = linefree("queens", "generate", 9, "--stars", 2)
    model = export(form, "queens -", puzzle)
    verdict = linefree("check", "-", "--model", model, "--strict", input=solver(model)[0])
    assert linefree("queens", "solve", "-", input=puzzle).strip() in verdict
