"""Coral's repertoire, the slips for Gold, and the rules of thumb."""

import pickle
import random

import pytest

import tiltfour_widget as t4
from tiltfour_widget.engine.engine import default_engine
from tiltfour_widget.engine.limits import Limits
from tiltfour_widget.openings.repertoire import REPERTOIRE_FILE, SLIPS_FILE, canonical, shipped
from tiltfour_widget.openings.rules_of_thumb import advice
from tiltfour_widget.support.steps import finish
from tiltfour_widget.workshop.repertoire_search import RepertoireSearch


def wins_within_8(position):
    return finish(default_engine().wins_within(position, 15, Limits(threads=1, book=False)))


def followed(moves, start):
    """Each reply leads to a listed position or to a proved win, so every move wins."""
    reached, waiting = set(), [start]
    while waiting:
        if (position := waiting.pop()) in moves:
            if canonical(position) not in reached:
                reached.add(canonical(position))
                after = position.play(moves[position])
                waiting += map(after.play, after.legal_moves)
        elif position.outcome:
            assert position.outcome.winner == "coral"
        else:
            assert wins_within_8(position), position
    return reached


def test_it_is_closed_under_every_reply_and_every_move_is_proved_to_win():
    moves = t4.repertoire()
    assert len(followed(moves, t4.Position())) == len(moves) < 225
    assert not any(map(wins_within_8, moves))


def test_the_check_refuses_a_gap_and_a_losing_move():
    position = t4.Position.from_moves("44")
    gapped, wrong = t4.repertoire(), t4.repertoire()
    del gapped[position]
    wrong[position] = t4.Move("1")
    for moves in gapped, wrong:
        with pytest.raises(AssertionError):
            followed(moves, position)


def test_a_mirror_image_is_looked_up_and_not_listed():
    moves = pickle.loads(pickle.dumps(t4.repertoire()))
    for position, move in moves.items():
        if (image := position.mirror()) != position:
            assert (image in moves, moves[image], moves.get(image)) == (True, *[move.mirror()] * 2)
    absent = t4.Position.from_moves("11")
    assert (absent in moves, moves.get(absent), "44" in moves) == (False, None, False)
    with pytest.raises(KeyError):
        moves[absent]


@pytest.mark.parametrize("name", [REPERTOIRE_FILE, SLIPS_FILE])
def test_the_shipped_results_agree_with_the_solver(name):
    entries, dice = [*shipped(name)], random.Random(0)
    assert [each.share for each in entries] == sorted(each.share for each in entries)[::-1]
    assert all(each.move in each.winning for each in entries)
    proved = 0
    for entry in (each.mirror() for each in dice.sample(entries, 20)):
        for moves, wins in (entry.winning, True), (entry.failing, False):
            after = entry.position.play(dice.choice(moves)) if moves else None
            if after and after.tilts:
                result = finish(default_engine().solve(after, Limits(nodes=300_000))).result
                assert result is None or (result == "loss") == wins
                proved += result is not None
    assert proved >= 20


@pytest.mark.parametrize(
    ("moves", "rule", "advised"),
    [
        ("43", "Build the centre", "4"),
        ("444441", "Cover Gold", "1"),
        ("44441726", "Cover Gold", "6"),
        ("44444422", "Cover Gold", "2"),
        ("44444433", "Cover Gold", "3"),
        ("44442354", "Cover Gold", "3"),
    ],
)
def test_the_first_rule_that_applies_names_the_move(moves, rule, advised):
    found = advice(t4.Position.from_moves(moves))
    assert (found.rule.name, "".join(found.moves)) == (rule, advised)


def test_no_rule_applies_once_the_centre_is_built_and_gold_is_covered():
    assert advice(t4.Position.from_moves("444444")) is None


def test_the_rules_name_most_moves_and_each_beats_chance():
    moves = t4.repertoire()
    assert [*map(moves.rule, moves)].count(None) < 0.35 * len(moves)
    assert {*map(moves.rule, moves)} == {None, *(rule["name"] for rule in moves.rules)}
    assert all(rule["positions"] > rule["kept"] > rule["kept_by_chance"] for rule in moves.rules)


def test_the_search_builds_a_closed_repertoire():
    start = canonical(t4.Position.from_moves("42"))
    moves = type(t4.repertoire())(RepertoireSearch(default_engine()).run(start))
    assert len(followed(moves, start)) == len(moves) > 5
