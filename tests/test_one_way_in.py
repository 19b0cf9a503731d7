"""Whatever takes a position or a game takes it in every form."""

from functools import partial

import numpy as np
import pandas as pd
import pytest

import tiltfour_widget as t4

MOVES = "445566"  # Coral wins at once
END = t4.Position.from_moves(MOVES, "classic")
GAME = t4.Game(MOVES, variant="classic")


def shown(kind, *arguments, **options):
    widget = kind(*arguments, **options)
    widget.close()
    return widget.position


def started(given, **_):
    env = t4.VectorEnv(1, variant="classic")
    return env.reset(options={"position": [given]})[0]["observation"].tolist()


TAKERS = {
    "solve": lambda given, **v: t4.solve(given, **v),
    "solve_many": lambda given, **v: t4.solve_many([given], progress=False, **v),
    "evaluate_moves": lambda given, **v: t4.evaluate_moves(given, 0, **v)["3"],
    "analyse": lambda given, **v: t4.analyse(given, 0, **v)[2],
    "explain": lambda given, **v: t4.explain(given, 3, **v).text,
    "opponent": lambda given, **v: t4.opponent("perfect", 1)(given, **v),
    "grade": lambda given, **v: t4.grade("perfect", [given], 1, progress=False, **v).records,
    "observe": lambda given, **v: t4.observe([given], **v)["observation"].tolist(),
    "reset": started,
    "gallery": lambda given, **v: t4.gallery([given], **v)._repr_html_(),
    "from_kaggle": lambda given, **v: t4.from_kaggle(lambda obs: obs.step)(t4.Game(given, **v)),
    "Game": lambda given, **v: t4.Game(given, **v).position,
    "Game's start": lambda given, **v: t4.Game(start=given, **v),
    "Play": lambda given, **v: shown(t4.Play, None, moves=given, **v),
    "Play's start": lambda given, **v: shown(t4.Play, None, start=given, **v),
    "Watch": lambda given, **v: shown(t4.Watch, "random", "random", moves=given, paused=True, **v),
    "Puzzles": lambda given, **v: shown(t4.Puzzles, positions=[given], **v),
    "Analysis": lambda given, **v: shown(t4.Analysis, given, **v),
    "Board": lambda given, **v: shown(t4.Board, given, **v),
    "Replay": lambda given, **v: t4.Replay(given, **v).game.position,
    "SearchTree": lambda given, **v: shown(t4.SearchTree, given, depth=1, **v),
}


@pytest.mark.parametrize("name", TAKERS)
def test_every_form_of_a_position_gives_the_same(name):
    take = TAKERS[name]
    expected = take(END)
    graded = t4.grade("perfect", [END], progress=False).records[0]
    for given in GAME, str(END), t4.Puzzle(END, ()), graded, t4.solve(END):
        assert take(given) == expected
    for given in MOVES, MOVES.encode(), [4, 4, 5, 5, 6, 6], (*MOVES,), np.repeat([4, 5, 6], 2):
        assert take(given, variant="classic") == expected


@pytest.mark.parametrize("name", TAKERS)
@pytest.mark.parametrize(
    ("given", "error", "cause"),
    [
        (445566, TypeError, 'in quotes, as in "445566"'),
        ({4, 5}, TypeError, "not set"),
        ([4, 0], t4.IllegalMoveError, "columns count from 1"),
        (t4.Position(), ValueError, "the game is tilt, but variant is 'classic'"),
    ],
)
def test_what_is_no_position_is_refused_alike(name, given, error, cause):
    with pytest.raises(error, match=cause):
        TAKERS[name](given, variant="classic")


def test_every_form_of_a_game_gives_the_same():
    result = t4.match("random", "random", 2, 1, variant="classic", progress=False)
    game, row = result.games[0], result.records[0]
    for given in row, pd.DataFrame(result.records).iloc[0], game.moves, [*game.moves], game:
        assert t4.Replay(given, variant="classic").game.moves == game.moves
        assert [each.move for each in t4.review(given, 0, variant="classic")] == [*game.moves]
    assert t4.solve(row).position == game.position
    lesson = t4.Lesson.from_game([*MOVES, 3], variant="classic", check=False)
    assert lesson == t4.Lesson.from_game(t4.Game(MOVES + "3", variant="classic"), check=False)
    listed = t4.match("random", "random", 2, openings=[[4, 4]], progress=False)
    assert listed.records[0].opening == "44"


def test_a_row_is_not_taken_for_a_list():
    assert t4.observe(t4.Puzzle(END, ()))["observation"].shape == (6, 7, 4)
    with pytest.raises(TypeError, match="not one Puzzle"):
        t4.solve_many(t4.Puzzle(END, ()))
    with pytest.raises(TypeError, match="not MoveValue"):
        t4.solve(t4.analyse(END, 0)[0])


def test_a_widgets_traits_take_every_form():
    board = t4.Board()
    board.position = GAME
    board.moves = [3]
    assert (board.start, board.moves) == (END, "3")
    board.start = t4.Position()
    assert board.position.variant == "tilt"


@pytest.mark.parametrize("kind", [t4.Board, t4.Analysis, partial(t4.Play, None)])
@pytest.mark.parametrize("trait", ["start", "position", "moves", "game"])
def test_moves_that_are_assigned_are_of_the_widgets_variant(kind, trait):
    widget = kind(variant="classic")
    setattr(widget, trait, MOVES)
    assert widget.position == END
    widget.close()


def test_a_row_keeps_its_variant():
    row = t4.match("random", "random", 2, 1, variant="classic", progress=False).records[0]
    for take in t4.solve, t4.Analysis:
        with pytest.raises(ValueError, match="the game is classic, but variant is 'tilt'"):
            take(row, variant="tilt")
    assert t4.Game(row).position == t4.Position.from_moves(row.moves, "classic")


def test_a_list_of_numbers_is_one_position_and_a_list_of_texts_several():
    assert t4.observe([4, 4, "L"])["observation"].shape == (7, 7, 4)
    assert t4.observe(["4", "4"])["observation"].shape == (2, 7, 7, 4)
