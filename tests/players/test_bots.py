"""A user's function on the board."""

import queue
import random
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

import tiltfour_widget as t4
from tiltfour_widget.players.bots.thread import BotThread

from ..helpers.driver import Driver, eventually


def anything(position):
    return random.choice(position.legal_moves)


def first(position):
    return position.legal_moves[0]


def divides(position):
    return 1 // (position.ply - 3) and 1


def spins(position):
    while True:
        pass


def stubborn(position):
    try:
        spins(position)
    except BaseException:  # noqa: BLE001
        spins(position)


def bot_threads():
    return [thread for thread in threading.enumerate() if thread.name == "tiltfour-bot"]


@pytest.mark.parametrize(
    ("bot", "words"),
    [
        (divides, ["raised ZeroDivisionError", "in divides", "1 // (position.ply - 3)"]),
        (lambda _: sys.exit("\ud800"), ["raised SystemExit: \\ud800"]),
        (lambda _: None, ["None is not a move", "Is a return missing?"]),
        (lambda _: 0, ["columns count from 1"]),
        (lambda _: "L", ["illegal move: the classic game has no tilts"]),
        (spins, ["took more than 0.2 s", "in spins"]),
        (stubborn, ["took more than 0.2 s"]),
    ],
)
def test_a_fault_is_explained_and_the_game_can_go_on(bot, words):
    seconds = 0.2 if bot in (spins, stubborn) else None
    game = Driver(t4.Play(bot, variant="classic", moves="45", seconds=seconds))
    game.play("6")
    for each in [*words, "t4.Position.from_moves('456', 'classic')"]:
        assert each in game.notices
    assert "tiltfour_widget" not in game.notices
    assert not game.screen["thinking"]
    eventually(lambda: not bot_threads())
    game.send("undo")
    assert (game.widget.moves, game.notices) == ("45", "")


@pytest.mark.parametrize("command", ["undo", "newGame"])
def test_a_bot_with_no_limit_is_stopped_when_it_is_not_wanted(command):
    game = Driver(t4.Play(spins, variant="classic", seconds=None))
    game.send("move", move="4")
    eventually(bot_threads)
    game.send(command)
    eventually(lambda: not bot_threads())
    assert (game.widget.moves, game.notices) == ("", "")


def test_a_bot_that_ignores_an_undo_but_ends_in_time_is_called_again():
    heard = []

    def deaf(position):
        while len(heard) < 15:
            try:
                while len(heard) < 15:
                    time.sleep(0.001)
            except KeyboardInterrupt:
                heard.append(position)
        return 1

    game = Driver(t4.Play(deaf, seconds=60))
    game.send("move", move="4")
    eventually(bot_threads)
    game.send("undo")
    eventually(lambda: not bot_threads())
    game.play("5")
    assert (game.widget.moves, game.notices) == ("51", "")


def test_a_bot_that_is_blocked_in_c_code_is_left_behind():
    gate = threading.Event()
    game = Driver(t4.Play(lambda _: gate.wait() and 1, seconds=0.1))
    game.play("4")
    assert "took more than" in game.notices
    gate.set()
    eventually(lambda: not bot_threads())
    assert game.widget.moves == "4"


@pytest.mark.filterwarnings("ignore::pytest.PytestUnhandledThreadExceptionWarning")
def test_a_thread_that_a_function_leaves_at_work_is_ended_before_its_rival_moves():
    threads = []

    def ponders(position):
        threads.append(threading.Thread(target=spins, args=[position], daemon=True))
        threads[-1].start()
        return first(position)

    result = t4.match(ponders, first, 2, progress=False)
    assert [(row.player, row.reason[:24]) for row in result.faults] == [
        ("ponders", "It left a thread running")
    ] * 2
    eventually(lambda: not any(each.is_alive() for each in threads))


def test_threads_that_wait_for_work_are_left_alone():
    requests = queue.Queue()
    with ThreadPoolExecutor(1) as pool:

        def delegates(position):
            threading.Thread(target=lambda: requests.get(), daemon=True).start()
            return pool.submit(first, position).result()

        result = t4.match(delegates, first, 1, openings=["121212"], progress=False)
    requests.put(None)
    assert (result.wins, result.faults) == (1, [])


def test_a_bots_thread_overrides_nothing_private_of_pythons():
    own = {name for name in vars(BotThread) if not name.startswith("__")}
    assert own & set(dir(threading.Thread)) == {"run"}


def test_a_bot_stays_on_offer_through_variants_characters_and_a_review():
    game = Driver(t4.Play(first))
    assert game.widget.catalog["opponents"][-1]["name"] == "first"
    game.send("setVariant", variant="classic")
    assert game.screen["opponent"] == "custom"
    game.send("setOpponent", opponent="casual")
    game.send("setOpponent", opponent="custom")
    game.play("4444")
    assert game.widget.moves == "4141414"
    game.send("review")
    game.widget.moves = "41"
    game.send("playFrom", opponent="custom")
    game.play("5")
    assert game.widget.moves == "4151"


def test_a_widget_with_no_bot_offers_none():
    game = Driver(t4.Play(t4.opponent("robo")))
    assert "custom" not in [each["id"] for each in game.widget.catalog["opponents"]]
    game.send("setOpponent", opponent="custom")
    assert "there is no opponent 'custom'" in game.notices


def test_a_watched_game_steps_plays_on_and_swaps_sides():
    game = Driver(t4.Watch(first, lambda _: 2, moves="12", paused=True))
    assert game.screen["status"] == "Paused. first (Coral) is to move."
    game.send("advance")
    game.wait()
    assert game.widget.moves == "121"
    game.send("setPace", pace="fast")
    game.send("setPaused", on=False)
    game.wait()
    assert game.screen["status"] == "first wins as Coral: four up column 1."
    game.send("review")
    assert game.screen["kind"] == "analysis"
    game.send("back")
    game.send("undo")
    assert (game.widget.moves, game.screen["paused"]) == ("121212", True)
    game.send("newGame")
    assert (game.widget.moves, game.screen["seats"]["gold"]["name"]) == ("12", "first")


def test_a_pause_holds_back_the_move_that_was_on_its_way():
    gate = threading.Event()
    game = Driver(t4.Watch(lambda _: gate.wait() and 1, first))
    game.send("setPaused", on=True)
    gate.set()
    eventually(lambda: not bot_threads())
    time.sleep(1)
    assert game.widget.moves == ""


def test_a_fault_pauses_a_watched_game():
    game = Driver(t4.Watch(first, divides, moves="123"))
    game.wait()
    assert game.screen["status"] == "divides (Gold) could not move."
    assert "from_moves('123')" in game.notices
    assert game.screen["paused"]
