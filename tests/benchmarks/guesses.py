"""How often the best-looking move keeps the result: `python -m tests.benchmarks.guesses [COUNT]`.

The positions have no tilts and 8 to 14 discs, come from seeded games, are not lost, and take more
than 100,000 nodes to prove. The heuristic search gets 0.1 s.
"""

import itertools
import sys
from collections import Counter

from tiltfour_widget import Position
from tiltfour_widget.engine.engine import default_engine
from tiltfour_widget.engine.limits import Limits
from tiltfour_widget.engine.search.bounds import LOSS, WIN, deepest_question
from tiltfour_widget.engine.search.exact import Search, in_tie_order
from tiltfour_widget.engine.search.heuristic import estimate_moves
from tiltfour_widget.engine.search.workers import DEFAULT_POOL
from tiltfour_widget.support.steps import finish

from .early_tilts import early_tilt_game

EXACT = Limits(threads=1, book=False)


def hard_positions(engine):
    """Each with the question that a move must answer to keep its result."""
    for seed in itertools.count():
        moves = early_tilt_game(seed)
        for ply in range(10 + seed % 3, 17, 3):
            position, before = Position.from_moves(moves[:ply]), engine.nodes
            if not position.tilts:
                bounds = finish(engine.bounds(position, EXACT, with_distance=False))
                about = WIN if bounds.distance else LOSS
                if engine.nodes - before > 100_000 and bounds.distance % 2 == about:
                    yield position, deepest_question(position, about)


def main(count=100):
    engine, kept = default_engine(), Counter()
    for position, goal in itertools.islice(hard_positions(engine), int(count)):
        moves, search = in_tie_order(position), Search(DEFAULT_POOL, EXACT)
        orders = {
            "The most central move": moves,
            "The heuristic": finish(
                engine.rank(position, moves, Limits(seconds=0.1), margin=0)
            ).scores,
            "The network": finish(estimate_moves(search, position, moves)).values,
        }
        for name, (move, *_) in orders.items():
            kept[name] += len(finish(engine.good_moves(position, [move], goal, EXACT)))
    for name, times in kept.items():
        print(f"{name:24} {times} of {count}")


if __name__ == "__main__":
    main(*sys.argv[1:])
