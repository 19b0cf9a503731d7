"""`t4.SearchTree`, and a bot's weights in `Play`, in JupyterLab."""

from playwright.sync_api import expect

from ...helpers.driver import eventually
from ..overflow import RESIZE
from ..view import View

BLOCK = "t4.SearchTree('44536', 'alphabeta', depth=2)"  # Gold must block in column 7

_LAYOUT = """root => [root, ...root.querySelectorAll(".t4-panes, .t4-controls, .t4-board")]
    .map(part => [part.offsetTop, part.offsetHeight, part.scrollWidth > part.offsetWidth]).join()"""


def node(view, path):
    return view.root.locator(f".t4-level:not([hidden]) [data-path='{path}']")


def press(view, *keys):
    for key in keys:
        view.page.keyboard.press(key)


def test_the_keys_step_jump_and_open_nodes(notebook, show, violations):
    view, cells = show(BLOCK), notebook.cell_sources()
    details = view.root.get_by_role("group", name="Open node")
    view.button("Forward").click()
    expect(view.status).to_contain_text("Gold tries column 1. Now Coral (MIN)")
    press(view, "ArrowDown")
    expect(view.status).to_contain_text("Column 1 is a loss for Gold")
    press(view, "ArrowUp")
    expect(view.button("Back")).to_be_disabled()
    press(view, "PageDown", "d", "d")
    expect(view.status).to_contain_text("so the search skips 2 moves here")
    expect(view.root.locator("[data-kind=skipped]:visible")).to_have_count(2)
    expect(node(view, "2L")).to_have_accessible_name("Tilt left: cut off")
    expect(details).to_contain_text("After 2")
    chooser = view.root.get_by_role("group", name="Ply 2").locator(".t4-role")
    expect(chooser).to_contain_text("MINpicks\N{GREEK SMALL LETTER ALPHA}")
    assert violations(view) == []

    press(view, "c")
    expect(view.root.locator(".t4-source [aria-current]")).to_have_text("yield CutOff()")
    press(view, "c", "End")
    expect(view.status).to_contain_text("Alpha-beta chooses column 7")
    expect(node(view, "1")).to_have_attribute("data-truth", "coral")
    expect(details).to_contain_text("Column 7 keeps the win")
    press(view, "1", "7")
    expect(details).to_contain_text("Coral has won")
    press(view, "u")
    expect(node(view, "1")).to_have_attribute("aria-current", "true")
    # The card that was clicked goes, and the keys must not go with it.
    node(view, "17").click()
    press(view, "Home", "d", "d", "End")
    eventually(lambda: notebook.value("w.step == w.last_step"))
    assert notebook.cell_sources() == cells


def test_two_views_share_a_step_and_follow_python(notebook, animated):
    output = notebook.run(
        "w = t4.SearchTree('4453', 'mcts', simulations=30, seed=1)\ndisplay(w, w)"
    )
    first, second = (View(output.locator(".t4-app").nth(index)) for index in range(2))
    first.button("Next simulation").click(click_count=2)
    expect(second.status).to_contain_text("That was simulation 2.")
    expect(node(second, "").locator(".t4-node-value")).to_have_text("2")
    second.button("Play").click()
    expect(first.status).to_contain_text("Play out")
    notebook.execute("w.step = w.last_step")
    expect(first.status).to_contain_text("Monte Carlo chooses")
    notebook.execute("w.moves = '1212121'")
    expect(second.status).to_contain_text("nothing to search")
    expect(second.button("Play")).to_be_disabled()
    expect(node(first, "")).to_have_attribute("data-truth", "coral")


def test_nothing_shifts_and_it_fits_the_screen(show):
    view = show(BLOCK)
    view.button("Forward").focus()
    for width in 240, 360, 600, 1000:
        view.root.evaluate("(root, px) => { root.parentElement.style.width = `${px}px` }", width)
        layouts = set()
        for key in "Home", "ArrowRight", "ArrowRight", "PageDown", "End":
            press(view, key)
            layouts.add(view.root.evaluate(_LAYOUT))
        (layout,) = layouts
        assert "true" not in layout
        assert view.root.bounding_box()["width"] == width
        assert view.root.bounding_box()["height"] < 768


def test_it_steps_after_a_restart_and_says_that_the_solver_has_gone(notebook, show):
    view = show(BLOCK)
    expect(node(view, "")).to_have_attribute("data-truth", "gold")
    notebook.restart_kernel()
    view.button("Last step").click()
    expect(view.status).to_contain_text("chooses column 7")
    press(view, "3", "1")
    expect(view.root.get_by_role("group", name="Open node")).to_contain_text("Run the cell again")


def test_weights_stand_over_their_moves_and_shift_nothing(show):
    view = show("t4.Play(lambda position: {'2': 8, '6': 2, 'R': 4})")
    view.root.evaluate(RESIZE, 240)
    before = view.root.evaluate(_LAYOUT)
    view.play("4")
    bars = view.root.locator(".t4-bars [data-move]")
    expect(bars).to_have_text(["8", "2", "4"])
    assert view.root.evaluate(_LAYOUT) == before
    tall, short = (bars.nth(index).locator("i").bounding_box() for index in range(2))
    column = view.control("2").bounding_box()
    assert column["x"] < tall["x"] < tall["x"] + tall["width"] < column["x"] + column["width"]
    assert tall["height"] > 3 * short["height"]
    view.button("Undo").click()
    expect(bars).to_have_count(0)
