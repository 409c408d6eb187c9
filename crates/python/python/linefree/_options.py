"""The types of the keywords that the Rust library declares, for editors and type checkers."""

import os
from collections.abc import Iterable
from typing import Literal, TypedDict

from ._devices import DeviceChoice
from ._reading import FileOptions
from ._run import RunOptions

FilePath = str | os.PathLike[str]
Hide = str | Iterable[str]
Level = Literal["easy", "medium", "hard"]
Style = Literal["colour", "color", "print"]


class CountOptions(RunOptions, total=False):
    unique: bool
    engine: Literal["auto", "join", "backtrack"]
    simd: Literal["avx512", "avx2", "neon", "plain"] | None
    device: DeviceChoice
    checkpoint: FilePath | None
    shard: tuple[int, int] | None
    split: int | None


class MergeOptions(RunOptions, total=False):
    audit: int
    unique: bool


class QueensListOptions(RunOptions, total=False):
    unique: bool


class GenerateOptions(RunOptions, total=False):
    regions: bool
    stars: int | None
    level: Level | None
    count: int


class ReplayOptions(RunOptions, total=False):
    checkpoint: FilePath | None
    shard: tuple[int, int] | None


class DrawOptions(TypedDict, total=False):
    hide: Hide
    style: Style
    stack: bool


class CheckOptions(FileOptions, total=False):
    partial: bool
