import pytest

import linefree
from linefree import queens, stones


def test_symbols_and_layout_settle_doubts():
    board = "...*..\n*.....\n....*.\n.*....\n.....*\n..*..."
    with pytest.raises(ValueError, match="may be a queen"):
        linefree.check(board)
    verdict = linefree.check(board, symbols={"*": "queen"})
    assert (verdict.verified, verdict.read_as) == (True, "a drawing of queens")
    assert len(queens.read(board, symbols="*=blocked").blocked) == 6
    assert [grid.empty for grid in stones.read_all("10  01\n11  11", layout="boards")] == [((0, 1),), ((0, 0),)]
    assert linefree.check("0100\n0001\n1000\n0010", puzzle="queens")


def test_numbers_are_always_columns():
    assert "share a column" in linefree.check([1] + [0] * 15).reason


def test_a_file_of_many_puzzles_and_its_keys():
    text = '[{"id": 1, "n": 4}, {"id": 2, "n": 5, "jump": 2}]'
    with pytest.raises(ValueError, match="`jump`"):
        queens.read_all(text)
    with pytest.warns(linefree.PassedOver, match="`id`, `jump`"):
        assert [queens.count(board) for board in queens.read_all(text, skip_keys="jump")] == [2, 10]
    with pytest.raises(ValueError, match="several boards"):
        queens.read('[{"n": 4}, {"n": 5}]')


def test_the_k_of_a_file_holds():
    grid = "k = 3\nOOO\nOOO\nOOO"
    assert (stones.solve(grid).removed, stones.solve(grid, k=4).removed) == (3, 0)


def test_colours_are_checked_one_by_one():
    assert linefree.check("XO.\nOXO\n..X", k=3).reason.startswith("colour X: 3 stones")


def test_a_board_keeps_the_k_of_its_file():
    board = stones.read("k = 3\nOOO\nOOO\nOOO")
    assert (board.k, stones.solve(board).removed, stones.solve(board, k=4).removed) == (3, 3, 0)
    assert stones.solve(board, directions="axes").removed == 3
    assert not linefree.check(board)


def test_the_text_of_an_answer_is_its_problem_and_a_start():
    answer = stones.solve("4x4", avoid="square")
    assert stones.solve(str(answer))["problem"] == answer["problem"]
    with pytest.raises(ValueError, match="this is an answer for `4x4, avoiding square`"):
        stones.solve(str(answer), k=3)


@pytest.mark.parametrize("name", ["set.csv", "set.rle"])
def test_a_set_is_written_checked_and_gone_on_from(tmp_path, name):
    path = tmp_path / name
    stones.solve("4x4", avoid="line:3").write_set(path)
    assert linefree.check(path, avoid="line:3") and not linefree.check(path, avoid="line:2")
    assert len(stones.read(path).empty) == 8
    assert stones.solve(path, avoid="line:3").removed == 8
    assert stones.count(path, avoid="line:3") == 2**8


def test_points_come_as_a_list_with_their_box():
    points = [(0, 0, 0), (1, 1, 1), (2, 2, 2)]
    assert not linefree.check(points, layout="points", avoid="line:3")
    assert linefree.check(points[:2], layout="points", size=(3, 3, 3), avoid="line:3")
    with pytest.raises(ValueError, match="outside a box of 2x2x2"):
        linefree.check(points, layout="points", size=2, avoid="line:3")
