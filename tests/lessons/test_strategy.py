"""The course on strategy, against the solver, the rules of thumb and the pairing proof."""

import re

import pytest

import tiltfour_widget as t4
from tiltfour_widget.coaching.fours import lasting_threats, tilt_four
from tiltfour_widget.coaching.pairing import giving_way
from tiltfour_widget.coaching.verdicts import RANKS
from tiltfour_widget.lessons.lesson import find_lesson, shipped_courses
from tiltfour_widget.openings.rules_of_thumb import RULES, advice, rates, rule_behind


@pytest.mark.parametrize("lesson", shipped_courses()["Strategy"], ids=lambda lesson: lesson.id)
def test_the_best_move_is_right_no_blunder_is_and_a_refused_win_is_called_a_win(lesson):
    for step in filter(lambda step: step.accepted, lesson.steps):
        values = t4.evaluate_moves(step.history.position, progress=False)
        worth = {
            move: (RANKS[value.result], -RANKS[value.result] * value.plies)
            for move, value in values.items()
        }
        best = max(worth.values())
        assert worth[next(iter(step.accepted))] == best, step.text  # it is the hint
        for move, value in values.items():
            if move in step.accepted:
                assert worth[move][0] == best[0], (step.text, move)
            else:
                said = step.wrong[move].feedback if move in step.wrong else step.otherwise
                assert ("wins too" in said) == (value.result == "win"), (step.text, move)
                assert worth[move] < best, (step.text, move)


def test_the_rules_are_taught_in_their_own_words_with_their_measured_rates():
    for rule, step in zip(RULES, find_lesson("rules-of-thumb").steps, strict=False):
        positions, *kept = rates()[rule]
        assert f"{rule.name}: {rule.words}".lower() in step.text.lower()
        assert re.findall(r"\d+%", step.text) == [f"{each / positions:.0%}" for each in kept]
        assert advice(step.history.position) == (rule, (*step.accepted,))


def test_the_later_steps_say_truly_what_the_rules_and_the_repertoire_play():
    *_, choice, threat, exception = find_lesson("rules-of-thumb").steps
    assert advice(choice.history.position) == (RULES[1], (*choice.accepted,))
    assert advice(threat.history.position) == (RULES[0], ("4",))
    position = exception.history.position
    assert advice(position) == (RULES[1], ("3",))
    assert (t4.repertoire()[position], rule_behind(position, "2")) == ("2", None)


@pytest.mark.parametrize(("index", "way", "rows"), [(1, "R", [1, 2, 3, 4]), (2, "L", [2, 3, 4, 5])])
def test_the_threatened_tilts_line_up_the_discs_that_are_named(index, way, rows):
    step = find_lesson("a-held-tilt").steps[index]
    discs = tilt_four(step.history.position, t4.Color.CORAL, t4.Move(way)).discs
    assert sorted(disc.row for disc in discs) == rows
    assert set(step.highlights) in (set(), set(discs))


@pytest.mark.parametrize(
    ("index", "move", "spaces", "wins_by_waiting"),
    [
        (1, "4", {(1, 3), (5, 3)}, True),
        (1, "2", set(), False),
        (3, "5", {(6, 4), (3, 5)}, True),
        (4, "3", {(1, 5)}, False),
        (4, "5", {(6, 4)}, False),
    ],
)
def test_the_odd_and_even_threats_are_where_they_are_said_to_be(
    index, move, spaces, wins_by_waiting
):
    position = find_lesson("odd-and-even").steps[index].history.position
    after = position.play(move)
    assert lasting_threats(position, position.turn) == []
    assert {four.space for four in lasting_threats(after, position.turn)} == spaces
    assert bool(giving_way(after, "")) == wins_by_waiting


def test_the_marked_spaces_are_the_learners_threats_in_the_endgames():
    for step in (find_lesson("odd-and-even").steps[2], *find_lesson("safe-drops").steps):
        position = step.history.position
        threats = {four.space for four in lasting_threats(position, position.turn)}
        assert set() < set(step.highlights) <= threats, step.text
