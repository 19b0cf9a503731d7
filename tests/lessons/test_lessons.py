"""Lesson files, and Learn as the front end sees it."""

import base64
import re

import pytest

import tiltfour_widget as t4
from tiltfour_widget import Lesson, LessonError
from tiltfour_widget.lessons.lesson import shipped_lessons
from tiltfour_widget.puzzles.tactics import can_win_now, has_won

from ..conftest import ROOT
from ..helpers.driver import Driver
from ..helpers.platforms import both_schedulers

SAMPLE = ROOT / "tests/stored/lesson-1.toml"
SHIPPED = pytest.mark.parametrize("lesson", shipped_lessons(), ids=lambda lesson: lesson.id)


@SHIPPED
def test_the_engine_confirms_every_claim(lesson):
    assert lesson.check_claims() == sum(len(step.claims) for step in lesson.steps)
    for step in lesson.steps:
        answers = [*step.accepted.values(), *step.wrong.values(), step.success]
        said = [step.text, step.otherwise, *(each.feedback for each in (*answers, *step.options))]
        if re.search(r"\b(wins?|loses?|only (one|move))\b", " ".join(said), re.IGNORECASE):
            assert step.claims, step.text


@SHIPPED
def test_a_lesson_can_be_finished_and_stays_finished(lesson):
    view = Driver(t4.Tutorial(lesson.id))
    for number, step in enumerate(lesson.steps):
        if number:
            view.send("next")
        assert (view.screen["text"], view.screen["state"]) == (step.text, "open")
        for move, answer in [*step.wrong.items(), *step.accepted.items()]:
            view.send("retry")
            view.play([move])
            assert view.widget.moves == step.history.text + move + "".join(answer.then)
            assert answer.feedback in view.screen["status"]
            assert view.screen["state"] == ("right" if move in step.accepted else "wrong")
        for index in sorted(range(len(step.options)), key=lambda n: step.options[n].is_right):
            view.send("choose", index=index)
        while step.opponent and view.screen["state"] == "open":
            view.send("hint")
            view.wait()
            view.play([view.screen["hint"]])
            assert view.notices == ""  # or this would never end
        view.wait()
        assert view.screen["state"] == "right", step.text
    listed = Driver(t4.Tutorial()).screen["lessons"]
    assert [each["title"] for each in listed if each["done"]] == [lesson.title]


def test_the_list_is_in_courses_and_the_basics_keep_their_numbers():
    listed = Driver(t4.Tutorial(SAMPLE)).screen["lessons"]
    assert [each["course"] for each in listed] == [
        *["Basics"] * 9,
        *["Strategy"] * 6,
        "Your lessons",
    ]
    assert [(each.id, len(each.steps)) for each in shipped_lessons()[:9]] == [
        ("four-in-a-row", 5), ("threats", 4), ("tilting", 5), ("gaps", 3), ("two-fours", 3),
        ("escape", 3), ("traps", 3), ("centre", 3), ("perfect-play", 4),
    ]  # fmt: skip


def test_progress_resumes_at_the_first_step_not_done():
    view = Driver(t4.Tutorial())
    assert len(view.screen["lessons"]) == 15
    view.play("4")
    view.send("next")
    view.send("next")
    view.play("4")  # the third step, with the second skipped
    assert Driver(t4.Tutorial()).screen["step"] == 1


@both_schedulers
def test_against_the_best_defence_a_slip_is_pointed_out_and_taken_back():
    view = Driver(t4.Tutorial(9))
    for _ in range(3):
        view.send("next")
    view.play("4")
    assert view.screen["status"] == "On course: you can win in 14 moves."
    view.play("L")
    assert (view.screen["state"], len(view.widget.moves)) == ("wrong", 4)
    view.send("retry")
    assert (view.screen["state"], view.widget.moves) == ("open", "44")


def test_a_format_1_file_opens_whole():
    lesson = Lesson.load(SAMPLE)
    first, second, third, last = lesson.steps
    assert (lesson.id, lesson.title, lesson.check_claims()) == ("sample", "A sample", 2)
    assert first.accepted == {"2": ("Good.", ("5",)), "5": ("Also good.", ())}
    assert (set(first.wrong), first.otherwise) == ({"1", "6", "L"}, "Stay low.")
    assert first.highlights == ((3, 1), (4, 1))
    assert (second.history.text, second.success) == ("443325", ("Yes.", ("1",)))
    assert [option.is_right for option in second.options] == [True, False]
    assert (third.opponent, len(last.highlights)) == ("owl", 7)
    assert Lesson.parse(SAMPLE.read_text().replace("\n", "\r\n").encode("utf-16")) == lesson


@pytest.mark.parametrize(
    ("step", "cause"),
    [
        ('position = "4"', "text is missing"),
        ('text = "a"\nacept = [4]', "'acept' is not one of"),
        ('text = "a"\nposition = "40"', "position: character 2: there is no column 0"),
        ('text = "a"\nposition = ""\naccept = ["L"]', "accept: .*an empty board cannot be tilted"),
        ('text = "a"\naccept = []', "at least one move"),
        ('text = "a"\naccept = [4]\nwrong = { 4 = "no" }', "column 4 is both accepted and wrong"),
        ('text = "a"\naccept = [4]\nopponent = "owl"', "one task"),
        ('text = "a"\nopponent = "dog"', "no opponent 'dog'"),
        ('text = "a"\noption = [{ text = "b" }]', "one option must have right"),
        ('text = "a"\nhighlight = ["d4"]', "a highlight looks like"),
        ('text = "a"\nclaims = ["4 is great"]', "a claim looks like"),
        ("text = 4", "text must be text in quotes"),
        ('text = "never closed', "not valid TOML"),
    ],
)
def test_a_mistake_names_its_step(step, cause):
    with pytest.raises(LessonError, match=f"^step 2: .*{cause}"):
        Lesson.parse(f'title = "T"\n[[step]]\ntext = "fine"\n[[step]]\n{step}\n')


@pytest.mark.parametrize(
    "claim",
    [
        "3 wins in 1",
        "only 2 wins in 2",
        "2 loses",
        "2 draws",
        "after 5: 2 survives",
        "1 loses in 1",
    ],
)
def test_a_false_claim_is_caught(claim):
    lesson = Lesson.parse(
        f'title = "T"\n[[step]]\ntext = "a"\nposition = 4433\nclaims = ["{claim}"]'
    )
    with pytest.raises(LessonError, match=r"step 1: the claim .* is wrong"):
        lesson.check_claims()


def test_the_format_may_be_in_quotes():
    text = SAMPLE.read_text()
    assert Lesson.parse(text.replace("format = 1", 'format = "1"')) == Lesson.parse(text)


def test_what_is_not_a_lesson():
    with pytest.raises(LessonError, match="reads format 1, not 2"):
        Lesson.parse("format = 2")
    with pytest.raises(LessonError, match="no lesson '16'"):
        t4.Tutorial(16)


def test_a_teacher_opens_a_file_in_the_widget():
    view = Driver(t4.Tutorial())
    view.send("openFile", base64=base64.b64encode(b'title = "T"\n[[step]]').decode())
    assert "step 1: text is missing" in view.notices
    assert view.screen["lesson"] == 0
    view.send("openFile", base64=base64.b64encode(SAMPLE.read_bytes()).decode())
    view.play("5")
    assert (view.screen["lesson"], view.screen["status"]) == (15, "Also good.")
    assert Driver(t4.Tutorial(SAMPLE)).screen["step"] == 1


def test_the_same_file_twice_is_one_lesson():
    view = Driver(t4.Tutorial())
    for _ in range(2):
        view.send(
            "openFile", base64=base64.b64encode(b'title = "T"\n[[step]]\ntext = "a"').decode()
        )
    view.send("next")
    assert (len(view.screen["lessons"]), view.screen["next"], view.notices) == (16, None, "")


@SHIPPED
def test_no_accepted_move_loses_at_once_and_what_is_played_out_wins(lesson):
    for step in lesson.steps:
        for move, answer in step.accepted.items():
            after = step.history.play(move)
            assert not has_won(after.position, after.position), step.text
            assert not can_win_now(after.position), step.text
            if len(answer.then) == 2:
                end = after.play_all(answer.then).position.outcome
                assert end.winner == step.history.position.turn, step.text
