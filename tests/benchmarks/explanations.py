"""How many real mistakes get a named idea: `python -m tests.benchmarks.explanations [GAMES]`.

A real mistake is a move, played in a seeded game, that is proved to change the result.
"""

import itertools
import statistics
import sys
import time
from collections import Counter, defaultdict

import tiltfour_widget as t4
from tiltfour_widget.coaching import claims
from tiltfour_widget.coaching.explanation import EXPLAIN_SECONDS
from tiltfour_widget.coaching.ideas import ideas_in
from tiltfour_widget.coaching.reasons import account_of
from tiltfour_widget.engine.engine import default_engine
from tiltfour_widget.engine.limits import Limits
from tiltfour_widget.support.steps import finish

from .ladder import play_game, player

PLAYERS = ["beginner", "robo", "cat", "fox", "owl"]
SOON = ["loses in 1 or 2 plies", "loses in 4 plies", "loses in 6 plies"]
ROWS = [*SOON, "loses in 8 plies", "loses later", "draws a won game"]


def mistakes(games):
    """Each once, with its position."""
    seen = set()
    pairings = itertools.cycle(itertools.product(PLAYERS, repeat=2))
    for seed, (coral, gold) in zip(range(games), pairings, strict=False):
        moves, _ = play_game(player(coral, seed), player(gold, seed + games))
        positions = [t4.Position.from_moves(moves[:count]) for count in range(len(moves) + 1)]
        results = [t4.solve(each, 0.3, progress=False).result for each in positions]
        for position, move, before, after in zip(
            positions, moves, results, results[1:], strict=False
        ):
            is_worse = (before, after) in {("win", "win"), ("win", "draw"), ("draw", "win")}
            if is_worse and (position, move) not in seen:
                seen.add((position, move))
                yield position, t4.Move(move)


def row_of(worth):
    if worth.result == "draw":
        return ROWS[-1]
    return ROWS[min(max(worth.moves, 1), 5) - 1] if worth.result else "not proved in time"


def has_quiet_move(made):
    lead_ups = (claim for claim in made if isinstance(claim, claims.LeadUp))
    return any(not each.threats for claim in lead_ups for each in claim.exchanges)


def main(games):
    rows, ideas, seconds = defaultdict(list), Counter(), []
    engine, limits = default_engine(), Limits(seconds=EXPLAIN_SECONDS)
    for position, move in [*mistakes(games)]:
        engine.clear_table()
        began = time.perf_counter()
        made, _ = finish(account_of(engine, position, move, limits))
        seconds.append(time.perf_counter() - began)
        named = ideas_in(made)
        ideas.update(named)
        rows[row_of(made[0].worth)].append((bool(named), bool(named) and not has_quiet_move(made)))
    rows["all within 7 plies"] = [each for name in SOON for each in rows[name]]
    print(f"{'The mistake':24}{'count':>6}{'named':>8}{'with no quiet move':>20}")
    for name in dict.fromkeys([*ROWS, *rows]):
        if found := rows[name]:
            named, direct = (statistics.mean(column) for column in zip(*found, strict=True))
            print(f"{name:24}{len(found):6}{named:8.0%}{direct:20.0%}")
    print(*(f"{count:5}  {idea}" for idea, count in ideas.most_common()), sep="\n")
    median, slow = statistics.median(seconds), statistics.quantiles(seconds, n=10)[-1]
    print(f"Seconds each: median {median:.3f}, 9 in 10 within {slow:.3f}, worst {max(seconds):.2f}")


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 1000)
