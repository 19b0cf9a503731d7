"""How far `grade` tells players apart, and how its order agrees with a tournament's."""

import random
import statistics
import sys
import time

import pandas as pd

import tiltfour_widget as t4
from tiltfour_widget.puzzles.tactics import can_win_now, short_wins


def centre(position):
    return next(move for move in "4352617" if move in position.legal_moves)


def greedy(position):
    return random.choice(short_wins(position, 1) or position.legal_moves)


def careful(position):
    safe = [move for move in position.legal_moves if not can_win_now(position.play(move))]
    return random.choice(short_wins(position, 1) or safe or position.legal_moves)


PLAYERS = {"centre": centre, "greedy": greedy, "careful": careful}
PLAYERS |= {f"depth {n}": t4.opponent("alphabeta", depth=n) for n in (1, 2, 3, 4)}
PLAYERS |= {name: name for name in ("random", "robo", "cat", "fox", "owl")}

if __name__ == "__main__":
    for variant in sys.argv[1:] or t4.Variant:
        league = t4.tournament(PLAYERS, 20, seed=0, variant=variant, progress=False)
        table = pd.DataFrame(league.standings).set_index("player")[["score"]]
        began = time.process_time()
        chance = t4.grade("random", seed=0, variant=variant, progress=False).chance
        print(f"{variant}: chance {chance:.0%}; one exam takes {time.process_time() - began:.1f} s")
        for seed in range(3):
            settings = {"seed": seed, "variant": variant, "progress": False}
            table[seed] = [t4.grade(PLAYERS[name], **settings).rate for name in table.index]
        agreements = table.rank().corr()["score"].iloc[1:]
        print(table.round(2), f"\nRank correlation: {statistics.mean(agreements):.2f}", end=" ")
        print(f"({min(agreements):.2f} to {max(agreements):.2f})", flush=True)
