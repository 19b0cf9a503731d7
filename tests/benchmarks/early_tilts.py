"""What stays unproven after early tilts: `python -m tests.benchmarks.early_tilts COMMIT [GAMES]`.

In each seeded game Cat plays Fox, and both are made to tilt within the first 11 plies. This
checkout and a release each get one thread and no proof cache. They review each game in 6 s, and
analyse each position from the first tilt to ply 16 for one second with an empty table.
"""

import random
import sys
from collections import Counter

from .sides import both_sides

RANDOM_PLIES = 2
REVIEW_SECONDS, ANALYSIS_SECONDS, LAST_ANALYSED_PLY = 6, 1, 16


def early_tilt_game(seed):
    import tiltfour_widget as t4

    rng = random.Random(seed)
    while True:
        second = rng.randint(3, 10)
        tilts = rng.randrange(second - 1, 0, -2), second  # one for each player
        position, moves = t4.Position(), ""
        players = [t4.opponent(name, seed=seed) for name in ("cat", "fox")]
        while not position.outcome:
            move = players[(position.ply + seed) % 2](position)
            if position.ply in tilts:
                move = rng.choice("LR")
            elif move.is_tilt or position.ply < RANDOM_PLIES:
                move = rng.choice("12334445567")
            position, moves = position.play(move), moves + str(move)
        if position.ply > LAST_ANALYSED_PLY:
            return moves


def _unproven_plies(moves):
    import tiltfour_widget as t4

    t4.set_table_size()
    rows = t4.review(moves, seconds=REVIEW_SECONDS, threads=1)
    return [row.ply - 1 for row in rows if row.verdict == "unproven"]


def _proves_no_move(moves):
    """Moves that lose within two plies are seen at a glance, and do not count."""
    import tiltfour_widget as t4

    t4.set_table_size()
    position = t4.Position.from_moves(moves)
    values = t4.evaluate_moves(position, ANALYSIS_SECONDS, threads=1, progress=False).values()
    found = [each for each in values if each.result or each.wins_within or each.loses_within]
    return len(found) < len(values) and all(each.loses_within == 2 for each in found)


def _group(moves, ply):
    return 2 - sum(move in "LR" for move in moves[:ply]), min(ply // 4 * 4, LAST_ANALYSED_PLY)


def _print(title, names, counts):
    print(f"{title:24}{'of':>9}", *(f"{name:>8}" for name in names))
    for held, ply in sorted(counts[0], key=lambda group: (-group[0], group[1])):
        plies = f"{ply}+" if ply == LAST_ANALYSED_PLY else f"{ply}-{ply + 3}"
        label = f"{held} tilts held, ply {plies}"
        print(f"{label:24}", *(f"{each[held, ply]:8}" for each in counts))
    print(f"{'All':24}", *(f"{each.total():8}" for each in counts))


def main(commit, games=12):
    verdicts, blanks = ([Counter() for _ in range(3)] for _ in range(2))
    with both_sides(commit) as sides:
        for moves in map(early_tilt_game, range(int(games))):
            verdicts[0].update(_group(moves, ply) for ply in range(len(moves)))
            for side, count in zip(sides, verdicts[1:], strict=True):
                count.update(_group(moves, ply) for ply in side.apply(_unproven_plies, (moves,)))
            for ply in range(LAST_ANALYSED_PLY):
                if (group := _group(moves, ply))[0] < 2:
                    blanks[0][group] += 1
                    for side, count in zip(sides, blanks[1:], strict=True):
                        count[group] += side.apply(_proves_no_move, (moves[:ply],))
    _print("Unproven verdicts", [commit, "now"], verdicts)
    _print("No move proved", [commit, "now"], blanks)


if __name__ == "__main__":
    main(*sys.argv[1:])
