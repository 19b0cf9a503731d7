"""Which steps are done, which lessons are listed, and what is said at the end."""

import base64
import dataclasses

import pytest

import tiltfour_widget as t4
from tiltfour_widget.lessons.course import Course
from tiltfour_widget.lessons.lesson import shipped_lessons
from tiltfour_widget.storage.progress import Progress

from ...conftest import ROOT
from ...helpers.driver import Driver, eventually
from ...helpers.platforms import both_schedulers
from ...storage.test_progress import execute


def source(*texts, title="Mine"):
    """A lesson in which column 4 answers every step."""
    steps = (f'[[step]]\ntext = "{text}"\nposition = ""\naccept = [4]\n' for text in texts)
    return f'title = "{title}"\n' + "".join(steps)


def opened(*texts):
    return Driver(t4.Tutorial(t4.Lesson.parse(source(*texts))))


def answer(view, *indexes):
    for index in indexes:
        view.send("setStep", index=index)
        view.play("4")


def titles(view):
    return [each["title"] for each in view.screen["lessons"][15:]]


def store(home, version, more=""):
    home.mkdir()
    script = (ROOT / f"tests/stored/progress-{version}.sql").read_text()
    execute(home / "progress.sqlite3", script + more)


def test_steps_after_a_skipped_one_are_saved_and_the_end_leads_back():
    view = opened(*"abcdef")
    answer(view, 3)
    assert view.screen["ending"] == ""
    answer(view, 5)
    assert view.screen["ending"] == "Steps 1 to 3 and 5 are still open."
    answer(view, 0, 2, 4, 5)
    assert opened(*"abcdef").screen["done"] == [True, False, True, True, True, True]
    assert (view.screen["ending"], view.screen["next"]) == ("Step 2 is still open.", "To step 2")
    assert not view.screen["lessons"][-1]["done"]
    view.send("next")
    view.play("4")
    assert (view.screen["step"], view.screen["lessons"][-1]["done"]) == (1, True)
    assert view.screen["ending"].startswith(
        "You have finished this lesson. Lessons 1 to 15 are still open."
    )


def test_finishing_the_last_open_lesson_says_that_all_are_finished():
    course = Course(Progress())
    for lesson in shipped_lessons():
        for index in range(lesson.id == "four-in-a-row", len(lesson.steps)):
            course.finish(lesson, index)
    last = Driver(t4.Tutorial(15))
    last.send("setStep", index=5)
    assert "finished the last lesson. Lesson 1 is still open." in last.screen["ending"]
    assert (last.screen["next"], last.screen["openLesson"]) == (None, 0)
    view = Driver(t4.Tutorial())
    assert view.screen["ending"] == ""
    view.play("4")
    assert view.screen["ending"].startswith("You have finished all the lessons. Next, try")
    eventually(lambda: last.screen["ending"] == view.screen["ending"])
    assert last.screen["openLesson"] is None


@pytest.mark.parametrize(
    ("skipped", "words", "first_open"),
    [
        ((), "the basics.", None),
        ((2, 4), "this lesson. Lessons 3 and 5 are still open.", 2),
    ],
)
def test_the_basics_end_by_pointing_on_and_back(skipped, words, first_open):
    course = Course(Progress())
    for number, lesson in enumerate(shipped_lessons()[:9]):
        for index in range(number in skipped, len(lesson.steps)):
            course.finish(lesson, index)
    view = Driver(t4.Tutorial(9))
    view.send("setStep", index=3)
    assert view.screen["ending"].startswith(f"You have finished {words} Next come the lessons on")
    assert ("Openings" in view.screen["ending"], view.screen["openLesson"]) == (True, first_open)
    view.send("next")
    assert (view.screen["lesson"], view.screen["openLesson"]) == (9, None)
    assert Driver(t4.Tutorial()).screen["lesson"] == (first_open or 9)


def test_only_the_steps_that_were_rewritten_open_again():
    answer(opened("one", "tow", "three"), 0, 1, 2)
    assert opened("one", "two", "three").screen["done"] == [True, False, True]
    assert opened("new", "three", "one", "one").screen["done"] == [False, True, True, False]
    moved = source("one", "tow", "three").replace('position = ""', 'position = "11"')
    assert Driver(t4.Tutorial(t4.Lesson.parse(moved))).screen["done"] == [False] * 3


@both_schedulers
def test_a_reset_can_be_undone_even_from_another_widget():
    view = opened(*"abc")
    assert view.screen["reset"] is None
    answer(view, 0, 2)
    other = opened(*"abc")
    view.send("resetLesson")
    assert (view.screen["done"], view.screen["step"]) == ([False] * 3, 0)
    eventually(lambda: other.screen["reset"] == "restore")
    other.send("restoreLesson")
    assert (other.screen["done"], other.screen["reset"]) == ([True, False, True], "reset")
    eventually(lambda: view.screen["done"] == [True, False, True])


def test_only_the_latest_reset_is_undone():
    view = opened(*"abc")
    answer(view, 0)
    view.send("resetLesson")
    answer(view, 1)
    view.send("restoreLesson")
    assert "no reset to undo" in view.notices
    view.send("resetLesson")
    view.send("restoreLesson")
    assert view.screen["done"] == [False, True, False]


def test_reading_a_first_step_neither_offers_a_reset_nor_ends_its_undo():
    lesson = t4.Lesson.parse(source("a", "b").replace("accept = [4]\n", "", 1))
    view = Driver(t4.Tutorial(lesson))
    assert view.screen["reset"] is None
    answer(view, 1)
    view.send("resetLesson")
    assert (view.screen["done"], view.screen["reset"]) == ([True, False], "restore")


def test_an_opened_file_stays_listed_until_it_is_removed():
    view = Driver(t4.TiltFour())
    view.send("setTab", tab="learn")
    view.send("removeLesson")
    assert (view.screen["canRemove"], "only a lesson" in view.notices) == (False, True)
    other = Driver(t4.Tutorial())
    for text in source("old"), source("x", title="Second"), source("a", "b"):
        view.send("openFile", base64=base64.b64encode(text.encode()).decode())
    view.play("4")
    for tab in "friend", "learn":
        view.send("setTab", tab=tab)
    assert titles(view) == titles(Driver(t4.Tutorial())) == ["Mine", "Second"]
    eventually(lambda: titles(other) == ["Mine", "Second"])
    view.send("setLesson", index=15)
    assert (view.screen["text"], view.screen["canRemove"]) == ("b", True)
    view.send("removeLesson")
    assert titles(view) == titles(Driver(t4.Tutorial())) == ["Second"]
    assert opened("a", "b").screen["done"] == [True, False]


def test_a_lesson_altered_in_python_is_not_kept_as_its_old_text():
    lesson = dataclasses.replace(t4.Lesson.parse(source("a")), title="Altered")
    assert titles(Driver(t4.Tutorial(lesson))) == ["Altered"]
    assert titles(Driver(t4.Tutorial())) == []


def test_lessons_work_without_a_file_to_save_in(home):
    home.write_text("a file where the folder should be")
    view = opened("a", "b")
    answer(view, 1)
    view.send("resetLesson")
    view.send("restoreLesson")
    assert (view.screen["done"], titles(view)) == ([False, True], ["Mine"])
    home.unlink()
    view.send("refresh")
    assert opened("a", "b").screen["done"] == [False, True]


@pytest.mark.parametrize("version", [2, 3])
def test_stored_progress_in_a_shipped_lesson_shows(home, version):
    store(home, version)
    assert Driver(t4.Tutorial("gaps")).screen["done"] == [True, True, False]


def test_a_count_from_version_2_goes_to_one_version_of_a_teachers_lesson(home):
    store(home, 2, "INSERT INTO lessons VALUES ('own:Mine', 2);")
    assert opened("too short").screen["done"] == [False]
    assert opened(*"abc").screen["done"] == [True, True, False]
    assert opened(*"xy").screen["done"] == [False, False]
    assert opened(*"abc").screen["done"] == [True, True, False]


def test_a_version_3_file_keeps_a_teachers_lesson_and_a_reset(home):
    store(home, 3)
    view = Driver(t4.Tutorial("threats"))
    assert view.screen["reset"] == "restore"
    view.send("setLesson", index=15)
    assert (titles(view), view.screen["done"]) == (["Kept"], [True, False, True, True])
