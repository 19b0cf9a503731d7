"""Openings in JupyterLab."""

from playwright.sync_api import expect

import tiltfour_widget as t4


def test_the_map_the_table_and_the_keys_all_move_the_board(show, violations):
    view = show("t4.Openings()")
    view.root.get_by_role("button", name="The Neighbour").click()
    expect(view.status).to_have_text("Coral to move: wins in 12 moves.")
    assert (view.diagram(), violations(view)) == (t4.Position.from_moves("43").diagram(), [])
    view.button("Moves").click()
    row = view.root.get_by_role("row").filter(has_text="win in 12")
    expect(row).to_contain_text("2 of 9")
    assert violations(view) == []
    row.get_by_role("button").click()
    expect(view.status).to_contain_text("Gold to move")
    view.press("ArrowRight")
    expect(view.root).to_contain_text("The Cap")
    view.press("w")
    view.button("Back to the openings").click()
    assert view.diagram() == t4.Position.from_moves("4344").diagram()


def test_a_line_is_trained_and_another_widget_knows_it(notebook, show, violations):
    view = show("t4.Openings()")
    view.button("Train").click()
    view.settle()
    view.play("4")
    expect(view.root).to_contain_text("The Tower")
    view.play("1")
    expect(view.status).to_have_text("No: column 1 gives the win away.")
    view.button("Why?").click()
    expect(view.root).to_contain_text("Column 1 lets Gold win")
    view.button("Back to the openings").click()
    view.button("Retry").click()
    for _ in range(6):
        expect(view.status).to_contain_text("Your move")
        view.play(notebook.value("str(t4.repertoire()[w.position])"))
    expect(view.root).to_contain_text("The line ends here")
    assert violations(view) == []
    view.button("Play it out").click()
    expect(view.status).to_have_text("Your turn (Coral).")
    other = show("t4.Openings()")
    other.button("Train").click()
    expect(other.root).to_contain_text("You know 6 of")
