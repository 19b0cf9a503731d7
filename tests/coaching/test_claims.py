"""Nothing is said that is not so."""

import random
import re
from collections import Counter
from dataclasses import replace
from itertools import islice
from typing import get_args

import pytest

import tiltfour_widget as t4
from tiltfour_widget.coaching import claims
from tiltfour_widget.coaching.claim_marks import key_step, marks_at
from tiltfour_widget.coaching.explanation import Explanation
from tiltfour_widget.coaching.ideas import Idea, ideas_in
from tiltfour_widget.coaching.reasons import account_of
from tiltfour_widget.engine.engine import Engine
from tiltfour_widget.engine.limits import Limits
from tiltfour_widget.rules.history import History
from tiltfour_widget.support.steps import finish

from ..oracle import preference
from .claim_checks import ClaimChecker, solved
from .display_checks import check_marks, check_text

AMPLE, SCANT = Limits(), Limits(nodes=1)
EARLY_TILTS = [  # which random games seldom have
    ("tilt ...C.../...C.../...G.../...C.../...G.../G..GC../CGGGCCC turn=gold tilts=both", "R"),
    ("tilt ......./......./....G../.C..C../.C.GG../.GCCGC./GCGGGCC turn=coral tilts=both", "L"),
]


def new_engine():
    """With a table of its own, so that what it proves does not depend on other tests."""
    return Engine(has_threads=False).separate(table_megabytes=16)


def check(position, move, made, line):
    checker, why = ClaimChecker(position, move, line), Explanation(position, made, line)
    checker.check(made)
    check_text(why.text, made)
    check_marks(why.marks, made, line, 0, checker.state)
    step = key_step(made, line)
    marks = marks_at(made, History.of(position, [*line]), step)
    check_marks(marks, made, line, step, checker.at(line[:step]))


def late_position(dice, engine):
    """From a game whose players mostly look a little ahead, so that it is not long decided."""
    position = t4.Position(dice.choice(["tilt", "tilt", "tilt", "classic"]))
    last_ply, tilt_odds = dice.randrange(14, 50), dice.choice([0.01, 0.1])
    while position.ply < last_ply:
        moves = [move for move in position.legal_moves if not position.play(move).outcome]
        sight = dice.choice([0, 2, *[6] * 14])
        moves = finish(engine.good_moves(position, moves, sight, AMPLE))
        if not moves or (position.ply >= 14 and all(move.is_tilt for move in moves)):
            break
        weights = [tilt_odds if move.is_tilt else 1 for move in moves]
        before, position = position, position.play(dice.choices(moves, weights)[0])
    # Such a game mostly stops where the mover is lost, and no move can be a mistake.
    return before if dice.random() < 0.65 else position


def questions(seed):
    """Endless. They are late in a game, where the solver that checks them is quick."""
    dice, engine = random.Random(seed), new_engine()
    while True:
        position = late_position(dice, engine)
        if position.ply >= 14:
            values, moves = solved(position), position.legal_moves
            best = max(moves, key=lambda move: preference(values[move]))
            for move in dict.fromkeys([best, dice.choice(moves[-2:]), *dice.choices(moves, k=3)]):
                yield position, move, SCANT if position.ply < 20 else AMPLE


def test_every_claim_in_hundreds_of_explanations():
    engine, seen = new_engine(), Counter()
    rare = [(t4.Position.parse(text), t4.Move(move), AMPLE) for text, move in EARLY_TILTS]
    for position, move, limits in [*islice(questions(0), 400), *rare]:
        made, line = finish(account_of(engine, position, move, limits))
        try:
            check(position, move, made, line)
        except AssertionError as error:
            error.add_note(f"{position!r} {move}: {Explanation(position, made, line)!r}")
            raise
        seen.update([*map(type, made), *ideas_in(made), position.variant, made[0].standing])
        seen.update(getattr(claim, name, None) for claim in made for name in ("kind", "cause"))
    wanted = [*Idea, *t4.Variant, *get_args(claims.Claim), *get_args(claims.Standing)]
    wanted += [*get_args(claims.TrapKind), "unblocked", "under", "shifted", "tilted"]
    assert [each for each in wanted if not seen[each]] == []


def falsehoods(claim):
    """The claim with one thing changed, in every way that is easily made."""
    for name, value in vars(claim).items():
        if isinstance(value, bool):
            changes = [not value] if name not in ("is_exact", "is_decisive") else []
        elif isinstance(value, t4.Color):
            changes = [value.other]
        elif isinstance(value, t4.Move):
            changes = [] if value.is_tilt else [t4.Move(str(int(value) % 7 + 1))]
        elif isinstance(value, int):
            changes = [value + 1]
        elif isinstance(value, claims.Worth | claims.Four):
            changes = [*falsehoods(value)] if name != "other" else []
        elif name in ("threats", "exchanges") and value:
            changes = [(each, *value[1:]) for each in falsehoods(value[0])]
        else:
            changes = {"standing": ["longest"], "kind": ["tilt"], "cause": ["tilted"]}.get(name, [])
        yield from (replace(claim, **{name: each}) for each in changes if each != value)


@pytest.mark.parametrize(("moves", "move"), [("633442L66677627", "L"), ("5L74335411536331", "2")])
def test_the_checks_fail_on_what_is_false(moves, move):
    position, move = t4.Position.from_moves(moves), t4.Move(move)
    made, line = finish(account_of(new_engine(), position, move, AMPLE))
    check(position, move, made, line)
    wrong = [
        [*made[:index], false, *made[index + 1 :]]
        for index, claim in enumerate(made)
        for false in falsehoods(claim)
    ]
    assert len(wrong) > 6
    for each in wrong:
        with pytest.raises((AssertionError, KeyError, ValueError)):
            ClaimChecker(position, move, line).check(each)

    why, state = Explanation(position, made, line), ClaimChecker(position, move, line).state
    for found in re.finditer(r"\d|Coral|Gold|left", why.text):
        other = {"Coral": "Gold", "Gold": "Coral", "left": "right"}.get(found[0], "9")
        with pytest.raises(AssertionError):
            check_text(why.text[: found.start()] + other + why.text[found.end() :], made)
    for mark in why.marks:
        moved = (
            replace(mark, end=(7, 7)) if isinstance(mark, t4.Arrow) else replace(mark, space=(1, 7))
        )
        with pytest.raises(AssertionError):
            check_marks([*why.marks, moved], made, line, 0, state)
