"""Fixtures for the checks that need programs other than linefree."""

import os
import shutil
import subprocess
from pathlib import Path

import pytest
from playwright.sync_api import sync_playwright

ROOT = Path(__file__).resolve().parents[2]
PROGRAM = os.environ.get("LINEFREE", ROOT / "target/release/linefree")
OFFLINE = ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"]


@pytest.fixture(scope="session")
def linefree():
    """Runs the command, asserts its exit code and gives its standard output."""

    def run(*args, code=0, input=None):
        done = subprocess.run([PROGRAM, *map(str, args)], input=input, capture_output=True, text=True, check=False)
        assert done.returncode == code, done.stdout[-2000:] + done.stderr[-2000:]
        return done.stdout

    return run


@pytest.fixture
def export(linefree, tmp_path):
    """Writes a model and gives its path, with the ending by which solvers know the format."""

    def write(form, arguments, board=None):
        model = tmp_path / f"model.{form.removesuffix('22')}"
        linefree("export", *arguments.split(), "--format", form, "-o", model, input=board)
        return str(model)

    return write


@pytest.fixture(scope="module")
def browser():
    program = next(filter(None, map(shutil.which, ["chromium", "chromium-browser", "google-chrome"])), None)
    assert program, "these tests need Chromium on PATH"
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program, args=[*OFFLINE, "--disable-sync"])


@pytest.fixture
def visit(browser, linefree, tmp_path):
    """Opens the page that a command writes. Any error, dialog or request beyond the file fails the test."""
    context = browser.new_context(viewport={"width": 1200, "height": 1000}, has_touch=True)
    page = context.new_page()
    path = tmp_path / "page.html"
    faults = []
    page.on("console", lambda message: message.type in ("error", "warning") and faults.append(message.text))
    page.on("pageerror", lambda error: faults.append(error))
    page.on("dialog", lambda dialog: (faults.append(dialog.message), dialog.dismiss()))
    page.on("request", lambda request: request.url != path.as_uri() and faults.append(request.url))

    def visit(*arguments, input=None):
        linefree(*arguments, "-o", str(path), input=input)
        page.goto(path.as_uri())
        return page

    yield visit
    context.close()
    assert faults == []
