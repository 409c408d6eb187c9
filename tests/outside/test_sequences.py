"""The stored runs that extend a sequence start with its published terms, and the manual gives their new ones."""

import json
import re

import pytest
from conftest import ROOT


@pytest.mark.parametrize("path", sorted(ROOT.glob("results/a3375*.json")), ids=lambda path: path.stem)
def test_the_terms_are_the_published_ones_and_then_the_manuals(path):
    name = path.stem.upper()
    known = next(entry for entry in json.loads((ROOT / "tests/known/patterns.json").read_text()) if entry["id"] == name)
    assert known["rule"] in path.with_suffix(".cmd").read_text()
    results = map(json.loads, path.read_text().splitlines())
    proved = [str(result["removed"]) for result in results if result["status"] == "optimal"]
    [new] = re.findall(rf"^\| {name} \|[^|]*\|[^|]*\| ([\d, ]+) \|", (ROOT / "docs/results.md").read_text(), re.M)
    assert proved == known["terms"] + new.split(", ")
