"""The site's JupyterLite: self-contained, under a sub-path, and with no network."""

import json
import re

import pytest
from playwright.sync_api import expect

import tiltfour_widget as t4

from ...conftest import ROOT
from ..notebook import PANEL
from ..view import View
from .lite import LiteNotebook, without_network
from .site_page import SitePage

CAUTION = "If your bot ever hangs, restart the kernel"

_NOTE_VALUES = """root => {
    window.valuesSeen = new Set();
    new MutationObserver(() => {
        const shown = [...root.querySelectorAll(".t4-value")].map(each => each.outerHTML);
        if (shown.length) window.valuesSeen.add(shown.join());
    }).observe(root, {subtree: true, childList: true, attributes: true, characterData: true});
}"""
_LEARNING = """
import numpy as np, tiltfour_widget as t4

env, results = t4.VectorEnv(8), []
seen, _ = env.reset()
for step in range(40):
    seen, *arrays, info = env.step((np.arange(8) * step + step // 3) % 9)
    results += [*seen.values(), *arrays, *info.values()]
results += t4.dataset(20, seed=0, mirror=True).values()
found = [(each.dtype.name, each.tolist()) for each in results]
"""
_SCOPES = "async () => (await navigator.serviceWorker.getRegistrations()).map(each => each.scope)"


@pytest.fixture(scope="module")
def profile(browser):
    with without_network(browser) as context:
        yield context


@pytest.fixture(scope="module")
def game_page(profile, lite_site):
    return SitePage(profile, lite_site.url).ready().kept_for_offline()


@pytest.fixture(scope="module")
def opened(profile, game_page):
    """By the link on the game's page."""
    with profile.expect_page() as tab:
        game_page.page.get_by_role("link", name="Notebooks").click()
    tab.value.wait_for_url("**/lite/lab/**", wait_until="commit")
    return LiteNotebook(profile, tab.value.url, page=tab.value)


@pytest.fixture
def notebook(opened, request):
    """With nothing stored."""
    opened.execute(new_home(request))
    yield opened
    opened.execute("import ipywidgets; ipywidgets.Widget.close_all()")
    assert opened.errors == []


def new_home(request):
    name = request.node.name
    return f"import os, ipywidgets, tiltfour_widget as t4; os.environ['TILTFOUR_HOME'] = {name!r}"


def play_out(notebook, view, choose):
    """`choose` is an expression in the kernel."""
    while not notebook.value("bool(w.position.outcome)"):
        view.play(notebook.value(f"str({choose})"))
        expect(view.status).to_contain_text(re.compile("Your turn|Good|win|draw|solved", re.I))


def open_tab(view, name):
    view.root.get_by_role("tab", name=name, exact=True).click()
    expect(view.root).to_have_attribute("data-asking", "false")


def test_the_link_opens_the_first_notebook_beside_the_game(notebook, game_page, lite_site):
    assert notebook.page.evaluate(f"{PANEL}.context.path") == "1-play.ipynb"
    assert sorted(game_page.page.evaluate(_SCOPES)) == [lite_site.url, f"{lite_site.url}lite/"]
    assert notebook.value("os.environ['TILTFOUR_SITE']") == lite_site.url
    # Only JupyterLite's own service worker gives a kernel the files of its file browser.
    assert "7-boards.ipynb" in notebook.value("os.listdir()")
    notebook.run("%pip install tiltfour-widget")
    assert notebook.outputs() == []


def test_a_whole_game_with_tilts_against_owl(notebook):
    view = notebook.show("t4.Play('owl', seed=1)")
    play_out(notebook, view, "'L' if w.position.ply == 4 else w.position.legal_moves[0]")
    moves = notebook.value("w.moves")
    end = t4.Position.from_moves(moves)
    assert (moves[4], end.outcome.winner) == ("L", "gold")
    assert view.diagram() == end.diagram()
    expect(view.status).to_contain_text("Owl")
    view.button("Review").click()
    expect(view.root.locator(".t4-summary")).to_contain_text("You: ")


def test_values_stream_in_and_clicks_are_answered_meanwhile(notebook):
    # So that it is still thinking, however slow the machine.
    notebook.execute("from tiltfour_widget.modes.analysis import searches")
    notebook.execute("usual, searches.THINKING_SECONDS = searches.THINKING_SECONDS, 600")
    view = notebook.show("t4.Analysis('1L')")
    view.root.evaluate(_NOTE_VALUES)
    view.play("R")  # too hard to solve
    view.page.evaluate("window.valuesSeen.clear()")
    view.page.wait_for_function("window.valuesSeen.size >= 3")
    assert notebook.value("w.snapshot['pending']")
    view.play("4")
    assert notebook.value("w.moves, w.snapshot['pending']") == ("1LR4", True)
    notebook.execute("w.moves = '4453L'")
    best = view.root.get_by_role("img", name="Column 7: wins in 10 moves, the best move")
    expect(best).to_be_visible()
    notebook.execute("searches.THINKING_SECONDS = usual")


def test_none_reaches_the_view_as_null_and_comes_back(notebook):
    view = notebook.show("t4.Analysis('44')")
    open_tab(view, "Play from here")
    view.button("A friend, Friend").click()
    expect(view.button("Invite with a link")).to_be_visible()
    expect(view.root.get_by_role("log", name="Printed by the bot")).to_be_hidden()
    assert notebook.value("w.snapshot['screen']['opponent'] is None")
    output = notebook.run("w = t4.Board('4', heat=[[1, None, *[0.5] * 5]] * 7)\nw")
    expect(output.locator(".t4-shade")).to_have_count(42)
    notebook.execute("w.heat = None")
    expect(output.locator(".t4-shade")).to_have_count(0)
    assert notebook.value("__import__('json').dumps(w.get_state('heat'))") == '{"heat": null}'


def test_solve_and_match_agree_with_native_python_and_warn_of_nothing(notebook):
    found = "t4.solve(t4.Position.from_moves('4453L'), book=False).plies"
    played = (
        "[each.moves for each in t4.match('cat', lambda at: at.legal_moves[0], 4, seed=1).records]"
    )
    long_enough_for_a_bar = "t4.solve(t4.Position.from_moves('1LR6'), seconds=3)"
    notebook.run(f"both = {found}, {played}\n_ = {long_enough_for_a_bar}")
    assert notebook.value("both") == eval(f"{found}, {played}")
    shown = notebook.outputs()
    assert [each["output_type"] for each in shown] == ["display_data"] * 2, shown
    expect(notebook.page.locator(".jp-Cell-outputArea")).to_have_text("")


@pytest.mark.parametrize(
    ("code", "words"),
    [
        ("t4.match('cat', 'fox', executor=ThreadPoolExecutor())", "leave out `executor`"),
        ("t4.grade('cat', executor=ThreadPoolExecutor())", "leave out `executor`"),
        ("t4.solve_many(['44'], executor=ThreadPoolExecutor())", "leave out `executor`"),
        ("t4.build_book('tilt', 'book', executor=ThreadPoolExecutor())", "leave out `executor`"),
        ("t4.solve(t4.Position(), threads=2)", "only one thread: leave out `threads`"),
        ("t4.review(t4.Game('44'), threads=2)", "only one thread: leave out `threads`"),
        ("t4.Position().to_png()", "need Pillow. A self-contained site has none"),
        ("t4.Game('44').to_gif('game.gif')", "need Pillow. A self-contained site has none"),
    ],
)
def test_what_cannot_work_says_so(notebook, code, words):
    assert words in notebook.refusal(f"from concurrent.futures import ThreadPoolExecutor\n{code}")


def test_a_bot_prints_raises_and_runs_over(notebook):
    notebook.execute(
        """
        import time
        def bot(position):
            print("thinking at", position.ply)
            time.sleep(1.1 * (position.ply == 5))
            return 1 // (position.ply - 3) and 1
        """
    )
    view = notebook.show("t4.Play(bot)")
    view.play("4")
    expect(view.root.get_by_role("log", name="Printed by the bot")).to_contain_text("thinking at 1")
    view.play("4")
    expect(view.notices).to_contain_text("ZeroDivisionError")
    view = notebook.show("t4.Play(bot, moves='44445', seconds=1)")
    expect(view.notices).to_contain_text("It took more than 1 s.")


def test_the_bar_of_a_match_warns_while_a_bot_runs(notebook):
    notebook.execute(
        """
        bars = []
        def bot(position):
            made = ipywidgets.widgets.widget._instances.values()
            bars.extend(each.value for each in made if isinstance(each, ipywidgets.HTML))
        """
    )
    for call in "t4.match(bot, 'cat', 2)", "t4.grade(bot, ['121212'])":
        notebook.run(f"bars.clear()\n{call}")
        assert CAUTION in notebook.value("''.join(bars).replace('\\u2007', ' ')")


def test_an_observer_shows_the_computers_moves_in_an_output(notebook):
    output = notebook.run(
        """w, log = t4.Play("cat"), ipywidgets.Output()
@log.capture(clear_output=True)
def note(change):
    print("printed", len(change.new))
    display(f"displayed {len(change.new)}")
w.observe(note, "moves")
ipywidgets.VBox([w, log])"""
    )
    View(output.locator(".t4-app")).play("4")
    expect(output.locator(".widget-output")).to_have_text(
        re.compile(r"^\s*printed 2\s*'displayed 2'\s*$")
    )


def test_the_bare_board_and_the_replay_answer_clicks(notebook):
    output = notebook.run(
        "board, replay = t4.Board('4', interactive=True), t4.Replay(t4.Game('4453L'))\n"
        "replay.moves = ''\n"
        "ipywidgets.dlink((board, 'moves'), (label := ipywidgets.Label(), 'value'))\n"
        "ipywidgets.HBox([board, replay, label])"
    )
    output.get_by_role("button", name="Forward", exact=True).click()
    output.get_by_role("button", name="Tilt left", exact=True).first.click()
    expect(output.locator(".widget-hbox > .widget-label")).to_have_text("4L")
    assert notebook.value("replay.moves") == "4"


def test_steps_and_labels_are_those_of_native_python(notebook):
    """JupyterLite has no Gymnasium."""
    exec(_LEARNING, native := {})
    notebook.run(_LEARNING)
    assert notebook.value("found") == native["found"]
    assert [each["output_type"] for each in notebook.outputs()] == ["display_data"]


def test_a_search_shows_with_its_source_and_proofs_and_plays(notebook):
    view = notebook.show("t4.SearchTree('44536', 'alphabeta', depth=2)")
    view.button("Last step").click()
    expect(view.status).to_contain_text("Alpha-beta chooses column 7")
    expect(view.root.get_by_role("group", name="Open node")).to_contain_text("keeps the win")
    expect(view.root.locator(".t4-source")).to_contain_text("def alphabeta(")
    notebook.execute("w.moves = '1212121'")
    expect(view.status).to_contain_text("nothing to search")

    view = notebook.show("t4.Play('mcts')")
    view.play("4")
    expect(view.root.locator(".t4-bars [data-move]")).to_have_count(9)


@pytest.mark.parametrize("name", sorted(path.name for path in ROOT.glob("notebooks/*.ipynb")))
def test_a_notebook_runs_to_its_end(notebook, lite_site, name):
    cells = json.loads((lite_site.folder / "lite/files" / name).read_bytes())["cells"]
    notebook.execute("get_ipython().run_line_magic('reset', '-f')")
    notebook.fill(cells)
    notebook.command("notebook:run-all-cells")
    ran = notebook.page.evaluate(f"{PANEL}.model.toJSON().cells")
    outputs = notebook.outputs()
    assert [each for each in outputs if "ename" in each or each.get("name") == "stderr"] == []
    assert all(cell["outputs"] for cell in ran if cell["cell_type"] == "code")
    printed = "".join("".join(each.get("text", "")) for each in outputs)
    assert ("There is no matplotlib here" in printed) == (name == "5-solved.ipynb")


def test_a_reload_and_a_second_tab_lose_nothing(profile, notebook, lite_site, request):
    other = LiteNotebook(profile, lite_site.notebook("2-learn.ipynb"), new_home(request))
    lesson = other.show("t4.Tutorial()")

    view = notebook.show("t4.TiltFour()")
    play_out(notebook, view, "t4.solve(w.position, seconds=0.3).best_move")
    expect(view.root.locator(".t4-opponent[data-star=clean]")).to_have_count(1)
    won = notebook.value("w.moves")
    lesson.play("4")
    lesson.button("Next").click()
    expect(lesson.root).to_contain_text("2 of")
    open_tab(view, "Solo")
    play_out(notebook, view, "t4.solve(w.position).best_move")
    expect(view.button("Puzzle 1, solved at the first try")).to_be_visible()
    other.show("t4.Play(None)").play("44L")
    other.execute("from tiltfour_widget.storage import location; await location.wait_for_storage()")
    other.page.close()

    notebook.reload()
    # The other notebook may now be in front of this one.
    advice = notebook.page.get_by_text("If the page was reloaded, run the cells again")
    expect(advice.first).to_be_attached()
    notebook.execute(new_home(request))
    view = notebook.show("t4.TiltFour()")
    expect(view.root.locator(".t4-opponent[data-star=clean]")).to_have_count(1)
    open_tab(view, "Solo")
    expect(view.button("Puzzle 1, solved at the first try")).to_be_visible()
    open_tab(view, "Learn")
    expect(view.root).to_contain_text("2 of")
    assert notebook.value("[row.moves for row in t4.my_games()]") == ["44L", won]


def test_a_bot_that_never_returns_is_warned_of_and_a_restart_keeps_the_game(notebook, request):
    notebook.execute("def stuck(position):\n    while True: pass")
    view = notebook.show("t4.Play(stuck)")
    try:
        view.play("4")
        expect(view.root.get_by_role("log", name="Printed by the bot")).to_contain_text(CAUTION)
        view.button("Undo").click()
        expect(view.notices).to_contain_text("Waiting for the kernel")
    finally:
        notebook.restart_kernel()
    notebook.execute(new_home(request))
    assert notebook.value("[row.moves for row in t4.my_games()]") == ["4"]
