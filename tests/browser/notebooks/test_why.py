"""The Why? screen in JupyterLab."""

from playwright.sync_api import expect

import tiltfour_widget as t4

from ...modes.analysis.test_why import BLUNDER
from ..overflow import overflows

ASK = "w._receive({'type': 'why', 'id': 'asked', 'revision': w.snapshot['revision']})"


def test_an_explanation_is_read_and_stepped_through(notebook, show, violations):
    view = show(f"t4.Analysis({BLUNDER!r})")
    notebook.execute(ASK)
    expect(view.root).to_contain_text("makes a double threat: four in column 2 or in column 6")
    assert view.diagram() == t4.Position.from_moves(BLUNDER[:-1]).diagram()
    view.root.get_by_title("The key move").click()
    expect(view.board.locator(".t4-shape-filled")).to_have_count(2)
    view.press("ArrowLeft", "ArrowLeft", "ArrowRight")
    assert view.diagram() == t4.Position.from_moves(f"{BLUNDER}4455").diagram()
    view.button("Last move").click()
    expect(view.status).to_have_text("Coral wins.")
    expect(view.button("Forward")).to_be_disabled()
    expect(view.root).not_to_contain_text("makes a double threat")
    view.button("Better: column 4").click()
    expect(view.root).to_contain_text("Gold drops in column 4")
    assert view.diagram() == t4.Position.from_moves(f"{BLUNDER[:-1]}4").diagram()
    view.press("Home")
    expect(view.button("Back")).to_be_disabled()
    assert violations(view) == []
    view.root.evaluate("root => { root.closest('.t4-host').style.width = '240px'; }")
    assert overflows(view) == []
    expect(view.button("Forward").locator("svg")).to_be_visible()
    view.root.get_by_role("button", name="Back to analysis").click()
    expect(view.root.get_by_role("tab", name="Edit")).to_be_visible()
