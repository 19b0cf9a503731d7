"""A kernel that is busy, fresh or gone."""

from playwright.sync_api import expect


def test_a_click_waits_for_a_busy_kernel(notebook, show, gate):
    view = show("t4.Play(None)")
    notebook.start("wait_at_gate()")
    view.control("4").click()
    expect(view.notices.get_by_text("Waiting for the kernel").or_(view.discs)).to_be_visible()
    gate.touch()
    expect(view.discs).to_have_count(1)
    expect(view.notices).to_be_empty()


def test_two_views_show_one_game(notebook, show):
    show("t4.Play(None)")
    views = notebook.run("display(w, w)").locator(".t4-app")
    views.last.get_by_role("button", name="Drop in column 4").click()
    expect(views.get_by_role("status")).to_have_text(["Gold's turn."] * 2)


def test_after_a_restart_the_old_view_says_so_and_a_new_one_plays_while_compiling(
    notebook, show, tmp_path
):
    old = show("t4.Play(None)")
    notebook.restart_kernel()
    old.control("4").click()
    expect(old.notices).to_contain_text("run the cell again")

    notebook.execute(
        f"import os, tiltfour_widget as t4; os.environ['TILTFOUR_CACHE'] = {str(tmp_path)!r}"
    )
    view = show("t4.Play('owl')")
    expect(view.notices).to_contain_text("Preparing the engine")
    view.play("4")
    expect(view.discs).to_have_count(2)
    expect(view.notices).to_be_empty()
