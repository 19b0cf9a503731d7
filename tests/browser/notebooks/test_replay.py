"""`t4.Replay`, and a `Game` alone in a cell, in JupyterLab."""

import nbformat
from playwright.sync_api import expect

import tiltfour_widget as t4

from ...helpers.driver import eventually
from ...helpers.games import ANNOTATED, MAIN_LINE
from ..viewer import Viewer


def replay_in(notebook, source="w", size=640):
    output = notebook.run(f"w = t4.Replay({ANNOTATED!r}, size={size})\n{source}")
    view = Viewer(output.get_by_role("group", name="Tilt Four replay"))
    view.status.wait_for()
    return view


def test_the_place_goes_both_ways_and_through_links(notebook, violations):
    view = replay_in(
        notebook,
        "slider, board = ipywidgets.IntSlider(max=20), t4.Board(size=120)\n"
        "ipywidgets.jslink((w, 'ply'), (slider, 'value'))\n"
        "ipywidgets.link((w, 'position'), (board, 'position'))\n"
        "ipywidgets.VBox([slider, ipywidgets.HBox([w, board])])",
    )
    readout = notebook.page.locator(".widget-readout")
    view.button("Forward").click(click_count=4)
    view.page.keyboard.press("ArrowDown")
    view.expect_at("4456")
    expect(readout).to_have_text("4")
    state = "w.moves, w.ply, slider.value, board.position.ply"
    eventually(lambda: notebook.value(state) == ("4456", 4, 4, 4))
    notebook.execute("slider.value = 20")
    view.expect_at("44563")
    # The browser's answer is still on its way, and would overwrite the next assignment.
    eventually(lambda: notebook.value(state) == ("44563", 5, 5, 5))
    notebook.execute("w.moves = '4453L'")
    view.expect_at("4453L")
    assert violations(view) == []
    notebook.execute("w.game = '12'")
    view.expect_at("")
    view.button("Last move").click()
    eventually(lambda: notebook.value(state) == ("12", 2, 2, 2))


def test_it_steps_with_a_busy_kernel_and_never_jumps_back(notebook, gate):
    view = replay_in(
        notebook,
        "slider = ipywidgets.IntSlider(max=14)\n"
        "ipywidgets.jslink((w, 'ply'), (slider, 'value'))\n"
        "ipywidgets.VBox([slider, w])",
    )
    notebook.execute("w.observe(lambda _: wait_at_gate(), 'moves')")
    view.root.evaluate(
        """root => {
            window.places = [];
            const slider = root.querySelector("input");
            const note = () => places.push(slider.valueAsNumber);
            new MutationObserver(note).observe(slider, {attributes: true});
        }"""
    )
    notebook.page.locator(".noUi-handle").press("ArrowRight")
    view.expect_at("4")
    for _ in range(8):
        view.button("Forward").press("ArrowRight")
    view.expect_at(MAIN_LINE[:9])
    gate.touch()
    eventually(lambda: notebook.value("w.ply, slider.value") == (9, 9))
    places = view.page.evaluate("places")
    assert places == sorted(places)
    assert places[-1] == 9


def test_nothing_shifts_or_overflows_at_200_px(notebook):
    view, layouts = replay_in(notebook, size=200), set()
    for path in "4", "4456", "4453L", MAIN_LINE:
        notebook.execute(f"w.moves = {path!r}")
        view.expect_at(path)
        layouts.add(
            view.root.evaluate(
                """root => [root, ...root.querySelectorAll(".t4-board, .t4-list")].map(part =>
                    [part.offsetTop, part.offsetHeight]).join()"""
            )
        )
        assert view.root.evaluate("root => root.scrollWidth") == 200
    assert len(layouts) == 1


def test_games_in_cells_keep_their_keys_and_need_no_kernel(notebook):
    source = (
        f"game = t4.Game.parse({ANNOTATED!r})\ngame.root.comment = 'From $1 to $2.'\n"
        "display(game, t4.Game('12'), t4.Replay('77'))"
    )
    output = notebook.run(source)
    views = [Viewer(output.locator(".t4-app").nth(index)) for index in range(3)]
    expect(output.locator(".t4-app")).to_have_count(3)
    assert not any(view.holds_focus() for view in views)
    views[0].button("Forward").focus()
    for key in "d", "d", "a", "x", "ArrowDown", "End":
        notebook.page.keyboard.press(key)
    views[0].expect_at(MAIN_LINE)
    assert notebook.cell_sources() == [source]

    notebook.reopen()
    expect(views[0].root.get_by_role("note")).to_have_text("From $1 to $2.")
    for view, end in zip(views, [MAIN_LINE, "12", "77"], strict=True):
        view.expect_at("")
        view.button("Last move").click()
        view.expect_at(end)
    expect(output.locator("img")).to_have_count(0)


def test_an_untrusted_notebook_shows_the_still_picture(notebook):
    shown = nbformat.v4.new_output("display_data", {"text/html": t4.Game("44")._repr_html_()})
    notebook.fill([nbformat.v4.new_code_cell(outputs=[shown], metadata={"trusted": False})])
    output = notebook.page.locator(".jp-Cell-outputArea")
    expect(output.get_by_role("img", name="Coral to move")).to_be_visible()
    expect(output.locator(".jp-OutputArea-output")).to_have_text("Coral v Gold.")
