"""What is said to a command lasts until the next one, whichever screen says it."""

from base64 import b64encode

import pytest

import tiltfour_widget as t4

from ..helpers.driver import Driver, eventually

BARE_BOARD = ".......\n" * 6 + "...C..."
LESSON = f'title = "A"\n[[step]]\ntext = "B"\nposition = """{BARE_BOARD}"""'


def as_file(text):
    return {"base64": b64encode(text.encode()).decode()}


def imported(text):
    return "games", "importPiece", {"request": "a", "offset": 0, "isLast": True, **as_file(text)}


CAUSES = {
    "Added 1 game": imported("4453"),
    "Nothing was imported": imported("4459"),
    "no games to export": ("games", "exportGames", {"request": "a"}),
    "could not be made": ("analyse", "makeFile", {"kind": "lesson", "request": "a"}),
    "no tilt spent": ("analyse", "paste", {"text": BARE_BOARD}),
    "Step 1": ("learn", "openFile", as_file(LESSON)),
}


@pytest.fixture
def home_widget():
    yield (view := Driver(t4.TiltFour()))
    view.widget.close()


def replies(view):
    return " ".join(each["text"] for each in view.widget.snapshot["notices"] if each.get("isReply"))


def cause(view, words):
    tab, command, fields = CAUSES[words]
    view.send("setTab", tab=tab)
    view.send(command, **fields)
    eventually(lambda: words in replies(view))
    return tab


@pytest.mark.parametrize("words", CAUSES)
def test_a_reply_outlasts_polls_but_not_leaving_the_screen(home_widget, words):
    tab = cause(home_widget, words)
    for report in "poll", "refresh":
        home_widget.send(report)
    assert words in replies(home_widget)
    for each in "friend", tab:
        home_widget.send("setTab", tab=each)
        assert replies(home_widget) == ""


@pytest.mark.parametrize("from_python", [False, True])
def test_a_failed_export_goes_with_its_game(home_widget, from_python):
    cause(home_widget, "could not be made")
    if from_python:
        home_widget.widget.moves = "1212121"
    else:
        home_widget.send("paste", text="1212121")
    assert replies(home_widget) == ""
