"""What makes the package feel at home in Python: boards, arrays, printing, and every option of the command."""

import numpy
import pytest

import linefree
from linefree import queens, stones

KNIGHT = numpy.array([[(column - 2 * row) % 5 != 0 for column in range(5)] for row in range(5)])


def test_boards_draw_and_check_themselves():
    assert "42 stones" in stones.Board("6x7").draw().svg()
    assert "row 1, column 1" in stones.Board("6x7").check().reason
    assert linefree.check(stones.Board(7, empty=[(3,)]))
    assert not linefree.check(stones.Board(7, empty=[(3,)]), k=3)
    board = queens.Board(4, queens=[(0, 1)], blocked=[(2, 2)])
    assert "given queen" in board.draw().svg() and board.check()
    assert "share a diagonal" in linefree.check(queens.Board(4, queens=[(0, 0), (1, 1)])).reason
    assert numpy.argwhere(board).tolist() == [[0, 1]]
    assert "8 queens" in linefree.draw("8", puzzle="queens").svg()


def test_arrays_are_queens_or_stones():
    solution = next(queens.solutions(8)).to_numpy()
    assert linefree.check(solution).verified and "8 queens" in linefree.draw(solution.astype(int)).svg()
    assert "share a diagonal" in linefree.check(numpy.eye(8)).reason
    assert linefree.check(numpy.eye(8), puzzle="stones").reason.startswith("5 stones stand in a row")
    solution[0, 1] = True
    with pytest.raises(ValueError, match="queens or stones"):
        linefree.check(solution)
    assert "share a row" in linefree.check(solution, puzzle="queens").reason
    for shape in [(13,), (6, 7), (1, 6, 7), (2, 2, 5, 5)]:
        board = stones.solve(shape).to_numpy()
        assert linefree.check(board).verified and not linefree.check(board | True)
    assert linefree.check(KNIGHT.tolist(), torus=True)
    assert linefree.check(numpy.array([1, 3, 0, 2])).verified
    for bad in [[[0, 2], [1, 0]], [[0, 1], [1]], [[]], [["a"]]]:
        with pytest.raises(ValueError, match="board"):
            linefree.check(bad)


def test_none_is_an_open_row():
    assert linefree.check((1, None, None, 2))
    assert "(row 1, column 2) and (row 3, column 4)" in linefree.check((1, None, 3, None)).reason
    assert "given queen" in linefree.draw((1, None, None, 2)).svg()


def test_results_print_as_the_command_does():
    assert str(queens.solve(queens.Board(4, queens=[(0, 1)]))) == ". Q . .\n. . . Q\nQ . . .\n. . Q .\n2 4 1 3"
    answer = stones.solve("6x7")
    assert str(answer).startswith("6x7, k = 5: remove 8, keep 34 (optimal)") and str(answer).count("O") > 34
    assert repr(answer) == "Answer(status='optimal', removed=8, lower_bound=8)"
    assert str(answer.check()).startswith("valid\n  checked: ")
    assert str(next(queens.solutions(4))) == "(1, 3, 0, 2)"


def test_a_chosen_cell_in_any_form(tmp_path):
    (tmp_path / "cell.txt").write_text(".OOOO\nOO.OO\nOOOO.\nO.OOO\nOOO.O\n")
    board = stones.Board("5x5", empty=numpy.argwhere(~KNIGHT))
    for cell in [KNIGHT, board, stones.cell(2), tmp_path / "cell.txt"]:
        assert stones.solve("13x17", cell=cell).removed == 44
    answer = stones.solve("13x17", period="5x5")
    assert sorted(answer.offsets.values()) == [44] * 20 + [45] * 5 and "44*" in f"{answer:#}"
    assert stones.solve("6x7", method="model").offsets is None
    with pytest.raises(ValueError, match="cannot be repeated"):
        stones.solve("13x17", cell=~numpy.eye(5, dtype=bool))


def test_proofs_cases_and_engines(tmp_path):
    answer = stones.solve("13x17", proof=tmp_path / "b.pbp")
    assert (tmp_path / "b.opb").exists() and answer.write_proof(tmp_path / "c.pbp") == 44
    with pytest.raises(ValueError, match="existing folder"):
        stones.solve("7x7x7", proof=tmp_path / "missing" / "b.pbp", time_limit=None)
    assert stones.solve("5x5", avoid="square").check().verified
    assert not stones.solve("5x5", avoid="square", max_cases=0).check(quick=True).verified
    assert queens.solve(queens.Board(8, queens=[(0, 0)]), engine="backtrack").status == "solved"
    with pytest.raises(ValueError, match="engine"):
        queens.solve(8, engine="luck")
    assert queens.count(10, simd="plain") == 724


def test_pictures_hide_parts_and_print(tmp_path):
    answer = stones.solve("13x17")
    assert [answer.draw(hide=hide).svg().count("class='cells'") for hide in [(), "bound", ["board", "bound"]]] == [
        3,
        2,
        1,
    ]
    assert "#8f1d00" not in answer.draw(style="print").svg()
    assert answer.draw().pdf().startswith(b"%PDF") and "tikzpicture" in answer.draw().tikz()
    assert "12 classes of 92 boards" in linefree.draw(queens.solutions(8, unique=True)).svg()
    assert "13 directions" in linefree.draw(stones.info("6x7x6")).svg()
    with pytest.raises(ValueError, match="caption, board, bound or crystal"):
        answer.draw(hide="stones")


def test_a_trace_has_its_boards_and_its_page(tmp_path):
    placed, conflict, *_ = queens.trace(4)
    assert (placed.columns, placed.attacker, placed.by) == ((0,), None, None)
    assert (conflict.columns, conflict.attacker, conflict.by) == ((0,), (0, 0), "column")
    assert "attack" in conflict.draw().svg()
    assert queens.trace_page(4, tmp_path / "trace.html") == (tmp_path / "trace.html").read_text()


def test_errors_name_keywords_and_no_flags(tmp_path):
    with pytest.raises(ValueError, match=r"\(layout=columns\)"):
        linefree.check("246135\n")
    with pytest.raises(ValueError, match="the option `k` does not apply"):
        linefree.check([1, 3, 0, 2], k=3)
    with pytest.raises(ValueError, match=r"^[^-]*$"):
        stones.export("6x7", tmp_path / "model.cnf")
