"""Explaining, generating and stars."""

import dataclasses

import numpy
import pytest

import linefree
from linefree import queens


def test_a_generated_puzzle_is_explained_checked_and_drawn(tmp_path):
    puzzles = list(queens.generate(8, regions=True, level="hard", count=3, seed=2))
    assert puzzles == list(queens.generate(8, regions=True, level="hard", count=3, seed=2, threads=1))
    puzzle = puzzles[0]
    assert list(queens.solutions(puzzle.board)) == [puzzle.solution]
    steps = list(queens.explain(puzzle.board))
    assert {square for step in steps for square in step.places} == set(puzzle.solution.squares)
    assert (steps[-1].status, steps[-1].grade, queens.grade(puzzle.board)) == ("solved", "hard", "hard")
    assert numpy.array_equal(steps[-1], puzzle.solution)
    assert linefree.check(steps).verified
    assert not linefree.check(steps[1:]).verified
    assert "3 puzzles, hard" in linefree.draw(puzzles).svg()
    assert queens.puzzle_page(puzzle.board, tmp_path / "page.html") == (tmp_path / "page.html").read_text()


def test_a_hint_names_the_wrong_queen():
    [puzzle] = queens.generate(7, regions=True)
    wrong = (0, (puzzle.solution[0] + 3) % 7)
    played = dataclasses.replace(puzzle.board, queens=[wrong])
    hint = next(queens.explain(played))
    assert (hint.technique, hint.excludes) == ("wrong-move", (wrong,))
    assert queens.grade(played) is None


def test_stars_go_through_every_call(tmp_path):
    board = queens.Board(8, stars=2)
    first, second = queens.solutions(board)
    assert first[:2] == ((1, 3), (5, 7))
    assert numpy.asarray(first).sum(axis=0).tolist() == [2] * 8
    assert list(queens.solutions(board, after=first)) == [second]
    assert queens.solve(board).columns in (first, second)
    assert queens.count(board) == 2
    assert first.check().verified
    assert "at least 12" in queens.solve(queens.Board(10, stars=3)).reason
    [puzzle] = queens.generate(9, stars=2)
    text = "\n".join("".join(row) for row in puzzle.board.regions)
    assert queens.read(text, stars=2) == queens.read(f"stars: 2\n{text}") == puzzle.board
    queens.export(puzzle.board, tmp_path / "model.lp")
    assert (tmp_path / "model.lp").read_text().count("= 2") == 27


def test_impossible_and_endless_requests():
    with pytest.raises(ValueError, match="no such puzzle"):
        queens.generate(3, regions=True)
    with pytest.raises(ValueError, match="easy, medium and hard"):
        queens.generate(8, level="fiendish")
    with pytest.raises(linefree.Stopped):
        list(queens.generate(26, stars=5, level="hard", time_limit=0.2))


def test_a_draft_is_repaired_and_travels_as_an_address():
    draft = queens.Board(5, regions=["AAAAA", "BBBBB", "CCCCC", "DDDDD", "EEEEE"])
    assert draft.check() and "more than one solution" in linefree.check(draft, partial=False).reason
    puzzle = queens.repair(draft, level="easy", seed=1)
    assert puzzle.grade == "easy" and linefree.check(puzzle.board, partial=False).verified
    changed = [(r, c) for r in range(5) for c in range(5) if puzzle.board.regions[r][c] != draft.regions[r][c]]
    assert list(puzzle.moved) == changed != []
    assert list(queens.solutions(puzzle.board.link())) == [puzzle.solution]


def test_a_square_in_no_region_is_none():
    board = queens.read("@ A B B\nA C B B\nC C D B\nC D D D")
    assert board.regions[0] == (None, "A", "B", "B") and queens.count(board) == 1


def test_with_no_seed_puzzles_are_new_and_know_their_seed():
    [first], [second] = queens.generate(9, regions=True), queens.generate(9, regions=True)
    assert first != second and list(queens.generate(9, regions=True, seed=first.seed)) == [first]


def test_traces_and_pages_show_themselves_in_a_notebook():
    trace = queens.trace(5)
    assert "Backtracking for 5 queens" in trace._repr_html_() and next(trace).event == "place"
    frame = queens.puzzle_page(queens.Board(4, queens=[(0, 1)]))._repr_html_()
    assert frame.startswith("<iframe sandbox=") and frame.count("<") == 2
