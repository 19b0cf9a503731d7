"""How the characters score against each other: `python -m tests.benchmarks.ladder [GAMES]`."""

import random
import statistics
import sys
import time

import tiltfour_widget as t4

PAIRINGS = [
    ("robo", "random", "tilt"),
    ("beginner", "robo", "tilt"),
    ("cat", "robo", "tilt"),
    ("fox", "cat", "tilt"),
    ("owl", "fox", "tilt"),
    ("owl", "cat", "tilt"),
    ("casual", "random", "classic"),
    ("strategic", "casual", "classic"),
]


def beginner(position, dice):
    """Never tilts or plans: completes a four, blocks the other side's, or drops anywhere."""

    def winning_drops(each):
        ends = {move: each.play(move).outcome for move in each.legal_moves if not move.is_tilt}
        return [move for move, outcome in ends.items() if outcome and outcome.winner]

    drops = [move for move in position.legal_moves if not move.is_tilt]
    move = dice.choice(winning_drops(position) or drops)
    blocks = [each for each in winning_drops(position.play(move)) if each != move]
    return blocks[0] if blocks else move


def player(name, seed):
    dice = random.Random(seed)
    if name == "random":
        return lambda position: dice.choice(position.legal_moves)
    if name == "beginner":
        return lambda position: beginner(position, dice)
    return t4.opponent(name, seed)


def play_game(coral, gold, start=None, seconds=None):
    """The moves and the final position. `seconds` collects each colour's thinking times."""
    position, moves = start or t4.Position(), ""
    while not position.outcome:
        began = time.perf_counter()
        moves += (coral if position.turn == "coral" else gold)(position)
        if seconds:
            seconds[position.turn].append(time.perf_counter() - began)
        position = position.play(moves[-1])
    return moves, position


def report(name, rival, variant, games):
    scores, times, tilt_plies, tilt_wins, distinct = [], [], [], 0, set()
    for seed in range(games):
        side = list(t4.Color)[seed % 2]
        players = {side: player(name, seed), side.other: player(rival, seed)}
        seconds = {side: times, side.other: []}
        moves, end = play_game(players["coral"], players["gold"], t4.Position(variant), seconds)
        scores.append({side: 1, None: 0.5}.get(end.outcome.winner, 0))
        tilts = [ply for ply in range(seed % 2, len(moves), 2) if moves[ply] in "LR"]
        tilt_wins += scores[-1] == 1 and tilts == [len(moves) - 1]
        tilt_plies += [ply + 1 for ply in tilts]
        distinct.add(moves)
    error = 1.96 * statistics.stdev(scores) / games**0.5
    print(
        f"{name} against {rival}: {statistics.mean(scores):.1%} ± {error:.1%}, "
        f"{len(distinct)} different games, slowest move {max(times):.3f} s, "
        f"tilted in {len(tilt_plies)} (median ply {statistics.median(tilt_plies or [0])}), "
        f"won by tilting {tilt_wins}",
        flush=True,
    )


if __name__ == "__main__":
    t4.opponent("owl")(t4.Position())
    for pairing in PAIRINGS:
        report(*pairing, games=int(sys.argv[1]) if sys.argv[1:] else 200)
