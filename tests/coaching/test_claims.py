"""Nothing is said that is not so."""

import random
import re
from collections import Counter
from dataclasses import replace
from itertools import islice
from typing import get_args

import pytest

import tiltfour_widget as t4
from tiltfour_widget.coaching import claims, contrasts
from tiltfour_widget.coaching.claim_marks import marks_at
from tiltfour_widget.coaching.explanation import Explanation
from tiltfour_widget.coaching.ideas import Idea, ideas_in
from tiltfour_widget.coaching.reasons import account_of
from tiltfour_widget.coaching.walkthrough import step_of, words_at
from tiltfour_widget.engine.engine import Engine
from tiltfour_widget.engine.limits import Limits
from tiltfour_widget.support.steps import finish

from ..oracle import preference
from .claim_checks import ClaimChecker
from .display_checks import check_marks, check_overview, check_words_on_the_way
from .grid import solved

AMPLE, SCANT = Limits(), Limits(nodes=1)
KEPT = [  # what random games seldom have
    ("tilt ...C.../...C.../...G.../...C.../...G.../G..GC../CGGGCCC turn=gold tilts=both", "R"),
    ("tilt ......./......./....G../.C..C../.C.GG../.GCCGC./GCGGGCC turn=coral tilts=both", "L"),
    ("364544343356", "6"),  # all its reasons are on the better move's line
    ("633442L66677627", "L"),
    ("5L74335411536331", "2"),
    ("tilt ......./......./.G...../.C..C../GC.CG../GG.CG.C/CCGGGCC turn=gold tilts=both", "L"),
    ("tilt .C...../.GC..../.CCGGGC/GGGCCCG/CCCGGGC/GGCGGGC/CGCCGCC turn=gold tilts=both", "6"),
    ("tilt ....G.C/.G..GCG/.C.CGGC/.G.GCCC/.C.CGGG/.C.GCGG/GGCCCGC turn=coral tilts=gold", "1"),
    ("tilt ....G.C/.G.CG.G/.C.GC.G/GG.CCGG/CC.GCCC/GGCCGCC/GCGCCGG turn=coral tilts=none", "2"),
    ("tilt ......./....C../....G../....CGG/....GCC/.G.CCGC/GCCGCGG turn=gold tilts=gold", "L"),
    ("classic GC....C/CCG...G/CCC...G/GGG..CG/GGC.CGC/GGCCGCC turn=gold tilts=none", "6"),
    ("classic G....../G.....C/G.C.CGC/C.G.CGG/GCG.GCC/CCGCGGC turn=coral tilts=none", "2"),
    ("5546554532444554", "6"),
    ("131211245", "4"),
    ("3123646675173", "1"),
    ("445367453", "7"),
    ("4R3226224433535335251555", "1"),
]
HALF_PROVED = "tilt ......./......./......./......./....CGC/..GGCCG/.CGGGCC turn=gold tilts=gold"


def new_engine():
    """With a table of its own, so that what it proves does not depend on other tests."""
    return Engine(has_threads=False).separate(table_megabytes=16)


def check(position, move, account):
    """The claims, and then the words and marks on every board of every line."""
    checker = ClaimChecker(position, move)
    checker.check(account)
    for line in account.lines:
        check_overview(words_at(account, line, position, 0), account)
        for count in range(len(line.moves) + 1):
            path = line.moves[:count]
            check_marks(
                marks_at(account, line, position, count), account, line, count, checker.at(path)
            )
            if count:
                step = step_of(checker.position_at(path[:-1]), t4.Move(path[-1]))
                checker.check_step(step, path)
                check_words_on_the_way(
                    words_at(account, line, position, count), account, line, count, step
                )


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
    kept = [(t4.Position.parse(text), t4.Move(move), AMPLE) for text, move in KEPT]
    kept.append((t4.Position.parse(HALF_PROVED), t4.Move("5"), Limits(nodes=5000)))
    for position, move, limits in [*islice(questions(0), 400), *kept]:
        account = finish(account_of(engine, position, move, limits))
        try:
            check(position, move, account)
        except AssertionError as error:
            error.add_note(f"{position!r} {move}: {Explanation(position, account)!r}")
            raise
        made = [claim for line in account.lines for claim in line.claims]
        seen.update([*map(type, made), *ideas_in(account.lines), position.variant])
        seen.update([account.verdict.standing, *(line.role for line in account.lines)])
        seen.update(getattr(claim, name, None) for claim in made for name in ("kind", "cause"))
    wanted = [*Idea, *t4.Variant, *get_args(claims.Claim), *get_args(claims.Standing)]
    wanted += [*get_args(claims.TrapKind), "unblocked", "under", "shifted", "tilted"]
    wanted += [*get_args(claims.ReplyKind), "no_tilts", "free_tilt", "better", "worse", "allowed"]
    assert [each for each in wanted if not seen[each]] == []


def falsehoods(claim):
    """The claim with one thing changed, in every way that is easily made."""
    for name, value in vars(claim).items():
        if isinstance(value, bool):
            changes = [not value]
        elif isinstance(value, t4.Color):
            changes = [value.other]
        elif name == "path":
            changes = [value[:-1] + str(int(value[-1]) % 7 + 1)] if value[-1:].isdecimal() else []
        elif isinstance(value, t4.Move):
            changes = [] if value.is_tilt else [t4.Move(str(int(value) % 7 + 1))]
        elif isinstance(value, int):
            changes = [value + (9 if name == "room" else 1)]
        elif isinstance(value, claims.Four):
            changes = [*falsehoods(value)]
        elif name == "space" and value:
            changes = [value._replace(row=value.row + 1)]
        elif name == "threats" and value:
            changes = [(each, *value[1:]) for each in falsehoods(value[0])]
        elif name in ("replies", "spaces"):
            changes = [value[1:], value + value[:1]]
        else:
            changes = {"kind": ["tilt"], "cause": ["tilted"], "result": ["win", "draw"]}.get(
                name, []
            )
        yield from (replace(claim, **{name: each}) for each in changes if each != value)


def false_accounts(account):
    verdict = account.verdict
    yield replace(account, verdict=replace(verdict, mover=verdict.mover.other))
    yield replace(
        account,
        verdict=replace(verdict, standing="only" if verdict.worth.result == "loss" else "lost"),
    )
    for at, line in enumerate(account.lines):
        lines = [replace(line, worth=replace(line.worth, moves=line.worth.moves + 1))]
        for index, claim in enumerate(line.claims):
            before, after = line.claims[:index], line.claims[index + 1 :]
            lines += [replace(line, claims=(*before, each, *after)) for each in falsehoods(claim)]
        for each in lines:
            yield replace(account, lines=(*account.lines[:at], each, *account.lines[at + 1 :]))


@pytest.mark.parametrize(("text", "move"), KEPT, ids=range(len(KEPT)))
def test_the_checks_fail_on_what_is_false(text, move):
    position, move = t4.Position.parse(text), t4.Move(move)
    account = finish(account_of(new_engine(), position, move, AMPLE))
    checker = ClaimChecker(position, move)
    for each in false_accounts(account):
        with pytest.raises((AssertionError, IndexError, KeyError, ValueError)):
            checker.check(each)

    text = "\n".join(words_at(account, account.lines[0], position, 0))
    swaps = {
        "0": "1",
        "Coral": "Gold",
        "Gold": "Coral",
        "odd": "even",
        "even": "odd",
        "left": "right",
    }
    for found in re.finditer(r"\d|Coral|Gold|(?<=ilting )left|(odd|even)(?= row)", text):
        false = text[: found.start()] + swaps.get(found[0], "0") + text[found.end() :]
        with pytest.raises(AssertionError):
            check_overview(false.split("\n"), account)
    marks = Explanation(position, account).marks
    for mark in marks:
        moved = (
            replace(mark, end=(4, 1)) if isinstance(mark, t4.Arrow) else replace(mark, space=(7, 7))
        )
        with pytest.raises(AssertionError):
            check_marks([*marks, moved], account, account.main_line, 0, checker.state)


def test_the_checks_fail_on_words_about_another_board():
    position = t4.Position.from_moves("364544343356")
    account = finish(account_of(new_engine(), position, t4.Move("6"), AMPLE))
    played, better = account.lines
    step = step_of(position, t4.Move(better.moves[0]))
    caption, early = words_at(account, better, position, 1)
    check_words_on_the_way([caption, early], account, better, 1, step)
    for line, count in (played, 1), (better, 3):
        with pytest.raises(AssertionError):
            check_words_on_the_way([caption, early], account, line, count, step)


def test_an_idea_that_is_true_of_most_moves_is_not_named(monkeypatch):
    position, move = t4.Position.from_moves("53R33R232622555565755627"), t4.Move("6")
    account = finish(account_of(new_engine(), position, move, AMPLE))
    assert Idea.ODD_AND_EVEN not in ideas_in(account.lines)

    def always(*_):
        yield None
        return True

    monkeypatch.setattr(contrasts, "_is_mostly_false", always)
    account = finish(account_of(new_engine(), position, move, AMPLE))
    checker = ClaimChecker(position, move)
    with pytest.raises(AssertionError, match="true of most"):
        checker.check(account)
