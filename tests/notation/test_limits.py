"""Nesting in lesson files, and the size of a game or a collection."""

import copy
import datetime
import itertools
import json
import pickle
import tracemalloc
from dataclasses import replace

import pytest

import tiltfour_widget as t4
from tiltfour_widget.notation import text as texts
from tiltfour_widget.notation.common import literals, source, trees
from tiltfour_widget.storage.exchange import plan_import
from tiltfour_widget.storage.store import Store
from tiltfour_widget.support.steps import finish

from ..helpers.driver import Driver

STEP = 'title = "t"\n[[step]]\ntext = "x"\n'
NOW = datetime.datetime(2026, 1, 2, tzinfo=datetime.UTC)


@pytest.mark.parametrize(
    "text",
    [
        STEP + "a." * 16_000 + "a = 1",
        STEP + '"a" . ' * 900 + "a = 1",
        STEP + "[" + "a." * 900 + "a]",
        STEP + "a = " + "[" * 17 + "]" * 17,
        STEP + "a = " + "{a = " * 900,
    ],
    ids=lambda text: text[30:45],
)
def test_a_deeply_nested_lesson_is_refused(text):
    with pytest.raises(t4.LessonError, match=r"line 4: .* limit of 16"):
        t4.Lesson.parse(text)


@pytest.mark.parametrize("quote", ['"', "'", '"""', "'''"])
def test_dots_and_brackets_in_a_lessons_text_are_no_nesting(quote):
    words = "a." * 99 + "[{" * 99
    lesson = t4.Lesson.parse(f"# {words}\n" + STEP.replace('"x"', quote + words + quote))
    assert lesson.steps[0].text == words


def test_a_lesson_says_what_it_assumed_of_a_position():
    with pytest.warns(t4.NotationWarning, match="step 1: .*no tilt spent"):
        t4.Lesson.parse(f'{STEP}position = """{t4.Position.from_moves("4").diagram()}"""')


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


def test_an_export_is_imported_a_game_at_a_time_however_many_lines_it_has(home, monkeypatch):
    monkeypatch.setattr(texts, "MOST_LINES", 50)
    monkeypatch.setattr(texts, "MAX_TEXT_LENGTH", 50)
    game = t4.Game("44")
    game.root.comment = "a\n" * 99 + str(game)
    data, library = f"{game}\n".encode() * 6, Store(home).library
    assert [each.game() for each in finish(plan_import(library, data, NOW)).new] == [game] * 6
    steps = plan_import(library, f"{t4.Game('44')}\n".encode() * 20 + b"{", NOW)
    assert len([*itertools.islice(steps, 20)]) == 20  # each is a pause before the fault is read


def test_a_backup_of_a_damaged_game_comes_in_as_a_copy(home):
    tags = {"GameId": "a" * 16, "Kind": "imported", "Date": "2026-01-01"}
    library, data = Store(home).library, str(t4.Game("4453", tags=tags)).encode()
    (record,) = finish(plan_import(library, data, NOW)).new
    library.add([replace(record, moves="LLLL")])
    assert [each.moves for each in finish(plan_import(library, data, NOW)).new] == ["4453"]


def test_an_import_calls_a_lesson_a_lesson(home):
    with pytest.raises(t4.NotationError, match="this is a lesson, not a game"):
        finish(plan_import(Store(home).library, STEP.encode(), NOW))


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
