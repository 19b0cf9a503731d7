"""The same game in JupyterLab, Notebook 7, Voila and marimo."""

import sys
from contextlib import contextmanager

import nbformat
import pytest
from playwright.sync_api import Error, expect

import tiltfour_widget as t4

from . import launch
from .notebook import LAPTOP, PATIENCE_MS, Notebook
from .view import View

SOURCE = "import tiltfour_widget as t4\nw = t4.Play(lambda position: 2)\nw"
MARIMO = """import marimo

app = marimo.App()


@app.cell
def _():
    import tiltfour_widget as t4

    t4.Play(lambda position: 2)
    return
"""
# What one host or another binds: delete, insert, cut, paste, retype, move, merge, run, restart.
KEYS = [*"ddabxvmyz1l00iijkcf", "ArrowUp", "ArrowDown", "Backspace", "Delete", "Control+z"]
KEYS += ["Shift+Enter", "Control+Enter", "Alt+Enter", "Shift+M", "Shift+Backspace"]


@contextmanager
def visit(browser, url):
    with browser.new_context(viewport=LAPTOP, reduced_motion="reduce") as context:
        context.set_default_timeout(PATIENCE_MS)
        context.route(lambda wanted: "://127.0.0.1:" not in wanted, lambda route: route.abort())
        page = context.new_page()
        for _ in range(100):  # a host may print its address before it listens
            try:
                page.goto(url)
                break
            except Error:
                page.wait_for_timeout(100)
        yield page


def play_a_game_with_a_tilt(root):
    view = View(root.locator(".t4-app"))
    for count, move in enumerate("7L77", 1):
        view.play(move)
        expect(view.discs).to_have_count(2 * count - (count > 1))
    view.play("7")
    expect(view.status).to_contain_text("You win")
    assert view.diagram() == t4.Position.from_moves("72L272727").diagram()
    return view


def press_every_key_on_every_control(view):
    for control in view.root.locator(":is(button, input):visible").element_handles():
        control.focus()
        for key in KEYS:
            view.page.keyboard.press(key)
        assert view.holds_focus()


def check_jupyter(notebook):
    view = play_a_game_with_a_tilt(notebook.run(SOURCE))
    runs = notebook.value("get_ipython().execution_count")
    press_every_key_on_every_control(view)
    assert notebook.cell_sources() == [SOURCE]
    expect(notebook.page.locator(".jp-CodeCell")).to_have_count(1)
    assert notebook.value("get_ipython().execution_count") == runs


@pytest.fixture
def browser(shared_notebook):
    return shared_notebook.page.context.browser


def test_jupyterlab(notebook):
    check_jupyter(notebook)


def test_notebook_7(browser, tmp_path):
    with launch.jupyterlab(tmp_path, "notebook") as server:
        notebook = Notebook(browser, server, app="notebooks")
        notebook.page.emulate_media(reduced_motion="reduce")
        check_jupyter(notebook)
        notebook.page.close()


def test_voila_in_the_dark(browser, tmp_path):
    path = tmp_path / "play.ipynb"
    nbformat.write(nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(SOURCE)]), path)
    options = [
        "--no-browser",
        "--theme=dark",
        "--Voila.ip=127.0.0.1",
        f"--port={launch.free_port()}",
    ]
    command = [sys.executable, "-m", "voila", str(path), *options]
    with (
        launch.serving(command, tmp_path, r"http://127\.0\.0\.1:\d+") as url,
        visit(browser, url) as page,
    ):
        expect(play_a_game_with_a_tilt(page).root).to_have_attribute("data-theme", "dark")


def test_marimo_in_the_dark(browser, tmp_path):
    (tmp_path / "XDG_CONFIG_HOME/marimo").mkdir(parents=True)
    settings = '[display]\ntheme = "dark"\n[runtime]\nauto_instantiate = true\n'
    (tmp_path / "XDG_CONFIG_HOME/marimo/marimo.toml").write_text(settings)
    (tmp_path / "play.py").write_text(MARIMO)
    options = ["--headless", "--no-token", "--skip-update-check", "--port", launch.free_port()]
    command = [sys.executable, "-m", "marimo", "edit", str(tmp_path / "play.py"), *options]
    with (
        launch.serving(command, tmp_path, r"(?<=http://localhost:)\d+") as port,
        visit(browser, f"http://127.0.0.1:{port}") as page,
    ):
        view = play_a_game_with_a_tilt(page)
        expect(view.root).to_have_attribute("data-theme", "dark")
        cells = page.locator(".marimo-cell .cm-content").all_inner_texts()
        press_every_key_on_every_control(view)
        assert page.locator(".marimo-cell .cm-content").all_inner_texts() == cells != []
