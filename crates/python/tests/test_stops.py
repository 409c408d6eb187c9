"""What a stopped call leaves in hand."""

import pytest

import linefree
from linefree import queens, stones


def interrupt(_):
    raise KeyboardInterrupt


@pytest.fixture
def kept(tmp_path, monkeypatch):
    """Automatic checkpoints start at once. Gives those that there are."""
    monkeypatch.setenv("XDG_STATE_HOME", str(tmp_path))
    monkeypatch.setenv("LINEFREE_CHECKPOINT_AFTER", "0")
    return lambda: sorted(tmp_path.glob("linefree/*.ckpt"))


def test_a_stopped_search_has_its_best_answer_which_is_a_start():
    with pytest.raises(KeyboardInterrupt) as stop:
        stones.solve("7x7x7", time_limit=None, progress=interrupt)
    best = stop.value.answer
    assert best.status == "feasible"
    assert stop.value.checkpoint is None
    again = stones.solve(best, time_limit=0)
    assert again.removed <= best.removed < stones.solve("7x7x7", time_limit=0).removed

    with pytest.raises(KeyboardInterrupt) as stop:
        queens.most("8x8x8", time_limit=600, progress=interrupt)
    assert queens.most(stop.value.answer, time_limit=0).cells == stop.value.answer.cells


@pytest.mark.parametrize("call", [stones.optima, stones.count_optima])
def test_an_optimum_that_is_not_proved_is_on_the_exception(call):
    with pytest.raises(linefree.Stopped) as stop:
        call("7x7x7", time_limit=0.2)
    assert f"between {stop.value.answer.lower_bound} and {stop.value.answer.removed}" in str(stop.value)


def test_a_proof_that_cannot_be_written_does_not_cost_the_answer(tmp_path):
    (tmp_path / "gone").mkdir()
    with pytest.raises(ValueError, match="no file in an existing folder") as failure:
        stones.solve(
            "7x7x7",
            time_limit=0.3,
            proof=tmp_path / "gone/p.pbp",
            progress=lambda _: (tmp_path / "gone").exists() and (tmp_path / "gone").rmdir(),
        )
    assert failure.value.answer.status == "feasible"


def test_a_count_keeps_a_checkpoint_unasked(kept, capfd):
    def interrupt_after_some(work):
        if work.done:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt) as stop:
        queens.count(21, progress=interrupt_after_some)
    assert kept() == [stop.value.checkpoint]
    assert f"checkpoint={str(stop.value.checkpoint)!r}" in capfd.readouterr().err
    with pytest.raises(linefree.Stopped) as again:
        queens.count(21, checkpoint=stop.value.checkpoint, time_limit=0)
    assert again.value.count_so_far == stop.value.count_so_far


def test_complete_work_leaves_no_checkpoint(kept, capfd):
    assert (queens.count(8), stones.count("4x4", 3), stones.solve("6x7").removed) == (92, 10732, 8)
    assert (queens.most("3x3x3").placed, len(list(stones.optima("6x7"))), stones.cell(2).removed) == (4, 6, 1)
    assert capfd.readouterr().err.count("the work is kept in") == 6
    assert not kept()
    stones.solve("7x7x7", time_limit=0.1)
    assert len(kept()) == 1


def test_a_named_checkpoint_has_the_finished_count(tmp_path):
    assert stones.count("4x4", 3, checkpoint=tmp_path / "c") == 10732
    assert stones.count("4x4", 3, checkpoint=tmp_path / "c", time_limit=0) == 10732
