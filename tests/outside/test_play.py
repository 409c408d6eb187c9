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
    for mistake in [
        "The mark on (row 1, column 2) is wrong: with it, ",
        "The queen on (row 4, column 4) is wrong: with it, ",
    ]:
        page.click("#hint")
        expect(page.locator("#message")).to_contain_text(mistake)
        page.click("#apply")
    assert holding(page, "empty") == 16


@pytest.mark.parametrize("kind", ["12 --regions", "10 --stars 2", "10"])
def test_hints_finish_a_hard_puzzle_by_touch_on_a_phone(visit, kind):
    page = visit("queens", "generate", *kind.split(), "--level", "hard", "--seed", 1)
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
    puzzle = linefree("queens", "generate", 7, "--regions", "--level", "hard", "--seed", 1)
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
    expect(page.locator("#message")).to_contain_text("Regions 1 and 2 both need row 1")
    expect(page.locator("#key")).to_contain_text(f"1 is {hostile}, 2 is B")
    assert (page.locator(".subject").count(), page.locator(".within").count(), page.locator("img").count()) == (2, 5, 0)


def test_a_game_outlasts_a_reload_and_going_back_and_belongs_to_its_puzzle(visit):
    page = visit("queens", "explain", "-", input=SMALL)
    square(page, 1, 2).click(button="right")
    square(page, 3, 3).click()
    square(page, 4, 4).click()
    page.click("#undo")
    page.reload()
    assert (holding(page, "piece"), holding(page, "mark")) == (1, 1)
    page.goto("about:blank")
    page.go_back()
    page.click("#redo")
    assert (holding(page, "piece"), holding(page, "mark")) == (1, 2)
    assert holding(visit("queens", "explain", "-", input="AAAB/ACBB/CCDB/CDDD"), "empty") == 16
    visit("queens", "explain", "-", input=SMALL).click("#clear")
    assert holding(page, "empty") == 16
    page.reload()
    page.keyboard.press("Control+z")
    assert (holding(page, "piece"), holding(page, "mark")) == (1, 2)
    page.keyboard.press("Control+Shift+Z")
    assert holding(page, "empty") == 16


def test_a_game_is_there_in_a_new_tab_and_a_stored_one_opens(visit):
    page = visit("queens", "explain", "-", input=SMALL)
    key = "linefree:[4,1,false,true,[0,0,1,1,0,2,1,1,2,2,3,1,2,3,3,3],[],[]]"
    stored = '{"format":1,"turns":[[[1,"piece"]],[[0,"mark"],[2,"mark"]],[[1,"empty"]]],"done":2}'
    page.evaluate("([key, stored]) => localStorage.setItem(key, stored)", [key, stored])
    other = page.context.new_page()
    other.goto(page.url)
    assert (holding(other, "piece"), holding(other, "mark")) == (1, 2)
    other.click("#redo")
    other.close()
    expect(page.locator("[data-holds=mark]")).to_have_count(2)
    expect(page.locator("[data-holds=piece]")).to_have_count(0)


def test_a_hint_stays_until_it_is_carried_out_or_outdated(visit):
    page = visit("queens", "explain", "-", input="AAAABB/AAABBC/DDAACC/EDEEEF/EDEEFF/EEEEFF")
    message = page.locator("#message")
    page.click("#hint")
    hint, crossed = message.inner_text(), page.locator(".square.excludes")
    assert crossed.count() > 1
    crossed.first.click()
    square(page, 4, 4).click()
    expect(message).to_have_text(hint)
    square(page, 4, 4).click()
    expect(message).to_have_text("1 of 6 placed.")
    page.click("#clear")
    page.click("#hint")
    for _ in range(crossed.count()):
        page.locator(".square.excludes[data-holds=empty]").first.click()
    expect(message).to_have_text("0 of 6 placed.")


def test_a_case_is_drawn_and_stepped_through(visit):
    page = visit("queens", "explain", 8, "--queen", "1,1")
    for row, column in [(2, 5), (3, 8), (4, 2)]:
        square(page, row, column).click(button="right")
    page.click("#hint")
    forced = lambda: page.locator(".supposed").evaluate_all("all => all.map((at) => at.dataset.label + at.ariaLabel)")  # noqa: E731
    assert forced() == ["2row 5, column 7: empty", "1row 7, column 6: empty"]
    assert page.locator("#outlines .failing").count() == 1
    page.click("#later")
    expect(page.locator("#message")).to_have_text("Part 1 of 3. Column 6 must use (row 7, column 6).")
    assert forced() == ["1row 7, column 6: empty"]
    assert page.locator("#outlines .failing").count() == 0


def test_a_draft_shows_its_rivals_and_a_repair_its_moves(visit):
    rows = "AAAA/BBBB/CCCC/DDDD"
    page = visit("queens", "explain", "-", input=rows)
    page.click("#rivals")
    assert page.locator(".differing").evaluate_all("all => all.map((at) => at.dataset.label).join('')") == "12211221"
    page.click("#later")
    assert page.locator(".differing").count() == 4
    page = visit("queens", "repair", "-", input=rows)
    expect(page.locator(".note")).to_contain_text("Moved 1 square")
    assert page.locator(".moved").count() == 1


@pytest.mark.parametrize("width, height", [(1366, 650), (360, 640), (740, 360)])
def test_board_buttons_and_hint_are_on_one_screen(visit, width, height):
    page = visit("queens", "generate", 10, "--stars", 2, "--level", "hard", "--seed", 3)
    page.set_viewport_size({"width": width, "height": height})
    while not page.is_visible("#later"):
        page.keyboard.press("t")
        page.keyboard.press("h")
    for part in ["#grid", "#hint", "#later", "#message"]:
        expect(page.locator(part)).to_be_in_viewport(ratio=1)
    board, panel = page.locator("#grid").bounding_box(), page.locator("#panel").bounding_box()
    assert board["y"] + board["height"] <= panel["y"] or board["x"] + board["width"] <= panel["x"]


def test_pieces_and_a_win_show_under_forced_colours(visit):
    page = visit("queens", "explain", "-", input=SMALL)
    page.emulate_media(forced_colors="active", color_scheme="dark")
    fill = lambda: square(page, 1, 2).locator(".piece").evaluate("piece => getComputedStyle(piece).fill")  # noqa: E731
    text = page.evaluate("getComputedStyle(document.body).color")
    for row, column in enumerate([2, 4, 1, 3], 1):
        square(page, row, column).dblclick()
        assert fill() == text != page.evaluate("getComputedStyle(document.body).backgroundColor")
    expect(page.locator("#message")).to_have_css("border-top-width", "3px")
