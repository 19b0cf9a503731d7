"""Blunders, good finds, and the order of a game's moments."""

import random
from collections import Counter

import pytest

import tiltfour_widget as t4
from tiltfour_widget.coaching.blunders import find_tactics
from tiltfour_widget.coaching.moments import quick_review
from tiltfour_widget.engine.engine import default_engine
from tiltfour_widget.rules.history import History
from tiltfour_widget.support.steps import finish

IGNORED_THREE = "4L45325425641474"
MISSED_TWICE = "41414256314"
NEVER = 99


def moments(moves):
    return finish(quick_review(default_engine(), History.of(t4.Position(), moves)))


def blunders(moves, **given):
    return {row.ply: row.blunder for row in t4.review(moves, **given) if row.blunder}


@pytest.mark.parametrize("seconds", [0, 5])
def test_a_blunder_needs_no_change_of_result_and_no_time(seconds):
    assert blunders(IGNORED_THREE, seconds=seconds) == {13: "allowed loss", 15: "allowed loss"}
    found = blunders(MISSED_TWICE, seconds=seconds, variant="tilt")
    assert [ply for ply, kind in found.items() if kind == "missed win"] == [7, 9]


def test_what_a_person_can_fix_comes_first_then_deep_mistakes_then_praise():
    assert [(each.number, each.words(t4.Color.CORAL)) for each in moments(IGNORED_THREE)] == [
        (8, "After your column 7, Gold could make four."),
        (7, "After your column 1, Gold could force a win in 5 moves."),
        (6, "Your column 6 threw away a long win, which was hard to see."),
        (7, "Well played: Gold's column 4 forced a win in 5 moves."),
    ]
    labels = [each.label for each in moments(MISSED_TWICE)]
    assert labels[:3] == ["Missed a four", "Missed a four", "Allowed a four"]


def test_a_win_that_was_begun_and_not_carried_out_gets_no_praise():
    def praised(moves):
        return [each.index for each in moments(moves) if each.kind == "find" and each.length]

    assert (praised("42254R31311"), praised("42254R3131")) == ([], [])
    won = "42254R3131" + "".join(t4.solve("42254R3131").line)
    assert [index % 2 for index in praised(won)] == [0]


def late_games():
    """Late, so that the solver gives every move's exact value quickly. Half the moves are best."""
    for seed in range(24):
        dice = random.Random(seed)
        start = t4.daily_puzzles(f"2027-03-{seed + 1:02}")[3].position
        history = History.of(
            start if seed % 4 else t4.Position.from_moves("434534455733", "classic")
        )
        while not (position := history.position).outcome:
            best = t4.solve(position, threads=1).best_move
            history = history.play(dice.choice([best, dice.choice(position.legal_moves)]))
        yield history
    yield History.of(t4.Position.from_moves("364544343356"), "65R23335567544445242667655")


def test_every_blunder_and_find_agrees_with_the_exact_values():
    seen = Counter()
    for history in late_games():
        for (position, played), tactic in finish(find_tactics(default_engine(), history)).items():
            values = t4.evaluate_moves(position, threads=1).items()
            wins = {move: (each.wins_within + 1) // 2 for move, each in values if each.wins_within}
            lasts = {move: ((each.loses_within or 2 * NEVER) + 1) // 2 for move, each in values}
            win, loss, longest = (
                min(wins.values(), default=NEVER),
                lasts[played],
                max(lasts.values()),
            )
            has_block = any(count > 1 and not move.is_tilt for move, count in lasts.items())
            is_missed = win <= 5 and wins.get(played, NEVER) > (win + 1 if win > 1 else 1)
            is_allowed = loss <= 5 and (longest >= loss + 2 or (loss == 1 and has_block))
            kind = tactic and tactic.kind
            seen[kind] += 1
            if is_missed and win <= loss:
                assert (kind, tactic.length) == ("missed win", win)
                assert {*tactic.answers} == {move for move in wins if wins[move] == win}
            elif is_allowed:
                assert (kind, tactic.length) == ("allowed loss", loss)
                too_soon = max(1, min(5, longest - 2))
                assert {*tactic.answers} == {move for move in lasts if lasts[move] > too_soon}
            elif kind == "quickest win":
                assert wins[played] == win == tactic.length
            elif kind:
                assert kind == "only defence"
                assert [move for move in lasts if lasts[move] > 5] == [played]
    assert len(seen) == 5, seen
