"""Limits that the native module must pass on as exceptions."""

import os
import subprocess
import sys

import pytest

import linefree


def test_a_thread_that_cannot_start_is_a_runtime_error():
    program = "import linefree\ntry: linefree.queens.count(8)\nexcept RuntimeError as error: print(error)"
    environment = os.environ | {"RUST_MIN_STACK": str(1 << 60)}
    ended = subprocess.run([sys.executable, "-c", program], env=environment, capture_output=True, text=True)
    assert (ended.returncode, ended.stderr) == (0, "")
    assert ended.stdout.startswith("a thread cannot be started")


def test_a_job_that_cannot_fit_names_its_memory():
    with pytest.raises(linefree.TooLarge, match=r"needs about \d+ MB"):
        linefree.stones.count("3x80000", k=3, memory=1_000_000)


def test_too_large_is_a_value_error_that_nonsense_is_not():
    with pytest.raises(linefree.TooLarge, match="from n = 1 to 32") as large:
        linefree.queens.count(33)
    assert isinstance(large.value, ValueError)
    with pytest.raises(ValueError, match="no such puzzle") as nonsense:
        linefree.queens.generate(3)
    assert not isinstance(nonsense.value, linefree.TooLarge)
