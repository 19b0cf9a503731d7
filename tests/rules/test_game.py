"""Game trees and their files."""

import os
import pickle

import pytest
from hypothesis import given, strategies

import tiltfour_widget as t4
from tiltfour_widget import Game, Position

from ..conftest import ROOT
from ..oracle import VARIANTS, games

STORED = ROOT / "tests/stored/game-1.t4"
TEXT = strategies.text(
    strategies.sampled_from('\\{}()[]"u0a1 \r\n\t\0\ufeff\uff5d\uff02é')
    | strategies.characters(codec="utf-8"),
    max_size=12,
)


@strategies.composite
def trees(draw):
    variant = draw(strategies.sampled_from(VARIANTS))
    start = Position.from_moves(draw(games(variant))[: draw(strategies.integers(0, 9))], variant)
    names = strategies.sampled_from(["Coral", "Gold", "Event", "round_2"])
    game = Game(start=start, tags=draw(strategies.dictionaries(names, TEXT)))
    nodes = [game.root]
    for back, pick in draw(strategies.lists(strategies.tuples(*[strategies.integers(0, 8)] * 2))):
        node = nodes[-1 - back // 3 % len(nodes)]
        if legal := node.position.legal_moves:
            nodes.append(node.play(legal[pick % len(legal)]))
    for node in nodes:
        node.comment = draw(strategies.just("") | TEXT)
    return game


@given(trees())
def test_a_game_round_trips_exactly(game):
    text = str(game)
    assert Game.parse(text) == game == pickle.loads(pickle.dumps(game)) == game.copy()
    assert str(Game.parse(text)) == text
    assert Game.parse(text.replace("\n", "\r\n").encode("utf-16")) == game
    assert Position.parse(text) == game.position


def test_a_format_1_file_opens_whole():
    game = Game.load(STORED)
    assert (game.start, game.moves) == (Position.from_moves("4"), "453L")
    assert game.tags == {"Coral": 'Zoë "Z" Adams', "Note": "two\nlines"}
    assert game.root.comment.startswith("Format 1.")
    branch = game.root.children[0].children[0]
    assert branch.comment == "braces {} and a backslash \\"
    inner = branch.children[1].children[1]
    assert (inner.moves, inner.comment) == ("456R", "a variation\nwithin one")


def test_games_differ_by_any_detail():
    texts = ["4 4", "4 4 (3)", "4 3 (4)", "4 4 {x}", "4 {x} 4", '[A "b"] 4 4', "4 (3) 4", "4"]
    parsed = [Game.parse(text) for text in texts]
    assert [parsed.count(game) for game in parsed] == [1] * len(texts)


@pytest.mark.parametrize(
    ("typed", "clean"),
    [
        ("My game\n\n1. 4 4 2. 5 3 3. left 1-0\n", "4453L"),
        ("{Before it all}\n4 4", "{Before it all} 44"),
        ("Game 12, 2026-12-25\n44", "44"),
        ("4 {one} {two} 4", "4 {one two} 4"),
        ("4 4 ({why not} 3 5) 5", "4 4 (3 {why not} 5) 5"),
        ("4 4 (3) {after} 5", "4 4 {after} (3) 5"),
        ("4 4 \uff083\uff09 5", "4 4 (3) 5"),
        ('A title\n[variant "Classic"]\n44', '[Variant "classic"] 44'),
    ],
)
def test_games_as_people_type_them(typed, clean):
    assert Game.parse(typed) == Game.parse(clean)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("4 4\n5 (3", "line 2, character 3: this variation is never closed"),
        ("4 4)", r"character 4: '\)' closes nothing"),
        ("(4)", "character 1: a variation must follow"),
        ("4 ()", "a variation needs a move"),
        ("4 {oops", "character 3: this comment is never closed"),
        ("4 L (R 4 L)", r"character 10: move 4 \(L\): Gold has already tilted"),
        ("4 (0)", "columns count from 1"),
        (
            '[TiltFour "2"]\n[New thing]',
            "line 1, character 1: this release reads format 1, not '2'",
        ),
        ('[A "b"]\n[A "c"]', "line 2, character 1: the tag A is given twice"),
        ('[A "b"]\n[B c]', "a tag looks like"),
        ('[Variant "huge"]', "in the Variant tag, variant must be one of"),
        ('[Start "44"]', "in the Start tag"),
        (f'[Variant "classic"] [Start "{Position()}"]', "the board is tilt"),
        ("My game 4 4 5\n3 L", "'My' is not a move"),
        ("4" + "(3" * 101 + ")" * 101, "nested past the limit of 100"),
    ],
    ids=lambda value: value[:25],
)
def test_bad_games_name_the_place_and_the_cause(text, message):
    with pytest.raises((t4.NotationError, t4.IllegalMoveError), match=message):
        Game.parse(text)


def test_the_limits_themselves_are_allowed():
    assert Game.parse("4" + "(3" * 100 + ")" * 100) == Game.parse("4 (3)")
    assert len(Game.parse("4{" + "x" * 999_997 + "}").root.children[0].comment) == 999_997


def test_promote_and_delete():
    game = Game.parse("4 4 (3 5 (6 2)) 1")
    node = game.root.play(4).play(3).play(6).play(2)
    node.promote()
    assert game == Game.parse("4 4 (3 6 (5) 2) 1")
    node.promote()
    assert game.moves == "4362"
    node.parent.delete()
    assert game == Game.parse("4 3 (4 1) 5")
    with pytest.raises(ValueError, match="cannot be deleted"):
        game.root.delete()


def test_saving_replaces_the_file_and_keeps_its_mode(tmp_path):
    path = tmp_path / "game.t4"
    Game("1").save(path)
    path.chmod(0o600)
    Game.load(STORED).save(str(path))
    assert path.read_bytes() == str(Game.load(STORED)).encode()
    assert os.name == "nt" or path.stat().st_mode & 0o777 == 0o600


@pytest.mark.parametrize(
    ("tags", "cause"),
    [
        ({}, "No space"),
        ({"two words": ""}, "one word"),
        ({"Start": ""}, "other than"),
        ({"A": "x" * 10**6}, "limit"),
    ],
)
def test_a_failed_save_leaves_the_old_file(tmp_path, monkeypatch, tags, cause):
    def full_disk(_):
        raise OSError(28, "No space left on device")

    path = tmp_path / "game.t4"
    Game("1").save(path)
    monkeypatch.setattr(os, "fsync", full_disk)
    with pytest.raises((OSError, ValueError), match=cause):
        Game("2", tags=tags).save(path)
    assert (Game.load(path).moves, list(tmp_path.iterdir())) == ("1", [path])


@pytest.mark.parametrize(("text", "cause"), [("4 0", "character 3"), ("\n", "the file is empty")])
def test_an_error_in_a_file_names_the_file(tmp_path, text, cause):
    (tmp_path / "bad.t4").write_text(text)
    with pytest.raises(t4.NotationError, match=rf"bad\.t4: {cause}"):
        Game.load(tmp_path / "bad.t4")
