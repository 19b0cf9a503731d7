"""Every mode by keyboard alone, and no key that reaches the notebook."""

import pytest
from playwright.sync_api import expect

import tiltfour_widget as t4

from ...helpers.driver import eventually

_FOCUSABLE = ":is(button, input, textarea, select, [tabindex]):visible"


def tab_to(view, name):
    """Press Tab until a control of this name has the focus."""
    for _ in range(60):
        view.page.keyboard.press("Tab")
        if not view.holds_focus():
            view.root.focus()
        elif name in view.root.evaluate(
            "() => { const it = document.activeElement; return [it.ariaLabel, it.textContent]; }"
        ):
            return
    pytest.fail(f"Tab never reaches {name!r}")


def activate(view, *names):
    for name in names:
        tab_to(view, name)
        view.page.keyboard.press("Enter")
        expect(view.root).to_have_attribute("data-asking", "false")
        assert view.holds_focus()


def test_a_game(notebook, show):
    view = show("t4.Play(None)")
    view.control("4").focus()
    view.press("ArrowLeft", "Enter", "ArrowRight", "ArrowRight", "Space", "7", "l", "r")
    assert notebook.value("w.moves") == "357LR"
    view.press("u", "Control+z")
    assert notebook.value("w.moves") == "357"
    view.press("Escape")
    assert not view.holds_focus()


def test_a_puzzle_a_lesson_and_an_invitation(notebook, show):
    view = show("t4.TiltFour()")
    view.root.focus()
    tab_to(view, "vs Computer")
    view.press("ArrowLeft", "Enter")
    while not (position := t4.Position.parse(notebook.value("str(w.position)"))).outcome:
        view.press(t4.solve(position).best_move.lower())
        eventually(lambda: not notebook.value("w.snapshot['pending']"))
        view.settle()
    expect(view.status).to_contain_text("Solved")

    tab_to(view, "Solo")
    view.press("ArrowLeft", "ArrowLeft", "ArrowLeft", "Enter")
    before = view.root.inner_text()
    view.press("4", "n")
    assert view.root.inner_text() != before

    tab_to(view, "Learn")
    view.press("ArrowLeft", "Enter")
    activate(view, "Invite with a link", "Across the internet", "Cancel")
    expect(view.status).to_have_text("Coral's turn.")


def test_a_review_the_editor_and_a_game_from_it(notebook, show):
    view = show("t4.Play(None, moves='121212')")
    view.root.focus()
    view.press("1")
    activate(view, "Review")
    view.press("Home", "ArrowRight", "5")
    assert notebook.value("w.moves") == "15"
    tab_to(view, "Review")
    view.press("ArrowRight", "ArrowRight", "Enter")
    activate(view, "Edit board", "Use this board")
    activate(view, "Back to the game")
    expect(view.status).to_contain_text("Coral wins")


@pytest.mark.parametrize(
    ("widget", "ways"),
    [
        ("t4.TiltFour()", ["How to play"]),
        ("t4.Play(None)", ["Invite with a link", "Across the internet"]),
        ("t4.Watch('cat', 'fox', paused=True)", []),
        ("t4.Puzzles()", ["Archive"]),
        ("t4.Tutorial(3)", []),
        ("t4.Analysis('4453L')", ["Review", "Share", "Play from here", "Edit", "Edit board"]),
    ],
)
def test_every_control_of_every_screen_is_shielded_from_the_hosts_shortcuts(show, widget, ways):
    """`test_hosts.py` shows that the shield holds."""
    view = show(widget)
    for way in None, *ways:
        if way:
            view.root.get_by_text(way, exact=True).first.click()
            expect(view.root).to_have_attribute("data-asking", "false")
        assert view.root.locator(_FOCUSABLE).count() > 1
        expect(view.root.locator(f"{_FOCUSABLE}:not([data-lm-suppress-shortcuts])")).to_have_count(
            0
        )
