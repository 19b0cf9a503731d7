"""What keeping games costs, with a large library: `python -m tests.benchmarks.saving [FOLDER]`.

The yardstick is a game file written at each move, which is how earlier releases saved.
"""

import os
import random
import statistics
import sys
import tempfile
import time
from pathlib import Path

import tiltfour_widget as t4
from tiltfour_widget.coaching.results import results_from
from tiltfour_widget.modes.context import Context
from tiltfour_widget.modes.library.recording import Recording, Setting
from tiltfour_widget.rules.history import History
from tiltfour_widget.storage.record import Record
from tiltfour_widget.support.steps import finish
from tiltfour_widget.widgets.platforms import new_platform

GAMES, TIMED_GAMES = 10_000, 60
TAGS = {"Opponent": "owl", "Side": "coral", "Helped": "no", "FromEmptyBoard": "yes"}


def random_game(dice):
    history = History.of(t4.Position())
    while not history.position.outcome:
        history = history.play(dice.choice(history.position.legal_moves))
    return history


def milliseconds(action, *arguments):
    began = time.perf_counter()
    action(*arguments)
    return (time.perf_counter() - began) * 1000


def median_of_five(action):
    return statistics.median(milliseconds(action) for _ in range(5))


def main(folder):
    os.environ["TILTFOUR_HOME"] = str(folder)
    context, dice = Context(new_platform()), random.Random(0)
    library, setting = context.store.library, Setting("computer", t4.Color.CORAL, "owl")
    blank = {"kind": "computer", "began": "2026-12-01T00:00:00+00:00"}
    library.add(
        Record(**blank).against("owl", t4.Color.CORAL).with_line(random_game(dice))
        for _ in range(GAMES)
    )

    def as_a_file(line):
        t4.Game(line.moves, line.start, TAGS).save(folder / "game.t4")

    in_library, in_file = [], []
    for _ in range(TIMED_GAMES):
        game, recording = random_game(dice), Recording(context)
        for line in map(game.first, range(1, len(game.moves) + 1)):
            in_library.append(milliseconds(recording.save, line, setting, True))
            in_file.append(milliseconds(as_a_file, line))
    ours, theirs = statistics.median(in_library), statistics.median(in_file)
    print(f"A move's save: {ours:.2f} ms, against {theirs:.2f} as a file: {ours / theirs:.2f}x")
    print(f"my_games(): {median_of_five(t4.my_games):.0f} ms")
    print(f"A new widget: {median_of_five(lambda: t4.TiltFour().close()):.0f} ms")
    for position in game.positions[4], game.positions[-2]:
        took = median_of_five(lambda at=position: finish(results_from(library, at)))
        print(f"Own results at ply {position.ply}: {took:.0f} ms")
    return ours <= theirs


if __name__ == "__main__":
    with tempfile.TemporaryDirectory(dir=[*sys.argv, None][1]) as temporary:
        sys.exit(not main(Path(temporary)))
