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
    merged = linefree.merge_replay(tmp_path)
    assert merged.verified and merged.inherited == ("shards", 1.0) and "searched again" not in str(merged)


def test_a_verdict_is_true_only_if_no_claim_is_left():
    count = '{"format":1,"kind":"count","problem":{"n":8},"status":"complete","count":"92"}'
    assert linefree.check(count).recomputed
    assert linefree.check(count.replace("92", "93")).status == "invalid"
    left = linefree.check(RESULTS / "6x7x6.json", time_limit=0)
    assert not left and not left.valid and left.status == "unsettled"
    assert linefree.check(RESULTS / "6x7x6.json", quick=True)


def test_a_file_is_captioned_only_with_what_is_settled():
    answer = stones.solve("5x5", avoid="square", max_cases=0)
    assert "optimal" in linefree.draw(answer, time_limit=0).svg()
    assert "optimal" in linefree.draw(answer.to_json()).svg()
    assert "optimal" not in linefree.draw(answer.to_json(), time_limit=0).svg()


def test_a_proof_leaves_the_users_model_alone(tmp_path):
    (tmp_path / "m.opb").write_text("mine")
    with pytest.raises(ValueError, match="would replace"):
        stones.solve("6x7", proof=tmp_path / "m.pbp")
    assert (tmp_path / "m.opb").read_text() == "mine"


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
