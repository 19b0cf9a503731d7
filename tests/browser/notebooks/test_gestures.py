"""One gesture is one action, and nothing that is typed gets lost."""

import pytest
from playwright.sync_api import expect

import tiltfour_widget as t4

from .test_analysis import tool


def double_click(view, control):
    """With a pause, so that the first click has been answered when the second comes."""
    control.hover()
    for count in 1, 2:
        view.page.mouse.down(click_count=count)
        view.page.mouse.up(click_count=count)
        expect(view.root).to_have_attribute("data-asking", "false")


def test_two_people_make_one_move_by_a_double_click_and_may_type_ahead(notebook, show, gate):
    view = show("t4.Play(None)")
    double_click(view, view.control("4"))
    view.control("3").dblclick()
    double_click(view, view.control("L"))
    assert notebook.value("w.moves") == "43L"
    view.page.keyboard.type("112233556677R")
    view.settle()
    assert notebook.value("w.moves") == "43L112233556677R"


def test_each_quick_click_on_a_step_button_counts(notebook, show):
    view = show("t4.Analysis('4453')")
    double_click(view, view.button("Back"))
    assert notebook.value("w.moves") == "44"


def test_a_double_tap_is_one_move_where_the_browser_counts_no_taps(notebook, show):
    view = show("t4.Play(None)")
    view.control("4").evaluate(
        """column => [0, 1].forEach(() => {
            column.dispatchEvent(new PointerEvent("pointerdown", {pointerType: "touch"}));
            column.dispatchEvent(new MouseEvent("click", {detail: 1, bubbles: true}));
        })"""
    )
    view.settle()
    assert notebook.value("w.moves") == "4"


def test_clicking_again_while_the_kernel_is_late_does_nothing_more(notebook, show, gate):
    view = show("t4.Play(None, moves='44')")
    notebook.execute("w.observe(lambda _: wait_at_gate(), 'moves')")
    view.control("1").click()  # answered at once, but its observer holds up the next
    view.control("L").click()
    expect(view.notices).to_contain_text("Waiting for the kernel")
    view.control("L").click()
    gate.touch()
    view.settle()
    assert notebook.value("w.moves") == "441L"


@pytest.mark.parametrize(
    ("widget", "control", "shown", "expected"),
    [
        ("t4.Tutorial(3)", "Next", "screen['step']", 1),
        ("t4.Puzzles()", "Next", "screen['index']", 1),
        ("t4.Puzzles()", "Hint", "screen['hintLabel']", "Hint"),
        ("t4.Puzzles()", "Analyse", "screen['kind']", "puzzle"),
        ("t4.Play(lambda p: 1)", "New game", "screen['seats']['gold']['name']", "You"),
        ("t4.Analysis('4453')", "Delete", "screen['path']", "445"),
        (
            "t4.Analysis('4453')",
            "Edit board",
            "(screen['kind'], screen['canUndo'])",
            ("editor", False),
        ),
    ],
)
def test_a_double_click_acts_once(notebook, show, widget, control, shown, expected):
    view = show(widget)
    if "Analysis" in widget:
        tool(view, "Edit")
    double_click(view, view.button(control))
    assert notebook.value(f"(lambda screen: {shown})(w.snapshot['screen'])") == expected


def test_a_double_click_on_new_game_leaves_the_game_on_offer(show):
    view = show("t4.Play(None)")
    view.play("44")
    double_click(view, view.button("New game"))
    expect(view.root).to_contain_text("Unfinished: 2 moves")
    view.button("Hide").click()
    expect(view.button("Resume")).to_be_hidden()


def test_a_comment_typed_with_many_pauses_reaches_a_late_kernel_whole(notebook, show, gate):
    view = show("t4.Analysis('4')")
    tool(view, "Edit")
    notebook.execute("w.observe(lambda _: wait_at_gate(), 'moves')")
    view.play("4")
    field = view.root.get_by_label("Comment")
    for letter in "twelve bits.":
        field.press_sequentially(letter)
        field.blur()  # sends it, as a pause does
        field.evaluate("it => { it.focus(); it.selectionStart = it.value.length }")
    gate.touch()
    view.settle()
    assert t4.Game.parse(notebook.value("str(w.game)")) == t4.Game.parse("44 {twelve bits.}")


def test_comments_are_undone_and_redone_an_edit_at_a_time(show):
    view = show("t4.Analysis('4')")
    tool(view, "Edit")
    field = view.root.get_by_label("Comment")
    for words in "First.", " Second.":
        field.focus()
        field.press("End")
        field.press_sequentially(words)
        view.root.focus()
    for key, text in ("u", "First."), ("u", ""), ("Control+y", "First."), ("y", "First. Second."):
        view.press(key)
        expect(field).to_have_value(text)
    expect(view.button("Redo")).to_be_disabled()


def test_after_a_menu_or_a_slider_the_keys_still_play(notebook, show):
    view = show("t4.Tutorial(2)")
    menu = view.root.get_by_role("combobox", name="Lesson")
    menu.focus()
    view.press("ArrowUp", "4")
    assert notebook.value("w.snapshot['screen']['lesson'], w.moves") == (0, "4")

    view = show("t4.Analysis('44')")
    tool(view, "Review")
    view.root.get_by_role("slider").focus()
    view.press("ArrowLeft", "3")
    assert notebook.value("w.moves") == "43"


def test_clicks_behind_a_tab_on_a_busy_kernel_do_not_reach_the_next_screen(notebook, show, gate):
    view = show("t4.TiltFour()")
    notebook.start("wait_at_gate()")
    view.root.get_by_role("tab", name="Solo").click()
    view.control("1").click()
    view.button("Hint").click()
    gate.touch()
    expect(view.button("Retry")).to_be_visible()
    view.settle()
    assert notebook.value("w.moves, w.snapshot['screen']['day']['marks'][0]") == ("", "none")
