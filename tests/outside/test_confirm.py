"""The program in results/confirm builds, and agrees with the OEIS and with linefree on small boards."""

import json
import subprocess
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]


@pytest.mark.parametrize(
    ("flags", "sequence", "words"), [([], "A181018", ["solve", "--kept"]), (["-DCOUNT"], "A181218", ["count"])]
)
def test_rows_agrees(linefree, tmp_path, flags, sequence, words):
    known = next(
        entry for entry in json.loads((ROOT / "tests/known/sequences.json").read_text()) if entry["id"] == sequence
    )
    subprocess.run(["cc", "-O2", *flags, ROOT / "results/confirm/rows.c", "-o", tmp_path / "rows"], check=True)
    for n in (7, 9):
        term = int(known["terms"][n - known["offset"]])
        assert int(linefree("stones", *words, f"{n}x{n}", "-k", 3)) == term
        printed = subprocess.run([tmp_path / "rows", str(n)], capture_output=True, text=True, check=True).stdout
        assert str(term % (2**61 - 1)) in printed.split()
