"""The sizes of exported pages: python -m tests.benchmarks.pages"""

import json
import time

import tiltfour_widget as t4
from tiltfour_widget.engine.engine import default_engine

from ..helpers import games


def report(name, makers):
    sizes, times = [], []
    for make in makers:
        began = time.perf_counter()
        sizes.append(len(make().encode()) / 1000)
        times.append(time.perf_counter() - began)
    print(f"{name}: {min(sizes):.0f} to {max(sizes):.0f} kB, at most {max(times):.2f} s")


def main():
    engine, game = default_engine(), games.ordinary()
    engine.load()
    report("A game of 40 moves", [game.to_html])
    report("The same in a cell", [game._repr_html_])
    report("The same as a Replay's state", [lambda: json.dumps(t4.Replay(game).get_state())])
    report("The same with values", [lambda: game.to_html(values=True)])
    report("A tree of 1,000 nodes", [games.large().to_html])
    days = [t4.daily_puzzles(f"2027-01-{day:02}") for day in range(1, 11)]
    report("50 daily puzzles", [puzzle.to_html for day in days for puzzle in day])
    wins = [t4.Puzzle(*row[:2]) for row in t4.rated_puzzles() if row.win_in == 5][::35]
    report("20 rated wins in five", [puzzle.to_html for puzzle in wins])


if __name__ == "__main__":
    main()
