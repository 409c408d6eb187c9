"""Real programs read the exported models, and find in them the boards that linefree does."""

import subprocess

import highspy
import pytest
from pysat.formula import CNF
from pysat.solvers import Solver

QUEENS = {
    "given": "Q....../......./......./......./......./......./.......".replace("/", "\n"),
    "long lines": "n = 13\ninit = [[0, 0], [1, 2], [2, 4], [3, 6], [4, 8], [5, 10]]",
    "blocked": "board(7). block(1,1). block(4,4). block(2,6).",
    "diagonals": "n = 7\ndiags = [[1, 1], [9, 0]]",
    "regions": "AABBB\nACCBB\nACCDD\nEECDD\nEEEED",
}


def models(file):
    """The number of models over all variables, helpers included."""
    formula = CNF(from_file=file)
    with open(file) as lines:
        header = next(line.split() for line in lines if line.startswith("p "))
    assert header == ["p", "cnf", str(formula.nv), str(len(formula.clauses))]
    with Solver(name="glucose4", bootstrap_with=formula) as solver:
        return sum(1 for _ in solver.enum_models())


def test_mps_in_several_passes_holds_the_same_matrix_as_lp(export):
    def entries(extension):
        solver = highspy.Highs()
        solver.setOptionValue("output_flag", False)
        assert solver.readModel(export(extension, "stones 240x240")) == highspy.HighsStatus.kOk
        matrix = solver.getLp().a_matrix_
        return list(matrix.start_), list(matrix.index_)

    assert entries("mps") == entries("lp")


@pytest.mark.parametrize(
    ("arguments", "count"),
    [
        ("queens 6", 4),
        ("queens 8", 92),
        ("queens 7 --torus", 28),
        ("queens 9 --stars 2", 664),
        ("queens 6 --stars 1 --queen 1,1 --block 2,3", 9),
        ("stones 6x7 --at-most 8", 6),
        ("stones 6x7 --at-most 7", 0),
        ("stones 5x5 --torus --at-most 5", 10),
        ("stones 4x4 -k 3 --at-most 7", 76),
        ("queens 6 --most --at-least 6", 4),
    ],
)
def test_the_cnf_has_one_model_for_each_board(export, arguments, count):
    assert models(export("cnf", arguments)) == count


@pytest.mark.parametrize("torus", ["", "--torus"])
@pytest.mark.parametrize("variant", QUEENS)
def test_the_cnf_of_each_variant_agrees_with_the_list(linefree, export, variant, torus):
    listed = linefree("queens", "list", "-", *torus.split(), input=QUEENS[variant]).splitlines()
    assert listed or torus
    assert models(export("cnf", f"queens - {torus}", QUEENS[variant])) == len(listed)


@pytest.mark.parametrize(
    ("arguments", "ones", "accepted"),
    [
        ("queens 4", {2, 8, 9, 15}, True),
        ("queens 4", {1, 6, 11, 16}, False),
        ("stones 4x4 -k 4", {1, 7, 12, 14}, True),
        ("stones 4x4 -k 4 --at-most 3", {1, 7, 12, 14}, False),
    ],
)
def test_veripb_reads_the_opb(export, tmp_path, arguments, ones, accepted):
    literals = " ".join(f"x{number}" if number in ones else f"~x{number}" for number in range(1, 17))
    conclusion = f"SAT : {literals}" if arguments.startswith("queens") else f"BOUNDS 0 4 : {literals}"
    proof = tmp_path / "proof.pbp"
    proof.write_text(
        f"pseudo-Boolean proof version 3.0\noutput NONE;\nconclusion {conclusion};\nend pseudo-Boolean proof;\n"
    )
    done = subprocess.run(["veripb", export("opb", arguments), proof], capture_output=True, text=True, check=False)
    assert ("s VERIFIED" in done.stdout) == accepted
