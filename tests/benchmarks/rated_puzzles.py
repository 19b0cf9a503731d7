"""How the puzzles' ratings agree with the length of the win and the number of tempting moves.

With `--check` it proves every puzzle again.
"""

import statistics
import sys

import pandas as pd

import tiltfour_widget as t4
from tiltfour_widget.coaching.fours import fours_of, safe_moves

from ..coaching.test_rated_puzzles import check


def tempting(row):
    """Wrong moves that threaten four, and do not lose at once."""
    mover, wrong = row.position.turn, {*safe_moves(row.position)} - {*row.solutions}
    return sum(bool(fours_of(row.position.play(move), mover)) for move in wrong)


if __name__ == "__main__":
    rows = t4.rated_puzzles()
    wins = pd.DataFrame([(r.rating, r.win_in, tempting(r)) for r in rows if r.win_in])
    wins.columns = "rating", "length", "tempting"
    print("Rank correlation with the rating:", wins.rank().corr()["rating"].round(2).to_dict())
    by_length = wins[wins.length > 1].groupby("length")
    within = [each.rank().corr().rating.tempting for _, each in by_length]
    print(f"With tempting moves, within one length: {min(within):.2f} to {max(within):.2f}")
    print("Medians:", wins.groupby("length").rating.median().to_dict(), end=", defences ")
    print(statistics.median(row.rating for row in rows if not row.win_in))
    if "--check" in sys.argv:
        for row in rows:
            check(row)
        print(f"All {len(rows):,} are right.")
