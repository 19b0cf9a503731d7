"""Pickles that a release wrote open, hold what they held, and can be used."""

import io
import pickle

import pytest

import tiltfour_widget as t4
from tiltfour_widget import Position

from .conftest import ROOT, run_python

STORED = ROOT / "tests/stored"


def stored(name):
    return pickle.loads((STORED / f"{name}-0.1.0.pickle").read_bytes())


def test_a_position():
    position = stored("position")
    assert position == Position.from_moves("4453L")
    assert position.play("R") == Position.from_moves("4453LR")


def test_a_game_with_variations_and_comments():
    game = stored("game")
    moves = "{A sample.} 1. 4 {The centre.} 1... 4 (1... L 2. 1 {After a tilt.}) 2. 5 3 *"
    assert (game.tags, str(game).splitlines()[-1]) == ({"Coral": "Ada"}, moves)
    game.root.play(4).play("L").promote()
    assert game.position == Position.from_moves("4L1")


def test_an_outcome():
    outcome = stored("outcome")
    assert outcome == Position.from_moves("1212121").outcome
    assert (outcome.winner.label, outcome.lines[0][-1].row) == ("Coral", 4)


def test_a_puzzle():
    puzzle = stored("puzzle")
    assert puzzle == t4.daily_puzzles("2026-12-01")[0]
    assert [move.label for move in puzzle.solutions] == ["column 4"]


def test_a_lesson():
    lesson = stored("lesson")
    assert lesson == t4.Lesson.load(STORED / "lesson-1.toml")
    assert lesson.check_claims() == 2
    tutorial = t4.Tutorial(lesson)
    assert tutorial.position == Position.from_moves("4433")
    tutorial.close()


def test_an_evaluation():
    evaluation = stored("evaluation")
    assert repr(evaluation) == "Evaluation(result='win', plies=3, best_move='5')"
    assert (evaluation.position, evaluation.wins_within) == (Position.from_moves("4433"), 3)


def test_a_match():
    match = stored("match")
    games = ["14165511551566R6", "1416R3165211525555266722434323"]
    assert [game.moves for game in match.games] == [row.moves for row in match.records] == games
    assert match.summary[0][:6] == ("robo", "cat", 1, 0, 1, 0.5)
    assert match.seed == 1


def test_a_tournament():
    tournament = stored("tournament")
    standings = [(row.player, row.wins, round(row.elo)) for row in tournament.standings]
    assert standings == [("cat", 3, 81), ("casual", 2, 0), ("robo", 1, -81)]
    assert tournament.matches["robo", "cat"] == stored("match")


def test_a_grade():
    grade = stored("grade")
    answers = [(row.move, row.good_moves) for row in grade.records]
    assert (answers, grade.rate) == ([("2", "2345"), ("1", "1"), ("3", "1234567")], 1)
    assert repr(grade).splitlines()[-1].split() == ["all", "3", "3", "1.000", "0.438", "1.000"]


def test_the_result_of_analyse():
    values = stored("analysis")
    assert [row.plies for row in values] == [1, 32, 2, 2, 2, 2, 2]
    assert "<td>2</td><td>loses in 16 moves</td>" in values._repr_html_()


def test_the_result_of_review():
    review = stored("review")
    assert [row.better_move for row in review] == [None, None, "4", "5", None, None, None]
    assert "<td>threw away a win</td><td>4</td>" in review._repr_html_()


@pytest.fixture
def results():
    """One of each thing that the API returns, by name."""
    return pickle.loads((STORED / "results-f00a8cc.pickle").read_bytes())


def test_every_result_opens_and_shows(results):
    assert all(map(repr, results.values()))
    assert results["threats"] == Position.from_moves("445566").threats()
    assert results["evaluation with line"].line[0] == results["evaluation with line"].best_move
    assert results["node"].parent is results["game"].root
    assert results["my games"][0].game.moves == "1212121"
    assert results["explanations"][0].line.startswith("1")
    assert results["explanations"][0].ideas == []
    assert results["match"].faults == results["match.faults"]
    assert results["tournament"].records == results["tournament.records"]
    assert results["grade"].records == results["grade.records"]


def test_a_pickle_opens_before_the_package_is_imported():
    code = "import pickle; print(pickle.load(open('tests/stored/grade-0.1.0.pickle', 'rb')).rate)"
    assert run_python(code) == "1.0"


def test_a_new_pickle_names_no_submodule(results):
    class Unpickler(pickle.Unpickler):
        def find_class(self, module, name):
            modules.add(module)
            return super().find_class(module, name)

    modules = set()
    classic = t4.match("random", "random", 2, variant="classic", progress=False)
    Unpickler(io.BytesIO(pickle.dumps([results, classic, classic.records]))).load()
    assert {each for each in modules if "tiltfour" in each} == {"tiltfour_widget"}
