"""Every answer at every step, read against its board by the plain-grid rules."""

import re

import pytest

import tiltfour_widget as t4
from tiltfour_widget.lessons.claims import read_claim
from tiltfour_widget.lessons.lesson import shipped_lessons

from ...helpers.driver import Driver
from ...helpers.platforms import both_schedulers
from ...lessons.test_lessons import SHIPPED
from ...oracle import reference

NAMES = {"C": "Coral", "G": "Gold"}
RESULT = re.compile(r"You win as (Coral|Gold)\b|(Coral|Gold) wins(?: by|:)|(A draw): ")
VERDICTS = {
    "loses|can still (force a )?win": "lose",
    "wins too|still wins": "win",
    "that is a draw": "draw",
}


def check(view, step):
    """What is said about the board on show must be so."""
    said, variant = view.screen["status"], step.history.start.variant
    before, now = (
        reference.replay(each, variant) for each in (step.history.text, view.widget.moves)
    )
    played = view.widget.moves[len(step.history.moves) :]
    told = ["".join(found) for found in RESULT.findall(said)]
    assert told == ([NAMES.get(now.result, "A draw")] if now.result else []), said
    assert ("You win" in said) == (now.result == before.turn and not step.options), said
    assert not (now.result == before.turn and view.screen["state"] == "wrong"), said
    if view.screen["state"] == "wrong" and now.turn != before.turn:
        wins = reference.winning_moves(now, 1)
        named = re.search(rf"{NAMES[now.turn]} can now win at once, with \w+ (\w)", said)
        assert named[1].upper() in wins if named else not wins, said
    assert view.screen["overlay"]["shapes"] or "marked" not in said, said
    if re.search(r"\btilted|\btilt (stood|laid|closed|lost|lined|made|could)", said):
        assert {"L", "R"} & set(played), said
    if re.search(r"That (was a drop|drop|disc)", said):
        assert played[0].isdigit(), said


@SHIPPED
def test_every_answer_is_true_of_its_board(lesson):
    view = Driver(t4.Tutorial(lesson))
    for index, step in enumerate(lesson.steps):
        for option in range(len(step.options)):
            view.send("setStep", index=index)
            view.send("choose", index=option)
            view.wait()
            check(view, step)
        claims = [read_claim(step.history.position, text) for text in step.claims]
        for move in () if step.options else step.history.position.legal_moves:
            view.send("setStep", index=index)
            view.play([move])
            check(view, step)
            assert "Not that one" not in view.screen["status"]
            for words, verdict in VERDICTS.items():  # the solver confirms the claims
                if step.accepted and re.search(rf"(?<!not )\b({words})\b", view.screen["status"]):
                    assert any(move in c.moves and c.verdict == verdict for c in claims), move


@SHIPPED
def test_a_hint_is_a_right_answer(lesson):
    view = Driver(t4.Tutorial(lesson))
    for index, step in enumerate(lesson.steps):
        if step.accepted:
            view.send("setStep", index=index)
            view.send("hint")
            view.play([view.screen["hint"]])
            assert view.screen["state"] == "right"


@pytest.mark.parametrize(("first", "is_slow"), [("7", False), ("6", True)])
@both_schedulers
def test_a_slower_win_is_right_and_is_called_slower(first, is_slow):
    view, step = Driver(t4.Tutorial(9)), shipped_lessons()[8].steps[2]
    view.send("setStep", index=2)
    view.play(first)
    assert ("There was a quicker way" in view.screen["status"]) == is_slow
    while view.screen["state"] == "open":
        view.send("hint")
        view.wait()
        view.play([view.screen["hint"]])
        check(view, step)
        assert "quicker" not in view.screen["status"]
    assert (view.screen["state"], "perfect" in view.screen["status"]) == ("right", False)
    assert ("That took 4 moves, and it can be done in 3." in view.screen["status"]) == is_slow


@pytest.mark.parametrize(
    ("move", "state", "words", "marks"),
    [
        ("L", "wrong", ["Gold wins"], 0),
        ("4", "right", ["You win as Coral", "another move in mind"], 1),
        ("1", "wrong", ["See the mark.", "Gold can now win at once, with column 5."], 1),
        ("5", "right", ["Right."], 1),
    ],
)
def test_a_teachers_lesson_is_told_what_the_move_did(move, state, words, marks):
    lesson = t4.Lesson.parse("""
        title = "T"
        [[step]]
        text = "Block."
        position = "1223343447"
        highlight = ["column 5 row 1"]
        accept = [5]
        otherwise = "See the mark."
    """)
    view = Driver(t4.Tutorial(lesson))
    view.play(move)
    check(view, lesson.steps[0])
    said = view.screen["status"]
    assert (view.screen["state"], len(view.screen["overlay"]["shapes"])) == (state, marks)
    assert [each for each in words if each in said] == words
    assert marks or "mark" not in said
