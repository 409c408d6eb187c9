import doctest
import importlib
import pickle
import pkgutil
import signal
import subprocess
import sys
import threading
import time
from pathlib import Path

import numpy
import pytest

import linefree
from linefree import queens, stones

ROOT = Path(__file__).resolve().parents[3]


def test_the_examples_in_the_docstrings_and_the_manual_hold():
    names = [module.name for module in pkgutil.walk_packages(linefree.__path__, "linefree.")]
    results = [doctest.testmod(importlib.import_module(name)) for name in ["linefree", *names]]
    results.append(doctest.testfile(str(ROOT / "docs/python.md"), module_relative=False))
    assert sum(result.failed for result in results) == 0
    assert sum(result.attempted for result in results) > 20


def test_the_tutorial_runs():
    output = subprocess.check_output([sys.executable, ROOT / "examples/tutorial.py", "8"], text=True)
    assert output.count(" 92 solutions") == 3


def test_solutions_resume_like_a_generator():
    boards = queens.solutions(8)
    assert iter(boards) is boards
    first, second = next(boards), next(boards)
    assert next(queens.solutions(8, after=first)) == second
    assert len(list(boards)) == 90
    assert next(boards, None) is None
    assert len(list(queens.solutions(8, unique=True))) == 12


def test_boards_with_constraints():
    given = queens.Board(7, queens=[(3, 6), (0, 1)])
    assert list(queens.solutions(given)) == [(1, 3, 0, 6, 4, 2, 5), (1, 5, 2, 6, 3, 0, 4)]
    assert queens.count(queens.Board(7, excluded_sums=[2], excluded_differences=[5])) == 4
    assert queens.count(queens.Board(7, torus=True)) == 28
    regions = queens.Board(4, regions=["AABB", "ACBB", "CCDB", "CDDD"])
    assert queens.solve(regions).columns == (1, 3, 0, 2)
    assert queens.solve(queens.read(queens.solve(regions).to_json())).columns == (1, 3, 0, 2)
    assert stones.solve(stones.Board(5, fixed=[[cell] for cell in range(5)])).status == "unsolvable"
    assert stones.solve("OOOOO\nOO.OO\n").removed == 1


def test_files(tmp_path):
    path = tmp_path / "blocked.param"
    path.write_text("letting n = 6\nletting blocks = [[1,2],[2,6],[6,2]]")
    assert queens.count(path) == queens.count(str(path)) == 1
    queens.export(path, tmp_path / "queens.lp")
    queens.export_most("3x3x3", tmp_path / "most.mps")
    stones.export("6x7", tmp_path / "stones.cnf", at_most=8)
    assert "p cnf" in (tmp_path / "stones.cnf").read_text()
    for export in (queens.export, queens.export_most, stones.export):
        export(6, tmp_path / "model.wcnf", format="wcnf22")
        assert "\nh " in (tmp_path / "model.wcnf").read_text()
    stones.solve("6x7").draw(tmp_path / "stones.png")
    assert (tmp_path / "stones.png").read_bytes().startswith(b"\x89PNG")
    assert "4 boards" in linefree.draw(queens.solutions(6)).svg()


def test_the_checker_catches_a_changed_result():
    answer = stones.solve("6x7")
    assert answer.check().verified
    assert not linefree.check(answer.to_json().replace('"k":5', '"k":4'))
    assert linefree.check(queens.solutions(6)).verified
    assert not queens.Placement([0, 1, 2, 3]).check()


def test_boards_become_arrays_and_pictures():
    board = next(queens.solutions(4))
    assert numpy.asarray(board).astype(int).tolist() == [[0, 1, 0, 0], [0, 0, 0, 1], [1, 0, 0, 0], [0, 0, 1, 0]]
    answer = stones.solve(numpy.array([6, 7]))
    assert sorted(map(tuple, numpy.argwhere(~answer.to_numpy()))) == sorted(answer.cells)
    assert numpy.asarray(stones.cell(2, period="5x5")).sum() == 20
    assert numpy.asarray(queens.most("3x3x3")).sum() == 4
    for shown in [board, answer, queens.solve(8), stones.cell(2), queens.most("3x3x3")]:
        assert "<svg" in shown._repr_svg_()
        assert pickle.loads(pickle.dumps(shown)).to_json() == shown.to_json()


def test_a_pattern_becomes_an_array():
    answer = stones.solve("2500x2501")
    assert answer.cells is None
    assert (~answer.to_numpy()).sum() == answer.removed


def test_counts_of_any_length_are_integers():
    runs = [1, 1, 2]
    for _ in range(20_000 - 1):
        runs = [runs[1], runs[2], sum(runs)]
    assert stones.count(20_000, k=3) == runs[2]


@pytest.mark.parametrize(
    ("call", "error"),
    [
        (lambda: queens.count(33), ValueError),
        (lambda: queens.count(-3), ValueError),
        (lambda: queens.count(8.5), TypeError),
        (lambda: queens.count(8, thread=2), TypeError),
        (lambda: queens.count(8, threads=0), ValueError),
        (lambda: queens.count(8, engine="magic"), ValueError),
        (lambda: queens.solutions(8, after=[0] * 8), ValueError),
        (lambda: queens.solve(queens.Board(4, blocked=[(9, 9)])), ValueError),
        (lambda: queens.read("no such file"), FileNotFoundError),
        (lambda: stones.solve("0x5"), ValueError),
        (lambda: stones.solve("6x7", k=1), ValueError),
        (lambda: stones.solve("6x7", time_limit=-1), ValueError),
    ],
)
def test_bad_arguments_raise_ordinary_exceptions(call, error):
    with pytest.raises(error):
        call()


def test_shards_and_a_stopped_count(tmp_path):
    paths = [tmp_path / f"{part}.ckpt" for part in (1, 2)]
    assert sum(queens.count(13, shard=(part, 2), checkpoint=paths[part - 1]) for part in (1, 2)) == 73712
    assert queens.merge(paths, audit=2) == 73712
    with pytest.raises(linefree.Stopped) as stopped:
        queens.count(26, time_limit=0.1)
    assert stopped.value.count_so_far is not None
    assert 7000 < queens.estimate(12).solutions.estimate < 28000


def test_progress_arrives_and_may_end_the_call():
    news = []
    queens.count(16, progress=news.append)
    assert news[-1].done == news[-1].total > 0
    with pytest.raises(ZeroDivisionError):
        queens.count(28, progress=lambda _: 1 / 0)


@pytest.fixture
def ctrl_c():
    # A shell's background job inherits an ignored SIGINT, and Python then installs no handler.
    inherited = signal.signal(signal.SIGINT, signal.default_int_handler)
    yield
    signal.signal(signal.SIGINT, inherited)


@pytest.mark.usefixtures("ctrl_c")
@pytest.mark.parametrize("call", [lambda: queens.count(28), lambda: stones.solve("7x7x7", time_limit=None)])
def test_another_thread_runs_and_its_ctrl_c_is_heard(call):
    # The timer could not fire if the call held the GIL.
    threading.Timer(0.3, signal.raise_signal, [signal.SIGINT]).start()
    with pytest.raises(KeyboardInterrupt):
        call()


@pytest.mark.usefixtures("ctrl_c")
def test_an_interrupted_iterator_goes_on():
    boards = queens.solutions(30)
    threading.Timer(0.02, signal.raise_signal, [signal.SIGINT]).start()
    with pytest.raises(KeyboardInterrupt):
        next(boards)
        time.sleep(60)
    assert next(boards).check()


def test_the_command_comes_with_the_package():
    program = Path(sys.executable).with_name("linefree")
    assert subprocess.check_output([program, "queens", "count", "8"], text=True) == "92\n"
    assert subprocess.run([program, "queens", "count", "abc"], capture_output=True, check=False).returncode == 2
