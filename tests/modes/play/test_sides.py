"""The person's colour in the next game, and handicaps."""

import pytest

import tiltfour_widget as t4
from tiltfour_widget.coaching.rating import game_ratings
from tiltfour_widget.storage.record_tags import tagged, untagged
from tiltfour_widget.storage.store import Store

from ...helpers.driver import Driver


def colours_of_new_games(view, count):
    found = []
    for _ in range(count):
        view.send("newGame")
        found.append(view.screen["color"])
    return found


def test_a_chosen_colour_stays_until_swap_is_chosen_again():
    view = Driver(t4.Play("robo"))
    view.play("4")
    view.send("setNextColor", color="coral")
    assert len(view.widget.moves) == 2
    assert colours_of_new_games(view, 2) == ["coral", "coral"]
    view.send("setNextColor", color=None)
    assert colours_of_new_games(view, 2) == ["gold", "coral"]


def test_a_game_that_has_not_begun_takes_the_colour_and_one_that_has_is_left_alone():
    view = Driver(t4.Play("casual", variant="classic"))
    assert view.screen["nextColor"] == "coral"
    view.send("setNextColor", color="gold")
    view.play("4")
    view.send("setNextColor", color="coral")
    assert (view.screen["color"], len(view.widget.moves)) == ("gold", 3)


def test_a_handicap_follows_the_player_through_new_games_and_opponents():
    view = Driver(t4.Play("robo", tilts="gold"))
    for command, fields in [("newGame", {}), ("setOpponent", {"opponent": "cat"})] * 2:
        view.send(command, **fields)
        person = t4.Color(view.screen["color"])
        assert view.widget.start == t4.Position(tilts=person.other)
        assert view.screen["seats"][person]["holdsTilt"] is None
    view.send("setVariant", variant="classic")
    view.send("setHandicap", tilts=["gold"])
    assert "classic game has no tilts" in view.notices
    view.send("setVariant", variant="tilt")
    assert view.widget.start == t4.Position()


def test_two_people_keep_their_handicap_and_the_game_that_it_replaced():
    view = Driver(t4.Play(None))
    view.play("44")
    view.send("setHandicap", tilts=["coral"])
    view.play("12")
    view.send("newGame")
    assert view.widget.start == t4.Position(tilts="coral")
    assert [row.game.start.tilts for row in t4.my_games()] == [{"coral"}, {"coral", "gold"}]


def test_a_handicap_game_is_resumed_and_exported_as_one(home):
    Driver(t4.Play("robo", tilts="none")).play("4")
    view = Driver(t4.TiltFour())
    view.send("resume")
    assert (view.widget.start, len(view.widget.moves)) == (t4.Position(tilts="none"), 2)
    (record,) = Store(home).library.find()
    assert untagged(t4.Game.parse(str(tagged(record)))).start == record.start


def test_a_handicap_win_earns_no_star_and_no_rating(home):
    view = Driver(t4.Play("robo", tilts="coral", seed=0))
    while not view.widget.position.outcome:
        view.play([t4.solve(view.widget.position).best_move])
    assert (view.screen["winner"], view.screen["stars"]) == ("coral", {})
    assert view.screen["remark"] == "A handicap game earns no star."
    assert not game_ratings(Store(home).library, t4.Variant.TILT)


def test_the_editor_takes_a_handicap_by_its_turn():
    view = Driver(t4.Analysis())
    view.send("edit")
    view.send("setTilt", color="coral", held=False)
    assert (view.screen["possible"], view.screen["turn"]) == (True, "coral")
    view.send("paint", column=4, row=1, disc="C")
    assert "say that it is Gold's turn" in view.screen["status"]
    view.send("setTurn", color="gold")
    view.send("useEdit")
    assert view.widget.position == t4.Position(tilts="gold").play(4)


def test_tilts_go_with_moves_but_not_with_a_start():
    assert t4.Play(None, tilts="gold", moves="4L").position.tilts == frozenset()
    with pytest.raises(TypeError, match="tilts or a start"):
        t4.Play(tilts="gold", start="44")
