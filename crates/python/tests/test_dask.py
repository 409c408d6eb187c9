import itertools
import json
import os
import signal
import threading
import time
from pathlib import Path

import dask
import pytest
from distributed import Client, LocalCluster

import linefree.dask
from linefree import queens, stones


@pytest.fixture
def client(request):
    workers, threads = getattr(request, "param", (2, 1))
    options = {"n_workers": workers, "threads_per_worker": threads, "host": "127.0.0.1", "dashboard_address": None}
    loopback = {"scheduler_kwargs": {"dashboard": False, "dashboard_address": "127.0.0.1:0"}}
    # On a busy machine, a cluster would give up a killed worker before it is back.
    patience = dask.config.set({"distributed.deploy.lost-worker-timeout": "1h"})
    with patience, LocalCluster(**options, **loopback) as cluster, Client(cluster, set_as_default=False) as client:
        yield client


def kill_once(client, is_time):
    """A progress callback that kills a worker once `is_time` holds, and a list that is empty from then on."""
    victims = [next(iter(client.run(os.getpid).values()))]

    def progress(news):
        if victims and is_time(news):
            os.kill(victims.pop(), signal.SIGKILL)

    return progress, victims


def test_a_worker_killed_in_mid_run_costs_nothing(client, tmp_path):
    path = tmp_path / "q19.ckpt"
    progress, victims = kill_once(client, lambda work: work.total / 5 < work.done < work.total)
    assert linefree.dask.count_queens(19, client, checkpoint=path, progress=progress) == 4968057848
    assert not victims
    units = [line.split()[0] for line in path.read_text().splitlines()[1:]]
    assert len(units) == len(set(units))
    assert queens.merge(path) == 4968057848


def test_the_checkpoint_of_an_ended_driver_resumes(client, tmp_path):
    path = tmp_path / "q16.ckpt"
    with pytest.raises(ZeroDivisionError):
        linefree.dask.count_queens(16, client, checkpoint=path, progress=lambda _: 1 / 0)
    assert len(path.read_text().splitlines()) == 2
    assert queens.count(16, checkpoint=path) == 14772512
    assert linefree.dask.count_queens(16, client, checkpoint=path) == 14772512


def test_a_checkpoint_of_split_1_is_finished_with_split_1(client, tmp_path):
    path = tmp_path / "q16.ckpt"
    path.write_bytes((Path(__file__).parents[2] / "cli/tests/count/stored/part-of-16.ckpt").read_bytes())
    with pytest.raises(ValueError, match="two splits"):
        linefree.dask.count_queens(16, client, checkpoint=path, split=2)
    assert linefree.dask.count_queens(16, client, checkpoint=path) == 14772512


def test_workers_count_on_their_devices_and_then_free_them(client, tmp_path):
    path = tmp_path / "q14.ckpt"
    assert linefree.dask.count_queens(14, client, checkpoint=path, device=0) == 365596
    assert all("device=" in line for line in path.read_text().splitlines()[1:])
    assert not any(client.run(lambda: len(linefree._dask_tasks.kept)).values())
    with pytest.raises(linefree.DeviceError, match="no device 99"):
        linefree.dask.count_queens(14, client, device=99)


def test_a_device_that_is_found_wrong_loses_its_units(client, tmp_path, monkeypatch):
    def faulty(call, n, units, split, devices):
        if max(units) > 8:
            raise linefree.DeviceError("wrong", 7)
        return [(unit, 8, 7) for unit in units], 60.0

    path = tmp_path / "q14.ckpt"
    monkeypatch.setattr(linefree.dask, "_count_units", faulty)
    with pytest.raises(linefree.DeviceError, match="wrong"):
        linefree.dask.count_queens(14, client, checkpoint=path)
    assert "count=8 device=00000007" in path.read_text()
    assert queens.count(14, checkpoint=path) == 365596


def test_a_stones_search_under_many_seeds(client):
    assert linefree.dask.solve_stones("6x7", client).status == "optimal"
    answer = linefree.dask.solve_stones("7x7x7", client, range(4), time_limit=0.5)
    assert answer.status == "feasible"
    assert answer.check(quick=True)


def test_each_round_starts_from_the_best_board_of_all_seeds(client, monkeypatch, tmp_path):
    def logged(call, seed, race, question, best, *rest):
        found = linefree._dask_proofs._search(call, seed, race, question, best, *rest)
        (tmp_path / f"{race}-{seed}").write_text(json.dumps([best and json.loads(best), json.loads(found)]))
        return found

    def leave_after_the_second_round(_):
        if next(news) == 3:
            raise KeyboardInterrupt

    news = itertools.count()
    monkeypatch.setattr(linefree._dask_proofs, "_search", logged)
    with pytest.raises(KeyboardInterrupt) as stop:
        rule = {"avoid": "isosceles", "time_limit": None}
        linefree.dask.solve_stones("50x50", client, [3, 4], progress=leave_after_the_second_round, **rule)
    first, second = ([json.loads((tmp_path / f"{race}-{seed}").read_text()) for seed in (3, 4)] for race in (0, 1))
    assert [start["kept"] for start, _ in second] == [max(found["kept"] for _, found in first)] * 2
    assert stop.value.answer.kept == max(found["kept"] for _, found in second)
    assert stop.value.answer.check(quick=True)


def cube(bound):
    result = json.loads((Path(__file__).parents[3] / "results/6x6x6.json").read_text())
    certificate = {"bound": bound, "proof": {"search": "branch and bound"}}
    return json.dumps(result | {"status": "feasible", "lower_bound": bound, "certificate": certificate})


def test_a_worker_killed_in_mid_proof_leaves_the_bound_as_it_is(client, tmp_path):
    path, news = tmp_path / "solve.ckpt", itertools.count()
    progress, victims = kill_once(client, lambda _: next(news) == 8)
    answer = linefree.dask.solve_stones("12x12", client, k=4, time_limit=None, checkpoint=path, progress=progress)
    assert (answer.status, answer.lower_bound, victims) == ("optimal", 48, [])
    assert "cases board:48 " in path.read_text()
    assert stones.solve("12x12", 4, checkpoint=path, time_limit=0) == answer


def test_a_worker_killed_in_mid_replay_leaves_no_case_out(client, tmp_path):
    path = tmp_path / "replay.ckpt"
    progress, victims = kill_once(client, lambda work: 0 < work.done < work.total)
    assert linefree.dask.replay(cube(53), client, path, progress=progress).verified
    assert not victims
    assert linefree.merge_replay(path).verified
    assert linefree.dask.replay(cube(53), client, path).inherited == ("checkpoint", 1.0)


def test_a_replay_refutes_and_recomputes(client):
    result = json.loads(stones.solve("5x5x5").to_json())
    result.pop("grown_from", None)
    del result["kept"]
    result["cells"].append(next([0, 0, at] for at in range(5) if [0, 0, at] not in result["cells"]))
    result |= {"removed": 29, "lower_bound": 29, "certificate": {"bound": 29, "proof": {"search": "branch and bound"}}}
    assert len(linefree.dask.replay(json.dumps(result), client).better) == 28
    assert linefree.dask.replay(queens.most("4x4x4"), client).recomputed


@pytest.mark.parametrize("client", [(2, 1), (1, 2)], indirect=True)
def test_a_seed_that_keeps_killing_its_worker_is_dropped(client, monkeypatch):
    def deadly(call, seed, *rest):
        if seed == 13:
            time.sleep(0.1)
            os._exit(1)
        return linefree._dask_proofs._search(call, seed, *rest)

    monkeypatch.setattr(linefree._dask_proofs, "_search", deadly)
    with pytest.warns(RuntimeWarning, match="seed 13"):
        answer = linefree.dask.solve_stones("7x7x7", client, [0, 13], time_limit=0.5)
    assert answer.status == "feasible"
    assert answer.check(quick=True)


def test_searches_that_are_no_longer_wanted_free_their_threads(client):
    def searches():
        return sum(client.run(lambda: len(linefree._dask_tasks._runs)).values())

    news = []

    def leave_in_the_long_race(bounds):
        news.append(bounds)
        if len(news) == 2:
            threading.Thread(target=interrupt_once_running).start()

    def interrupt_once_running():
        while searches() < 2:
            time.sleep(0.05)
        os.kill(os.getpid(), signal.SIGINT)

    with pytest.raises(KeyboardInterrupt):
        linefree.dask.solve_stones("20x20x20", client, time_limit=3600, progress=leave_in_the_long_race)
    assert client.gather([client.submit(abs, -1, pure=False) for _ in range(4)]) == [1] * 4
    assert searches() == 0


def test_rules_starts_and_unsolvable_grids(client):
    assert linefree.dask.solve_stones("5x5", client, avoid="square").removed == 8
    start = Path(__file__).parents[3] / "results/6x7x6.json"
    answer = linefree.dask.solve_stones(start, client, time_limit=0)
    assert (answer.removed, answer.lower_bound) == (63, 57)
    stuck = stones.Board(5, fixed=[(at,) for at in range(5)])
    assert linefree.dask.solve_stones(stuck, client).status == "unsolvable"
