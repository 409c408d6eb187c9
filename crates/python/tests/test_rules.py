import numpy
import pytest

import linefree
from linefree import stones


def test_rules_reach_every_call(tmp_path):
    answer = stones.solve("5x5", avoid="square", threads=1)
    assert (answer.status, answer.removed, answer.check().verified) == ("optimal", 8, True)
    assert answer.to_numpy().sum() == 17
    assert "avoiding square" in answer.draw().svg()
    assert [board.to_numpy().sum() for board in stones.optima("2x2", avoid="square", unique=True)] == [3]
    assert stones.count("3x3", avoid="shape:O../..O") == 94
    assert stones.count("2x2", k=2, directions=[(0, 1)]) == 9
    assert stones.count("1x2", avoid="shape:O/O", copies="moved") == 4
    assert stones.solve("4x4", k=3, symmetry="all").removed == 8
    assert stones.info("4x4", avoid=["square", "any-square"]).copies == 20
    stones.export("2x2", tmp_path / "model.lp", avoid="square")
    assert "copy1: x_1_1 + x_1_2 + x_2_1 + x_2_2 >= 1" in (tmp_path / "model.lp").read_text()
    assert "break the rule square" in linefree.check("OO\nOO\n", avoid="square").reason
    assert "forbidden copy" in linefree.draw("OO\nOO\n", avoid="square").svg()


def test_rules_by_equation_and_powers():
    assert stones.solve("3^2", avoid="circle:4").removed == 4
    assert stones.solve(stones.Board("3^3", torus=True), avoid="formula:a + c == 2 * b").removed == 18
    assert "break the rule isosceles" in linefree.check("O.O\n.O.\n", avoid="isosceles").reason


def test_sets_of_ones_own_mix_with_named_rules():
    ring = [[(at,), ((at + 1) % 5,)] for at in range(5)]
    assert stones.solve(5, avoid=numpy.array(ring)).removed == 3
    assert stones.count_by_size(5, avoid=["row:2", [(0,), (4,)]]) == [1, 5, 5]
    assert stones.count(3, avoid=[]) == 8


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"avoid": "ellipse"}, "a rule is"),
        ({"avoid": "formula:a + == b"}, "formula, column 5"),
        ({"avoid": "square", "k": 3}, "in place of k"),
        ({"avoid": [[(0, 9)]]}, "outside a board"),
        ({"avoid": [[]]}, "at least one cell"),
        ({"avoid": "square", "copies": "moved"}, "only to the rule shape"),
        ({"symmetry": "spiral"}, "spiral"),
    ],
)
def test_bad_rules_raise(options, cause):
    with pytest.raises(ValueError, match=cause):
        stones.solve("3x3", **options)


def test_an_answer_has_the_stones_that_stay():
    answer = stones.solve("6x6", avoid="line:3")
    assert repr(answer) == "Answer(status='optimal', kept=12, most_kept=12)"
    assert answer["kept"] == len(answer.points) == 12
    assert sorted(answer.points + answer.cells) == [(row, column) for row in range(6) for column in range(6)]
    holed = stones.solve(stones.Board(5, empty=[(0,)], fixed=[(1,)]), k=4)
    assert (holed.kept, holed.removed, holed.points[0]) == (3, 1, (1,))
    stuck = stones.solve(stones.Board(5, fixed=[(at,) for at in range(5)]))
    assert (stuck.kept, stuck.points) == (None, None)


def test_an_array_is_a_board_and_a_time_limit_may_have_a_unit():
    board = numpy.ones((6, 7), dtype=bool)
    assert stones.solve(board, time_limit="10m").removed == 8
    board[:, 3] = False
    assert stones.solve(board).removed == stones.solve(board.astype(int).tolist()).removed == 6
    with pytest.raises(ValueError, match="ten"):
        stones.solve(board, time_limit="ten")


def test_a_cell_takes_a_rule_of_fixed_size():
    cell = stones.cell(2, avoid="shape:OO/OO")
    assert cell.size == 4 * cell.removed and cell.sparsest and cell.check().verified
    with pytest.raises(ValueError, match="fixed size"):
        stones.cell(2, avoid="square")
