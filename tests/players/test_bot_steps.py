"""A bot as `Steps`: with no threads, and closed early."""

import threading

import pytest

from tiltfour_widget import Position
from tiltfour_widget.engine.engine import Engine
from tiltfour_widget.players.bots import bot
from tiltfour_widget.players.bots import function as function_player
from tiltfour_widget.players.roster import player_for
from tiltfour_widget.support.steps import finish

from ..helpers.platforms import forbid_threads


def test_without_threads_a_bot_is_called_in_place_and_judged_afterwards(monkeypatch):
    forbid_threads(monkeypatch)

    class Clock:
        now = 0

        def perf_counter(self):
            return self.now

    monkeypatch.setattr(function_player, "time", clock := Clock())

    def slow(_):
        clock.now += 11
        return 4

    def interrupted(_):
        raise KeyboardInterrupt

    def move_of(function, seconds=10):
        player = player_for(function, 0, seconds)
        return finish(player.choose(Position(), Engine(has_threads=False))).move

    assert move_of(slow, seconds=12) == "4"
    with pytest.raises(bot.BotError, match="took more than 10 s"):
        move_of(slow)
    with pytest.raises(bot.BotError, match="raised ZeroDivisionError") as raised:
        move_of(lambda _: 1 // 0)
    assert "function.py" not in raised.value.trace
    with pytest.raises(KeyboardInterrupt):
        move_of(interrupted)


def test_closing_a_bots_steps_interrupts_it():
    has_begun, was_interrupted = threading.Event(), threading.Event()

    def spins(_):
        try:
            has_begun.set()
            while True:
                pass
        finally:
            was_interrupted.set()

    steps = player_for(spins, 0, None).choose(Position(), Engine())
    next(steps)
    has_begun.wait()
    steps.close()
    assert was_interrupted.wait(30)
