"""The same game in JupyterLab, Notebook 7, Voila and marimo."""

import sys
from contextlib import contextmanager

import nbformat
import pytest
from playwright.sync_api import Error, expect

import tiltfour_widget as t4

from ...helpers.driver import eventually
from .. import launch
from ..notebook import LAPTOP, PATIENCE_MS, Notebook
from ..view import View

PLAY = "t4.Play(lambda position: print('thinking of', position.ply) or 2)"
SOURCE = f"import tiltfour_widget as t4\nw = {PLAY}\nw"
MARIMO = f"""import marimo

app = marimo.App()


@app.cell
def _():
    import tiltfour_widget as t4

    {PLAY}
    return
"""
# What one host or another binds: delete, insert, cut, paste, retype, move, merge, run, restart.
KEYS = [*"ddabxvmyz1l00iijkcf", "ArrowUp", "ArrowDown", "Backspace", "Delete", "Control+z"]
KEYS += ["Shift+Enter", "Control+Enter", "Alt+Enter", "Shift+M", "Shift+Backspace"]


@contextmanager
def visit(browser, url, **options):
    with browser.new_context(viewport=LAPTOP, reduced_motion="reduce", **options) as context:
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
    expect(view.root.get_by_role("log")).to_contain_text("thinking of 7")
    return view


def visit_a_fetched_panel(view):
    view.button("Review").click()
    expect(view.button("First move")).to_have_css("min-height", "32px")  # the core says 38
    view.root.get_by_role("button", name="Back to").click()
    expect(view.status).to_contain_text("You win")


def press_every_key_on_every_control(view):
    for control in view.root.locator(":is(button, input):visible").element_handles():
        control.evaluate("it => it.focus()")  # an Undo may have taken it away, with the game's end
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

    view.control("4").focus()
    view.page.keyboard.press("Control+s")
    eventually(lambda: "t4.Play" in notebook.path.read_text(encoding="utf-8"))
    view.page.keyboard.type("dd")  # the shield is back at once
    assert notebook.cell_sources() == [SOURCE]


@pytest.fixture
def browser(shared_notebook):
    return shared_notebook.page.context.browser


def test_jupyterlab(notebook):
    notebook.run("")
    notebook.command("docmanager:save")
    check_jupyter(notebook)


def test_chords_reach_the_page_unless_they_are_the_widgets_own(show):
    view = show("t4.Analysis('4')")
    view.root.get_by_role("tab", name="Edit").click()
    view.page.evaluate("heard = []; addEventListener('keydown', event => heard.push(event.key))")
    for control in view.control("4"), view.root.get_by_label("Comment"):
        control.focus()
        view.press("Meta+c", "Meta+z", "Meta+q", "x")
    assert [key for key in view.page.evaluate("heard") if key != "Meta"] == [*"cqcq"]


@pytest.mark.parametrize(
    ("element", "attribute", "value", "theme"),
    [
        ("html", "theme", "dark", "dark"),
        ("html", "theme", "light", "light"),
        ("body", "class", "vscode-dark", "dark"),
        ("body", "class", "vscode-high-contrast", "dark"),
        ("body", "class", "vscode-high-contrast vscode-high-contrast-light", "light"),
    ],
)
def test_the_marks_of_colabs_and_vs_codes_themes_are_followed(
    notebook, show, element, attribute, value, theme
):
    notebook.set_theme("Light")
    view, marked = show("t4.Play(None)"), notebook.page.locator(element)
    before = marked.get_attribute(attribute) or ""
    change = "(it, [name, value]) => it.setAttribute(name, value)"
    marked.evaluate(change, [attribute, value])
    found = view.root.get_attribute("data-theme")
    marked.evaluate(change, [attribute, before])
    assert found == theme


def test_notebook_7(browser, tmp_path):
    with launch.jupyterlab(tmp_path, "notebook") as server:
        notebook = Notebook(browser, server, app="notebooks")
        notebook.page.emulate_media(reduced_motion="reduce")
        check_jupyter(notebook)
        notebook.page.close()


def check_that_visitors_are_kept_apart(browser, url):
    """Each has their own unfinished game, which they find again after a reload."""
    with visit(browser, url) as first, visit(browser, url) as second:
        mine, theirs = (View(page.locator(".t4-app")) for page in (first, second))
        mine.play("7")
        expect(mine.discs).to_have_count(2)
        expect(mine.root.get_by_role("log")).to_contain_text("thinking of 1")
        second.reload()
        theirs.root.get_by_role("switch", name="Preview tilts").click()
        expect(theirs.root.get_by_role("switch")).not_to_be_checked()
        expect(theirs.button("Resume")).to_be_hidden()
        first.reload()
        mine.button("Resume").click()
        expect(mine.discs).to_have_count(2)
        expect(mine.root.get_by_role("switch")).to_be_checked()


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
    with launch.serving(command, tmp_path, r"http://127\.0\.0\.1:\d+") as url:
        with visit(browser, url) as page:
            expect(play_a_game_with_a_tilt(page).root).to_have_attribute("data-theme", "dark")
        check_that_visitors_are_kept_apart(browser, url)


def test_marimo_run(browser, tmp_path):
    (tmp_path / "play.py").write_text(MARIMO)
    options = ["--headless", "--no-token", "--port", launch.free_port()]
    command = [sys.executable, "-m", "marimo", "run", str(tmp_path / "play.py"), *options]
    with launch.serving(
        command, tmp_path, r"(?<=http://localhost:)\d+", MARIMO_SKIP_UPDATE_CHECK="1"
    ) as port:
        check_that_visitors_are_kept_apart(browser, f"http://127.0.0.1:{port}")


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
        visit_a_fetched_panel(view)
        cells = page.locator(".marimo-cell .cm-content").all_inner_texts()
        press_every_key_on_every_control(view)
        assert page.locator(".marimo-cell .cm-content").all_inner_texts() == cells != []
