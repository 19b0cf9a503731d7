"""The solver's answers."""

import dataclasses
import pickle
from concurrent.futures import ThreadPoolExecutor

import pytest

import tiltfour_widget as t4
from tiltfour_widget import Position
from tiltfour_widget.engine.search.table import SMALLEST_MEGABYTES, shared_table
from tiltfour_widget.workshop.position_files import read_cases

from .. import oracle
from ..conftest import ROOT
from ..helpers.depth import values_to
from ..oracle import careful_game, reference

PUBLIC_SETS = ROOT.parent / "shared/positions"


@pytest.fixture
def tiny_table():
    t4.set_table_size(SMALLEST_MEGABYTES)
    yield
    t4.set_table_size()


def assert_solves(cases, **options):
    for case in cases:
        assert t4.solve(case.position, book=False, **options).plies == case.plies, case.moves


@pytest.mark.parametrize(("name", "most"), [("late", None), ("middle", 100), ("opening", 20)])
def test_tilt_positions(name, most):
    assert_solves(read_cases(oracle.FOLDER / f"tilt-{name}.txt", most))


@pytest.mark.slow
@pytest.mark.skipif(not PUBLIC_SETS.exists(), reason="Pascal Pons's test sets are not shipped")
@pytest.mark.parametrize(
    ("name", "most"),
    [
        ("end-easy", None),
        ("middle-easy", None),
        ("middle-medium", None),
        ("begin-easy", None),
        ("begin-medium", 200),
        ("begin-hard", 10),
    ],
)
def test_classic_positions(name, most):
    assert_solves(read_cases(PUBLIC_SETS / f"classic-{name}.txt", most))


def test_coral_wins_in_29_without_the_book():
    found = t4.solve(Position(), book=False)
    assert (found.result, found.plies, found.best_move) == ("win", 29, "4")


@pytest.mark.parametrize(
    ("variant", "plies", "tilt_odds"),
    [("classic", 30, 0), ("tilt", 39, 1), ("tilt", 40, 0.05), ("tilt", 40, 0.001)],
)
def test_endgames_equal_plain_minimax(variant, plies, tilt_odds):
    results = set()
    for seed in range(40):
        if seed >= 14 and len(results) == 3:
            break
        moves = careful_game(seed, variant, plies + seed % 7, tilt_odds)
        state, position = reference.replay(moves, variant), Position.from_moves(moves, variant)
        expected = {move: oracle.move_value(state, move) for move in reference.legal_moves(state)}
        found = t4.evaluate_moves(position)
        assert {move: (each.result, each.plies) for move, each in found.items()} == expected, moves

        best = t4.solve(position)
        assert best == found[best.best_move], moves
        for move in best.line:  # always the first of the best moves, from the centre out
            legal = [each for each in "4352617LR" if each in reference.legal_moves(state)]
            assert move == max(legal, key=lambda m: oracle.preference(oracle.move_value(state, m)))
            state = reference.play(state, move)
        assert state.result
        results.add(best.result)
    assert results == {"win", "loss", "draw"}


@pytest.mark.parametrize("seed", range(12))
def test_short_wins_with_tilts_in_hand_equal_the_reference(seed):
    moves = careful_game(seed, "tilt", 14 + seed % 12, tilt_odds=0.05)
    state, position = reference.replay(moves), Position.from_moves(moves)
    found = values_to(position, 5)
    quick = "".join(move for move, each in found.items() if (each.wins_within or 99) <= 5)
    assert quick == reference.winning_moves(state, 3)


@pytest.mark.usefixtures("tiny_table")
def test_answers_depend_on_neither_threads_nor_the_table():
    positions = [case.position for case in read_cases(oracle.FOLDER / "tilt-opening.txt", 10)]
    shared_table().clear()
    alone = [t4.solve(position, threads=1) for position in positions]
    shared_table().clear()
    with ThreadPoolExecutor(3) as pool:  # several solves at once, crowding a small table
        crowded = list(pool.map(lambda each: t4.solve(each, threads=4), positions))
    assert crowded == alone
    assert [each.line for each in crowded[:4]] == [each.line for each in alone[:4]]


def test_the_variants_do_not_share_entries():
    for seed in range(20):
        moves = careful_game(seed, "classic", 24)
        classic = Position.from_moves(moves, "classic")
        taller = Position.from_rows([".......", *classic.rows()], tilts=[])
        t4.set_table_size(SMALLEST_MEGABYTES)
        alone = t4.solve(classic)
        t4.set_table_size(SMALLEST_MEGABYTES)
        t4.solve(taller)
        assert t4.solve(classic) == alone
    t4.set_table_size()


@pytest.mark.parametrize(
    ("moves", "result"),
    [
        ("1212121", "loss"),
        ("47474764R", "win"),
        ("5553447654751561773335231317267411466273624224612", "draw"),
    ],
)
def test_a_finished_game(moves, result):
    found = t4.solve(Position.from_moves(moves))
    assert (found.result, found.plies, found.best_move, found.line) == (result, 0, None, ())
    assert t4.evaluate_moves(Position.from_moves(moves)) == {}


def test_a_tilt_that_hands_over_four_loses_in_one_ply():
    found = t4.evaluate_moves(Position.from_moves("47474764"), seconds=0)["R"]
    assert (found.result, found.plies, found.line) == ("loss", 1, ("R",))


def test_an_evaluation_can_be_pickled():
    found = t4.solve(Position.from_moves("4453L"))
    copy = pickle.loads(pickle.dumps(found))
    assert (copy, len(copy.line)) == (found, 19)


def test_a_pickled_proof_with_no_result_gets_one():
    found = t4.solve(Position.from_moves("44LR"), seconds=0)
    as_released = dataclasses.replace(found, result=None, depth=1)
    assert pickle.loads(pickle.dumps(as_released)) == found != as_released


@pytest.mark.parametrize(
    ("arguments", "error", "cause"),
    [
        ([Position(), -1], ValueError, "seconds must be 0 or more"),
        ([Position(), float("nan")], ValueError, "seconds must be 0 or more"),
        ([Position(), "1"], TypeError, "seconds must be a number"),
        ([Position(), None, 0], ValueError, "threads must be from 1"),
        ([Position(), None, 1.5], TypeError, "threads must be a whole number"),
    ],
)
@pytest.mark.parametrize("function", ["solve", "evaluate_moves"])
def test_bad_arguments(function, arguments, error, cause):
    with pytest.raises(error, match=cause):
        getattr(t4, function)(*arguments)


def test_a_table_too_small_to_be_exact_is_refused():
    with pytest.raises(ValueError, match="4 to 16,384 MiB"):
        t4.set_table_size(1)
