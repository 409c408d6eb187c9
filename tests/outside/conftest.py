"""Fixtures for the checks that need programs other than linefree."""

import os
import subprocess
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]
PROGRAM = os.environ.get("LINEFREE", ROOT / "target/release/linefree")


@pytest.fixture(scope="session")
def linefree():
    """Runs the command, asserts its exit code and gives its standard output."""

    def run(*args, code=0, input=None):
        done = subprocess.run([PROGRAM, *map(str, args)], input=input, capture_output=True, text=True, check=False)
        assert done.returncode == code, done.stdout[-2000:] + done.stderr[-2000:]
        return done.stdout

    return run


@pytest.fixture
def export(linefree, tmp_path):
    """Writes a model and gives its path, with the ending by which solvers know the format."""

    def write(form, arguments, board=None):
        model = tmp_path / f"model.{form.removesuffix('22')}"
        linefree("export", *arguments.split(), "--format", form, "-o", model, input=board)
        return str(model)

    return write
