"""These need an OpenCL driver, such as PoCL."""

import pytest

import linefree
from linefree import queens


def test_every_way_to_name_a_device():
    first = queens.devices()[0]
    assert first.number == 0
    assert first.memory_bytes > 0
    for choice in [first, 0, "cpu,0", ["cpu", first]]:
        assert queens.count(12, device=choice) == 14200


def test_a_device_that_is_not_there():
    with pytest.raises(linefree.DeviceError, match="no device 99") as caught:
        queens.estimate(12, device=99)
    assert caught.value.mark is None
    with pytest.raises(ValueError, match="cpu, gpu or a number"):
        queens.count(12, device=1.5)


def test_a_folder_of_shards_says_how_far_each_has_got(tmp_path):
    queens.count(13, shard=(1, 2), split=1, device=0, checkpoint=tmp_path / "1.ckpt")
    with pytest.raises(linefree.Stopped):
        queens.count(13, shard=(2, 2), split=1, checkpoint=tmp_path / "2.ckpt", time_limit=0)
    with pytest.raises(linefree.Stopped) as caught:
        queens.merge(tmp_path)
    assert caught.value.shares_done == {(2, 2): 0.0}
    queens.count(13, shard=(2, 2), checkpoint=tmp_path / "2.ckpt")
    assert queens.merge(tmp_path) == 73712
