"""Random, minimax, alpha-beta and Monte Carlo as opponents, and the weights that bots give."""

import pickle
import threading

import pytest

import tiltfour_widget as t4
from tiltfour_widget import Position
from tiltfour_widget.engine.engine import default_engine
from tiltfour_widget.support.steps import StoppedError, finish

from ..helpers.driver import Driver
from ..helpers.platforms import both_schedulers

SEARCHES = ["minimax", "alphabeta", "mcts"]
ALL = ["random", *SEARCHES]


def bars(game):
    return {bar["move"]: bar["text"] for bar in game.screen["overlay"]["bars"]}


def counting(position):
    """It plays column 1, and its weights tell the positions apart."""
    return {"1": 100 + position.ply, "2": 1, "L": 2}


@pytest.mark.parametrize("name", ALL)
def test_a_seed_repeats_a_move_and_other_seeds_differ(name):
    position = Position.from_moves("4444444", "tilt")
    players = [t4.opponent(name, seed) for seed in range(5)]
    moves = [player(position) for player in players]
    assert len(set(moves)) > 1
    assert pickle.loads(pickle.dumps(players[0]))(position) == moves[0]


@pytest.mark.parametrize("name", SEARCHES)
def test_a_search_wins_at_once_and_blocks(name):
    player = t4.opponent(name, seed=0)
    assert player(Position.from_moves("11335577")) in "LR"
    assert player(Position.from_moves("12121", "classic")) == "1"


@pytest.mark.parametrize("name", ALL)
def test_it_can_be_stopped(name):
    stop = threading.Event()
    stop.set()
    with pytest.raises(StoppedError):
        finish(t4.opponent(name).choose(Position(), default_engine()), stop)


def test_they_play_matches_and_are_graded():
    result = t4.match("minimax", "random", games=2, seed=1, progress=False)
    assert (result.wins, result.players) == (2, ("minimax", "random"))
    assert t4.grade("alphabeta", ["121212", "232323"], progress=False).rate == 1


@both_schedulers
def test_a_game_against_one_is_saved_and_resumed():
    game = Driver(t4.Play("mcts", seed=0))
    game.play("4")
    visits = {move: int(text) for move, text in bars(game).items()}
    assert (sum(visits.values()), len(visits)) == (1000, 9)
    assert visits[game.widget.moves[-1]] == max(visits.values())
    assert [row.opponent for row in t4.my_games()] == ["mcts"]
    for widget in t4.Play("mcts"), t4.TiltFour():
        later = Driver(widget)
        assert later.screen["offer"] == "Unfinished: 2 moves against Monte Carlo"
        later.send("resume")
        assert (later.screen["opponent"], widget.moves) == ("mcts", game.widget.moves)


def test_one_is_listed_only_if_asked_for_and_stays_in_the_other_variant():
    def listed(widget):
        return {each["id"] for each in widget.catalog["opponents"] if each["variants"]} & {*ALL}

    game = Driver(t4.Play("random"))
    assert (listed(t4.Play()), listed(game.widget)) == (set(), {"random"})
    game.send("setVariant", variant="classic")
    assert (game.screen["variant"], game.screen["opponent"]) == ("classic", "random")
    game.widget.start = Position("tilt")
    assert (game.screen["variant"], game.screen["opponent"]) == ("tilt", "random")


def test_weights_in_play_belong_to_the_last_move():
    game = Driver(t4.Play(counting))
    game.play("45")
    assert bars(game) == {"1": "103", "2": "1", "L": "2"}
    assert game.screen["remark"] == "Bars: Gold's weights when it chose column 1."
    game.send("undo")
    assert bars(game)["1"] == "101"
    game.play("56")
    game.play("7")
    assert (game.screen["winner"], bars(game), game.screen["remark"]) == ("coral", {}, "")
    game.send("undo")
    game.send("newGame")
    game.wait()
    assert bars(game) == {"1": "100", "2": "1"}


def test_weights_in_watch_go_with_a_move_that_has_none():
    game = Driver(t4.Watch(counting, "random", paused=True, seed=0))
    seen = []
    for command in "advance", "advance", "undo", "newGame":
        game.send(command)
        game.wait()
        seen.append(bars(game).get("1"))
    assert seen == ["100", None, "100", None]


def towers(position):
    return len(position.threats()) - position.rows()[-2].count("C")


@pytest.mark.parametrize("name", ["minimax", "alphabeta"])
def test_an_evaluation_function_plays_the_move_of_its_tree(name):
    player = t4.opponent(name, evaluate=towers, depth=2)
    for moves in "", "4453", "44L5", "1212":
        assert player(moves) == t4.SearchTree(moves, name, depth=2, evaluate=towers).best_move
    assert t4.match(player, "random", 2, progress=False).players[0] == f"{name}(towers, depth=2)"


def test_an_evaluation_function_is_timed_and_forfeits_as_a_bot_does():
    forgets, deep = t4.opponent("minimax", evaluate=lambda _: None), t4.opponent("minimax", depth=9)
    assert "Is a return missing?" in t4.match(forgets, "random", 1, progress=False).faults[0].reason
    late = t4.match(deep, "random", 1, seconds=0.1, progress=False)
    assert late.faults[0].reason == "It took more than 0.1 s."
    with pytest.raises(ValueError, match="only minimax and alphabeta"):
        t4.opponent("owl", depth=2)


def test_an_order_changes_the_work_and_not_the_value():
    orders = ["1726354", None, [4, 3, 5], lambda position: [*"4352617"]]
    trees = [t4.SearchTree("44", order=order) for order in orders]
    assert len({tree.score for tree in trees}) == 1
    assert trees[0].nodes > trees[1].nodes > trees[3].nodes
    assert len({t4.SearchTree("4453", "minimax", depth=2, order=o).nodes for o in orders}) == 1
    with pytest.raises(TypeError, match="order is for minimax and alphabeta"):
        t4.SearchTree("44", "mcts", order="4")
    with pytest.raises(t4.IllegalMoveError, match="columns count from 1"):
        t4.SearchTree("44", order="3240")
