"""A review, and the way from it into a game and back."""

import sys

import pytest

import tiltfour_widget as t4
from tiltfour_widget.modes.analysis import searches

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


def reviewed(game):
    view = Driver(t4.Analysis(game))
    view.send("setPane", pane="review")
    view.wait()
    return view


def test_a_player_who_was_lost_from_the_start_is_told_so():
    start = t4.Position.from_moves("444")
    view = reviewed(t4.Game(t4.solve(start).line, start))
    pane = view.screen["pane"]
    assert pane["summary"] == "Coral: no mistakes.\nGold: no mistakes."
    assert pane["remark"] == "Against best play Gold was lost from the start."
    assert not pane["canPractise"]

    view.widget.game = t4.Game("44532")
    view.wait()
    assert (view.screen["pane"]["remark"], view.screen["pane"]["canPractise"]) == ("", True)


def test_a_four_that_the_winner_missed_is_counted_though_the_win_was_never_in_doubt():
    start = t4.Position.from_moves("445566")
    view = reviewed(t4.Game("113", start))
    assert {row.after for row in view.widget.verdicts if row.player == "coral"} == {"win"}
    assert view.screen["pane"]["summary"].startswith("Coral: 1 blunder.")
    labels = {path: each["label"] for path, each in view.screen["listing"]["verdicts"].items()}
    assert (labels["1"], len(labels)) == ("Missed a four", 3)


@pytest.mark.parametrize("you", ["coral", "gold"])
def test_blunders_come_first_and_the_persons_before_the_opponents(you):
    rival = t4.Color(you).other
    view = reviewed(t4.Game("445353341212127", tags={rival.label: "Sly Reynard"}))
    pane = view.screen["pane"]
    order = [(each["verdict"]["tone"], each["color"]) for each in pane["moments"]]
    groups = [(tone, side) for tone in ("blunder", "deep") for side in (you, rival)]
    assert [*dict.fromkeys(order)][:4] == groups
    assert order == sorted(order, key=[*groups, ("find", you)].index)
    assert pane["summary"].startswith("You: ")
    own = [each for each in pane["moments"] if each["color"] == you]
    view.send("findBetter")
    assert len(view.screen["results"]) == len(own) - order.count(("find", you))
    assert view.screen["remark"] == own[0]["words"]
    assert "you" in own[0]["words"].lower()


@both_schedulers
def test_moves_get_verdicts_unasked_and_so_does_a_variation():
    view = Driver(t4.Analysis("1212137"))
    view.wait()
    view.send("goTo", path="121213")
    view.play("1")
    verdicts = view.screen["listing"]["verdicts"]
    assert verdicts["121213"] == {"label": "Allowed a four", "tone": "blunder"}
    assert (verdicts["1212137"]["label"], verdicts["1212131"]["label"]) == ("Missed a four", "best")


def test_an_unasked_review_waits_for_the_positions_own_search(monkeypatch, unsolved):
    monkeypatch.setattr(searches, "THINKING_SECONDS", 3600)
    view = Driver(t4.Analysis(unsolved))
    board = view.widget._session.mode
    assert len(board.wanted_jobs()) == 1
    view.send("setPane", pane="review")
    assert len(board.wanted_jobs()) == 2
    view.widget.close()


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
