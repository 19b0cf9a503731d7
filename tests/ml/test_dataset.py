from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

import tiltfour_widget as t4
from tiltfour_widget.ml import labelling
from tiltfour_widget.support import batch

from .. import oracle

RESULTS = {"win": 1, "draw": 0, "loss": -1}


def listed(data, rows=slice(None)):
    return {name: array[rows].tolist() for name, array in data.items()}


@pytest.fixture(scope="module")
def thirty():
    return t4.dataset(30, seed=1, progress=False)


@pytest.mark.parametrize("variant", oracle.VARIANTS)
def test_each_row_and_mirror_image_has_the_solvers_values(variant):
    data = t4.dataset(20, seed=2, variant=variant, mirror=True)
    positions = [t4.Position.parse(text) for text in data["position"]]
    assert len(set(positions)) == 40
    assert {each.variant for each in positions} == {variant}
    assert positions[1::2] == [each.mirror() for each in positions[::2]]
    assert listed(t4.observe(positions)).items() <= listed(data).items()
    for position, values, plies in zip(positions, data["value"], data["plies"], strict=True):
        solved = t4.evaluate_moves(position)
        expected = {move: (RESULTS[each.result], each.plies) for move, each in solved.items()}
        assert [*zip(values, plies, strict=True)] == [expected.get(m, (-2, 0)) for m in t4.Move]


@pytest.mark.parametrize("variant", oracle.VARIANTS)
def test_values_near_the_end_are_those_of_plain_minimax(variant):
    engine, seen = labelling.default_engine().separate(table_megabytes=4), set()
    for seed in range(8):
        moves = oracle.careful_game(seed, variant, 37 if variant == "classic" else 45)
        state = oracle.reference.start(variant)
        for move in moves:
            state = oracle.reference.play(state, move)
        position = t4.Position.from_moves(moves, variant)
        for move, value in labelling.values_of_moves(engine, position).items():
            result, plies = oracle.move_value(state, move)
            assert value == (RESULTS[result], plies)
            seen.add(result)
    assert seen >= {"draw", "loss"}


def test_a_seed_gives_the_same_rows_whatever_the_solver_knows(thirty):
    t4.solve_many(thirty["position"][:10], progress=False)
    assert listed(t4.dataset(7, seed=1)) == listed(thirty, slice(7))
    assert listed(t4.dataset(7, seed=3)) != listed(thirty, slice(7))


def test_the_order_in_which_batches_finish_changes_nothing(thirty, monkeypatch):
    monkeypatch.setattr(batch, "as_completed", lambda futures: reversed([*futures]))
    with ThreadPoolExecutor(2) as pool:
        assert listed(t4.dataset(30, seed=1, executor=pool)) == listed(thirty)


def test_repeats_and_mirror_images_make_way_for_new_positions(monkeypatch):
    monkeypatch.setattr(labelling, "_PLIES", range(1, 3))
    texts = t4.dataset(27, seed=0, variant="classic")["position"]
    found = [t4.Position.parse(text) for text in texts]
    games = [*"1234567", *(first + second for first in "1234567" for second in "1234567")]
    lopsided = {t4.Position.from_moves(game, "classic") for game in games if game.strip("4")}
    assert {*found, *(each.mirror() for each in found)} == lopsided


def test_it_is_saved_without_pickling_and_its_positions_can_be_graded(thirty, tmp_path):
    np.savez(tmp_path / "data.npz", **thirty)
    with np.load(tmp_path / "data.npz") as loaded:
        assert listed(loaded) == listed(thirty)
    assert {each.dtype.name for name, each in thirty.items() if name != "position"} == {"int8"}
    best = dict(zip(thirty["position"], thirty["value"].argmax(1), strict=True))
    report = t4.grade(lambda at: [*t4.Move][best[str(at)]], thirty["position"][:6])
    assert report.rate == 1


@pytest.mark.parametrize("progress", [True, False])
def test_the_bar_counts_positions(progress, capsys):
    t4.dataset(3, seed=1, variant="classic", progress=progress)
    assert ("0/3" in capsys.readouterr().err) == progress


@pytest.mark.parametrize(
    ("arguments", "error", "words"),
    [
        ({"n": 0}, ValueError, "n must be from 1 to"),
        ({"n": 1e4}, TypeError, "n must be a whole number"),
        ({"seed": "a"}, TypeError, "seed must be a whole number"),
        ({"variant": "tilted"}, ValueError, "variant must be one of"),
        ({"mirror": "no"}, TypeError, "mirror must be True or False"),
        ({"executor": 4}, TypeError, "executor must be a concurrent.futures.Executor"),
    ],
)
def test_bad_arguments_are_refused(arguments, error, words):
    with pytest.raises(error, match=words):
        t4.dataset(**{"n": 1} | arguments)
