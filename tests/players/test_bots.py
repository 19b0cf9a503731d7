"""A user's function on the board."""

import math
import queue
import sys
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

import tiltfour_widget as t4
from tiltfour_widget.players.bots import thread

from ..helpers.bots import anything, bot_threads, first, spins
from ..helpers.driver import Driver, eventually


def divides(position):
    return 1 // (position.ply - 3) and 1


def stubborn(position):
    try:
        spins(position)
    except BaseException:  # noqa: BLE001
        spins(position)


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


@pytest.fixture
def impatient(monkeypatch):
    """A call is a runaway as soon as its time is up."""
    monkeypatch.setattr(thread, "_PATIENCE_SECONDS", 0)


@pytest.mark.usefixtures("impatient")
def test_a_bot_that_ignores_an_undo_but_ends_in_time_is_called_again():
    has_begun, heard = threading.Event(), []

    def deaf(position):
        while len(heard) < 3:
            try:
                has_begun.set()
                spins(position)
            except KeyboardInterrupt:
                heard.append(position)
        return 1

    game = Driver(t4.Play(deaf, seconds=None))
    game.send("move", move="4")
    eventually(has_begun.is_set)
    game.send("undo")
    eventually(lambda: not bot_threads())
    assert heard
    heard *= 3  # so that its next call returns at once
    game.play("5")
    assert (game.widget.moves, game.notices) == ("51", "")


@pytest.mark.usefixtures("impatient")
def test_a_bot_that_is_blocked_in_c_code_is_not_called_again_until_it_returns():
    gate, calls = threading.Event(), []
    game = Driver(t4.Play(lambda position: calls.append(position) or gate.wait(), seconds=0.2))
    for _ in range(2):
        game.play("4")
        assert (game.widget.moves, len(calls)) == ("4", 1)
        assert "could not be stopped" in game.notices
        game.send("undo")
    gate.set()
    eventually(lambda: not bot_threads())
    game.play("4")
    assert len(calls) == 2


def test_a_bot_that_is_only_late_in_c_code_is_asked_in_its_next_game(monkeypatch):
    monkeypatch.setattr(thread, "_PATIENCE_SECONDS", 600)
    gate, throw = threading.Semaphore(0), thread._throw
    monkeypatch.setattr(thread, "_throw", lambda *target: (throw(*target), gate.release()))

    def dozes(position):
        while gate.acquire():
            pass

    result = t4.match(dozes, "random", 2, seconds=0.05, progress=False)
    assert [row.reason for row in result.faults] == ["It took more than 0.05 s."] * 2
    assert (result.losses, result.elo, result.flags) == (2, -math.inf, [])


def test_a_bot_that_swallows_interrupts_is_named_paused_and_not_called_again(monkeypatch):
    monkeypatch.setattr(thread, "_PATIENCE_SECONDS", 0.1)
    calls = []

    def greedy(position):
        calls.append(threading.current_thread())
        while True:
            try:
                while True:
                    try:  # noqa: SIM105
                        spins(position)
                    except:  # noqa: E722
                        pass
            except:  # noqa: E722
                pass

    result = t4.match(greedy, "random", 4, seconds=0.2, progress=False)
    assert result.losses == 4
    assert [row[:2] for row in result.flags] == [("greedy", "unstoppable")]
    assert "greedy: It could not be stopped" in repr(result)
    assert "in greedy" in result.tracebacks[0]
    eventually(lambda: sys._current_frames()[calls[0].ident].f_code.co_name == "wait")
    later = t4.tournament([greedy, first, anything], 2, seconds=None, progress=False)
    assert ({row.player for row in later.faults}, len(calls)) == ({"greedy"}, 1)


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
    own = {name for name in vars(thread.Call) if not name.startswith("__")}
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
    game = Driver(t4.Watch(lambda _: gate.wait() and 1, first, seconds=None))
    eventually(bot_threads)
    game.send("setPaused", on=True)
    gate.set()
    eventually(lambda: not bot_threads())
    game.wait()
    assert game.widget.moves == ""


def test_a_fault_pauses_a_watched_game():
    game = Driver(t4.Watch(first, divides, moves="123"))
    game.wait()
    assert game.screen["status"] == "divides (Gold) could not move."
    assert "from_moves('123')" in game.notices
    assert game.screen["paused"]
