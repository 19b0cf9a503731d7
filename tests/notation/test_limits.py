"""Nesting in lesson files, and the size of a game or a collection."""

import copy
import itertools
import json
import pickle
import tracemalloc

import pytest

import tiltfour_widget as t4
from tiltfour_widget.notation import text as texts
from tiltfour_widget.notation.common import literals, source, trees

from ..helpers.driver import Driver


@pytest.mark.parametrize("letter", ["\x01", "😀"])
def test_whatever_the_widget_holds_loads_again(tmp_path, letter):
    moves = "12345671234"
    view = Driver(t4.Analysis(moves))
    for length in 100_000, 1000, 1:
        for ply in range(len(moves) + 1):
            comment = view.widget._board.study.find(moves[:ply]).comment
            view.send("comment", path=moves[:ply], text=(comment + letter * length)[:100_000])
    view.send("comment", path="1", text="\ud800")
    view.send("setPane", pane="share")
    (tmp_path / "game.t4").write_bytes(view.screen["pane"]["game"].encode())
    assert t4.Game.load(tmp_path / "game.t4") == view.widget.game
    assert (tmp_path / "game.t4").stat().st_size > 600_000
    view.widget.close()


def test_a_full_game_takes_no_more_moves_and_a_larger_one_is_not_opened():
    game = t4.Game("4")
    game.root.comment = "x" * (1_000_000 - len(str(t4.Game.parse("{x} 4"))) + 1)
    view = Driver(t4.Analysis(game))
    view.send("move", move="4")
    assert (view.widget.game, "limit of 1,000,000" in view.notices) == (game, True)
    game.root.comment += "x"
    with pytest.raises(t4.NotationError, match="could not be saved and loaded again"):
        view.widget.game = game
    view.widget.close()


def test_loaded_games_take_little_memory_until_their_trees_are_used(tmp_path):
    moves = "123456712345671234567"
    (path := tmp_path / "games.txt").write_text(f"{moves}\n" * 300)
    tracemalloc.start()
    games = t4.Game.load_all(path)
    assert {(game.start.ply, game.moves, game.position.ply) for game in games} == {(0, moves, 21)}
    kept, _ = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert kept < 300 * 2000  # a tree takes about 300 bytes a move


def test_a_loaded_game_is_like_any_other(tmp_path):
    game = t4.Game.parse('[Coral "Ann"] 4 (3 {a} 3 (2)) (5) 4 {b} L (5 6)')
    game.save(path := tmp_path / "game.t4")
    for change in copy.copy, copy.deepcopy, t4.Game.copy, lambda it: pickle.loads(pickle.dumps(it)):
        assert change(*t4.Game.load_all(path)) == game
    (loaded,) = t4.Game.load_all(path)
    assert b"Reading" not in pickle.dumps(loaded)
    loaded.root.children[1].promote()
    assert (loaded.moves, loaded.position) == ("33", t4.Position.from_moves("33"))


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("4453\n" * 99, "more lines than the limit"),
        (repr(["4453"] * 99), "more items than the limit"),
        (str([4453] * 99), "more items than the limit"),
        (json.dumps([["4453", "445"]] * 40), "more games than the limit"),
        (str(t4.Game("4")) * 99, "more games than the limit"),
        ("4 " + "".join(f"({each}123456123456)" for each in "123567"), "more moves than the limit"),
    ],
    ids=["lines", "list", "JSON", "lists", "game file", "variations"],
)
def test_a_collection_has_limits(tmp_path, monkeypatch, text, cause):
    for module, name in (texts, "MOST_LINES"), (source, "MOST_GAMES"), (trees, "MOST_MOVES"):
        monkeypatch.setattr(module, name, 50)
    monkeypatch.setattr(literals, "MOST_GAMES", 50)
    monkeypatch.setattr(texts, "MAX_TEXT_LENGTH", 50)
    (path := tmp_path / "games.txt").write_text(text)
    with pytest.raises(t4.NotationError, match=cause):
        t4.Game.load_all(path)


def test_marks_and_counts_have_limits():
    ring, position = t4.Ring((1, 1)), t4.Position()
    assert position.to_svg(marks=[ring] * 1000)
    for draw in position.to_svg, t4.Board:
        with pytest.raises(ValueError, match="at most 1,000 marks"):
            draw(marks=itertools.repeat(ring))
    with pytest.raises(ValueError, match="heat must have 7 rows"):
        position.to_svg(heat=itertools.repeat(itertools.count()))
    with pytest.raises(TypeError, match="a space must be"):
        t4.Ring(itertools.count())
    with pytest.raises(ValueError, match="num_envs must be from 1 to"):
        t4.VectorEnv(10**12)
