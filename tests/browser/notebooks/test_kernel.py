"""A kernel that is busy, fresh or gone, a page that reloads, and messages that are lost."""

import os
import signal

import pytest
from playwright.sync_api import expect

from ..view import View


def test_a_click_waits_for_a_busy_kernel(notebook, show, gate):
    view = show("t4.Play(None)")
    notebook.start("wait_at_gate()")
    view.control("4").click()
    expect(view.notices.get_by_text("Waiting for the kernel").or_(view.discs)).to_be_visible()
    gate.touch()
    expect(view.discs).to_have_count(1)
    expect(view.notices).to_be_empty()


def test_after_a_restart_the_old_view_says_so_and_a_new_one_plays(notebook, show):
    old = show("t4.Play(None)")
    notebook.restart_kernel()
    expect(old.notices).to_contain_text("run the cell again")

    notebook.execute("import tiltfour_widget as t4")
    view = show("t4.Play('owl')")
    view.play("4")
    expect(view.discs).to_have_count(2)
    expect(view.notices).to_be_empty()


def test_after_a_kill_the_old_view_says_so_and_the_home_screen_resumes(notebook, show, violations):
    old = show("t4.TiltFour()")
    old.root.get_by_role("tab", name="vs Friend").click()
    expect(old.status).to_have_text("Coral's turn.")
    old.play("44L")
    folder, pid = notebook.value("os.environ['TILTFOUR_HOME'], os.getpid()")
    os.kill(pid, signal.SIGKILL)
    old.control("5").dispatch_event("click")  # Jupyter's dialog may already cover it
    expect(old.notices).to_contain_text("run the cell again")
    notebook.page.get_by_role("button", name="Ok", exact=True).click()

    notebook.execute(f"import os, tiltfour_widget as t4; os.environ['TILTFOUR_HOME'] = {folder!r}")
    view = show("t4.TiltFour()")
    expect(view.root).to_contain_text("Unfinished: 3 moves against a friend")
    assert violations(view) == []
    view.button("Resume").click()
    view.play("5")
    assert notebook.value("w.moves") == "44L5"


def test_a_reload_in_mid_game_and_in_mid_thought_loses_and_doubles_nothing(notebook, show, gate):
    view = show("t4.Play(lambda p: (p.ply < 3 or wait_at_gate() or 1) and 2, seconds=None)")
    view.play("4")
    expect(view.discs).to_have_count(2)
    view.play("L")
    notebook.reload()
    expect(view.status).to_contain_text("thinking")
    gate.touch()
    expect(view.status).to_have_text("Your turn (Coral).")
    view.play("5")
    expect(view.discs).to_have_count(5)
    assert notebook.value("w.moves") == "42L252"


@pytest.mark.parametrize("fate", ["return", "raise LookupError"])
def test_pushes_that_the_worker_thread_loses_are_fetched(notebook, show, fate):
    view = show("t4.Play(lambda position: 2)")
    notebook.execute(
        "import threading\n"
        "lost, really_send = [], w.comm.send\n"
        "def send(*message, **buffers):\n"
        f"    if threading.current_thread().name == 'tiltfour-worker': lost.append(1); {fate}\n"
        "    else: really_send(*message, **buffers)\n"
        "w.comm.send = send"
    )
    view.play("4")
    expect(view.discs).to_have_count(2)
    expect(view.notices).to_be_empty()
    assert notebook.value("len(lost)") == 1


def test_a_reply_that_lands_while_a_cell_holds_the_sync_shows_afterwards(notebook, show):
    view = show("t4.Play(lambda position: 2)")
    notebook.execute("with w.hold_sync():\n    w.moves = '4'\n    while w.moves == '4': pass")
    expect(view.discs).to_have_count(2)


def test_a_page_that_the_back_button_restores_attaches_again(notebook, show):
    view = show("t4.Play(lambda position: 2)")
    for name in "pagehide", "pageshow":
        view.page.evaluate(
            "name => dispatchEvent(new PageTransitionEvent(name, {persisted: true}))", name
        )
    view.play("4")
    expect(view.discs).to_have_count(2)
    assert notebook.value("len(w._session._views)") == 1


def test_an_output_widget_shows_the_computers_moves_too(notebook, gate):
    output = notebook.run(
        "from IPython.display import Markdown\n"
        "w = t4.Play(lambda p: (p.ply < 3 or wait_at_gate() or 1) and 2)\n"
        "out = ipywidgets.Output()\n"
        "@out.capture()\n"
        "def tell(change):\n"
        "    if len(change.new) == 6: out.clear_output()\n"
        "    print('now', change.new)\n"
        "    if len(change.new) == 4: display(Markdown('**rich**'))\n"
        "w.observe(tell, 'moves')\n"
        "display(w, out)"
    )
    view, told = View(output.locator(".t4-app")), output.locator(".widget-output")
    view.play("4")
    expect(told).to_have_text("now 4 now 42")
    view.play("5")
    view.page.wait_for_timeout(100)  # so that no request is open when the reply comes
    gate.touch()
    expect(told).to_have_text("now 4 now 42 now 425 now 4252 rich")
    view.play("1")
    expect(told).to_have_text("now 425212")


def test_an_output_widget_is_filled_while_the_board_is_not_on_show(notebook, gate):
    output = notebook.run(
        "w, out = t4.Play(lambda p: wait_at_gate() or 2, color='gold'), ipywidgets.Output()\n"
        "w.observe(out.capture()(lambda change: print('now', change.new)), 'moves')\n"
        "out"
    )
    gate.touch()
    expect(output.locator(".widget-output")).to_have_text("now 2")
