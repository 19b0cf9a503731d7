"""Panels that come from the kernel on demand, and what shows until they do."""

from playwright.sync_api import expect

import tiltfour_widget as t4

from ..overflow import overflows
from ..view import View

# The widget's answers with chunks go to `held`, until the test calls `release()`.
HOLD_CHUNKS = """
held, send = [], w.send
w.send = lambda content, buffers=None: (
    held.append((content, buffers)) if content["type"] == "chunk" else send(content, buffers)
)
def release():
    w.send = send
    for answer in held:
        send(*answer)
"""
NOTE_PANELS = """stage => {
    window.panels = [];
    new MutationObserver(changes => panels.push(
        ...changes.flatMap(change => [...change.addedNodes].map(panel => panel.className))
    )).observe(stage, {childList: true});
}"""
# Timers of `QUICK_LOAD_MS` never fire, so that a load counts as quick on any machine.
STOP_THE_CLOCK = """() => {
    const real = window.realSetTimeout = setTimeout;
    window.setTimeout = (run, ms, ...rest) => ms === 500 ? 0 : real(run, ms, ...rest);
}"""


def open_tab(view, name):
    view.root.get_by_role("tab", name=name, exact=True).click()


def fetched(notebook, since):
    return [each["name"] for each in notebook.commands[since:] if each["type"] == "fetchChunk"]


def test_a_quick_load_is_one_change_which_keeps_keys_and_serves_every_view(notebook):
    since = len(notebook.commands)
    output = notebook.run("w = t4.TiltFour()\ndisplay(w, w)")
    expect(output.get_by_role("status")).to_have_count(2)
    first, second = map(View, output.locator(".t4-app").all())
    assert fetched(notebook, since) == []

    notebook.execute(HOLD_CHUNKS)
    first.root.locator(".t4-stage").evaluate(NOTE_PANELS)
    first.page.evaluate(STOP_THE_CLOCK)
    try:
        first.control("4").focus()
        first.root.get_by_role("tab", name="Analyse").dispatch_event("click")
        expect(first.root.locator(".t4-stage > [inert]")).to_be_visible()
        first.page.keyboard.type("3dd5")
        notebook.execute("release()")
        expect(second.discs).to_have_count(2)
    finally:
        first.page.evaluate("() => { setTimeout = realSetTimeout }")
    assert first.page.evaluate("panels") == ["t4-analysis"]
    assert notebook.value("w.moves") == "35"
    assert first.holds_focus()

    since = len(notebook.commands)
    for tab, control in ("vs Friend", "New game"), ("Analyse", "First move"):
        open_tab(first, tab)
        expect(second.button(control)).to_be_visible()
    assert fetched(notebook, since) == []


def test_a_lost_answer_shows_a_stand_in_of_the_same_height_and_is_asked_for_again(
    notebook, show, violations
):
    view = show("t4.TiltFour()")
    open_tab(view, "vs Friend")
    view.play("44L")
    height = view.root.bounding_box()["height"]
    notebook.execute(HOLD_CHUNKS)
    open_tab(view, "Analyse")
    expect(view.notices).to_contain_text("Loading this screen")
    expect(view.discs).to_have_count(2)
    assert view.root.bounding_box()["height"] == height
    assert (overflows(view), violations(view)) == ([], [])
    view.page.keyboard.type("7dd")
    notebook.execute("held.clear(); release()")
    expect(view.button("First move")).to_be_visible()
    assert view.diagram() == t4.Position.from_moves("44L").diagram()
    assert view.holds_focus()


def test_a_failure_can_be_tried_again_and_a_chunk_for_an_earlier_screen_is_not_shown(
    notebook, show
):
    view = show("t4.TiltFour()")
    notebook.execute(HOLD_CHUNKS)
    for tab in "Solo", "Learn":
        open_tab(view, tab)
        expect(view.root.get_by_role("tab", selected=True)).to_have_text(tab)
    notebook.execute(
        "held[:] = [(about, [b'cut {'] if 'lesson' in about['name'] else code)"
        " for about, code in held]\n"
        "release()"
    )
    expect(view.notices).to_contain_text("This screen could not be loaded")
    assert overflows(view) == []
    view.button("Try again").click()
    expect(view.root.get_by_role("group", name="Steps")).to_be_visible()
    expect(view.notices).not_to_contain_text("could not be loaded")
    assert view.holds_focus()


def test_a_later_widgets_copy_of_the_cores_styles_changes_no_panel(notebook, show):
    view = show("t4.Analysis('4')")
    open_tab(view, "Edit")
    for name in "Edit board", "Column 1, row 1: empty":
        view.button(name).click()
    expect(view.status).to_contain_text("Not possible")  # its size is set by two equal rules
    later = view.page.evaluate_handle(
        "css => document.body.appendChild(Object.assign(document.createElement('style'), css))",
        {"textContent": notebook.value("w._css")},
    )
    found = view.status.evaluate("it => getComputedStyle(it).fontSize")
    view.page.evaluate("style => style.remove()", later)
    assert found == "12.5px"


def test_a_later_screen_comes_back_after_a_reload_and_shows_its_board_with_no_kernel(
    notebook, show
):
    view = show("t4.Analysis('4453')")
    open_tab(view, "Edit")
    view.button("Edit board").click()
    expect(view.button("Use this board")).to_be_visible()
    status = view.status.inner_text()
    notebook.reload()
    expect(view.button("Use this board")).to_be_visible()

    notebook.reopen()
    expect(view.stand_in).to_be_visible()
    expect(view.discs).to_have_count(4)
    expect(view.status).to_have_text(status)
