"""Solving, listing and counting."""

import json
from collections.abc import Iterator
from typing import TYPE_CHECKING, cast

from .. import _native
from .._keywords import parted, takes
from .._long_run import LongRun
from .._options import CellOptions, FilePath, SolveOptions, StonesListOptions, StonesOptions
from .._rules import DEFAULT_K, RuleOptions, rules
from .._run import SEARCH_SECONDS, RunOptions, big_integer, finished_count, start
from .._shape import Size, sides
from .._subjects import Subject, source_of
from ._board import BoardLike, problem, problem_and_start
from ._results import Answer, CrystalCell, ModelSize, RuleSize

if TYPE_CHECKING:
    from typing_extensions import Unpack


def rule_and_run(options: StonesOptions) -> tuple[RuleOptions, RunOptions]:
    rule = {name: value for name, value in options.items() if name in RuleOptions.__annotations__}
    run = {name: value for name, value in options.items() if name not in rule}
    return cast(RuleOptions, rule), cast(RunOptions, run)


def posed(board: BoardLike, k: int | None, options: StonesOptions) -> tuple[str, RunOptions]:
    rule, run = rule_and_run(options)
    return problem(board, k, rule), run


@takes("stones.solve")
def solve(
    board: BoardLike,
    k: int | None = None,
    *,
    cell: Subject | None = None,
    proof: FilePath | None = None,
    **options: "Unpack[SolveOptions]",
) -> Answer:
    """The fewest stones to remove, with a proved bound. It returns at a proof, or after 10 seconds or the `time_limit`.

    An array as `board` is true where a stone stands. An earlier answer, or its file, is a start: its board is kept, and
    as much of its bound as the checker verifies. An exception that ends the search, such as KeyboardInterrupt, has the
    best so far as its `answer`.

    cell: cut the board from this crystal cell: a `CrystalCell`, a `Board`, an array that is true where a stone stays,
        or a file.
    proof: write a VeriPB proof there, as `Answer.write_proof` does.

    >>> solve("13x17")
    Answer(status='optimal', removed=44, lower_bound=44)
    >>> solve("5x5", avoid="square").removed
    8
    """
    own, others = parted("stones.solve", options)
    rule, run = rule_and_run(others)
    with LongRun("stones solve", run, options.get("checkpoint"), time_limit=SEARCH_SECONDS, answer=Answer) as long:
        question, stored = problem_and_start(board, k, rule)
        crystal = None if cell is None else source_of(cell, {"puzzle": "stones"})[0]
        if proof is not None:
            _native.check_proof_request(question, proof)
        answer = Answer(_native.solve_stones(question, own, stored, crystal, long.run))
        long.is_complete = answer.status != "feasible"
        if proof is not None:
            answer.write_proof(proof)
    return answer


@takes("stones.list")
def optima(
    board: BoardLike,
    k: int | None = None,
    *,
    checkpoint: FilePath | None = None,
    **options: "Unpack[StonesListOptions]",
) -> Iterator[Answer]:
    """Every optimal board, lazily, or with `unique` one of each symmetry class. Raises `Stopped` if time runs out.

    >>> len(list(optima("6x7")))
    6
    """
    own, others = parted("stones.list", options)
    question, run = posed(board, k, others)
    with LongRun("stones list", run, checkpoint, answer=Answer) as long:
        return map(Answer, _native.list_stones(question, own, long.run))


@takes("stones.list")
def count_optima(
    board: BoardLike,
    k: int | None = None,
    *,
    checkpoint: FilePath | None = None,
    **options: "Unpack[StonesListOptions]",
) -> int:
    """How many optimal boards there are, or with `unique` how many classes. Raises `Stopped` if time runs out.

    >>> count_optima("2x2", avoid="square")
    4
    """
    own, others = parted("stones.list", options)
    question, run = posed(board, k, others)
    with LongRun("stones list count", run, checkpoint, answer=Answer) as long:
        return finished_count(_native.count_optima(question, own, long.run))


def count(
    board: BoardLike, k: int | None = None, *, checkpoint: FilePath | None = None, **options: "Unpack[StonesOptions]"
) -> int:
    """How many boards obey the rule. Raises `Stopped` if time runs out.

    >>> count("4x4", k=3)
    10732
    """
    question, run = posed(board, k, options)
    with LongRun("stones count", run, checkpoint) as long:
        return finished_count(_native.count_stones(question, False, long.run))


def count_by_size(
    board: BoardLike, k: int | None = None, *, checkpoint: FilePath | None = None, **options: "Unpack[StonesOptions]"
) -> list[int]:
    """Entry i is the number of boards that obey the rule and keep i stones. Raises `Stopped` if time runs out.

    >>> count_by_size("2x2", avoid=[[(0, 0), (1, 1)]])
    [1, 4, 5, 2]
    """
    question, run = posed(board, k, options)
    with LongRun("stones count", run, checkpoint) as long:
        result = _native.count_stones(question, True, long.run)
        return list(map(big_integer, json.loads(result)["by_size"])) if finished_count(result) else []


@takes("stones.cell")
def cell(
    dims: int, k: int | None = None, *, checkpoint: FilePath | None = None, **options: "Unpack[CellOptions]"
) -> CrystalCell:
    """The sparsest crystal cell found in `dims` dimensions, on the torus `period` or on any lattice.

    It has no `k` in a row, by default 5, or obeys the rules of fixed size in `avoid`.

    >>> cell(2).density, cell(2, avoid="shape:OO/OO").density
    (Fraction(1, 5), Fraction(1, 4))
    """
    own, others = parted("stones.cell", options)
    rule, run = rule_and_run(others)
    with LongRun("stones cell", run, checkpoint, time_limit=SEARCH_SECONDS, answer=CrystalCell) as long:
        found = CrystalCell(_native.solve_cell(dims, *rules_of_cell(k, rule), own, long.run))
        long.is_complete = found["status"] == "optimal" if "period" in own else found["sparsest"]
    return found


def cells(
    period: Size, k: int | None = None, *, checkpoint: FilePath | None = None, **options: "Unpack[StonesOptions]"
) -> Iterator[CrystalCell]:
    """Every optimal cell of a torus, lazily.

    >>> len(list(cells("5x5")))
    10
    """
    rule, run = rule_and_run(options)
    with LongRun("stones cells", run, checkpoint, answer=Answer) as long:
        return map(CrystalCell, _native.list_cells(sides(period), *rules_of_cell(k, rule), long.run))


def rules_of_cell(k: int | None, rule: RuleOptions) -> tuple[int, str]:
    if rule.get("symmetry") is not None:
        raise ValueError("symmetry does not apply to a crystal")
    return DEFAULT_K if k is None else k, json.dumps(rules(k, rule))


def info(board: BoardLike, k: int | None = None, **rule: "Unpack[RuleOptions]") -> ModelSize:
    """The size of the 0-1 model, by formula.

    >>> info("6x7x6")
    ModelSize(variables=252, windows=524, directions=13)
    """
    size = _native.model_size(problem(board, k, rule))
    return RuleSize(size) if "copies" in json.loads(size) else ModelSize(size)


def export(
    board: BoardLike,
    path: FilePath,
    *,
    k: int | None = None,
    at_most: int | None = None,
    format: str | None = None,
    **rule: "Unpack[RuleOptions]",
) -> None:
    """Writes the 0-1 model to a file whose name ends in .lp, .mps, .lng, .cnf, .wcnf, .opb or .mzn, or in .tex
    for its formulas.

    `format` names one of those in place of the ending, or "wcnf22", the WCNF with no header.
    CNF needs `at_most`, the most stones that may go.
    """
    _native.export("stones", problem(board, k, rule), at_most, format, path, start({}))
