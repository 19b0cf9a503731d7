"""Many widgets in one notebook, and a notebook without its kernel."""

import json

import nbconvert
import nbformat
from playwright.sync_api import expect

from ...helpers.driver import eventually
from ..view import View


def test_two_views_show_one_game_and_a_second_game_is_apart(notebook):
    output = notebook.run("w, other = t4.Play(None), t4.Play(None)\ndisplay(w, w, other)")
    first, second, other = (View(output.locator(".t4-app").nth(index)) for index in range(3))
    first.play("4")
    second.play("L")
    other.play("1")
    expect(first.status).to_have_text("Coral's turn.")
    assert first.diagram() == second.diagram() != other.diagram()
    assert notebook.value("w.moves, other.moves") == ("4L", "1")


def test_twenty_widgets_play_and_make_a_small_notebook(notebook):
    output = notebook.run("boards = [t4.Play(None) for _ in range(20)]\ndisplay(*boards)")
    expect(output.get_by_role("status")).to_have_count(20)
    View(output.locator(".t4-app").last).play("4L")
    assert notebook.value("[each.moves for each in boards]") == [""] * 19 + ["4L"]
    notebook.command("docmanager:save")
    saved = json.loads(notebook.path.read_bytes())["metadata"]["widgets"]
    assert 20 * 30_000 < len(json.dumps(saved)) < 20 * 50_000


def test_an_idle_view_is_silent_and_a_cleared_one_stops_its_search(notebook, show):
    view = show("t4.Play(None)")
    view.play("4L")
    view.page.wait_for_timeout(900)  # it looks once for changes, soon after it gets the focus
    sent = len(notebook.commands)
    view.page.wait_for_timeout(1500)
    assert notebook.commands[sent:] == []
    assert view.root.evaluate("root => root.getAnimations({subtree: true}).length") == 0

    show("t4.Analysis('1LR7')")
    assert notebook.value("w.snapshot['pending']")
    notebook.command("notebook:clear-all-cell-outputs")
    eventually(lambda: notebook.value("w._session._paused and not w.snapshot['pending']"))


def test_a_reopened_an_untrusted_and_an_exported_notebook_show_the_board(notebook, show):
    view = show("t4.Play(None, moves='4453')")
    view.play("L")
    board = view.diagram()
    notebook.reopen()
    assert view.diagram() == board
    view.control("4").click()
    expect(view.notices).to_contain_text("run the cell again")

    saved = nbformat.read(notebook.path, as_version=4)
    del saved.metadata["widgets"]
    saved.cells[0].source += "  # changed elsewhere, and so not trusted"
    saved.cells[0].metadata.pop("trusted", None)
    nbformat.write(saved, notebook.path)
    notebook.page.reload()
    picture = "img[alt^='Coral to move']"
    expect(notebook.page.locator(picture)).to_be_visible()
    notebook.await_kernel()

    with notebook.page.context.browser.new_context(offline=True) as context:
        page = context.new_page()
        page.set_content(nbconvert.HTMLExporter().from_notebook_node(saved)[0])
        assert page.locator(picture).evaluate("img => img.decode().then(() => img.width)") > 100
