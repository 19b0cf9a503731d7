"""What a move costs in pure Python: `python -m tests.benchmarks.rules`."""

import random
import statistics
import sys
import timeit
from collections import defaultdict

import tiltfour_widget as t4

TARGETS = {"drop": 5, "tilt": 20}  # microseconds
GAMES, ROUNDS = 400, 15


def cases():
    """Every legal move of seeded games, which keep their tilts until the board is nearly full."""
    dice, found = random.Random(0), defaultdict(list)
    for _ in range(GAMES):
        position, quiet = t4.Position(), ["4"]
        while quiet:
            position, quiet = position.play(dice.choice(quiet)), []
            for move in position.legal_moves:
                ends = bool(position.play(move).outcome)
                kind = "tilt" if move.is_tilt else "drop"
                found[kind, "all"].append((position, move))
                if ends:
                    found[kind, "that end the game"].append((position, move))
                elif not move.is_tilt:
                    quiet.append(move)
                if position.ply >= 40:
                    found[kind, "on 40 discs or more"].append((position, move))
    return found


def microseconds(moves):
    def play_all():
        for position, move in moves:
            position.play(move).outcome  # noqa: B018 - part of the cost

    return statistics.median(timeit.repeat(play_all, number=1, repeat=ROUNDS)) / len(moves) * 1e6


if __name__ == "__main__":
    all_met = True
    for (kind, which), moves in sorted(cases().items()):
        cost = microseconds(moves)
        all_met &= cost <= TARGETS[kind]
        print(f"{kind}s, {which}: {cost:.1f} µs (target {TARGETS[kind]}; {len(moves):,} moves)")
    sys.exit(not all_met)
