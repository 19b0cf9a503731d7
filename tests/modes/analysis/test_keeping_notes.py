"""Comments, variations and retries are kept with their game."""

from base64 import b64encode

import ipywidgets
import pytest

import tiltfour_widget as t4
from tiltfour_widget import Game
from tiltfour_widget.lessons.lesson import shipped_lessons

from ...helpers.driver import Driver, eventually
from ..library.test_keeping_games import CORAL_WINS, kept, second_column


@pytest.fixture(autouse=True)
def searches_end():
    yield
    ipywidgets.Widget.close_all()


def games():
    return [row.game for row in t4.my_games()]


def annotated(source, path, text):
    board = Driver(t4.Analysis(source))
    board.send("comment", path=path, text=text)
    return board


def with_notes(source):
    board = Driver(t4.Analysis(source))
    board.send("openNotes")
    return board


def saved_with_the_notebook(widget):
    return repr([widget.get_state(), widget._repr_mimebundle_(), str(widget.game)])


def test_accepted_notes_open_at_the_same_place_and_go_on_in_their_record():
    first = annotated("4453", "44", "Solid")
    first.send("playLine", path="446")
    again = with_notes("4453")
    assert (again.widget.moves, again.widget.game) == ("4453", Game.parse("4 4 {Solid} 5 (6) 3"))
    assert "notes" not in again.notices
    again.send("comment", path="4", text="Best")
    assert games() == [Game.parse("4 {Best} 4 {Solid} 5 (6) 3")]


def test_a_deleted_move_stays_deleted():
    Driver(t4.Analysis("4453")).send("delete")
    again = with_notes("4453")
    assert (again.widget.moves, again.widget.game, kept()) == ("445", Game("445"), ["445"])


WAYS_IN = {
    "argument": lambda: (t4.Analysis(CORAL_WINS), None, {}),
    "paste": lambda: (t4.Analysis("7"), "paste", {"text": CORAL_WINS}),
    "file": lambda: (
        t4.Analysis(),
        "openFile",
        {"base64": b64encode(CORAL_WINS.encode()).decode()},
    ),
    "link": lambda: (t4.TiltFour(), "openLink", {"link": f"https://a.example/#game={CORAL_WINS}"}),
    "review": lambda: (t4.Play(None, moves=CORAL_WINS), "review", {}),
}


@pytest.mark.parametrize("way", WAYS_IN)
def test_notes_from_another_widget_are_only_offered(way):
    annotated(CORAL_WINS, "1", "Private")
    widget, command, fields = WAYS_IN[way]()
    board = Driver(widget)
    if command:
        board.send(command, **fields)
    for pane in "share", "moves":
        board.send("setPane", pane=pane)
        assert "Private" not in saved_with_the_notebook(widget)
        assert "You have earlier notes" in board.notices
    board.send("openNotes")
    assert "Private" in repr(widget.get_state())


def test_no_widget_opens_with_notes_or_a_lesson_from_elsewhere():
    annotated("", "", "Private")
    annotated("44", "4", "Private")
    lesson = t4.Lesson.parse('title = "Mine"\n[[step]]\ntext = "Private"\naccept = [4]')
    course = t4.Tutorial(lesson)._session.mode._course
    for shipped in shipped_lessons():
        for index in range(len(shipped.steps)):
            course.finish(shipped, index)
    watch = t4.Watch("robo", "cat", moves="44", paused=True)
    others = t4.TiltFour(), t4.Play(None), t4.Puzzles(), t4.Tutorial(), t4.Analysis()
    for widget in watch, *others, t4.Replay("44"), t4.Board("44"):
        assert "Private" not in saved_with_the_notebook(widget)


def test_an_empty_board_and_an_assigned_game_only_offer_their_notes():
    Driver(t4.Analysis()).send("move", move="3")
    annotated("44", "4", "Old")
    board = Driver(t4.Analysis())
    assert (board.widget.game, board.notices[:16]) == (Game(), "You have earlier")
    board.send("openNotes")
    assert board.widget.game == Game("3")
    board.widget.game = Game("44")
    assert (board.widget.game, board.notices[:16]) == (Game("44"), "You have earlier")


def test_undo_and_redo_reach_the_library():
    board = annotated("44", "4", "One")
    board.send("undo")
    assert games() == []
    board.send("redo")
    board.send("paste", text="11")
    board.send("undo")
    board.send("delete")
    assert games() == [Game.parse("4 {One}")]


def test_a_board_set_up_by_hand_is_kept():
    board = Driver(t4.Analysis())
    board.send("edit")
    board.send("paint", column=2, row=1, disc="C")
    board.send("useEdit")
    assert games() == [Game(start=t4.Position.from_moves("2"))]


@pytest.mark.parametrize("by_hand", [True, False])
def test_reviewing_again_opens_the_notes(by_hand):
    game = Driver(t4.Play(None, moves="" if by_hand else CORAL_WINS))
    game.play(CORAL_WINS * by_hand)
    game.send("review")
    game.send("comment", path="12121", text="Block!")
    game.send("back")
    game.send("review")
    assert "{Block!}" in str(game.widget.game)
    assert games() == [game.widget.game]


def test_a_retry_joins_the_game_as_a_variation_and_is_reviewed_there():
    game = Driver(t4.Play(second_column))
    game.play("1357")
    game.send("review")
    game.send("comment", path="1", text="Kept")
    game.send("tryAgain", index=2)
    game.play("1")
    assert "(2. 1 2)" in str(games()[0])
    game.play("11")
    game.send("review")
    assert (game.widget.moves, game.screen["pane"]["moves"]) == (CORAL_WINS, CORAL_WINS)
    assert "{Kept}" in str(game.widget.game)
    game.send("goTo", path="123")
    assert (games(), kept("result")) == ([game.widget.game], [("12325272", "loss")])
    assert game.screen["pane"]["moves"] == "12325272"


def test_a_game_played_from_here_is_kept_and_can_be_returned_to():
    board = annotated("4455", "4", "Mine")
    board.send("goTo", path="44")
    board.send("setPane", pane="play")
    board.send("playFrom", opponent=None)
    board.play("12121")
    board.send("back")
    assert board.screen["pane"]["begun"] == "7 moves against a friend"
    board.send("returnToGame")
    board.play("21")
    board.send("review")
    assert Game.parse("4 {Mine} 4 5 (1 2 1 2 1 2 1) 5") in games()
    assert kept("kind", "help") == [("441212121", "friend", "analysis"), ("4455", "analysis", "")]


def test_two_boards_on_one_game_never_overwrite_each_other():
    first = annotated("44", "4", "First")
    second, third = with_notes("44"), with_notes("44")
    first.send("comment", path="44", text="More")
    eventually(lambda: "changed elsewhere" in third.notices)
    third.send("showLatest")
    assert third.widget.game == first.widget.game
    second.send("comment", path="44", text="Other")
    assert "now a copy" in second.notices
    assert games() == [Game.parse("4 {First} 4 {Other}"), Game.parse("4 {First} 4 {More}")]


def test_undo_on_a_stale_board_removes_nothing_of_the_others():
    first = annotated("44", "4", "First")
    with_notes("44").send("comment", path="44", text="Second")
    first.send("undo")
    assert games() == [Game.parse("4 {First} 4 {Second}")]
    assert "changed elsewhere" in first.notices
