"""`Board` beside other widgets, in JupyterLab and marimo."""

import sys

from playwright.sync_api import expect

import tiltfour_widget as t4

from .. import launch
from ..view import View
from .test_hosts import browser, visit  # noqa: F401 - a fixture

MARIMO = """import marimo

app = marimo.App()


@app.cell
def _():
    import marimo as mo
    import tiltfour_widget as t4

    board = mo.ui.anywidget(t4.Board(interactive=True))
    board
    return (board, mo)


@app.cell
def _(board, mo):
    mo.md(f"Played {board.moves} and {board.value['moves']}, in column {(board.clicked or [0])[0]}")
    return
"""


def views(notebook, source, count):
    roots = notebook.run(source).locator(".t4-app")
    expect(roots).to_have_count(count)
    return [View(root) for root in roots.all()]


def click_space(view, column, row, **options):
    box = view.root.locator(".t4-rims").bounding_box()
    x, y = box["width"] * (column - 0.5) / 7, box["height"] * (7.5 - row) / 7
    view.page.mouse.click(box["x"] + x, box["y"] + y, **options)
    view.settle()


def test_three_small_boards_stand_in_a_row_and_follow_their_links(notebook, violations):
    first, second, third = views(
        notebook,
        "a, b = t4.Board(size=120, interactive=True), t4.Board(size=120, interactive=True)\n"
        "c = t4.Board(size=120)\n"
        "links = [ipywidgets.jslink((a, name), (b, name)) for name in ('moves', 'marks')]\n"
        "links.append(ipywidgets.jsdlink((b, 'position'), (c, 'position')))\n"
        "ipywidgets.HBox([a, b, c])",
        3,
    )
    boxes = [view.root.bounding_box() for view in (first, second, third)]
    assert {(box["width"], box["y"]) for box in boxes} == {(120, boxes[0]["y"])}
    assert max(box["height"] for box in boxes) < 180
    first.control("4").dblclick()
    expect(second.discs).to_have_count(1)
    second.control("5").focus()
    notebook.page.keyboard.type("53l")
    expect(first.status).to_have_text("Coral to move. Tilts held: coral.")
    expect(third.status).to_have_text("Coral to move. Tilts held: coral.")
    assert first.diagram() == third.diagram() == t4.Position.from_moves("453L").diagram()
    assert notebook.value("a.moves, b.moves") == ("453L", "453L")
    notebook.execute("a.marks = [t4.Arrow((1, 1), (2, 2))]")
    expect(second.root.locator(".t4-shape-arrow")).to_have_count(1)
    expect(third.root.get_by_role("button")).to_have_count(0)
    assert violations(first) == violations(third) == []


def test_python_hears_clicks_by_pointer_and_by_keyboard(notebook, show):
    view = show("t4.Board('44', heat=[[5] * 7] * 7)\nheard = []\nw.on_click(heard.append)")
    cells = notebook.cell_sources()
    click_space(view, 2, 6)
    click_space(view, 4, 1, click_count=2)
    view.press("ArrowUp", "d", "d")
    expect(view.root.get_by_text("Column 4, row 2: gold. Heat 5")).to_be_attached()
    view.press("Enter")
    notebook.execute("w.interactive = True")
    expect(view.control("7")).to_be_enabled()
    click_space(view, 7, 5)
    view.press("7")
    assert notebook.value("[*map(tuple, heard)]") == [(2, 6), (4, 1), (4, 2), (7, 5), (7, 2)]
    notebook.execute("heard.clear()\nw.on_click(lambda _: __import__('time').sleep(0.05))")
    view.control("7").focus()
    notebook.page.keyboard.type("7777771")  # ahead of the kernel, and one more than fits
    expect(view.discs).to_have_count(10)
    assert notebook.value("[*map(tuple, heard)]") == [*((7, row) for row in range(3, 8)), (1, 1)]
    assert (notebook.value("w.moves"), notebook.cell_sources()) == ("4477777771", cells)


def test_overlays_are_drawn_where_they_belong_and_a_label_stays_text(show, violations):
    view = show(
        "t4.Board('4', marks=[t4.Label((4, 1), '<img src=x>')], weights={1: 1, 2: 0.5, 'R': 1})"
    )
    label, disc = view.root.locator(".t4-shape-label"), view.discs.bounding_box()
    expect(label).to_have_text("<img src=x>")
    box = label.bounding_box()
    for start, size in ("x", "width"), ("y", "height"):
        assert abs(box[start] + box[size] / 2 - disc[start] - disc[size] / 2) < 1
    bars = [each.bounding_box() for each in view.root.locator(".t4-bars i").all()]
    assert abs(bars[0]["height"] - 2 * bars[1]["height"]) < 2
    assert "Label <img src=x> at column 4, row 1. Weights:" in view.root.aria_snapshot()
    assert violations(view) == []


def test_a_board_leaves_a_game_beside_it_as_it_was(notebook, show):
    alone = show("t4.Play(None)").board.bounding_box()["width"]
    game, board = views(notebook, "ipywidgets.VBox([t4.Play(None), t4.Board(size=500)])", 2)
    assert (game.board.bounding_box()["width"], board.board.bounding_box()["width"]) == (alone, 500)


def test_marimo_runs_the_cells_that_use_a_board(browser, tmp_path):  # noqa: F811
    (tmp_path / "board.py").write_text(MARIMO)
    options = ["--headless", "--no-token", "--port", launch.free_port()]
    command = [sys.executable, "-m", "marimo", "run", str(tmp_path / "board.py"), *options]
    port_in_log = r"(?<=http://localhost:)\d+"
    with (
        launch.serving(command, tmp_path, port_in_log, MARIMO_SKIP_UPDATE_CHECK="1") as port,
        visit(browser, f"http://127.0.0.1:{port}") as page,
    ):
        view = View(page.locator(".t4-app"))
        view.play("4L2")
        expect(view.root.locator(".t4-frame")).to_have_css("fill", "rgb(42, 71, 160)")
        expect(page.get_by_text("Played 4L2 and 4L2, in column 2")).to_be_visible()
