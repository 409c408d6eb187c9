"""The pages in Firefox, which Playwright cannot drive as Debian builds it. Marionette is Firefox's own driver."""

import shutil

import pytest
from marionette_driver.marionette import Marionette


@pytest.fixture(scope="module")
def firefox(tmp_path_factory):
    program = shutil.which("firefox-esr") or shutil.which("firefox")
    assert program, "these tests need Firefox on PATH"
    folder = tmp_path_factory.mktemp("firefox")
    driver = Marionette(bin=program, headless=True, port=0, workspace=str(folder), gecko_log=str(folder / "log"))
    driver.start_session()
    driver.set_window_rect(width=1366, height=740)
    yield driver
    driver.quit()
    driver.instance.close(clean=True)


def press(firefox, keys):
    firefox.actions.sequence("key", "keyboard").send_keys(keys).perform()


def test_hints_finish_a_game_that_a_reload_interrupts(firefox, linefree, tmp_path):
    puzzle = linefree("queens", "generate", 8, "--regions", "--level", "hard", "--seed", 1)
    steps = linefree("queens", "explain", "-", "-o", tmp_path / "page.html", input=puzzle).splitlines()[:-1]
    firefox.navigate((tmp_path / "page.html").as_uri())
    for number, step in enumerate(steps, 1):
        press(firefox, "h")
        assert f"{number}. {firefox.find_element('id', 'message').text}" == step
        press(firefox, "t")
        if number == 5:
            firefox.refresh()
    assert firefox.find_element("id", "message").text == "Solved!"
    assert firefox.execute_script(
        "return document.getElementById('grid').getBoundingClientRect().bottom <= innerHeight"
    )


def test_the_slider_of_a_trace_agrees_with_it_after_a_reload(firefox, linefree, tmp_path):
    linefree("queens", "trace", 6, "-o", tmp_path / "page.html")
    firefox.navigate((tmp_path / "page.html").as_uri())
    press(firefox, "n")
    assert firefox.find_element("id", "event").text == "Solution: 2 4 6 1 3 5."
    firefox.refresh()
    step = firefox.find_element("id", "slider").get_property("value")
    assert firefox.find_element("id", "position").text.startswith(f"Step {step} of")
