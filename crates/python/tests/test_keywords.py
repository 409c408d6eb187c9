"""The keywords follow from the Rust library's declarations."""

import inspect
import os
import pydoc
import re
import sys
from typing import Literal, get_args, get_origin

import pytest

import linefree
from linefree import _keywords, _rules, queens, stones

# Each call, with the groups of keywords that it takes.
CALLS = [
    (linefree.check, ["check", "read"]),
    (linefree.draw, ["draw", "read"]),
    (linefree.replay, ["replay"]),
    (queens.Board.draw, ["draw"]),
    (queens.count, ["queens.count"]),
    (queens.estimate, ["queens.count"]),
    (queens.generate, ["queens.generate"]),
    (queens.merge, ["queens.merge"]),
    (queens.repair, ["queens.repair"]),
    (queens.solutions, ["queens.list"]),
    (stones.cell, ["stones.cell"]),
    (stones.count_optima, ["stones.list"]),
    (stones.optima, ["stones.list"]),
    (stones.solve, ["stones.solve"]),
]


def keyword_types(call):
    """What a type checker sees: the call's own annotations, and those of the TypedDict under its `Unpack`."""
    [name] = re.findall(r"Unpack\[(\w+)\]", call.__annotations__["options"])
    return call.__annotations__ | call.__globals__[name].__annotations__


def literals(annotation):
    if get_origin(annotation) is Literal:
        return set(get_args(annotation))
    return set().union(*map(literals, get_args(annotation)))


def test_each_group_has_a_call():
    assert {group for _, groups in CALLS for group in groups} == set(_keywords.DECLARED)


@pytest.mark.parametrize(("call", "groups"), CALLS)
def test_each_declared_keyword_has_its_type_and_its_help(call, groups):
    types, shown = keyword_types(call), pydoc.render_doc(call, renderer=pydoc.plaintext)
    for keyword in (keyword for group in groups for keyword in _keywords.DECLARED[group]):
        name = keyword["name"]
        assert name in types, f"give `{name}` a type in _options.py"
        assert literals(types[name]) == (set() if name == "hide" else set(keyword["choices"])), name
        assert re.search(rf"\b{name}(=|: )", shown), name


@pytest.mark.parametrize("call", [call for call, _ in CALLS])
def test_no_keyword_has_only_a_type(call):
    undeclared = linefree.RunOptions.__annotations__.keys() | _rules.RuleOptions.__annotations__.keys()
    assert keyword_types(call).keys() - undeclared - {"return"} <= inspect.signature(call).parameters.keys()


def test_help_has_the_declared_defaults_and_words():
    parameters = inspect.signature(queens.generate).parameters
    assert [parameters[name].default for name in ("regions", "stars", "count")] == [False, None, 1]
    assert inspect.signature(queens.count).parameters["engine"].default == "auto"
    assert "level: The grade. The default is any. The choices are 'easy', 'medium', 'hard'." in queens.generate.__doc__


@pytest.mark.parametrize(
    "call",
    [
        lambda: queens.count(8, uniq=True),
        lambda: queens.count(8, uniq=None),
        lambda: queens.count(8, unique="yes"),
        lambda: queens.count(8, checkpoint=5),
        lambda: queens.count(8, shard=(1.5, 2)),
        lambda: queens.generate(8, count="3"),
        lambda: queens.solutions(8, audit=1),
        lambda: queens.solve(8).draw(colour=True),
        lambda: linefree.check([1, 3, 0, 2], stack=True),
        lambda: queens.read("2 4 1 3\n", k=3),
        lambda: stones.solve("6x7", unique=True),
        lambda: stones.cell(2, method="model"),
    ],
)
def test_an_unknown_keyword_or_a_wrong_type_is_a_type_error(call):
    with pytest.raises(TypeError):
        call()


@pytest.mark.skipif(sys.platform != "linux", reason="other systems refuse such names")
def test_a_path_need_not_be_utf8(tmp_path):
    path = tmp_path / os.fsdecode(b"\xff.ckpt")
    assert queens.count(10, checkpoint=path) == 724
    assert path.exists()
