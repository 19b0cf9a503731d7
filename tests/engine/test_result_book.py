"""The book of results just after a second tilt."""

import itertools
import random
from contextlib import suppress

import pytest

import tiltfour_widget as t4
from tiltfour_widget import Position
from tiltfour_widget.engine.books import results as result_book
from tiltfour_widget.engine.engine import default_engine
from tiltfour_widget.engine.limits import Limits
from tiltfour_widget.engine.search.bounds import NEVER, plies_left
from tiltfour_widget.support.steps import finish
from tiltfour_widget.workshop import result_book_builder as builder

from .. import oracle
from ..oracle import reference

COMPLETE_TO_DISCS = 11
SHIPPED = result_book.shipped_results()


def true_answers(moves):
    """For a loss and for a win, by plain minimax."""
    result, plies = oracle.value(reference.replay(moves))
    return [plies if result == each else NEVER for each in ("loss", "win")]


def test_what_follows_from_a_line_agrees_with_plain_minimax():
    results = set()
    for seed in range(20):
        moves = oracle.careful_game(seed, "tilt", 43 + seed % 3, tilt_odds=1)
        if (position := Position.from_moves(moves)).tilts:
            continue
        line = builder.solve_line(default_engine(), position, Limits(book=False))
        book, column = result_book.ResultBook([line]), line.split()[2]
        results.add(oracle.value(reference.replay(moves))[0])
        for move in "", *position.legal_moves:
            if (after := Position.from_moves(moves + move)).outcome:
                continue
            truths = true_answers(moves + move)
            for each, plies in itertools.product([after, after.mirror()], range(1, 15)):
                answer, truth = book.answer(each, plies), truths[plies % 2]
                assert answer in (None, truth) or truth < answer <= plies, (moves, move, plies)
                if move in ("", column) and column != "0" and plies >= plies_left(each):
                    assert answer or (move and plies % 2 == 0), (moves, move, plies)
    assert results == {"win", "draw", "loss"}


def test_it_has_every_early_second_tilt_and_stays_small():
    assert result_book.PATH.stat().st_size <= builder.LARGEST_BYTES
    dice = random.Random(0)
    for discs in [*range(1, COMPLETE_TO_DISCS + 1)] * 40:
        moves = dice.choices("1234567", k=discs)
        moves.insert(dice.randrange(discs, 0, -2), dice.choice("LR"))
        with suppress(t4.IllegalMoveError):
            position = Position.from_moves([*moves, dice.choice("LR")])
            assert position.outcome or position in SHIPPED, moves
    last_key = result_book.PATH.read_text().splitlines()[-1].split()[0]
    heights = [(column + 1).bit_length() - 1 for column in int(last_key, 16).to_bytes(7)]
    assert sum(heights) == result_book.MOST_DISCS


def test_its_lines_agree_with_each_other():
    for discs in range(2, 9):
        for position in builder.positions_with(discs):
            facts = set(SHIPPED._facts(position))
            assert len({(about, distance == NEVER) for about, distance in facts}) == 2, position


def test_the_solver_derives_the_same_without_it():
    positions = list(builder.positions_with(9))
    for position in random.Random(0).sample(positions, 4):
        found = finish(default_engine().bounds(position, Limits(book=False), with_distance=False))
        for about in 0, 1:
            assert (SHIPPED.answer(position, 50 + about) < NEVER) == (found.upper[about] < NEVER)


def test_it_gives_a_result_and_a_move_that_keeps_it_at_once():
    position = Position.from_moves("44LR")
    found = t4.solve(position, seconds=0)
    assert (found.result, found.plies, found.estimate, found.depth) == ("win", None, 1, None)
    (row,) = (row for row in t4.analyse(position, seconds=0) if row.move == found.best_move)
    assert (row.value[:11], row.result, row.plies) == ("wins within", "win", None)
    assert t4.solve(position, seconds=0, book=False).result is None


@pytest.mark.parametrize("moves", ["44LR", "35LL", "1L23R", "4455LL"])
def test_the_best_move_so_far_keeps_what_the_book_proves(moves):
    position = Position.from_moves(moves)
    steps = default_engine().analyse(position, Limits(seconds=0))
    found = finish(steps)
    best = found.values[found.overall.best_move]
    assert (best.result == "win") == (found.overall.result == "win")
    assert best.no_loss_within == found.overall.no_loss_within


def test_building_goes_on_where_it_stopped(tmp_path):
    def add_two():
        lines = builder.extend(tmp_path / "book", 600, default_engine(), first_discs=14)
        return list(itertools.islice(lines, 2))

    lines = add_two() + add_two()
    assert (tmp_path / "book").read_text().splitlines() == lines
    book = result_book.ResultBook(lines)
    known = [each in book for each in itertools.islice(builder.positions_with(14), 5)]
    assert known == [True, True, True, True, False]
    assert list(builder.extend(tmp_path / "book", 0, default_engine(), first_discs=14)) == []
