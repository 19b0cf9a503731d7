"""From a review into a game and back."""

import sys

import pytest

import tiltfour_widget as t4

from ...helpers.driver import Driver
from ...helpers.platforms import both_schedulers


def test_back_leads_to_the_game_that_was_just_reviewed():
    game = Driver(t4.Play(lambda _: 7))
    game.play("1213")
    game.send("review")
    game.send("tryAgain", index=6)
    game.play("4")
    game.send("review")
    visited = []
    while label := game.widget.snapshot["back"]:
        game.send("back")
        visited.append((label, game.widget.moves))
    assert visited == [("Back to the game", "17271747"), ("Back to the earlier game", "17271737")]


def test_a_finished_game_is_tried_again_without_a_visit_to_the_board():
    game = Driver(t4.Play(lambda _: 7))
    game.play("121")
    game.send("tryAgain", index=2)
    assert "only a finished game" in game.notices
    game.play("3")
    game.send("tryAgain", index=6)
    assert (game.widget.moves, game.screen["opponent"]) == ("172717", "custom")
    game.send("back")
    assert (game.widget.moves, game.screen["winner"]) == ("17271737", "gold")
    assert game.widget.snapshot["back"] is None


@pytest.mark.parametrize(
    ("tags", "index", "opponent", "remark"),
    [
        ({"Coral": "Ann", "Gold": "Sly Reynard"}, 2, "fox", ""),
        (
            {"Coral": "cat", "Gold": "owl"},
            3,
            "cat",
            "You now play Gold, the side that Grandmaster Owl had.",
        ),
        ({"Opponent": "robo", "Side": "gold"}, 3, "robo", ""),
        (
            {"coral": "You", "gold": "rookie robo"},
            3,
            "robo",
            "You now play Gold, the side that Rookie Robo had.",
        ),
        ({"Coral": "Ann"}, 2, "perfect", "You play Coral. The Oracle stands in for the opponent."),
    ],
)
def test_try_again_seats_the_opponent_that_the_game_names(tags, index, opponent, remark):
    view = Driver(t4.Analysis(t4.Game("44532", tags=tags)))
    view.send("tryAgain", index=index)
    assert (view.screen["opponent"], view.screen["remark"]) == (opponent, remark)
    assert view.screen["status"].startswith("Your turn")


def test_a_watched_bot_and_a_friend_are_remembered_through_undo():
    watch = Driver(t4.Watch("robo", lambda _: 7, moves="1212121"))
    friends = Driver(t4.Play(None, moves="1212121"))
    for game, opponent in (watch, "custom"), (friends, None):
        game.send("review")
        game.send("paste", text="44")
        game.send("undo")
        game.send("tryAgain", index=2)
        assert (game.widget.moves, game.screen["opponent"]) == ("12", opponent)


def test_a_player_who_was_lost_from_the_start_is_told_so_and_where_it_got_worse():
    start = t4.Position.from_moves("44").play(4)
    after = start.play(1)
    line = "1" + "".join(t4.solve(after).line)
    view = Driver(t4.Analysis(t4.Game(line, start)))
    view.send("setPane", pane="review")
    view.wait()
    pane = view.screen["pane"]
    assert "Gold was lost from the start, and Coral gave no chance" in pane["summary"]
    lost = (t4.solve(start).plies - 1 - t4.solve(after).plies) // 2
    assert lost > 1
    assert [(row["index"], row["text"]) for row in pane["shortcuts"]] == [
        (0, f"Move 2: Gold's column 1 brought the loss {lost} moves nearer.")
    ]

    view.widget.game = t4.Game("44532")
    view.wait()
    assert "lost from the start" not in view.screen["pane"]["summary"]
    assert view.screen["pane"]["shortcuts"] == []


def test_without_pillow_the_share_pane_names_the_extra(monkeypatch, caplog):
    monkeypatch.setitem(sys.modules, "PIL", None)
    view = Driver(t4.Analysis("1212121"))
    view.send("setPane", pane="share")
    for kind in "gif", "png":
        view.send("makeFile", kind=kind, request=kind)
        view.wait()
        assert "pictures" in view.notices
        assert (view.screen["pane"]["making"], caplog.records) == ([], [])


@both_schedulers
def test_a_file_that_nobody_saves_goes_with_its_pane():
    view = Driver(t4.Play(None, moves="1212121"))
    view.send("share")
    view.send("makeFile", kind="png", request="mine")
    view.wait()
    assert [each["request"] for each in view.screen["pane"]["pieces"]] == ["mine"]
    view.send("back")
    view.send("share")
    assert view.screen["pane"]["pieces"] == []
