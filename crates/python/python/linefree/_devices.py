"""The OpenCL devices that can count."""

import json
from collections.abc import Iterable
from typing import NamedTuple

from . import _native


class Device(NamedTuple):
    """An OpenCL device. `gpu` is False for a processor or a simulator."""

    number: int
    name: str
    driver: str
    gpu: bool
    compute_units: int
    memory_bytes: int


DeviceChoice = str | int | Device | Iterable[str | int | Device]


def devices() -> list[Device]:
    """The devices of this machine. Where there is none, the command `linefree devices` says why."""
    return [Device(**found) for found in json.loads(_native.devices())]


def names(choice: DeviceChoice) -> list[str]:
    """A choice as the words of the command's --device."""
    if isinstance(choice, Device):
        return [str(choice.number)]
    if isinstance(choice, Iterable) and not isinstance(choice, str):
        return [name for one in choice for name in names(one)]
    return str(choice).split(",")
