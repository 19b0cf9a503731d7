"""How many real mistakes get an idea: `python -m tests.benchmarks.explanations [GAMES [SECONDS]]`.

A real mistake is a move, played in a seeded game, that is proved to change the result. It is long
if it loses after more than 8 plies, or draws a won game. The tests' own checks judge whether an
idea is specific. `--read N` prints N seeded explanations with their boards instead.
"""

import argparse
import itertools
import random
import statistics
import time
from collections import Counter, defaultdict

import tiltfour_widget as t4
from tiltfour_widget.coaching import claims
from tiltfour_widget.coaching.contrasts import Contrasts
from tiltfour_widget.coaching.explanation import EXPLAIN_SECONDS
from tiltfour_widget.coaching.ideas import Idea, ideas_of
from tiltfour_widget.coaching.lines import LineSearch
from tiltfour_widget.coaching.reasons import account_of
from tiltfour_widget.engine.engine import default_engine
from tiltfour_widget.engine.limits import Limits
from tiltfour_widget.support.steps import finish

from ..coaching.contrast_checks import CONTRASTS, Ideas
from ..coaching.grid import drops, open_fours, solved
from .ladder import play_game, player

PLAYERS = ["beginner", "robo", "cat", "fox", "owl"]
SHORT = "A four or a trap"


def mistakes(games):
    """Each once, with its position and whether it is long. One game in four is classic."""
    seen = set()
    pairings = itertools.cycle(itertools.product(PLAYERS, repeat=2))
    for seed, (coral, gold) in zip(range(games), pairings, strict=False):
        start = t4.Position("tilt" if seed % 4 else "classic")
        moves, _ = play_game(player(coral, seed), player(gold, seed + games), start)
        positions = [*itertools.accumulate(moves, t4.Position.play, initial=start)]
        values = [t4.solve(each, 0.3, progress=False) for each in positions]
        for position, move, before, after in zip(
            positions, moves, values, values[1:], strict=False
        ):
            is_worse = (before.result, after.result) in {
                ("win", "win"),
                ("win", "draw"),
                ("draw", "win"),
            }
            if is_worse and (position, move) not in seen:
                seen.add((position, move))
                yield position, t4.Move(move), after.result == "draw" or after.no_win_within >= 8


def shares(position, account):
    """For each idea: its line's role, and of how many other moves and other mistakes it is true."""
    ideas, better = Ideas(position), account.lines[1].moves[0]
    for line in account.lines[:2]:
        claim = line.claims[-1] if line.claims else None
        if isinstance(claim, claims.NewThreat) and line.role == "asked" and prevents(account):
            continue  # one idea, told in two halves
        if isinstance(claim, (*CONTRASTS, claims.Exchange)):
            assert ideas.holds(claim, line.moves[0]), (position, claim)
            yield ideas_of(claim, line)[0], line.role, ideas.shares(claim, better)
        elif claim:  # it counts as true of every move that wins, or loses, as soon
            values = solved(position)
            result, plies = values[line.moves[0]]
            groups = [
                [m for m in group if m != line.moves[0]]
                for group in (values, ideas.worse_than(better))
            ]
            alike = {m for m, value in values.items() if value[0] == result and value[1] <= plies}
            yield SHORT, line.role, [len(alike & {*each}) / max(len(each), 1) for each in groups]


def prevents(account):
    return any(isinstance(each, claims.Prevention) for each in account.lines[1].claims)


def keeps_result(position):
    """How often a drop with the most room keeps the best result, and how often any drop does."""
    ideas = Ideas(position)
    room = {move: open_fours(ideas.state, move) for move in drops(ideas.moves)}
    is_good = {move: ideas.ranks[move] == max(ideas.ranks.values()) for move in room}
    roomiest = [is_good[move] for move in room if room[move] == max(room.values())]
    return statistics.mean(roomiest), statistics.mean(is_good.values())


def has_virtue(position, account, is_swapped):
    """Whether the better move is praised against the mistake, or by chance the other way round."""
    moves = [line.worth.move for line in account.lines[:2]]
    values = t4.evaluate_moves(position, progress=False)
    contrasts = Contrasts(LineSearch(default_engine(), Limits()), values, moves[1])
    other, praised = moves[::-1] if is_swapped else moves
    return bool(finish(contrasts.virtue([praised], other)).virtue)


def report(found, seconds):
    counts, by_idea, times, keeps = Counter(), defaultdict(list), [], []
    engine = default_engine()
    for position, move, is_long in found:
        engine.clear_table()
        began = time.perf_counter()
        account = finish(account_of(engine, position, move, Limits(seconds=seconds)))
        times.append(time.perf_counter() - began)
        is_named = any(line.claims for line in account.lines)
        if not is_long:
            counts.update({"short": 1, "short, with an idea": is_named})
            continue
        is_proved = is_named and account.verdict.standing == "mistake"
        named = [*shares(position, account)] if is_proved else []
        specific = {idea: role for idea, role, share in named if max(share) < 1 / 2}
        for idea, _, share in named:
            by_idea[idea].append((max(share) < 1 / 2, *share))
        for group in "long", f"long {position.variant}":
            counts[group] += 1
            counts[f"{group}, with a specific idea"] += bool(specific)
            counts[f"{group}, with one besides room"] += bool(specific.keys() - {Idea.ROOM})
        counts["long, with one about the move played"] += any(
            role == "asked" and max(share) < 1 / 2 for _, role, share in named
        )
        if account.verdict.standing == "mistake":
            counts["long, and the board favours the better move"] += has_virtue(
                position, account, False
            )
            counts["long, and the board favours the mistake"] += has_virtue(position, account, True)
        keeps.append(keeps_result(position))
    for name, count in sorted(counts.items()):
        print(f"{name:45}{count:5}{count / counts[name.partition(',')[0]]:6.0%}")
    print(f"{'Idea':32}{'named':>6}{'specific':>9}{'of other moves':>16}{'of other mistakes':>19}")
    for idea, rows in sorted(by_idea.items(), key=lambda each: -len(each[1])):
        specific, others, wrong = zip(*rows, strict=True)
        means = f"{statistics.mean(others):16.0%}{statistics.mean(wrong):19.0%}"
        print(f"{idea:32}{len(rows):6}{sum(specific):9}{means}")
    roomiest, any_drop = map(statistics.mean, zip(*keeps, strict=True))
    print(f"The roomiest drop keeps the result in {roomiest:.0%}, and any drop in {any_drop:.0%}")
    median, slow = statistics.median(times), statistics.quantiles(times, n=10)[-1]
    print(f"Seconds each: median {median:.3f}, 9 in 10 within {slow:.3f}, worst {max(times):.2f}")


def read(found, count):
    for number, (position, move, is_long) in enumerate(random.Random(0).sample(found, count), 1):
        why = t4.explain(position, move)
        print(f"{number}. {'Long' if is_long else 'Short'}. {position.caption()}", why.ideas)
        print(position.diagram(), why.text, "", sep="\n")


if __name__ == "__main__":
    parser = argparse.ArgumentParser()
    parser.add_argument("games", type=int, nargs="?", default=300)
    parser.add_argument("seconds", type=float, nargs="?", default=EXPLAIN_SECONDS)
    parser.add_argument("--read", type=int)
    given = parser.parse_args()
    if given.read:
        read([*mistakes(given.games)], given.read)
    else:
        report([*mistakes(given.games)], given.seconds)
