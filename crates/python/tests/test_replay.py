from pathlib import Path

import pytest

import linefree
from linefree import stones

RESULTS = Path(__file__).parents[3] / "results"


def test_shards_merge_to_a_verdict(tmp_path):
    answer = stones.solve("5x6x6", time_limit=None)
    assert not linefree.replay(answer, shard=(1, 2), checkpoint=tmp_path / "1.ckpt").verified
    with pytest.raises(ValueError, match="shard 2/2 is missing"):
        linefree.merge_replay(tmp_path)
    linefree.replay(answer, shard=(2, 2), checkpoint=tmp_path / "2.ckpt")
    assert linefree.merge_replay(tmp_path).verified


def test_a_replay_that_runs_out_of_time_says_how_far_it_got():
    with pytest.raises(linefree.Stopped) as stopped:
        linefree.replay(RESULTS / "6x7x6.json", time_limit=0.2)
    assert stopped.value.shares_done[1, 1] < 1


def test_a_stored_result_is_a_start_and_brings_its_rule():
    again = stones.solve(RESULTS / "a227133-22.json", time_limit=0)
    assert (again.removed, again["problem"]["avoid"]) == (22 * 22 - 252, [{"rule": "square"}])
    first = stones.solve("6x6", 3)
    assert stones.solve(first, time_limit=0).cells == first.cells
    assert stones.solve(first, 5).removed == 7
