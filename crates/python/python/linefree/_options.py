"""The types of the keywords that the Rust library declares, for editors and type checkers."""

import os
from collections.abc import Iterable, Mapping
from typing import Literal, TypedDict

from ._devices import DeviceChoice
from ._rules import RuleOptions
from ._run import RunOptions
from ._shape import Size

FilePath = str | os.PathLike[str]
Hide = str | Iterable[str]
Level = Literal["easy", "medium", "hard"]
Method = Literal["auto", "model", "crystal"]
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


class RepairOptions(RunOptions, total=False):
    level: Level | None


class StonesOptions(RuleOptions, RunOptions, total=False):
    """The keywords of the rules, and those of every long call."""


class SolveOptions(StonesOptions, total=False):
    method: Method
    max_cases: int | None
    checkpoint: FilePath | None
    period: Size | None


class StonesListOptions(StonesOptions, total=False):
    unique: bool
    method: Method


class CellOptions(StonesOptions, total=False):
    period: Size | None
    max_cases: int | None


class ReplayOptions(RunOptions, total=False):
    checkpoint: FilePath | None
    shard: tuple[int, int] | None


class DrawOptions(TypedDict, total=False):
    hide: Hide
    style: Style
    stack: bool
    paper: Literal["a4", "letter"] | None


class ReadOptions(TypedDict, total=False):
    """The keywords that settle a doubt about a file. `help(linefree.check)` explains each.

    `symbols` may also be a mapping, such as {"*": "blocked"}, and `skip_keys` one key or several.
    """

    torus: bool
    diagonals: int | None
    base: int | None
    stars: int | None
    symbols: str | Mapping[str, str] | None
    layout: Literal["drawing", "boards", "regions", "columns", "squares", "side", "points"] | None
    size: Size | None
    skip_keys: str | Iterable[str]


class FileOptions(ReadOptions, RuleOptions, total=False):
    """Those of `ReadOptions` and `RuleOptions`, and the `puzzle` of a grid that could show either."""

    puzzle: Literal["queens", "stones"] | None


class DrawFileOptions(DrawOptions, FileOptions, total=False):
    pass


class CheckOptions(FileOptions, RunOptions, total=False):
    partial: bool
    quick: bool
