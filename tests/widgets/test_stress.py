"""Random commands that race the engine, and widgets by the hundred."""

import base64
import gc
import random
import threading
import time
import tracemalloc
import weakref
from collections import Counter
from contextlib import suppress

import msgspec
import psutil
import pytest

import tiltfour_widget as t4
from tiltfour_widget.engine.search.table import shared_table
from tiltfour_widget.modes.protocol import Screen

from ..helpers.driver import Driver, eventually
from ..oracle import reference

MOVES = "1234567LR"
JUNK = [None, True, -1, 10**30, 0.5, "", "\0\ud800", "4" * 999, [], {}, {"type": "move"}]
FIELDS = {
    "move": list(MOVES),
    "tab": ["solo", "computer", "computer", "friend", "learn", "analyse", "games"],
    "variant": ["tilt", "tilt", "classic"],
    "opponent": ["robo", "cat", "fox", "owl", "casual", "perfect"],
    "on": [True, False],
    "to": ["first", "back", "forward", "last"],
    "path": ["", "4", "44L"],
    "text": ["4453L", "nonsense"],
    "base64": [base64.b64encode(b"1. 4 4").decode()],
    "pane": ["moves", "review", "edit", "share", "play"],
    "index": [0, 1, 4],
    "column": [1, 4],
    "row": [1, 2],
    "disc": list("CG."),
    "color": ["coral", "gold"],
    "held": [True, False],
    "date": ["2026-01-05"],
    "moves": [1, 2],
    "view": ["a", "b"],
    "tilts": [["gold"], ["coral", "gold"]],
    "link": ["nonsense"],
}
COMMANDS = {"move": 150, "undo": 15, "newGame": 3, "hint": 5, "setTab": 5, "poll": 5}
COMMANDS |= dict.fromkeys(["setVariant", "setOpponent", "setTiltPreview", "resume", "hideOffer"], 1)
COMMANDS |= dict.fromkeys(["back", "review", "edit", "useEdit", "promote", "delete", "step"], 1)
COMMANDS |= dict.fromkeys(["goTo", "playLine", "comment", "paste", "openFile", "setPane"], 1)
COMMANDS |= dict.fromkeys(["setThreats", "playFrom", "tryAgain", "paint", "setTurn", "setTilt"], 1)
COMMANDS |= dict.fromkeys(["retry", "previous", "next", "analyse", "setPuzzle", "setLesson"], 1)
COMMANDS |= dict.fromkeys(["choose", "setDate", "setMonth", "practise", "keepThinking"], 1)
COMMANDS |= dict.fromkeys(["setStep", "resetLesson", "restoreLesson", "removeLesson", "today"], 1)
COMMANDS |= dict.fromkeys(["setNextColor", "setHandicap"], 1)
COMMANDS |= dict.fromkeys(["redo", "refresh", "why"], 2)
COMMANDS |= dict.fromkeys(
    ["showGames", "showProgress", "showMistakes", "showLatest", "openNotes"], 1
)
COMMANDS |= dict.fromkeys(["attach", "detach", "join", "leave", "guestGame", "dance"], 1)


def our_threads():
    """But for those of no widget: a grown table's, and an earlier test's unstoppable bot's."""
    ours = [thread for thread in threading.enumerate() if thread.name.startswith("tiltfour")]
    return [
        thread for thread in ours if thread.name not in ("tiltfour-idle", "tiltfour-bot-asleep")
    ]


class Referee:
    """Sees every change under the session's lock, and checks it against the plain-grid rules."""

    def __init__(self, widget):
        self.widget, self.faults, self.counts = widget, [], Counter()
        self.last = widget.start, widget.moves
        widget.observe(self.check, "snapshot")

    def check(self, _):
        start, moves, screen = self.widget.start, self.widget.moves, self.widget.snapshot["screen"]
        (old_start, old_moves), self.last = self.last, (start, moves)
        if self.last == (old_start, old_moves):
            return
        try:
            if start == t4.Position(start.variant):
                expected = reference.diagram(reference.replay(moves, start.variant))
                assert self.widget.position.diagram() == expected
            if screen["kind"] == "play":
                assert screen["board"]["rows"] == self.widget.position.rows()
                if threading.current_thread().name == "tiltfour-worker":
                    assert (start, moves[:-1]) == (old_start, old_moves)
                    assert screen["seats"][self.widget.position.turn.other]["opponent"]
                    self.counts["replies"] += 1
        except Exception as error:  # noqa: BLE001 - the session would swallow it
            self.faults.append((old_moves, moves, error))


def act_at_random(game, dice, counts):
    widget, roll = game.widget, dice.random()
    (kind,) = dice.choices(list(COMMANDS), list(COMMANDS.values()))
    fields = {name: dice.choice(values) for name, values in FIELDS.items()}
    moves, screen = widget.moves, game.screen
    if roll < 0.04:
        with suppress(TypeError, ValueError):
            wanted = [moves + fields["move"], moves[:-2], "4453L", dice.choice(JUNK)]
            widget.moves = dice.choice(wanted)
    elif roll < 0.045:
        widget.position = t4.Position.from_moves("44", fields["variant"])
    elif roll < 0.06:
        game.post(dice.choice(JUNK))
        assert widget.moves == moves
    elif roll < 0.12:
        game.send(kind, **{name: dice.choice(JUNK) for name in fields})
    elif roll < 0.18:
        game.send("move", move=fields["move"], revision=widget.snapshot["revision"] - 1)
        assert widget.moves == moves
    else:
        game.send(kind, **fields)
        if kind == "move" and screen["kind"] == "play":
            is_legal = fields["move"] in screen["board"]["legal"]
            assert widget.moves == moves + fields["move"] * is_legal
            counts["clicks"] += is_legal


@pytest.mark.slow
def test_ten_thousand_random_commands_race_the_engine(caplog):
    game, dice = Driver(t4.TiltFour(seed=0)), random.Random(0)
    referee, kinds = Referee(game.widget), set()
    screens = {each.__struct_config__.tag: each for each in Screen.__subclasses__()}
    for count in range(10_000):
        with game.widget._session.lock:  # so that what was seen is what is acted on
            act_at_random(game, dice, referee.counts)
            kinds.add(game.screen["kind"])
            assert "That failed" not in game.notices
            msgspec.convert(game.screen, screens[game.screen["kind"]])  # it keeps to its type
        time.sleep(dice.choice([0, 0, 0, 0.002]))
        if count % 50 == 0 and game.screen.get("opponent") not in (None, "perfect"):
            game.send("attach", view="a")
            game.wait()
            assert not game.screen["thinking"]
    game.widget.close()
    eventually(lambda: not our_threads())
    assert (referee.faults, caplog.records) == ([], [])
    assert kinds == {"play", "analysis", "editor", "puzzle", "lesson", "games", "progress", "why"}
    assert min(referee.counts["clicks"], referee.counts["replies"]) > 100


def open_and_close(count):
    makers = [
        t4.TiltFour,
        lambda: t4.Play("owl", color="gold"),
        lambda: t4.Play(None),
        lambda: t4.Analysis("1LR7"),
        lambda: t4.Watch("cat", "fox"),
        t4.Puzzles,
        t4.Tutorial,
    ]
    gone = []
    for index in range(count):
        game = Driver(makers[index % len(makers)]())
        game.send("attach", view="a")
        game.send("invite")
        game.widget.close()
        gone += [
            weakref.ref(game.widget),
            weakref.ref(game.widget._session),
            weakref.ref(game.widget.layout),
        ]
    del game
    eventually(lambda: not our_threads())
    gc.collect()
    return [each() for each in gone if each()]


def test_two_hundred_widgets_leave_nothing_behind():
    shared_table().wait_until_ready()
    open_and_close(14)
    process = psutil.Process()
    sockets, files = len(process.net_connections("all")), len(process.open_files())
    tracemalloc.start()
    try:
        assert open_and_close(100) == []
        halfway = tracemalloc.get_traced_memory()[0]
        assert open_and_close(100) == []
        growth = tracemalloc.get_traced_memory()[0] - halfway
    finally:
        tracemalloc.stop()
    assert growth < 100_000  # one widget's snapshot alone is larger than its share of this
    assert len(process.net_connections("all")) <= sockets
    assert len(process.open_files()) <= files


@pytest.mark.parametrize(
    "make",
    [
        lambda: t4.Analysis("1LR7"),
        lambda: t4.Play("perfect", moves="1LR7", color="gold"),
        lambda: t4.Watch("cat", "fox"),
    ],
)
def test_a_widget_whose_last_view_has_gone_runs_no_thread(make):
    game = Driver(make())
    game.send("attach", view="a")
    assert game.widget.snapshot["pending"]
    game.send("detach", view="a")
    assert not game.widget.snapshot["pending"]
    eventually(lambda: not our_threads())
    game.send("attach", view="b")
    assert game.widget.snapshot["pending"]
    game.widget.close()
