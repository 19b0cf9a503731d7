"""`t4.SearchTree`: what it records, what it refuses, and what the solver adds."""

import base64
import json
import math
import zlib
from fractions import Fraction

import numpy as np
import pytest
import traitlets

import tiltfour_widget as t4
from tiltfour_widget import Position
from tiltfour_widget.engine.limits import Limits
from tiltfour_widget.search_trees import minimax_story, truths

from ..helpers.driver import Driver, eventually
from ..helpers.platforms import both_schedulers

MINUS = "\N{MINUS SIGN}"


def script_of(tree):
    return json.loads(zlib.decompress(base64.b64decode(tree._script)))


def scattered(position):
    return (position.bitboard(position.turn) * 7 + position.occupied) % 23 - 11


def negamax(position, depth):
    """For the player to move, in a search of 3 plies. It shares no code with the product."""
    if outcome := position.outcome:
        plies = 3 - depth
        return {position.turn: 1000 - plies, None: 0}.get(outcome.winner, plies - 1000)
    if depth == 0:
        return scattered(position)
    return max(-negamax(position.play(move), depth - 1) for move in position.legal_moves)


def number(text):
    text, _, plies = text.partition(" in ")
    sign = {"win": 1, "loss": -1}.get(text)
    return sign * (1000 - int(plies)) if sign else float(text.replace(MINUS, "-"))


@pytest.mark.parametrize("moves", ["", "445", "44536", "1133557", "4747476L", "121212"])
def test_every_value_and_bound_on_show_is_true(moves):
    root = Position.from_moves(moves)
    plain, pruned = (
        t4.SearchTree(root, name, depth=3, evaluate=scattered) for name in ("minimax", "alphabeta")
    )
    value = negamax(root, 3)
    assert pruned.best_move == plain.best_move
    assert pruned.score == (value if abs(value) < 900 else value * math.inf)
    assert pruned.nodes < plain.nodes
    for tree in plain, pruned:
        for node in script_of(tree)["nodes"]:
            position, plies = Position.from_moves(moves + node["path"]), len(node["path"])
            assert node["picture"]["rows"] == position.rows()
            true = negamax(position, 3 - plies) * (-1) ** plies
            for state in node["states"]:
                sign, text = state["value"][0], state["value"].lstrip("≤≥ ")
                if sign in "≤≥":
                    assert true <= number(text) if sign == "≤" else true >= number(text)
                elif text != "?":
                    assert true == number(text)


def test_a_cut_off_skips_just_the_moves_that_it_says():
    script = script_of(t4.SearchTree("4453", "alphabeta"))
    nodes = {node["path"]: node for node in script["nodes"]}
    skipped = {
        path: count
        for path, node in nodes.items()
        if node["states"][0].get("isOpen")
        and (count := sum(path + move not in nodes for move in node["legal"]))
    }
    cuts = [script["steps"][index] for index in script["landmarks"]]
    assert {step["path"] for step in cuts} == skipped.keys() != set()
    for step in cuts:
        assert f"skips {skipped[step['path']]} move" in step["said"]
        assert script["source"].splitlines()[step["line"] - 1].strip() == "yield CutOff()"


def test_evaluate_scores_for_the_player_to_move():
    def gold_likes_column_7(position):
        return 2.5 * (position.rows()[-1][6] == ".")

    tree = t4.SearchTree("", "minimax", depth=1, evaluate=gold_likes_column_7)
    assert (tree.best_move, tree.score, tree.nodes, tree.last_step) == ("7", 0, 8, 15)
    assert script_of(tree)["steps"][1]["said"] == (
        "Coral tries column 1. The search goes no deeper, and gold_likes_column_7 gives +2.5 for "
        f"Gold, who is to move. That is {MINUS}2.5 for Coral."
    )


@pytest.mark.parametrize(
    ("base", "unit"), [(0, 1e-15), (0.3, 1e-15), (100, 0.1), (-99_999, 1e-5), (1e10, 1e-5)]
)
def test_a_window_looks_closed_just_where_it_is(base, unit):
    tree = t4.SearchTree("44", "alphabeta", depth=3, evaluate=lambda p: base + unit * scattered(p))
    for node in script_of(tree)["nodes"]:
        for state in node["states"]:
            if state.get("isOpen") or state.get("isCut"):
                alpha, beta = (number(each.replace("∞", "inf")) for each in state["window"])
                assert alpha >= beta if not state.get("isOpen") else alpha < beta


@pytest.mark.parametrize(
    ("values", "texts"),
    [
        ([100.1, 100.2, -100.2, 0, 3], f"+100.1 +100.2 {MINUS}100.2 0 +3"),
        ([1 / 3, 12345.678, 123456, 2.5e-7, 1e11], "+0.3333 +12346 +123456 +2.5e-7 +1e11"),
        ([1 / 3, 0.33333, 1e9 + 1, 1e9], "+0.333333 +0.33333 +1.000000001e9 +1e9"),
        ([0.1 + 0.2, 0.3], "+0.30000000000000004 +0.3"),
    ],
)
def test_a_value_has_the_digits_that_tell_it_from_the_others(values, texts):
    assert [*map(minimax_story.Numbers(values).text, values)] == texts.split()


def test_the_quickest_win_is_chosen():
    tree = t4.SearchTree("5566", "alphabeta", depth=5, variant="classic")
    assert (tree.best_move, tree.score) == ("4", math.inf)


def test_monte_carlo_counts_every_simulation_and_repeats_with_a_seed():
    tree, same, other = (t4.SearchTree("4453", "mcts", seed=seed) for seed in (1, 1, 2))
    assert tree._script == same._script != other._script
    visits = {node["path"]: int(node["states"][-1]["value"]) for node in script_of(tree)["nodes"]}
    first_moves = {path: count for path, count in visits.items() if len(path) == 1}
    assert visits[""] == sum(first_moves.values()) == 200
    assert first_moves[tree.best_move] == max(first_moves.values())
    winning = t4.SearchTree("121212", "mcts", seed=0, variant="classic")
    assert (winning.best_move, winning.score) == ("1", 1)


def test_monte_carlo_lets_evaluate_judge_a_playout():
    def owner_of_the_corner(position):
        cell = position.rows()[-1][6]
        return 0 if cell == "." else 1 if cell == position.turn[0].upper() else -1

    tree = t4.SearchTree(
        "", "mcts", depth=0, evaluate=owner_of_the_corner, seed=0, variant="classic"
    )
    assert (tree.best_move, tree.score) == ("7", 1)


@pytest.mark.parametrize("algorithm", ["alphabeta", "mcts"])
def test_a_finished_game_has_one_node(algorithm):
    tree = t4.SearchTree("1212121", algorithm)
    assert (tree.best_move, tree.nodes, tree.last_step) == (None, 1, 0)
    assert "nothing to search" in tree._repr_mimebundle_()[0]["text/plain"]


@pytest.mark.parametrize("value", [np.float32(2), np.array(2), Fraction(2), 2])
def test_any_real_number_will_do(value):
    assert t4.SearchTree("", depth=2, evaluate=lambda _: value).score == 2


@pytest.mark.parametrize(
    ("evaluate", "error", "words"),
    [
        (lambda _: 1 / 0, ValueError, r"raised ZeroDivisionError \(division by zero\)"),
        (lambda _: next(iter(())), ValueError, "raised StopIteration"),
        (lambda _: math.nan, ValueError, "returned nan, not a number from -1e11 to 1e11"),
        (lambda _: -math.inf, ValueError, "returned -inf.*scores wins itself"),
        (lambda _: 10**400, ValueError, "returned 1000"),
        (lambda _: None, TypeError, "returned None, not a number.*Is a return missing"),
        (lambda _: "4", TypeError, "returned '4', not a number"),
        (lambda _: np.zeros(2), TypeError, r"returned \[0.0, 0.0\], not a number"),
    ],
)
def test_a_fault_of_evaluate_names_the_position(evaluate, error, words):
    with pytest.raises(error, match=words) as caught:
        t4.SearchTree("4", depth=1, evaluate=evaluate)
    assert f"t4.{Position.from_moves('41')!r}" in str(caught.value)


@pytest.mark.parametrize(
    ("arguments", "error", "words"),
    [
        ({"algorithm": "dfs"}, ValueError, "no algorithm 'dfs': choose from minimax, alphabeta"),
        ({"depth": 0}, ValueError, "depth must be 1 or more"),
        ({"depth": 2.5}, TypeError, "depth must be a whole number"),
        ({"evaluate": 3}, TypeError, "evaluate must be a function"),
        ({"simulations": 5}, TypeError, "simulations is for mcts"),
        ({"algorithm": "mcts", "simulations": 10**9}, ValueError, "from 1 to 20000"),
        ({"seed": "x"}, TypeError, "seed must be a whole number"),
        ({"step": 10**6}, ValueError, "step must be from 0 to"),
        ({"deep": 1}, TypeError, "no argument 'deep'"),
    ],
)
def test_bad_arguments_name_the_cause(arguments, error, words):
    with pytest.raises(error, match=words):
        t4.SearchTree("4", **arguments)


def test_too_large_a_search_is_refused(monkeypatch):
    monkeypatch.setattr(minimax_story, "MOST_NODES", 1000)
    with pytest.raises(ValueError, match=r"more than 1,000 positions.*smaller depth"):
        t4.SearchTree("", "minimax", depth=10**6)


def test_a_new_position_is_searched_anew_and_a_failure_changes_nothing():
    def without_tilts(position):
        return 1 / len(position.tilts)

    board, tree, steps = t4.Board("44"), t4.SearchTree(depth=1, evaluate=without_tilts, step=3), []
    tree.observe(lambda change: steps.append(change.new), "step")
    traitlets.dlink((board, "moves"), (tree, "moves"))
    assert (tree.game.moves, tree.nodes, tree.step, steps) == (board.game.moves, 10, 0, [0])
    tree.step, before = 5, tree._script
    with pytest.raises(ValueError, match="ZeroDivisionError"):
        tree.game = "44L"
    assert (tree.moves, tree.step, tree._script) == ("44", 5, before)
    tree.set_state({"step": 999, "_script": "", "snapshot": {}})
    assert (tree.step, tree._script) == (tree.last_step, before)


def test_the_still_picture_has_the_result_and_no_file_is_written(home):
    bundle, _ = t4.SearchTree("44536", "minimax", depth=2)._repr_mimebundle_()
    for kind in "text/html", "text/plain":
        assert "Minimax chooses column 7" in bundle[kind]
        assert "column 1 (loss in 2)" in bundle[kind]
    assert bundle["text/html"].startswith('<img alt="Gold to move')
    assert not home.exists()


@both_schedulers
def test_the_solver_answers_for_what_is_on_show():
    moves = "44444432255553"
    tree = t4.SearchTree(moves, "minimax", depth=2)
    assert (tree.snapshot["pending"], tree.snapshot["truths"]) == (False, {})
    view = Driver(tree)
    view.send("attach", view="a")
    view.send("lookAt", path="3")
    view.send("lookAt", path="no such path")
    eventually(lambda: not tree.snapshot["pending"])
    found = tree.snapshot["truths"]
    assert {path[:-1] for path in found} == {"", "3"}
    assert len(found) == 19
    for path, truth in found.items():
        position = Position.from_moves(moves + path)
        value = t4.solve(position)
        winner = {"win": position.turn, "loss": position.turn.other, "draw": "draw"}[value.result]
        assert truth["result"] == winner
        if " in " in truth["said"]:
            assert f" in {(value.plies + 1) // 2} move" in truth["said"]


def test_a_hard_position_is_not_proved_and_the_last_view_stops_the_solver(monkeypatch):
    monkeypatch.setattr(truths, "_FOR_THE_RESULT", Limits(seconds=0.01, threads=1, book=False))
    tree = t4.SearchTree("1LR7", depth=1)
    view = Driver(tree)
    view.send("attach", view="a")
    eventually(lambda: "" in tree.snapshot["truths"])
    assert tree.snapshot["truths"][""] == {"result": "unproved", "said": "Not proved in 0.01 s"}
    tree.moves = "1LR6"
    view.send("detach", view="a")
    assert not tree.snapshot["pending"]
