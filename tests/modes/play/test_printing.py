"""What a bot prints shows under the board, and nothing else does."""

import sys
import threading

import tiltfour_widget as t4

from ...helpers.driver import Driver, eventually
from ...helpers.platforms import both_schedulers


@both_schedulers
def test_each_moves_output_is_headed_and_a_new_game_clears_it(capsys):
    def chatty(position):
        print("at ply", position.ply, end="")
        print(" \x1b[31m<b>\ud800", file=sys.stderr, end="")
        return 1

    streams = sys.stdout, sys.stderr
    game = Driver(t4.Play(chatty))
    game.play("45")
    assert game.screen["printed"] == (
        "[chatty as Gold, move 1]\nat ply 1 <b>\\ud800\n"
        "[chatty as Gold, move 2]\nat ply 3 <b>\\ud800"
    )
    assert capsys.readouterr() == ("", "")
    eventually(lambda: (sys.stdout, sys.stderr) == streams)
    game.send("setOpponent", opponent="robo")
    assert game.screen["printed"] is None


def test_output_shows_while_the_bot_thinks_and_a_cells_own_is_left_alone(capsys):
    has_printed, may_move = threading.Event(), threading.Event()

    def slow(_):
        print("thinking")
        has_printed.set()
        return may_move.wait() and 1

    game = Driver(t4.Watch(slow, "robo", paused=True))
    game.send("advance")
    has_printed.wait(30)
    print("from a cell")
    game.send("poll")
    assert game.screen["printed"] == "[slow as Coral, move 1]\nthinking\n"
    assert capsys.readouterr().out == "from a cell\n"
    may_move.set()
    game.wait()


def test_a_flood_keeps_its_end():
    game = Driver(t4.Play(lambda _: print(*range(20_000)) or 1, color="gold"))
    game.wait()
    assert game.screen["printed"].startswith("(Earlier output is not kept.)")
    assert game.screen["printed"].endswith(" 19999\n")
    assert len(game.screen["printed"]) < 10_100
