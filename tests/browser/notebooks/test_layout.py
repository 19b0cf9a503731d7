"""Every screen at every width, and every widget in every container."""

import json

import pytest
from playwright.sync_api import expect

from ...conftest import ROOT
from ...helpers.bots import WIN_OVER_OWL
from ..notebook import LAPTOP
from ..overflow import RESIZE, WIDE_FONT, overflows, overflows_by_width
from ..view import View

WIDTHS = [240, 270, 299, 300, 339, 340, 369, 370, 480, 619, 620, 719, 720, 780]
COMMENT = "A long comment, which goes on and on. " * 8
BLUNDERS = "112233776"
# The code, what is then clicked, and text that shows once the screen is complete.
SCREENS = {
    "home": ("t4.TiltFour()", ["Grandmaster Owl, Expert"], "Your turn"),
    "offer": ("after(t4.Play('owl'), '4', t4.TiltFour)", [], "Unfinished: "),
    "hinted offer": ("after(t4.Play('owl'), '4', t4.TiltFour)", ["Hint"], "Hint: "),
    "progress": (
        "after(t4.Play('robo', moves='414141'), '4', t4.TiltFour)",
        ["My games", "Progress"],
        "1 won",
    ),
    "weakest theme": ("after_three_failures()", ["My games", "Progress"], "Your weakest theme"),
    "help": ("t4.TiltFour()", ["How to play"], "Common questions"),
    "won": ("t4.Play('cat', moves='11335577L', color='gold')", [], "both made four"),
    "star": (f"won(t4.Play('owl', seed=0), '{WIN_OVER_OWL[::2]}')", [], "no undo or hint"),
    "classic": ("t4.Play('strategic', variant='classic')", ["Hint"], "Hint: column 4"),
    "friend": ("t4.Play(None)", ["Join"], "not an invite link"),
    "lobby": ("t4.Play(None)", ["Invite with a link"], "Invite link"),
    "services": ("t4.Play(None)", ["Invite with a link", "Across the internet"], "ICE servers"),
    "bot": ("t4.Play(lambda p: print('x' * 99) or {}[0], color='gold')", [], "KeyError"),
    "watch": ("t4.Watch('owl', lambda p: 1, paused=True)", [], "Paused"),
    "puzzle": ("t4.Puzzles('2026-12-02')", ["Drop in column 1"], "Not this time"),
    "question": ("t4.Puzzles()", ["Analyse"], "for good"),
    "archive": (
        "after(t4.Puzzles('2026-12-22'), None, lambda: t4.Puzzles('2026-12-22'))",
        ["Archive"],
        "1/5",
    ),
    "practice": (
        "t4.Puzzles()",
        ["Practice", "Analyse", "Show it", "Back to the puzzle"],
        "in My mistakes",
    ),
    "lesson": ("t4.Tutorial(3)", ["Standing in column 1"], "anticlockwise"),
    "map": ("t4.Openings(moves='43')", [], "The Cap"),
    "opening moves": (
        "after(t4.Play('robo'), None, t4.Openings)",
        ["Moves"],
        "3 of 9",
    ),
    "train": ("t4.Openings()", ["Train", "Hint", "Show"], "a random drop"),
    "as gold": ("t4.Openings()", ["As Gold"], "threw the win away"),
    "moves": (f"t4.Analysis('4453L (2) 7 {{{COMMENT}}}')", [], "Best line"),
    "estimates": ("t4.Analysis('1LR7')", [], "not proved"),
    "review": (f"t4.Analysis('{BLUNDERS}')", ["Review"], "Gold: "),
    "edit": (f"t4.Analysis('4453L (2) 7 {{{COMMENT}}}')", ["Edit"], "Promote"),
    "play from": ("t4.Analysis('4453')", ["Play from here"], "Choose an opponent"),
    "way back": ("t4.Analysis('44')", ["Play from here", "Sly Reynard, Hard"], "Back to analysis"),
    "share": ("t4.Analysis('4453')", ["Share", "Open text"], "no text to open"),
    "several": ("t4.Analysis('4453 1-0\\n121 0-1')", ["Share"], "Game 2: 121"),
    "editor": (
        "t4.Analysis('4')",
        ["Edit", "Edit board", "Column 1, row 1: empty"],
        "need a spent tilt",
    ),
}
# Plays a move, or solves a puzzle, in one widget before it opens another; or wins a game.
AFTER = """
def after_three_failures():
    from tiltfour_widget.storage import location, store, tries
    library = store.Store(location.data_folder()).library
    for row in t4.rated_puzzles("A tilt that breaks up a threat")[:3]:
        failure = 2, "4", row.themes[-1], row.rating, "failed", "2027-01-01T10:00:00+00:00"
        tries.keep_try(library, tries.Try(str(row.position), *failure))
    return t4.TiltFour()

def after(first, move, second):
    import time
    while not first.position.outcome:
        played, seen = move or t4.solve(first.position).best_move, first.snapshot["revision"]
        first._receive({"type": "move", "move": played, "id": "", "revision": seen})
        while first.snapshot["pending"]:
            time.sleep(0.01)
        if move:
            break
    return second()

def won(game, moves):
    import time
    for move in moves:
        game.moves += move
        while game.snapshot["pending"]:
            time.sleep(0.01)
    return game
"""
WIDGETS = ["t4.TiltFour()", "t4.Play(None)", "t4.Watch('cat', 'fox', paused=True)"]
WIDGETS += ["t4.Puzzles()", "t4.Tutorial()", "t4.Openings()", "t4.Analysis('4')"]


@pytest.fixture
def wide_font(notebook):
    style = notebook.page.add_style_tag(content=WIDE_FONT)
    yield
    style.evaluate("style => style.remove()")


@pytest.fixture
def viewport(notebook):
    yield lambda width, height: notebook.page.set_viewport_size({"width": width, "height": height})
    notebook.page.set_viewport_size(LAPTOP)


def open_screen(show, name):
    code, clicks, text = SCREENS[name]
    view = show(code)
    for label in clicks:
        view.button(label).or_(view.root.get_by_role("tab", name=label, exact=True)).click()
        expect(view.root).to_have_attribute("data-asking", "false")
    expect(view.root).to_contain_text(text)
    view.page.mouse.move(0, 0)
    return view


def resize(view, width):
    view.root.evaluate(RESIZE, width)


@pytest.mark.usefixtures("wide_font")
@pytest.mark.parametrize("name", SCREENS)
def test_nothing_overflows_at_any_width(notebook, show, viewport, name):
    notebook.execute(AFTER)
    view = open_screen(show, name)
    found = overflows_by_width(view, WIDTHS)
    for phone in 360, 412:
        viewport(phone, 800)
        resize(view, "")
        found[f"a phone of {phone}"] = overflows(view)
    assert {width: faults for width, faults in found.items() if faults} == {}


def test_the_search_for_overflow_finds_it(show):
    view = show("t4.Play(None)")
    view.button("New game").evaluate("it => { it.style.flex = '0 0 20px'; it.style.minWidth = 0 }")
    view.status.evaluate("it => it.parentElement.style.cssText = 'min-height: 0; height: 4px'")
    for faults in overflows(view), overflows_by_width(view, [300])[300]:
        assert {fault.partition(" leaves")[0] for fault in faults} >= {"New game", "Coral's turn."}


@pytest.mark.parametrize(
    "container",
    [
        "W.HBox([each, W.Label('beside')])",
        "W.VBox([W.HBox([W.VBox([each]), W.IntSlider()])], layout={'align_items': 'center'})",
        "W.GridBox([each, W.Label('x')], layout={'grid_template_columns': 'auto auto'})",
        "W.HBox([W.Tab([each]), W.Label('x')])",
        "W.Box([W.Accordion([W.Stack([each], selected_index=0)], selected_index=0)])",
        "W.AppLayout(left_sidebar=each, center=W.Label('x'))",
        "W.TwoByTwoLayout(top_left=each, top_right=W.Label('x'))",
        "W.HBox([in_output(each), W.Label('x')])",
    ],
)
def test_every_widget_has_room_in_a_container(notebook, container):
    notebook.execute(
        "import ipywidgets as W\n"
        "def in_output(widget):\n"
        "    output = W.Output()\n"
        "    output.append_display_data(widget)\n"
        "    return output"
    )
    output = notebook.run(f"display(*[{container} for each in [{', '.join(WIDGETS)}]])")
    expect(output.get_by_role("status")).to_have_count(len(WIDGETS))
    for root in output.locator(".t4-app").all():
        assert 280 <= root.bounding_box()["width"] <= 780
        assert overflows(View(root)) == []


def test_two_boards_and_a_label_share_a_short_row(notebook):
    output = notebook.run(
        "ipywidgets.HBox([t4.Play(None), t4.Play(None), ipywidgets.Label('a whole label')],"
        " layout={'width': '700px'})"
    )
    expect(output.get_by_role("status")).to_have_count(2)
    for part in output.locator(".widget-hbox"), output.get_by_text("a whole label"):
        assert part.evaluate("it => it.scrollWidth <= it.clientWidth")
    View(output.locator(".t4-app").last).play("4")


@pytest.mark.parametrize("width", [240, 780])
@pytest.mark.parametrize(
    ("widget", "way", "control", "file"),
    [
        ("t4.Tutorial()", None, "Open file", b"title = 5"),
        ("t4.Analysis()", "Share", "Load file", b"9"),
    ],
)
def test_a_refusal_shows_whole_beside_its_control(show, width, widget, way, control, file):
    view = show(widget)
    resize(view, width)
    if way:
        view.root.get_by_role("tab", name=way).click()
    with view.page.expect_file_chooser() as chooser:
        view.button(control).click()
    chooser.value.set_files({"name": "bad.txt", "mimeType": "text/plain", "buffer": file})
    notice = view.notices.get_by_text("That was refused")
    box, cause = notice.bounding_box(), view.button(control).bounding_box()
    assert 0 <= box["y"] - cause["y"] - cause["height"] < 40
    assert overflows(view) == []


def test_a_notice_floats_below_a_control_that_is_far_from_the_notices(notebook, show):
    view = show("t4.TiltFour()")
    resize(view, 320)
    notebook.execute("w._session._navigation._has_tabs = False")
    tab, board = view.root.get_by_role("tab", name="Learn"), view.board.bounding_box()
    for _ in range(2):  # the same notice comes back after it was dismissed
        tab.click()
        notice = view.notices.get_by_text("there is no tab")
        expect(notice).to_be_visible()
        assert 0 < notice.bounding_box()["y"] - tab.bounding_box()["y"] < 70
        assert (view.board.bounding_box(), overflows(view)) == (board, [])
        view.button("Dismiss").click()
        expect(notice).to_be_hidden()
        assert view.holds_focus()


def test_a_long_comment_and_every_mistake_can_be_read(show):
    view = open_screen(show, "moves")
    expect(view.root.locator(".t4-comment")).to_have_text(COMMENT)
    view = open_screen(show, "review")
    assert view.root.locator(".t4-moment").count() > 3


def test_the_first_notebook_shows_the_tilt_buttons_on_a_small_laptop(notebook, viewport):
    viewport(1280, 800)
    cells = json.loads((ROOT / "notebooks/1-play.ipynb").read_bytes())["cells"]
    notebook.command("application:toggle-left-area")  # the file browser is open at first
    try:
        notebook.fill(cells)
        notebook.page.locator(".jp-CodeCell .cm-content").first.click()
        notebook.page.keyboard.press("Shift+Enter")
        view = View(notebook.page.locator(".t4-app"))
        view.status.wait_for()
        notebook.page.locator(".jp-WindowedPanel-outer").evaluate("it => it.scrollTo(0, 0)")
        for control in view.control("L"), view.control("R"), view.button("New game"):
            expect(control).to_be_in_viewport(ratio=1)
    finally:
        notebook.command("application:toggle-left-area")


def test_a_star_and_share_appear_without_moving_anything(notebook, show):
    def heights(view):
        words = view.root.locator(".t4-words")
        return [resize(view, width) or words.bounding_box()["height"] for width in WIDTHS]

    notebook.execute(AFTER)
    assert heights(show("t4.Play('owl')")) == heights(open_screen(show, "star"))
