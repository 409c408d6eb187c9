"""The real VeriPB accepts the proofs that `stones solve --proof` writes, and refuses a stronger claim."""

import json
import subprocess
from pathlib import Path

import pytest


def veripb(proof):
    return subprocess.run(["veripb", proof.with_suffix(".opb"), proof], capture_output=True, text=True, check=False)


@pytest.mark.parametrize(
    ("board", "grid", "optimum", "kind"),
    [
        ("13", None, 2, "disjoint_windows"),
        ("6x7", None, 8, "disjoint_windows"),
        ("13x17", None, 44, "blocks"),
        ("7x8", None, 11, "weighted"),
        ("2x8x7", None, 22, "blocks"),
        ("4x4", None, 0, "disjoint_windows"),
        ("4x4x4 -k 4", None, 19, "branching"),
        ("3x3x3 -k 3", None, 11, "branching"),
        ("4x4 -k 3 --torus", None, 8, None),
        ("2x2 -k 2 --torus", None, 3, None),
        ("- -k 3", "OO#OO\nO.OOO\n#OOOO\nOOO.O\nOOOO#\n", None, None),
    ],
)
def test_veripb_proves_the_optimum(linefree, tmp_path, board, grid, optimum, kind):
    proof = tmp_path / "proof.pbp"
    answer = json.loads(linefree("stones", "solve", *board.split(), "--proof", proof, "--json", input=grid))
    removed = answer["removed"]
    assert optimum in (removed, None)
    assert kind in (*answer["certificate"]["proof"], None)
    checked = veripb(proof)
    assert f"VERIFIED BOUNDS {removed} <= obj <= {removed}" in checked.stdout, checked.stdout + checked.stderr

    proof.write_text(proof.read_text().replace(f">= {removed} : subproof", f">= {removed + 1} : subproof"))
    assert veripb(proof).returncode != 0


def test_a_bound_from_search_gives_the_proof_of_its_checkable_part(linefree, tmp_path):
    proof = tmp_path / "proof.pbp"
    answer = json.loads(linefree("stones", "solve", "9x9", "-k", 3, "--max-cases", 20, "--proof", proof, "--json"))
    weaker = answer["certificate"]["checkable"]["bound"]
    assert weaker < answer["lower_bound"] == 39
    assert f"VERIFIED BOUNDS {weaker} <= obj <= 39" in veripb(proof).stdout


def test_an_unsolvable_grid_is_proved_so(linefree, tmp_path):
    proof = tmp_path / "proof.pbp"
    linefree("stones", "solve", "-", "-k", 3, "--proof", proof, input="O###O\n")
    checked = veripb(proof)
    assert "VERIFIED BOUNDS INF" in checked.stdout, checked.stdout + checked.stderr


@pytest.mark.parametrize(
    ("stored", "bounds"),
    [
        ("crates/cli/tests/stored/results/stones-branching.json", "11 <= obj <= 11"),
        ("results/a227133-12.json", "49 <= obj <= 59"),
    ],
)
def test_a_stored_certificate_becomes_a_proof(linefree, tmp_path, stored, bounds):
    proof = tmp_path / "proof.pbp"
    linefree("check", Path(__file__).resolve().parents[2] / stored, "--quick", "--proof", proof)
    assert f"VERIFIED BOUNDS {bounds}" in veripb(proof).stdout
