"""Independent answers to test against: plain-grid rules, edge cases and solved positions."""

import json
import random
from collections import Counter
from functools import cache
from pathlib import Path

from hypothesis import strategies

from tiltfour_widget import Position

from . import reference

FOLDER = Path(__file__).parent
CASES = json.loads((FOLDER / "cases.json").read_text())
VARIANTS = ["tilt", "classic"]


@strategies.composite
def games(draw, variant):
    """The moves of a game. Half of them put off the end for as long as they can."""
    state, moves, lasting = reference.start(variant), "", draw(strategies.booleans())
    for pick in draw(strategies.lists(strategies.integers(0, 62), min_size=51, max_size=51)):
        if legal := reference.legal_moves(state):
            quiet = [move for move in legal if lasting and not reference.play(state, move).result]
            moves += (quiet or legal)[pick % len(quiet or legal)]
            state = reference.play(state, moves[-1])
    return moves


def careful_game(seed, variant, plies, tilt_odds=0.3):
    """That many random moves, after which the game goes on and no move wins at once."""
    dice = random.Random(seed)
    for _ in range(5000):
        position, moves = Position(variant), ""
        while len(moves) < plies:
            quiet = [move for move in position.legal_moves if not position.play(move).outcome]
            if not quiet:
                break
            moves += dice.choices(quiet, [tilt_odds if move in "LR" else 1 for move in quiet])[0]
            position = position.play(moves[-1])
        endings = [position.play(move).outcome for move in position.legal_moves]
        if len(moves) == plies and not any(end and end.winner == position.turn for end in endings):
            return moves
    raise AssertionError("no such game was found")


def can_win_at_once(state):
    return bool(reference.winning_moves(state, 1))


def move_value(state, move):
    """(result, plies) for the mover by exhaustive minimax, counting that move."""
    after = reference.play(state, move)
    if after.result:
        return {state.turn: ("win", 1), "draw": ("draw", 0)}.get(after.result, ("loss", 1))
    result, plies = value(after)
    return {"win": ("loss", plies + 1), "loss": ("win", plies + 1), "draw": ("draw", 0)}[result]


@cache
def value(state):
    if can_win_at_once(state):
        return "win", 1
    return max((move_value(state, move) for move in reference.legal_moves(state)), key=preference)


def preference(result_and_plies):
    result, plies = result_and_plies
    return {"win": 100 - plies, "draw": 0, "loss": plies - 100}[result]


def assert_move_counts(variant, start, successors):
    level, sequences, distinct = Counter([start]), [], []
    for _ in CASES["move_sequences_by_depth"][variant]:
        level, before = Counter(), level
        for position, ways in before.items():
            for after in successors(position):
                level[after] += ways
        sequences.append(level.total())
        distinct.append(len(level))
    assert sequences == CASES["move_sequences_by_depth"][variant]
    assert distinct == CASES["distinct_positions_by_depth"][variant]
