"""Why? after a wrong move in a lesson."""

import pytest

import tiltfour_widget as t4

from ...helpers.driver import Driver
from ...helpers.platforms import both_schedulers


def own(step):
    return Driver(t4.Tutorial(t4.Lesson.parse(f'title = "T"\n[[step]]\ntext = "a"\n{step}')))


def ask_why(view):
    assert view.screen["canExplain"]
    view.send("why")
    view.wait()
    return view.screen["question"], " ".join(view.screen["paragraphs"])


@both_schedulers
def test_it_explains_the_move_and_not_what_was_played_out_and_back_restores_the_step():
    view = Driver(t4.Tutorial("spending-the-tilt"))
    view.send("setStep", index=3)
    view.play("5")
    before = view.screen
    question, said = ask_why(view)
    assert question == "Gold's move: column 5"
    assert said.startswith("Column 5 lets Coral")
    view.send("back")
    assert view.screen == before
    view.send("retry")
    assert not view.screen["canExplain"]


def test_the_learn_tab_comes_back_to_the_step():
    view = Driver(t4.TiltFour())
    view.send("setTab", tab="learn")
    view.send("setStep", index=2)
    view.play("3")
    before = view.screen
    ask_why(view)
    for tab in "friend", "learn":
        view.send("setTab", tab=tab)
    assert view.screen == before


@pytest.mark.parametrize(
    "act",
    [
        lambda view: None,
        lambda view: view.play("4"),
        lambda view: setattr(view.widget, "moves", "1122"),
        lambda view: (view.send("setLesson", index=2), view.send("choose", index=0)),
    ],
    ids=["no answer", "a right move", "a board from Python", "a wrong option"],
)
def test_it_needs_a_wrong_move(act):
    view = Driver(t4.Tutorial(1))
    act(view)
    view.send("why")
    assert (view.screen["canExplain"], "no move to explain" in view.notices) == (False, True)


@both_schedulers
def test_against_the_best_defence_it_explains_the_slip():
    view = Driver(t4.Tutorial(9))
    view.send("setStep", index=3)
    view.play("4")
    assert not view.screen["canExplain"]
    view.play("L")
    question, said = ask_why(view)
    assert (question, "lesson" in said) == ("Coral's move: tilt left", False)


def test_in_a_lost_game_it_explains_the_move_that_let_the_win_go():
    view = own('position = "4544441555323321"\nopponent = "owl"')  # only a left tilt wins
    view.play("7")
    while view.screen["state"] == "open":
        view.play("1")
    assert len(view.widget.moves) > 18
    assert ask_why(view)[0] == "Coral's move: column 7"


@pytest.mark.parametrize(
    ("accept", "move", "start"),
    [
        ("2, 5", "7", "Column 7"),
        ("2", "5", "The solver finds no better move than yours. The lesson asks for another"),
        ("1", "7", "The lesson asks for neither"),
    ],
)
def test_it_says_where_the_lesson_and_the_solver_part(accept, move, start):
    view = own(f'position = "4433"\naccept = [{accept}]')
    view.play(move)
    assert ask_why(view)[1].startswith(start)
    view.send("step", to="forward")
    assert (len(view.screen["path"]), "lesson" in str(view.screen["paragraphs"])) == (1, False)


def test_the_better_move_is_the_one_that_the_lesson_teaches():
    view = Driver(t4.Tutorial("rules-of-thumb"))
    view.play("1")
    view.send("why")
    view.wait()
    assert view.screen["labels"][1] == "Better: column 4"
