"""The HTML pages, in a real headless Chromium."""

import itertools
import json

from playwright.sync_api import expect


def position(page):
    return int(page.input_value("#slider"))


def test_steps_by_mouse_and_keyboard(visit):
    page = visit("queens", "trace", "8")
    page.click("#forward")
    expect(page.locator("#event")).to_have_text("Place a queen on row 1, column 1.")
    page.keyboard.press("ArrowRight")
    expect(page.locator("#event")).to_contain_text("the queen on row 1, column 1 attacks it by column")
    masks = ["".join(row.locator("td").all_inner_texts()) for row in page.locator("#masks tr").all()]
    assert masks == ["10000000", "01000000", "00000000", "00111111"]
    page.click("#back")
    page.keyboard.press("ArrowLeft")
    assert position(page) == 0
    page.click("#next")
    expect(page.locator("#event")).to_have_text("Solution: 1 5 8 6 3 7 2 4.")
    assert page.locator("#stack td:nth-child(2)").all_inner_texts() == list("15863724")
    page.keyboard.press("n")
    expect(page.locator("#event")).to_have_text("Solution: 1 6 8 3 7 4 2 5.")
    page.keyboard.press("End")
    expect(page.get_by_role("status")).to_contain_text("The search is over: 92 solutions in all.")
    assert list(map(int, page.locator("#stack td:nth-child(3)").all_inner_texts())) == [
        8,
        42,
        140,
        344,
        568,
        550,
        312,
        92,
    ]


def test_tells_the_same_steps_as_the_json(visit, linefree):
    page = visit("queens", "trace", "4")
    for step in map(json.loads, linefree("queens", "trace", "4", "--json").splitlines()):
        page.keyboard.press("ArrowRight")
        text = page.inner_text("#event").lower()
        assert text.startswith("resume" if step.get("resumed") else step["event"])
        assert step["event"] == "solution" or f"row {step['row'] + 1}, column {step['column'] + 1}" in text


def test_plays_pauses_and_reaches_the_end(visit):
    page = visit("queens", "trace", "6")
    page.click("#play")
    expect(page.locator("#position")).not_to_contain_text("Step 0 ")
    page.keyboard.press("Space")
    expect(page.locator("#play")).to_have_text("Play")
    paused = position(page)
    page.wait_for_timeout(600)
    assert position(page) == paused
    page.locator("#speed").fill("12")
    page.click("#play")
    expect(page.locator("#event")).to_contain_text("The search is over", timeout=60_000)
    expect(page.locator("#play")).to_have_text("Play")


def test_dragging_the_slider_grows_the_tree(visit):
    page = visit("queens", "trace", "8")
    ink = """() => {
        const tree = document.getElementById("tree");
        return tree.getContext("2d").getImageData(0, 0, tree.width, tree.height).data.filter(Boolean).length;
    }"""
    box = page.locator("#slider").bounding_box()
    middle = box["y"] + box["height"] / 2
    page.mouse.move(box["x"] + 8, middle)
    page.mouse.down()
    page.mouse.move(box["x"] + box["width"] / 2, middle, steps=10)
    page.mouse.up()
    assert 8000 < position(page) < 10000
    expect(page.locator("#position")).to_contain_text(f"Step {position(page)} of 17868")
    assert page.evaluate(ink) > 10_000


def test_a_cut_search_says_so(visit):
    page = visit("queens", "trace", "20")
    expect(page.locator(".note")).to_contain_text("cut after 400000 steps")
    page.keyboard.press("End")
    expect(page.locator("#event")).to_contain_text("the search goes on")


def test_pointing_shows_the_windows_across_layers(visit):
    holes = {(1, 1, 1), (0, 0, 0)}
    layers = [["".join("." if (z, y, x) in holes else "O" for x in range(3)) for y in range(3)] for z in range(3)]
    page = visit("draw", "-", "-k", "3", input="\n\n".join(map("\n".join, layers)))
    first, middle, last = (frame.bounding_box() for frame in page.locator(".cells > path:first-child").all())
    page.mouse.move(middle["x"] + middle["width"] / 2, middle["y"] + middle["height"] / 2)
    expect(page.locator("#pointed")).to_contain_text("(layer 2, row 2, column 2) has no stone. It blocks 13 windows")
    expect(page.locator("#pointed")).to_contain_text("only gap in 12")
    assert page.locator(".window").count() == 13
    assert page.locator(".reach").bounding_box()["width"] > 0.85 * (last["x"] + last["width"] - first["x"])
    page.mouse.move(0, 0)
    assert page.locator(".window").count() == 0
    page.locator(".layers").focus()
    for key in ["ArrowRight", "ArrowRight"]:
        page.keyboard.press(key)
    expect(page.locator("#pointed")).to_contain_text(
        "row 1, column 2) holds a stone. Removing it would block 4 windows"
    )


def test_windows_that_cover_the_same_cells_of_a_torus_count_once(visit):
    page = visit("stones", "solve", "3x3", "--torus")
    page.locator(".layers").first.focus()
    page.keyboard.press("ArrowRight")
    expect(page.locator("#pointed")).to_contain_text(" 4 windows")


def test_a_result_holds_its_bound_and_reason(visit):
    windows = [{"start": [start], "direction": [1]} for start in (0, 5)]
    result = {"format": 1, "kind": "stones-solve", "problem": {"shape": [13], "k": 5}, "status": "optimal"}
    result |= {"removed": 2, "lower_bound": 2, "cells": [[4], [9]]}
    result["certificate"] = {"bound": 2, "proof": {"disjoint_windows": windows}}
    page = visit("draw", "-", input=json.dumps(result))
    expect(page.locator("h1")).to_contain_text("2 removed, optimal")
    expect(page.locator("body")).to_contain_text("No board removes fewer than 2: 2 windows (lines of 5 cells) share")
    assert page.locator(".cells:visible").count() == 2 and "window" in page.inner_text("#key")
    page.uncheck("#bound")
    assert page.locator(".cells:visible").count() == 1 and page.inner_text("#key").split() == ["stone", "removed"]


def test_labels_and_file_names_stay_text(visit, tmp_path):
    labels = ["</svg><script>alert(1)</script>", "<img src=x onerror=alert(2)>", "&amp;", "Zürich"]
    squares = list(itertools.chain.from_iterable([row] * 4 for row in range(4)))
    problem = {"n": 4, "regions": {"labels": labels, "squares": squares}}
    source = tmp_path / "a&amp;b @@.json"
    source.write_text(json.dumps({"format": 1, "kind": "queens-list", "problem": problem, "columns": [1, 3, 0, 2]}))
    page = visit("draw", str(source))
    expect(page.locator("h1")).to_contain_text(source.name)
    for label in labels:
        expect(page.locator("#picture")).to_contain_text(label)
    assert page.locator("img").count() == 0


def test_keys_stop_at_the_edges_and_escape_clears_the_choice(visit):
    page = visit("draw", "2x3x4", "-k", "2")
    page.locator(".layers").focus()
    for keys, cell in [
        (["ArrowLeft"] * 2 + ["ArrowUp", "PageUp"], "layer 1, row 1, column 1"),
        (["ArrowRight"] * 5, "layer 1, row 1, column 4"),
        (["ArrowDown"] * 4, "layer 1, row 3, column 4"),
        (["PageDown"] * 2 + ["ArrowLeft"] * 5 + ["ArrowUp"] * 4, "layer 2, row 1, column 1"),
    ]:
        for key in keys:
            page.keyboard.press(key)
        expect(page.locator("#pointed")).to_contain_text(f"({cell})")
    page.keyboard.press("Escape")
    expect(page.locator("#pointed")).to_contain_text("Point at a cell")
    assert page.locator("#marks path").count() == 0


def test_a_focused_control_keeps_its_own_keys(visit):
    page = visit("queens", "trace", "6")
    page.locator("#forward").focus()
    page.keyboard.press("Space")
    page.keyboard.press("Space")
    assert (position(page), page.inner_text("#play")) == (2, "Play")
    page.locator("#speed").focus()
    for key, speed in [("End", "12"), ("Home", "0")]:
        page.keyboard.press(key)
        assert (position(page), page.input_value("#speed")) == (2, speed)


def test_pages_take_the_options_of_a_picture(visit):
    for command in ["queens trace 4", "queens generate 6 --regions", "stones solve 6x7"]:
        page = visit(*command.split(), "--hide", "caption", "--style", "print")
        expect(page.locator("h1")).to_be_hidden()
        expect(page.locator("html")).to_have_css("filter", "grayscale(1)")


def test_choosing_a_cell_shows_the_copies_that_bar_it(visit):
    # The second cell of the top row is as far from the two stones beside it, and on a line with them.
    for rule, copies in [("isosceles", 1), ("line:3", 1), ("formula:a + c == 2 * b", 1), ("square", 0)]:
        page = visit("draw", "-", "--avoid", rule, input="O.O..\n.....\n.....\n.....\n....O\n")
        expect(page.locator("h1")).to_contain_text("3 stones")
        page.locator(".layers").focus()
        page.keyboard.press("ArrowRight")
        expect(page.locator("#pointed")).to_contain_text("(row 1, column 1) holds a stone. It helps to bar")
        page.keyboard.press("ArrowRight")
        expect(page.locator("#pointed")).to_contain_text("complete 1 forbidden copy" if copies else "No forbidden copy")
        assert page.locator(".copy").count() == copies


def test_controls_agree_with_the_page_after_going_back(visit):
    def leave_and_return(page):
        page.goto("about:blank")
        page.go_back()
        page.wait_for_timeout(200)

    page = visit("queens", "trace", "6")
    page.click("#next")
    page.keyboard.press("+")
    leave_and_return(page)
    expect(page.locator("#position")).to_contain_text(f"Step {position(page)} of")
    expect(page.locator("#rate")).to_have_text(f"{2 ** int(page.input_value('#speed'))} a second")
    page = visit("stones", "solve", "6x7")
    page.uncheck("#bound")
    leave_and_return(page)
    assert page.is_checked("#bound") == page.is_visible("figure[data-topic=bound]")


def test_the_note_that_a_trace_is_cut_comes_first(visit):
    page = visit("queens", "trace", "12", "--limit", "500")
    page.set_viewport_size({"width": 1366, "height": 650})
    expect(page.locator(".note")).to_be_in_viewport(ratio=1)
