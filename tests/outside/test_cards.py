"""Cards that fail, move and sit in containers, played by PoCL behind `card.c`."""

import os
import re
import subprocess
import time
from pathlib import Path

import pytest
from conftest import PROGRAM, ROOT

STORED = ROOT / "crates/cli/tests/count/stored"


@pytest.fixture(scope="module")
def front(tmp_path_factory):
    folder = tmp_path_factory.mktemp("card")
    source = Path(__file__).with_name("card.c")
    subprocess.run(["cc", "-shared", "-fPIC", source, "-o", folder / "libOpenCL.so.1", "-ldl"], check=True)
    loader = next(Path("/usr/lib").glob("*/libOpenCL.so.1"))
    return {"LD_LIBRARY_PATH": str(folder), "CARD_LOADER": str(loader), "POCL_DEVICES": "cpu cpu", "CARD_UUIDS": "ab"}


def run(words, folder, code, **settings):
    environment = {name: value for name, value in {**os.environ, **settings}.items() if value is not None}
    command = [PROGRAM, *words.split()]
    ended = subprocess.run(command, cwd=folder, env=environment, capture_output=True, text=True)
    assert ended.returncode == code, ended.stderr
    return ended


def records(folder):
    return [line for line in (folder / "q.ckpt").read_text().splitlines() if line.startswith("unit=")]


def units_counted_again(folder):
    before = len(records(folder))
    assert run("queens count 12 --checkpoint q.ckpt", folder, 0).stdout == "14200\n"
    return len(records(folder)) - before


@pytest.mark.parametrize(
    ("before", "after", "is_void"), [("ab", "ba", True), ("ab", "ab", False), ("ab", "--", True), ("--", "ab", True)]
)
def test_a_faulty_card_loses_its_units_under_any_number(front, tmp_path, before, after, is_void):
    run("queens count 12 --checkpoint q.ckpt --device 1", tmp_path, 0, **{**front, "CARD_UUIDS": before})
    counted = len(records(tmp_path))
    faulty = {**front, "CARD_UUIDS": after, "CARD_MISCOUNTS": "1"}
    assert (
        "none of its units is kept"
        in run("queens count 12 --checkpoint q.ckpt --device 0", tmp_path, 2, **faulty).stderr
    )
    assert units_counted_again(tmp_path) == (counted if is_void else 0)


def test_stored_marks_stand_until_a_card_is_found_wrong(front, tmp_path):
    (tmp_path / "q.ckpt").write_bytes((STORED / "split-2-marked-12.ckpt").read_bytes())
    counted = len(records(tmp_path))
    assert units_counted_again(tmp_path) == 0
    run("queens count 12 --checkpoint q.ckpt --device 1", tmp_path, 2, **front, CARD_MISCOUNTS="1")
    assert units_counted_again(tmp_path) == counted


@pytest.mark.parametrize("launches", [0, 300])
def test_a_lost_card_that_releases_nothing_leaves_its_checkpoint(front, tmp_path, launches):
    words = "queens count 12 --checkpoint q.ckpt --device 0,1"
    ended = run(words, tmp_path, 2, **front, CARD_LOST_AFTER=str(launches))
    assert re.search(r"device \d .* failed or was lost: CL_OUT_OF_RESOURCES", ended.stderr)
    assert "panicked" not in ended.stderr
    kept = len(records(tmp_path))
    assert (kept > 0) == (launches > 0)
    units = int(re.search(r"units=(\d+)", (tmp_path / "q.ckpt").read_text())[1])
    assert units_counted_again(tmp_path) == units - kept


def test_the_profile_leaves_out_the_wait_for_other_queues(tmp_path):
    # With one thread, PoCL runs one launch at a time.
    start = time.perf_counter()
    ended = run("queens count 16 --device 0", tmp_path, 0, LINEFREE_PROFILE="1", POCL_CPU_MAX_CU_COUNT="1")
    assert 0 < sum(map(float, re.findall(r"seconds=(\S+)", ended.stderr))) < time.perf_counter() - start


@pytest.mark.parametrize("has_loader", [False, True])
def test_a_container_that_has_only_nvidias_driver(tmp_path, has_loader):
    pocl = Path((Path(os.environ["OCL_ICD_VENDORS"]) / "pocl.icd").read_text().strip())
    # PoCL looks for its other files beside the name under which it was opened.
    (tmp_path / "share").symlink_to(pocl.parents[1] / "share")
    folder = tmp_path / "lib"
    folder.mkdir()
    for other in pocl.parent.iterdir():
        if not other.name.startswith("libOpenCL"):
            (folder / other.name).symlink_to(other)
    (folder / "libnvidia-opencl.so.1").symlink_to(pocl)
    if not has_loader:
        (folder / "libOpenCL.so.1").touch()
    # A loader that is sent to a missing folder finds no driver.
    container = {"LD_LIBRARY_PATH": str(folder), "OCL_ICD_VENDORS": str(tmp_path / "missing") if has_loader else None}
    assert run("queens count 12 --device 0", tmp_path, 0, **container).stdout == "14200\n"


def test_what_to_install_is_named(tmp_path):
    for name in ["libOpenCL.so.1", "libnvidia-opencl.so.1"]:
        (tmp_path / name).touch()
    bare = {"LD_LIBRARY_PATH": str(tmp_path), "WSL_DISTRO_NAME": None}
    assert "ocl-icd-libopencl1" in run("queens count 12 --device gpu", tmp_path, 2, **bare).stderr
    assert "WSL2 has no OpenCL" in run("devices", tmp_path, 0, **{**bare, "WSL_DISTRO_NAME": "Ubuntu"}).stdout
