"""What `dataset` costs and leaves out: `python -m tests.benchmarks.dataset [POSITIONS]`."""

import sys
import time
from collections import Counter
from unittest.mock import patch

import numpy as np

import tiltfour_widget as t4
from tiltfour_widget.ml import labelling

SPANS = range(1, 6), range(6, 12), range(12, 18), range(18, 24), range(24, 41)
GRADED = 500


def report(variant, count):
    tried, proved = Counter(), Counter()
    values_of_moves = labelling.values_of_moves

    def counting(engine, position):
        values = values_of_moves(engine, position)
        tried[position.ply] += 1
        proved[position.ply] += bool(values)
        return values

    t4.dataset(1, 0, variant=variant, progress=False)  # loads the engine
    began = time.process_time()
    with patch.object(labelling, "values_of_moves", counting):
        data = t4.dataset(count, 0, variant=variant, progress=False)
    print(f"{variant}: {count / (time.process_time() - began):.0f} positions a second")
    positions = [t4.Position.parse(text) for text in data["position"]]
    for span in *SPANS, range(1, 41):
        hard = 1 - sum(proved[ply] for ply in span) / sum(tried[ply] for ply in span)
        share = np.mean([each.ply in span for each in positions])
        print(f"  plies {span[0]} to {span[-1]}: {hard:.0%} too hard; {share:.0%} of the rows")
    results = data["value"].max(1)
    print("  won, drawn, lost:", *(f"{np.mean(results == each):.0%}" for each in (1, 0, -1)))
    is_best = data["value"] == results[:, None]
    chance = is_best.sum(1) / data["action_mask"].sum(1)
    print(f"  a random legal move is a best one: {chance.mean():.1%}")
    print(f"  every move is a best one: {np.mean(chance == 1):.1%}")
    print(f"  in the other rows, a random move is: {chance[chance < 1].mean():.1%}")
    print(f"  with no tilt held: {np.mean([not each.tilts for each in positions]):.0%}")

    both_ways = {*positions, *(each.mirror() for each in positions)}
    graded = t4.grade(lambda at: at.legal_moves[0], GRADED, 0, variant=variant, progress=False)
    shared = sum(t4.Position.parse(each.position) in both_ways for each in graded.records)
    print(f"  of {GRADED} positions of `grade`, with the same seed: {shared} are in it")
    other = t4.dataset(GRADED, 1, variant=variant, progress=False)["position"]
    shared = sum(t4.Position.parse(text) in both_ways for text in other)
    print(f"  of {GRADED} positions of another seed: {shared} are in it")


if __name__ == "__main__":
    for variant in t4.Variant:
        report(variant, int(sys.argv[1]) if sys.argv[1:] else 3000)
