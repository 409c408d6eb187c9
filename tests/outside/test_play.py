"""The page on which a puzzle is played, in a real headless Chromium."""

import json

import pytest
from playwright.sync_api import expect

# Its solution is 2 4 1 3.
SMALL = "AABB/ACBB/CCDB/CDDD"


def square(page, row, column):
    return page.locator(f'[aria-label^="row {row}, column {column},"], [aria-label^="row {row}, column {column}:"]')


def holding(page, what):
    return page.locator(f"[data-holds={what}]").count()


def test_marking_placing_and_undoing_by_mouse(visit):
    page = visit("queens", "explain", "-", input=SMALL)
    for holds in ["mark", "piece", "empty"]:
        square(page, 1, 1).click()
        expect(square(page, 1, 1)).to_have_attribute("data-holds", holds)
    page.click("#undo")
    square(page, 2, 2).click(button="right")
    assert page.locator(".square.wrong").count() == 2
    expect(page.locator("#message")).to_contain_text("break a rule")
    page.click("#clear")
    for row, column in enumerate([2, 4, 1, 3], 1):
        square(page, row, column).dblclick()
    expect(page.locator("#message")).to_have_text("Solved!")


def test_a_whole_game_by_keyboard(visit):
    page = visit("queens", "explain", "-", input=SMALL)
    keys = {"^": "ArrowUp", "v": "ArrowDown", "<": "ArrowLeft", ">": "ArrowRight", "_": "Space"}
    page.keyboard.press("Tab")
    for key in "^<x>qv>>>>__v<<<<qv>qu":
        page.keyboard.press(keys.get(key, key))
    assert (holding(page, "mark"), holding(page, "piece")) == (1, 3)
    expect(square(page, 4, 2)).to_be_focused()
    page.keyboard.press("h")
    expect(page.locator("#message")).to_contain_text("its queen goes on (row 4, column 3)")
    page.keyboard.press("ArrowRight")
    page.keyboard.press("q")
    expect(page.locator("#message")).to_have_text("Solved!")


def test_a_hint_points_out_mistakes_first(visit):
    page = visit("queens", "explain", "-", input=SMALL)
    square(page, 1, 2).click()
    square(page, 4, 4).click(button="right")
    for mistake in ["The queen on (row 4, column 4) is wrong.", "The mark on (row 1, column 2) is wrong."]:
        page.click("#hint")
        expect(page.locator("#message")).to_have_text(mistake)
        page.click("#apply")
    assert holding(page, "empty") == 16


@pytest.mark.parametrize("kind", ["12 --regions", "10 --stars 2", "10"])
def test_hints_finish_a_hard_puzzle_by_touch_on_a_phone(visit, kind):
    page = visit("queens", "generate", *kind.split(), "--level", "hard")
    page.set_viewport_size({"width": 360, "height": 700})
    assert page.evaluate("document.documentElement.scrollWidth") <= 360
    assert page.evaluate("frame.scrollWidth <= frame.clientWidth")
    assert square(page, 1, 1).bounding_box()["width"] >= 25
    first = page.locator("[data-holds=empty]").first
    first.tap()
    assert holding(page, "mark") == 1
    page.tap("#undo")
    page.tap("#hint")
    page.tap("#apply")
    for _ in range(200):
        page.evaluate("['hint', 'apply'].forEach((id) => document.getElementById(id).click())")
    expect(page.locator("#message")).to_have_text("Solved!")


def test_the_explanation_is_that_of_the_command_and_spares_the_game(visit, linefree):
    puzzle = linefree("queens", "generate", 7, "--regions", "--level", "hard")
    steps = [json.loads(line) for line in linefree("queens", "explain", "-", "--json", input=puzzle).splitlines()]
    page = visit("queens", "explain", "-", "--limit", "1", input=puzzle)
    square(page, 3, 3).click()
    page.click("#explain")
    for step in steps:
        expect(page.locator("#message")).to_have_text(f"Step {step['step']} of {len(steps)}. {step['reason']}")
        assert holding(page, "piece") == len(step["known"]["placed"] + step["places"])
        assert page.locator(".square.excludes").count() == (0 if step["places"] else len(step["excludes"]))
        page.keyboard.press("Enter")
    page.keyboard.press("ArrowLeft")
    expect(page.locator("#message")).to_contain_text(f"Step {len(steps) - 1} of")
    page.keyboard.press("Escape")
    assert (holding(page, "mark"), holding(page, "piece")) == (1, 0)


def test_regions_are_told_apart_without_colour(visit):
    page = visit("queens", "explain", "-", input=SMALL)
    page.uncheck("#colours")
    styles = page.locator(".square").evaluate_all(
        "all => all.map(getComputedStyle).map((style) => [style.backgroundColor, parseFloat(style.borderRightWidth)])"
    )
    assert len({colour for colour, _ in styles}) == 1
    assert [width >= 2 for _, width in styles[:8]] == [False, True, False, True, True, True, False, True]
    assert "".join(page.locator(".square span").all_inner_texts()) == SMALL.replace("/", "")


def test_labels_stay_text_and_no_solution_is_said(visit):
    hostile = "</script><img src=x onerror=alert(1)>"
    rows = [
        [hostile if label == "A" else label for label in row] for row in ["ABCCC", "CCCCC", "CCCDD", "CCCDD", "EEEEE"]
    ]
    page = visit("queens", "explain", "-", input=json.dumps(rows))
    expect(page.locator(".note")).to_have_text("This puzzle has no solution.")
    page.click("#hint")
    expect(page.locator("#message")).to_contain_text(f"Regions {hostile} and B both need row 1")
    assert (page.locator(".subject").count(), page.locator(".within").count(), page.locator("img").count()) == (2, 5, 0)
