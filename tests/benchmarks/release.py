"""This checkout against a release: `python -m tests.benchmarks.release COMMIT [PART ...]`.

A part is `start`, `steps`, `games`, or a file of solved positions as `FILE[:COUNT]`; by default all
are run. Each side searches on one thread. They take turns, so that a busy spell slows both.
"""

import os
import random
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from .sides import both_sides, package_folder

SETS = "tests/oracle/tilt-opening.txt", "tests/oracle/tilt-middle.txt"
GAMES, CHARACTERS = 24, ("robo", "cat", "fox", "owl")

FIRST_MOVE = """
import time; began = time.perf_counter()
import tiltfour_widget as t4
t4.opponent("owl", 1)(t4.Position.from_moves("4"))
seconds = time.perf_counter() - began
import psutil; print(seconds, psutil.Process().memory_info().rss / 2**20)
"""
FIRST_STEP = """
import time, tiltfour_widget as t4
env = t4.VectorEnv(1024); began = time.perf_counter()
env.reset(); env.step([3] * 1024); print(time.perf_counter() - began)
"""


def report(name, old, new, unit):
    print(f"{name:32} {old:8.3g} {unit:3} {new:8.3g} {unit:3} {old / new:7.2f}x", flush=True)


def _after_an_install(folder):
    """The figures that both programs print, each in a new process with an empty cache folder."""
    figures = []
    for code in FIRST_MOVE, FIRST_STEP:
        with tempfile.TemporaryDirectory() as cache:
            command, variables = [sys.executable, "-c", code], {"TILTFOUR_CACHE": cache}
            printed = subprocess.check_output(command, cwd=folder, env=os.environ | variables)
        figures += map(float, printed.split())
    return figures


def compare_starts(sides):
    folders = [side.apply(package_folder) for side in sides]
    for folder in folders:  # as pip does
        subprocess.run([sys.executable, "-m", "compileall", "-q", folder / "tiltfour_widget"])
    rounds = [[*map(_after_an_install, folders)] for _ in range(3)]
    rows = ("Import to Owl's first move", "s"), ("Memory after it", "MiB"), ("First step", "s")
    for index, (name, unit) in enumerate(rows):
        both = (statistics.median(each[side][index] for each in rounds) for side in (0, 1))
        report(name, *both, unit)


def _microseconds_a_step(variant):
    from .vector_env import STEPS, ours

    play = ours(variant)[1]
    began = time.perf_counter()
    play()
    return (time.perf_counter() - began) / STEPS * 1e6


def compare_steps(sides):
    for variant in "tilt", "classic":
        rounds = [[side.apply(_microseconds_a_step, [variant]) for side in sides] for _ in range(9)]
        report(f"A step of VectorEnv, {variant}", *map(min, zip(*rounds, strict=True)), "µs")


def _start_afresh():
    import tiltfour_widget as t4

    t4.set_table_size()


def _game_of_characters(seed):
    import tiltfour_widget as t4

    rng, moves = random.Random(seed), ""
    players = [t4.opponent(name, seed) for name in rng.choices(CHARACTERS, k=2)]
    while not (position := t4.Position.from_moves(moves)).outcome:
        moves += players[len(moves) % 2](position)
    return moves


def _proved_in_a_second(moves):
    """Whether every move's result is, and whether every distance."""
    import tiltfour_widget as t4

    position = t4.Position.from_moves(moves)
    values = t4.evaluate_moves(position, 1, threads=1, progress=False).values()
    has_results = all(each.result or each.wins_within or each.loses_within for each in values)
    return has_results, all(each.plies is not None for each in values)


def compare_games(sides):
    """Each position by itself, with the books and an empty table."""
    found = [[], []]
    for moves in map(_game_of_characters, range(GAMES)):
        for ply in range(len(moves)):
            for side, own in zip(sides, found, strict=True):
                side.apply(_start_afresh)
                own.append(side.apply(_proved_in_a_second, [moves[:ply]]))
    for index, name in enumerate(["result", "distance"]):
        shares = (f"{statistics.mean(each[index] for each in own):12.1%}" for own in found)
        print(f"{f'Every {name} in 1 s, of {len(found[0])}':29}", *shares, flush=True)


def _timed_solve(moves, variant):
    import tiltfour_widget as t4

    position, began = t4.Position.from_moves(moves, variant), time.perf_counter()
    plies = t4.solve(position, threads=1, book=False, progress=False).plies
    return time.perf_counter() - began, plies


def compare_set(sides, name):
    """With no book, and a table that is new for each set."""
    from tiltfour_widget.workshop.position_files import read_cases

    file, _, count = name.partition(":")
    cases = read_cases(Path(file), int(count) if count else None)
    totals = [0.0] * len(sides)
    for side in sides:
        side.apply(_start_afresh)
    for case in cases:
        for index, side in enumerate(sides):
            seconds, plies = side.apply(_timed_solve, (case.moves, str(case.position.variant)))
            if plies != case.plies:
                sys.exit(f"{case.moves} gave {plies} plies, not {case.plies}")
            totals[index] += seconds
    report(Path(name).name, *totals, "s")


def main(commit, *parts):
    named = {"start": compare_starts, "steps": compare_steps, "games": compare_games}
    with both_sides(commit) as sides:
        print(f"{commit:>41} {'now':>12}")
        for part in parts or (*named, *SETS):
            if part in named:
                named[part](sides)
            else:
                compare_set(sides, part)


if __name__ == "__main__":
    main(*sys.argv[1:])
