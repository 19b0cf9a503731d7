"""Puzzles and lessons in JupyterLab."""

import re

import pytest
from playwright.sync_api import expect

import tiltfour_widget as t4

from ...helpers.finished_games import UNBLOCKED, keep, record_of
from ..overflow import overflows
from ..view import View
from .test_analysis import tool


def test_fail_retry_and_solve_a_daily_puzzle(notebook, show):
    position, (solution,) = t4.daily_puzzles("2026-12-02")[0]
    view = show("t4.Puzzles('2026-12-02')")
    expect(view.root).to_contain_text("Win in 2 (tilts allowed)")
    view.control("L").hover()
    assert view.diagram() == position.diagram()  # no preview
    view.play(next(move for move in position.legal_moves if move != solution))
    expect(view.status).to_have_text("Not this time.")
    expect(view.root.locator(".t4-remark")).not_to_be_empty()
    view.button("Why?").click()
    expect(view.root.get_by_role("alertdialog")).to_contain_text("may show the solution")
    view.button("Keep trying").click()
    view.button("Retry").click()
    view.play(solution)
    expect(view.status).to_have_text("Good. Now finish it.")
    view.play(notebook.value("t4.solve(w.position).best_move"))
    expect(view.status).to_contain_text("Solved")
    expect(view.button("Puzzle 1, solved")).to_be_visible()
    expect(view.root.get_by_label("Result")).to_have_value("Tilt Four 2026-12-02\n✓ · · · ·  1/5")

    tool(view, "Archive")
    expect(view.button("2026-12-02, 1 of 5 solved")).to_be_visible()
    view.button("2026-12-01, 0 of 5 solved").click()
    assert view.diagram() == t4.daily_puzzles("2026-12-01")[0].position.diagram()
    tool(view, "Practice")
    view.root.get_by_label("What to practise").select_option("Win in 4")
    expect(view.root.locator(".t4-title")).to_contain_text("Win in 4")
    view.button("Analyse").click()
    expect(view.root.get_by_role("alertdialog")).to_contain_text("will count as failed")
    view.button("Show it").click()
    expect(view.status).to_contain_text("wins in 4 moves")


def test_fail_and_solve_a_mistake_of_ones_own(show, violations, tmp_path):
    keep(tmp_path / "progress", record_of(*UNBLOCKED))
    view = show("t4.Puzzles(layout={'width': '240px'})")
    tool(view, "My mistakes")
    expect(view.root).to_contain_text("Avoid a quick loss")
    expect(view.button("Why?")).to_be_hidden()
    place, size = view.button("Hint").bounding_box(), view.root.bounding_box()
    view.play("4")
    expect(view.root).to_contain_text("After your column 2")
    assert view.button("Why?").bounding_box()["x"] == place["x"]
    assert view.root.bounding_box()["height"] == size["height"]
    assert (overflows(view), violations(view)) == ([], [])
    view.button("Retry").click()
    view.play("1")
    expect(view.status).to_have_text("Solved. That avoids the quick loss.")
    view.button("Next").click()
    expect(view.status).to_have_text("You are up to date.")
    expect(view.root).to_contain_text("The next is due in 10 minutes.")


@pytest.mark.usefixtures("animated")
def test_predict_a_tilt_and_then_see_it(show):
    view = show("t4.Tutorial(3)")
    expect(view.root.locator(".t4-shape-solid")).to_have_count(4)
    view.button("Standing in column 1").click()
    expect(view.status).to_contain_text("anticlockwise")
    view.button("Standing in column 7").click()
    expect(view.root.locator(".t4-last-tilt")).to_be_visible()
    assert view.diagram() == t4.Position.from_moves("2356L").diagram()
    view.button("Next").click()
    expect(view.root).to_contain_text("2 of 5")
    view.button("Back").click()
    expect(view.root).to_contain_text("1 of 5")


def test_a_teachers_lesson_stays_text(notebook, show, tmp_path):
    markup, path = "<img src=x>", tmp_path / "lesson.toml"
    path.write_text(
        f'title = "{markup}"\n[[step]]\ntext = "{markup}"\naccept = {{ 4 = "{markup}" }}'
    )
    view = show("t4.Tutorial()")
    with notebook.page.expect_file_chooser() as chooser:
        view.button("Open file").click()
    chooser.value.set_files(path)
    expect(view.root.get_by_role("group", name="This step")).to_contain_text(markup)
    view.play("4")
    expect(view.status).to_have_text(markup)
    expect(view.root.locator("img")).to_have_count(0)


@pytest.mark.parametrize(("theme", "width"), [("Dark", 320), ("Light", 780)])
def test_every_screen_fits_and_passes_axe(notebook, show, violations, theme, width):
    notebook.set_theme(theme)
    view = show(f"t4.TiltFour(layout={{'width': '{width}px'}})")
    for name in "Solo", "Archive", "Practice", "My mistakes", "Learn":
        tool(view, name)
        assert violations(view) == []
        assert view.root.evaluate("root => root.scrollWidth <= root.clientWidth")
    view.button("How to play").click()
    expect(view.root.get_by_text("Common questions")).to_be_visible()


def test_analyse_asks_before_it_costs_a_daily_puzzle(show, violations):
    view = show("t4.Puzzles()")
    view.button("Analyse").click()
    assert violations(view) == []
    view.press("Escape")
    expect(view.button("Puzzle 1, not tried")).to_be_visible()
    view.button("Analyse").click()
    view.button("Show it").click()
    view.button("Back to the puzzle").click()
    expect(view.button("Puzzle 1, solution shown")).to_be_visible()
    view.button("Analyse").click()  # there is nothing more to lose
    expect(view.status).to_contain_text("wins in 2 moves")


def test_daily_returns_to_today_after_the_archive_and_at_midnight(notebook, show):
    def shows(day):
        expect(view.root.get_by_label("Result")).to_have_value(re.compile(day))
        assert view.diagram() == t4.daily_puzzles(day)[0].position.diagram()

    notebook.execute(
        "import datetime\n"
        "from unittest.mock import patch\n"
        "days = [datetime.date(2027, 1, 31)]\n"
        "patch.multiple('tiltfour_widget.support.host.Clock', today=lambda _: days[-1],"
        " seconds_to_midnight=lambda _: 0 if days[1:] else 9999).start()"
    )
    try:
        view = show("t4.Puzzles()")
        tool(view, "Archive")
        view.button("2027-01-05, 0 of 5 solved").click()
        shows("2027-01-05")
        notebook.execute("days.append(days[0])")  # midnight is now a moment away
        tool(view, "Daily")
        shows("2027-01-31")
        notebook.execute("days[:] = [datetime.date(2027, 2, 1)]")
        shows("2027-02-01")
    finally:
        notebook.execute("patch.stopall()")


def test_open_steps_show_and_a_lesson_can_be_reset(notebook):
    output = notebook.run("display(t4.Tutorial(4), t4.Tutorial(4))")
    view, other = (View(output.locator(".t4-app").nth(index)) for index in range(2))
    view.button("Step 2, open").click()
    view.play("4")
    expect(other.button("Step 2, done")).to_be_visible()
    expect(other.button("Step 1, open")).to_be_visible()
    view.button("Reset lesson").click()
    expect(other.button("Step 2, open")).to_be_visible()
    view.button("Undo the reset").click()
    expect(view.button("Step 2, done")).to_be_visible()


def test_why_takes_the_place_of_hint_and_leads_back_to_the_step(show):
    view = show("t4.Tutorial('safe-drops')")
    groups = view.root.get_by_role("combobox", name="Lesson").locator("optgroup")
    assert groups.evaluate_all("all => all.map(each => each.label)") == ["Basics", "Strategy"]
    view.play("7")
    expect(view.button("Hint")).to_be_hidden()
    board = view.diagram()
    view.button("Why?").click()
    expect(view.root).to_contain_text("Column 5 would have won")
    view.button("Back to the lesson").click()
    expect(view.status).to_contain_text("Gold blocked")
    assert view.diagram() == board
    view.button("Retry").click()
    expect(view.button("Hint")).to_be_visible()
    expect(view.button("Why?")).to_be_hidden()


def test_an_ending_leads_to_the_lesson_that_it_calls_open(show):
    source = 'title = "Mine"\n[[step]]\ntext = "Drop."\naccept = [4]'
    view = show(f"t4.Tutorial(t4.Lesson.parse({source!r}))")
    view.play("4")
    view.button("Go to lesson 1").click()
    expect(view.root).to_contain_text("Coral always starts")
    expect(view.button("Go to lesson 1")).to_be_hidden()


def test_homework_shows_under_the_board_and_is_saved_as_csv(notebook, show):
    view = show("t4.Puzzles(positions=['121212'])")
    expect(view.button("Save results")).to_be_disabled()
    view.play("1")
    expect(notebook.page.get_by_text("Results: 1 row")).to_be_visible()
    with notebook.page.expect_download() as saved:
        view.button("Save results").click()
    assert saved.value.path().read_text("utf-8-sig").endswith(",1,,0,False,solved\n")
    notebook.reload()
    expect(view.notices).to_contain_text("To hand in all your answers, press Save results")
