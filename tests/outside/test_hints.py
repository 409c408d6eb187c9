"""The page's hints against `queens explain`, on seeded positions that its own explanation never reaches."""

import json
import random
import re

import pytest

# Starts again, makes the moves in their order, and asks for a hint.
HINT_AFTER = """(moves) => {
    const squares = document.querySelectorAll(".square");
    document.getElementById("clear").click();
    for (const [at, isPiece] of moves) squares[at].dispatchEvent(new MouseEvent(isPiece ? "contextmenu" : "click"));
    document.getElementById("hint").click();
    return document.getElementById("message").textContent;
}"""
ROWS = "AAAAAAA/ABBBBCC/DDDBCCC/DDDEEEC/DFFEEEC/FFFFEGG/FFFGGGG"
HOLES = "@11111@/1122111/3323134/3333334/5333644/5576644/@66664@"


def results(linefree, *arguments, input=None):
    return [json.loads(line) for line in linefree("queens", *arguments, "--json", input=input).splitlines()]


def squares_of(columns):
    return [[row, at] for row, own in enumerate(columns) for at in (own if isinstance(own, list) else [own])]


def positions(linefree, problem, count, seed):
    """Right marks, then right queens, and in every third a further queen anywhere."""
    rng, n = random.Random(seed), problem["n"]
    solutions = results(linefree, "list", "-", "--limit", 20, input=json.dumps(problem))
    taken = problem.get("queens", [])
    labels = problem.get("regions", {}).get("squares", [0] * n * n)
    for number in range(count):
        solution = [at for at in squares_of(rng.choice(solutions)["columns"]) if at not in taken]
        empty = [[*divmod(at, n)] for at in range(n * n) if labels[at] is not None]
        empty = [at for at in empty if at not in solution + taken]
        marks = rng.sample(empty, int(len(empty) * rng.random() ** 3 * 0.7))
        queens = rng.sample(solution, int(len(solution) * rng.random() ** 3 * 0.9))
        if number % 3 == 0:
            queens.append(rng.choice([at for at in empty if at not in marks]))
        yield marks, queens


def compare(visit, linefree, problem, count, seed=1):
    """Gives the kinds of hint that were met."""
    page, n = visit("queens", "explain", "-", input=json.dumps(problem)), problem["n"]
    is_unique = "more than one solution" not in page.inner_text("#intro")
    chosen = list(positions(linefree, problem, count, seed))
    boards = [{**problem, "blocked": marks, "queens": problem.get("queens", []) + queens} for marks, queens in chosen]
    steps = results(linefree, "explain", "-", "--limit", 1, input=json.dumps(boards))
    for (marks, queens), step in zip(chosen, steps, strict=True):
        moves = [[row * n + column, [row, column] in queens] for row, column in marks + queens]
        hint, expected = page.evaluate(HINT_AFTER, moves), step["reason"]
        if step["technique"] == "several" or (step["technique"] == "wrong-move" and not is_unique):
            # What follows depends on which solutions a search meets first.
            hint, expected = hint.split(":")[0], expected.split(":")[0]
        elif "has more than" in expected or " touch." in expected:
            # The checker words a clash of stars in its own way, and of two units with too many it may name the other.
            own_words = r"with the one at \(.*?\), |\w+ \w+(?= has more than)|queens|stars"
            hint, expected = (re.sub(own_words, "", text) for text in (hint, expected))
        assert hint == expected, (marks, queens)
    return {step["technique"] for step in steps}


@pytest.mark.parametrize("kind", ["8 --regions", "10 --stars 2", "9"])
def test_hints_are_the_first_step_of_explain(visit, linefree, kind):
    [puzzle] = results(linefree, "generate", *kind.split(), "--level", "hard", "--seed", 3)
    met = compare(visit, linefree, puzzle["problem"], 60)
    assert met >= {"only-square", "wrong-move"} and len(met) > 2


@pytest.mark.parametrize("draft", [ROWS, HOLES, "8", '{"n": 7, "torus": true}', '{"n": 9, "stars": 2}'])
def test_so_they_are_with_several_solutions_and_other_rules(visit, linefree, draft):
    [answer] = results(linefree, "solve", "-", input=draft)
    assert compare(visit, linefree, answer["problem"], 45) > {"wrong-move"}


def test_every_hard_step_is_that_of_explain(visit, linefree):
    puzzle = linefree("queens", "generate", 10, "--stars", 2, "--level", "hard", "--seed", 3)
    steps, page = results(linefree, "explain", "-", input=puzzle), visit("queens", "explain", "-", input=puzzle)
    for step in steps:
        page.keyboard.press("h")
        assert page.inner_text("#message") == step["reason"]
        page.keyboard.press("t")
    assert page.inner_text("#message") == "Solved!"
    assert {step["technique"] for step in steps} == {"only-square", "confined", "would-empty", "case"}


def test_the_move_that_is_blamed_is_the_first_that_leaves_no_solution(visit):
    page = visit("queens", "explain", 8, "--queen", "1,1")
    queens = [(2, 5), (3, 8), (4, 6), (5, 3), (6, 7), (7, 2), (8, 5)]
    hint = page.evaluate(HINT_AFTER, [[8 * row + column - 9, True] for row, column in queens])
    assert hint.startswith("The queen on (row 8, column 5) is wrong: with it, the queens at (row 2, column 5) and")
    # Each of these two moves has a solution by itself.
    queen, mark = [12, True], [23, False]
    assert page.evaluate(HINT_AFTER, [queen, mark]).startswith("The mark on (row 3, column 8) is wrong: with it, ")
    assert page.evaluate(HINT_AFTER, [mark, queen]).startswith("The queen on (row 2, column 5) is wrong: with it, ")
