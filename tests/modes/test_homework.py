"""The `results` of puzzles and lessons."""

import base64
import csv
import io
import pickle
from dataclasses import replace

import nbclient
import nbformat

import tiltfour_widget as t4
from tiltfour_widget.site.game import new_session
from tiltfour_widget.widgets import platforms
from tiltfour_widget.widgets.base import GameWidget

from ..helpers.driver import Driver
from ..helpers.platforms import both_schedulers

LESSON = """
title = "=Threes"
[[step]]
text = "Read this."
[[step]]
text = "Make a threat."
position = "4433"
accept = [2, 5]
[[step]]
text = "Choose."
option = [{ text = "Yes", right = true }, { text = "No" }]
[[step]]
text = "Win."
position = "4433"
opponent = "perfect"
"""


def brief(view):
    return [(row.task, row.moves, row.hints, row.outcome) for row in view.widget.results]


def saved(view):
    view.send("saveResults", request="r")
    view.wait()
    (piece,) = view.screen["pieces"]
    view.send("tookPiece", request="r", number=0)
    assert (piece["saveAs"], view.screen["pieces"]) == ("results.csv", [])
    return [*csv.DictReader(io.StringIO(base64.b64decode(piece["base64"]).decode("utf-8-sig")))]


@both_schedulers
def test_each_try_at_a_puzzle_is_a_row():
    view = Driver(t4.Puzzles(positions=["121212", "445566"]))
    assert (view.widget.results, view.screen["hasResults"]) == ([], False)
    view.play("7")
    view.send("retry")
    view.send("hint")
    assert brief(view)[-1] == ("Puzzle 1", "", 1, "unfinished")
    view.play("1")
    view.send("analyse")
    view.send("back")
    view.send("next")
    view.wait()
    view.send("analyse")
    view.send("back")
    view.play("3")
    assert brief(view) == [
        ("Puzzle 1", "7", 0, "failed"),
        ("Puzzle 1", "1", 1, "solved"),
        ("Puzzle 2", "3", 0, "solved"),
    ]
    rows = view.widget.results
    assert [row.saw_solution for row in rows] == [False, False, True]
    assert t4.Game(rows[1].moves, rows[1].position).position.outcome.winner == "coral"
    assert pickle.loads(pickle.dumps(rows)) == rows
    assert [row["outcome"] for row in saved(view)] == ["failed", "solved", "solved"]
    assert Driver(t4.Puzzles()).widget.results == []


def test_a_long_puzzle_is_one_row_with_the_replies():
    row = next(row for row in t4.rated_puzzles() if row.win_in == 4)
    view = Driver(t4.Puzzles(positions=[row]))
    for outcome in [*["unfinished"] * 3, "solved"]:
        view.play([t4.solve(view.widget.position).best_move])
        assert [each.outcome for each in view.widget.results] == [outcome]
    assert view.widget.results[0].moves == view.widget.moves


def test_each_answer_in_a_lesson_is_a_row():
    view = Driver(t4.Tutorial(t4.Lesson.parse(LESSON)))
    view.send("next")
    view.play("7")
    view.send("retry")
    view.send("hint")
    view.send("hint")
    view.play("2")
    view.send("next")
    for index in 1, 0:
        view.send("choose", index=index)
    view.send("next")
    while not view.widget.position.outcome:
        view.play([t4.solve(view.widget.position).best_move])
    assert brief(view) == [
        ("=Threes, step 2", "7", 0, "failed"),
        ("=Threes, step 2", "2", 1, "solved"),
        ("=Threes, step 3", "", 0, "failed"),
        ("=Threes, step 3", "", 0, "solved"),
        ("=Threes, step 4", view.widget.moves[4:], 0, "solved"),
    ]
    rows = saved(view)
    assert [row["answer"] for row in rows[2:4]] == ["No", "Yes"]
    assert (rows[0]["task"], " " in rows[4]["moves"]) == ("'=Threes, step 2", True)


def test_a_site_keeps_them_for_a_month_of_reloads(clock):
    def visit(day):
        clock.set(f"2027-{day} 12:00")
        view = Driver(GameWidget(new_session(replace(platforms.new_platform(), site="/"))))
        view.send("setTab", tab="learn")
        return view

    first = visit("01-01")
    first.send("hint")
    first.play("4")
    assert [(row["hints"], row["outcome"]) for row in saved(visit("01-30"))] == [("1", "solved")]
    assert (visit("02-01").screen["hasResults"], t4.Tutorial().results) == (False, [])


def test_they_stay_in_a_notebook_that_saves_no_widgets(tmp_path):
    cells = [
        "import tiltfour_widget as t4\nw = t4.Puzzles(positions=['121212'])\nw",
        "w.moves = '1'",
    ]
    notebook = nbformat.v4.new_notebook(cells=[*map(nbformat.v4.new_code_cell, cells)])
    board, table = (
        nbclient.execute(notebook, cwd=tmp_path, store_widget_state=False).cells[0].outputs
    )
    assert "application/vnd.jupyter.widget-view+json" in board.data
    assert "<td>Puzzle 1</td><td>1</td>" in table.data["text/html"]
    assert table.data["text/plain"].endswith("solved")
