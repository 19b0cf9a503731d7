"""Values, threats and reviews."""

import pandas as pd

import tiltfour_widget as t4
from tiltfour_widget import Position
from tiltfour_widget.engine.engine import default_engine
from tiltfour_widget.engine.game_values import evaluate_positions
from tiltfour_widget.engine.limits import Limits
from tiltfour_widget.rules.history import History
from tiltfour_widget.support.steps import finish
from tiltfour_widget.workshop.position_files import read_cases

from .. import oracle
from ..oracle import careful_game, reference


def test_values_are_records_in_the_players_own_moves(unsolved):
    rows = t4.analyse("44")
    assert rows[3] == ("4", "wins in 14 moves", "win", 27, 1.0, None)
    frame = pd.DataFrame(rows)
    assert list(frame.columns) == ["move", "value", "result", "plies", "estimate", "depth"]
    assert "".join(frame["move"]) == "1234567LR"
    assert "<td>wins in 14 moves</td>" in rows._repr_html_()
    assert repr(rows).splitlines()[4].split()[:3] == ["4", "wins", "in"]
    assert t4.analyse("47474764", seconds=None)[0].value == "loses in 1 move"
    assert "(estimate, depth" in t4.analyse(unsolved, seconds=0)[0].value


def test_the_stream_ends_on_the_solvers_answer_and_never_overclaims():
    for case in read_cases(oracle.FOLDER / "tilt-late.txt", 40):
        early = []
        last = finish(default_engine().analyse(case.position, Limits(seconds=60), early.append))
        assert [each.is_last for each in (early[0], early[-1], last)] == [False, False, True]
        truth = t4.solve(case.position)
        assert (last.overall, last.line, last.is_complete) == (truth, truth.line, True)
        assert last.values == t4.evaluate_moves(case.position)
        for findings in early:
            assert findings.overall.plies in (None, truth.plies)
            for move, value in findings.values.items():
                assert value.plies is None or value == last.values[move]


def test_analysis_goes_on_from_earlier_findings_and_leaves_them_alone():
    engine, position = default_engine().separate(table_megabytes=4), Position.from_moves("4453L7")
    first = finish(engine.analyse(position, Limits(seconds=0, book=False)))
    still_open = first.root_moves.open_moves()
    last = finish(engine.analyse(position, Limits(book=False), resume=first))
    assert (last.position, last.is_complete) == (position, True)
    assert first.root_moves.open_moves() == still_open != []

    nodes = engine.nodes
    again = finish(engine.analyse(position, Limits(seconds=0, book=False), resume=last))
    assert (again.values, again.line, engine.nodes) == (last.values, last.line, nodes)


def test_a_games_values_include_the_known_ones_and_only_the_rest_are_reported():
    history, heard = History.of(Position(), "4444"), {}
    known = {each: t4.solve(each) for each in (history.positions[1], Position("classic"))}
    engine, positions = default_engine(), history.positions
    values = finish(evaluate_positions(engine, positions, known, Limits(), heard.__setitem__))
    assert values == {each: t4.solve(each) for each in history.positions}
    assert heard == {each: value for each, value in values.items() if each not in known}


def test_threats_agree_with_the_reference():
    def tilt_wins(columns, player):
        return any(reference.has_four(reference.tilted(columns, way), player) for way in "LR")

    seen = set()
    for seed in range(150):
        moves = careful_game(seed, "tilt", 8 + seed % 18)
        state, position = reference.replay(moves), Position.from_moves(moves)
        for color, player in zip(t4.Color, "CG", strict=True):
            winning, hidden = set(), set()
            loaded = player in state.tilts and tilt_wins(state.columns, player)
            for index, column in enumerate(state.columns):
                for row in range(len(column), 7):
                    changed = (*state.columns[:index], column.ljust(row) + player)
                    changed += state.columns[index + 1 :]
                    if reference.has_four(changed, player):
                        winning.add((index + 1, row + 1))
                    elif (
                        row == len(column) and player in state.tilts and tilt_wins(changed, player)
                    ):
                        hidden.add((index + 1, row + 1))
            assert threatened(position, color, "winning") == winning, moves
            assert threatened(position, color, "hidden") == (set() if loaded else hidden), moves
            assert bool(threatened(position, color, "loaded")) == loaded, moves
        seen |= {threat.kind for threat in position.threats()}
    assert seen == {"winning", "hidden", "loaded"}


def test_a_loaded_tilt_marks_the_discs_that_it_lines_up():
    loaded = threatened(Position.from_moves("11335577"), "coral", "loaded")
    assert loaded == {(1, 1), (3, 1), (5, 1), (7, 1)}


def threatened(position, color, kind):
    return {each.space for each in position.threats() if (each.color, each.kind) == (color, kind)}


def test_verdicts_agree_with_plain_minimax():
    rank, seen = {"win": 1, "draw": 0, "loss": -1}, set()
    for seed in range(60):
        moves = careful_game(seed, "classic", 36)
        start = Position.from_moves(moves[:32], "classic")
        for row in t4.review(t4.Game(moves[32:], start), seconds=None):
            state = reference.replay(moves[: row.ply - 1], "classic")
            best, played = oracle.value(state), oracle.move_value(state, row.move)
            assert (row.before, row.after) == (best[0], played[0])
            assert row.coral_value == rank[played[0]] * (1 if row.player == "coral" else -1)
            lesser = {"win": "slower win", "loss": "quicker loss"}.get(best[0])
            changed = f"threw away a {best[0]}" if played[0] != best[0] else lesser
            assert row.verdict == ("best" if played == best else changed)
            assert (
                row.better_move is None
                if played == best
                else oracle.move_value(state, row.better_move) == best
            )
            seen.add(row.verdict)
    assert seen == {"best", "slower win", "quicker loss", "threw away a win", "threw away a draw"}


def test_a_tilt_that_hands_over_four_is_reviewed():
    last = t4.review("47474764R")[-1]
    assert (last.player, last.after, last.verdict) == ("coral", "loss", "threw away a win")


def test_a_move_that_keeps_a_proved_draw_is_the_best_however_short_the_time():
    row = t4.review("44LR23", seconds=0)[5]
    assert (row.before, row.after, row.verdict) == ("draw", "draw", "best")


def test_what_is_not_proved_is_not_called_a_blunder(unsolved):
    rows = t4.review(t4.Game("171", Position.from_moves(unsolved)), seconds=0)
    assert [(row.verdict, row.better_move, row.after) for row in rows] == [
        ("unproven", None, None)
    ] * 3
    assert all(-1 < row.coral_value < 1 for row in rows)
    assert len(pd.DataFrame(rows)) == 3
