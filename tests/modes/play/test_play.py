"""A game as the front end sees it, through real widgets and the real engine."""

import json
import threading
from functools import partial

import pytest

import tiltfour_widget as t4
from tiltfour_widget.storage.progress import Progress

from ...helpers.driver import Driver, eventually
from ...helpers.platforms import both_schedulers

WIN_OVER_ROBO = "6666"  # with seed 0


def drive(*arguments, **options):
    return Driver(t4.Play(*arguments, **options))


def last_column(position):
    return [move for move in position.legal_moves if not move.is_tilt][-1]


@pytest.mark.parametrize(
    ("moves", "status"),
    [
        ("4", "Gold's turn."),
        ("1212121", "Coral wins: four up column 1."),
        ("554461253", "Coral wins: five across row 1."),
        ("12233434474", "Coral wins: four on a diagonal, columns 1 to 4."),
        ("11224466L", "Coral wins: both made four, the tilter wins."),
        ("47474764R", "Gold wins: the tilt made four for Gold."),
        ("5553447654751561773335231317267411466273624224612", "A draw: the board is full."),
    ],
)
def test_the_status_says_why(moves, status):
    game = drive(None, moves=moves[:-1])
    game.play(moves[-1])
    assert (game.widget.moves, game.screen["status"]) == (moves, status)
    assert len(json.dumps(game.widget.snapshot)) < 2000


@both_schedulers
def test_undo_rewinds_to_the_persons_turn_and_restores_the_tilt():
    game = drive(last_column)
    game.play("1L")
    assert (game.widget.moves, game.screen["board"]["showTilts"]) == ("17L7", False)
    game.send("undo")
    assert (game.widget.moves, game.screen["board"]["showTilts"]) == ("17", True)


@pytest.mark.parametrize(("moves", "left"), [("1111", "171717"), ("1213", "172717")])
def test_undo_after_the_end(moves, left):
    game = drive(last_column)
    game.play(moves)
    assert game.screen["winner"]
    game.send("undo")
    assert game.widget.moves == left


@pytest.mark.parametrize("command", ["undo", "newGame"])
def test_a_late_reply_is_never_played(command):
    gate, workers = threading.Event(), []

    def slow(position):
        workers.append(threading.current_thread())
        gate.wait()
        return 7

    game = drive(slow, variant="classic")
    game.send("move", move="4")
    assert game.screen["thinking"]
    game.send("move", move="4")
    assert "it is the computer's turn" in game.notices
    eventually(lambda: workers)
    game.send(command)
    gate.set()
    for worker in workers:
        worker.join()
    assert (game.widget.moves, game.screen["thinking"]) == ("", False)


def test_a_stale_click_is_dropped():
    game = drive(None)
    game.send("move", move="4", revision=0)
    game.send("move", move="4", revision=0)
    assert game.widget.moves == "4"


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("4", "Expected `object`"),
        ({"id": "a", "revision": 0}, "missing required field `type`"),
        ({"id": "a", "type": "move", "revision": 0, "move": 4}, "got `int` - at `$.move`"),
        ({"id": "a", "type": "move", "revision": 0, "move": "L"}, "empty board cannot be tilted"),
        ({"id": "a", "type": "fly", "revision": 0}, "Invalid value 'fly'"),
        ({"id": "a", "type": "promote", "revision": 0}, "does not take 'promote'"),
        ({"id": "a", "type": "setOpponent", "revision": 0, "opponent": "dog"}, "no opponent"),
    ],
)
def test_a_bad_command_is_refused_and_play_goes_on(content, cause):
    game = drive(None)
    game.post(content)
    assert cause in game.notices
    game.play("4")
    assert (game.widget.moves, game.notices) == ("4", "")


@pytest.mark.parametrize(
    ("variant", "sides"), [("tilt", ["coral", "gold", "coral"]), ("classic", ["coral"] * 3)]
)
def test_who_goes_first(variant, sides):
    game = drive(last_column, variant=variant)
    for side in sides:
        game.wait()
        assert game.screen["seats"][side]["name"] == "You"
        assert game.widget.moves == ("" if side == "coral" else "7")
        game.send("newGame")


def test_changing_mode_variant_or_opponent_starts_a_new_game():
    home = Driver(t4.TiltFour())
    for command, fields, opponent in [
        ("setOpponent", {"opponent": "fox"}, "fox"),
        ("setVariant", {"variant": "classic"}, "casual"),
        ("setTab", {"tab": "friend"}, None),
    ]:
        home.play("4")
        home.send(command, **fields)
        home.wait()
        assert home.screen["opponent"] == opponent
        assert not home.screen["canUndo"]
        assert len(home.widget.moves) <= 1


@both_schedulers
def test_a_hint_is_the_solvers_move():
    game = drive(None, moves="4453L")
    game.send("hint")
    game.wait()
    assert (game.screen["hint"], game.screen["remark"]) == ("7", "Hint: column 7 wins in 10 moves.")
    game.play("7")
    assert game.screen["hint"] is None


@pytest.mark.parametrize(("aid", "star"), [(None, "clean"), ("hint", "won"), ("undo", "won")])
def test_beating_a_character_earns_its_star(aid, star):
    game = drive("robo", seed=0)
    if aid == "undo":
        game.play("1")
    if aid:
        game.send(aid)
    game.play(WIN_OVER_ROBO)
    assert game.screen["status"].startswith("You win as Coral")
    assert game.screen["stars"] == Progress().stars == {"robo": star}


@pytest.mark.parametrize("name", ["robo", "perfect"])
def test_no_star_for_a_game_that_was_set_up(name):
    game = drive(name, moves="121212")
    game.play("1")
    assert (game.screen["winner"], Progress().stars) == ("coral", {})


def test_play_goes_on_with_a_damaged_progress_file(home):
    home.mkdir()
    (home / "progress.sqlite3").write_bytes(b"junk" * 100)
    game = drive("robo", seed=0)
    game.play(WIN_OVER_ROBO)
    assert "is damaged" in game.notices
    assert game.screen["stars"] == {"robo": "clean"}
    assert (home / "progress.sqlite3").read_bytes() == b"junk" * 100


@pytest.mark.parametrize(
    ("bot", "cause"), [(lambda _: 1 / 0, "ZeroDivisionError"), (lambda _: 9, "9 is not a move")]
)
@both_schedulers
def test_a_faulty_bot_is_reported(bot, cause):
    game = drive(bot)
    game.play("4")
    assert cause in game.notices
    assert not game.screen["thinking"]
    game.send("undo")
    assert (game.widget.moves, game.notices) == ("", "")


@both_schedulers
def test_thinking_pauses_while_no_view_is_left():
    game = drive("perfect", moves="1L22")
    game.send("attach", view="a")
    with game.widget._session.lock:  # no job can report
        game.send("move", move="R")
        game.send("detach", view="a")
    game.wait()
    assert (game.widget.moves, game.screen["thinking"]) == ("1L22R", True)
    with game.widget._session.lock:
        game.send("attach", view="b")
        assert game.widget.snapshot["pending"]
    game.widget.close()


def test_a_game_that_is_taken_back_to_the_empty_board_can_earn_a_star():
    game = drive("robo", moves="44", seed=0)
    game.send("undo")
    game.play(WIN_OVER_ROBO)
    assert Progress().stars == {"robo": "won"}


def test_assigning_the_empty_board_starts_an_unaided_game():
    game = drive(t4.opponent("robo", seed=0), moves="44")
    game.widget.position = t4.Position()
    game.play(WIN_OVER_ROBO)
    assert Progress().stars == {"robo": "clean"}


def test_a_star_is_earned_once_and_its_ring_once():
    remarks = []
    for helped in True, True, False, False:
        game = Driver(t4.Play("robo", seed=0))
        if helped:
            game.play("4")
            game.send("undo")
        game.play(WIN_OVER_ROBO)
        remarks.append(game.screen["remark"])
    assert remarks == [
        "You earned Rookie Robo's star!",
        "You already hold Rookie Robo's star.",
        "No undo or hint: Rookie Robo's star gets its ring!",
        "You already hold Rookie Robo's star.",
    ]


@pytest.mark.parametrize(
    "call",
    [
        lambda moves: t4.Play(None, moves=moves),
        lambda moves: t4.Watch("cat", "cat", moves=moves),
        lambda moves: t4.TiltFour(moves=moves),
        t4.Analysis,
        t4.Game,
        t4.Game.parse,
        t4.Position.from_moves,
        t4.Position.parse,
        t4.analyse,
        t4.review,
    ],
)
def test_moves_given_as_a_number_are_asked_for_in_quotes(call):
    with pytest.raises(TypeError, match='in quotes, as in "4453"'):
        call(4453)


@pytest.mark.parametrize(
    "make", [lambda **given: t4.Play(None, **given), partial(t4.Watch, "cat", "fox"), t4.Analysis]
)
def test_a_win_by_a_tilt_says_so(make):
    assert "the tilt made four up column 7" in Driver(make(moves="11335571L")).screen["status"]
    assert "tilt" not in Driver(make(moves="1212121")).screen["status"]
