"""The keywords that the Rust library declares: how they reach it, and how `help()` shows them."""

import inspect
import operator
import textwrap
from collections.abc import Callable, Mapping
from typing import Any, TypeVar

from . import _native
from ._devices import names
from ._shape import Size, sides

Call = TypeVar("Call", bound=Callable[..., object])

DECLARED = _native.declared()


def shard_word(shard: tuple[int, int]) -> str:
    part, parts = map(operator.index, shard)
    return f"{part}/{parts}"


def size_word(size: Size) -> str:
    return "x".join(map(str, sides(size)))


def symbols_word(symbols: str | Mapping[str, str]) -> str | None:
    if isinstance(symbols, Mapping):
        symbols = ",".join(f"{sign}={meaning}" for sign, meaning in symbols.items())
    return symbols or None


# For values that Python writes in its own way, their words on the command line.
SPELLINGS: dict[str, Callable[[Any], object]] = {
    "device": names,
    "period": size_word,
    "shard": shard_word,
    "size": size_word,
    "symbols": symbols_word,
}


def spelled(options: Mapping[str, object]) -> dict[str, object]:
    """Keywords as the native module takes them."""
    given = {name: value for name, value in options.items() if value is not None}
    return {name: SPELLINGS[name](value) if name in SPELLINGS else value for name, value in given.items()}


def parted(group: str, options: Mapping[str, object]) -> tuple[dict[str, object], Any]:
    """The keywords that are declared for this group, `spelled`, and the others."""
    declared = {keyword["name"] for keyword in DECLARED[group]}
    own = {name: value for name, value in options.items() if name in declared}
    return spelled(own), {name: value for name, value in options.items() if name not in declared}


def takes(*groups: str, but: str = "") -> Callable[[Call], Call]:
    """Adds the keywords of these groups to the signature and the help of a call that takes them as `**options`."""

    def add_to(call: Call) -> Call:
        signature = inspect.signature(call)
        *named, others = signature.parameters.values()
        lines = []
        for keyword in (keyword for group in groups for keyword in DECLARED[group]):
            name, choices = keyword["name"], ", ".join(map(repr, keyword["choices"]))
            if name != but and name not in signature.parameters:
                named.append(inspect.Parameter(name, inspect.Parameter.KEYWORD_ONLY, default=keyword["default"]))
                words = f"{name}: {keyword['help']}" + (f" The choices are {choices}." if choices else "")
                lines += textwrap.wrap(words, 110, subsequent_indent="    ")
        vars(call)["__signature__"] = signature.replace(parameters=[*named, others])
        call.__doc__ = "\n".join([inspect.getdoc(call) or "", "", *lines])
        return call

    return add_to
