import os
import signal
from pathlib import Path

import pytest
from distributed import Client, LocalCluster

import linefree.dask
from linefree import queens


@pytest.fixture
def client():
    options = {"n_workers": 2, "threads_per_worker": 1, "host": "127.0.0.1", "dashboard_address": None}
    loopback = {"scheduler_kwargs": {"dashboard": False, "dashboard_address": "127.0.0.1:0"}}
    with LocalCluster(**options, **loopback) as cluster, Client(cluster) as client:
        yield client


def test_a_worker_killed_in_mid_run_costs_nothing(client, tmp_path):
    path = tmp_path / "q19.ckpt"
    victims = [next(iter(client.run(os.getpid).values()))]

    def kill_once(work):
        if victims and work.total / 5 < work.done < work.total:
            os.kill(victims.pop(), signal.SIGKILL)

    assert linefree.dask.count_queens(19, client, checkpoint=path, progress=kill_once) == 4968057848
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
    assert not any(client.run(lambda: len(linefree.dask._counters)).values())
    with pytest.raises(linefree.DeviceError, match="no device 99"):
        linefree.dask.count_queens(14, client, device=99)


def test_a_device_that_is_found_wrong_loses_its_units(client, tmp_path, monkeypatch):
    def faulty(n, units, split, devices, count_id):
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
    assert answer.check()
