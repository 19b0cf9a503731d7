"""A damaged progress file stops no widget, and a damaged game stops no other game."""

import random
import sqlite3
from contextlib import closing, suppress

import ipywidgets
import pytest

import tiltfour_widget as t4

from ..conftest import ROOT
from ..helpers.driver import Driver
from ..helpers.sample_library import commented, fill, record
from ..modes.library.test_my_games import download, opened


def execute(home, script):
    home.mkdir(exist_ok=True)
    with closing(sqlite3.connect(home / "progress.sqlite3")) as file:
        file.executescript(script)


def use_every_screen():
    """Returns all that was said."""
    home, said = Driver(t4.TiltFour()), []

    def send(kind, **fields):
        home.send(kind, **fields)
        said.append(home.notices)

    send("setTab", tab="games")
    for game in home.screen["games"]:
        send("selectGame", game=game["id"])
        send("reviewGame", game=game["id"])
        send("setTab", tab="games")
    send("exportGames", request="r")
    home.wait()
    send("showProgress")
    send("setTab", tab="learn")
    send("setTab", tab="solo")
    send("showMistakes")
    send("move", move="4")
    send("setTab", tab="friend")
    send("resume")
    send("move", move="4")
    for make in t4.Tutorial, t4.Puzzles, t4.Play, lambda: t4.Analysis("44"):
        said.append(Driver(make()).notices)
    ipywidgets.Widget.close_all()
    return " ".join(said)


def flip_bits(tmp_path, monkeypatch, seeds):
    execute(tmp_path, (ROOT / "tests/stored/progress-4.sql").read_text())
    fill(tmp_path, [record("4455", id="open")])
    sound = (tmp_path / "progress.sqlite3").read_bytes()
    used = [place for place, byte in enumerate(sound) if byte]
    for seed in seeds:
        dice, data = random.Random(seed), bytearray(sound)
        # The first page has the schema.
        place = dice.choice([each for each in used if (each < 4096) == seed % 2])
        data[place] ^= 1 << dice.randrange(8)
        (home := tmp_path / str(seed)).mkdir()
        (home / "progress.sqlite3").write_bytes(data)
        monkeypatch.setenv("TILTFOUR_HOME", str(home))
        yield seed


@pytest.mark.slow
@pytest.mark.filterwarnings("ignore:.*damaged")
def test_no_flipped_bit_makes_a_widget_fail(tmp_path, monkeypatch, caplog):
    for seed in flip_bits(tmp_path, monkeypatch, range(60)):
        said = use_every_screen()
        with suppress(OSError):
            t4.my_games()
        assert ("failed" in said, caplog.text) == (False, ""), seed


@pytest.mark.parametrize("damaged", [b"CREATE T\xc1BLE stars", b"CREATE TABLE stats"])
def test_a_damaged_schema_is_reported_and_left_alone(home, damaged):
    fill(home, [record("4455")])
    path = home / "progress.sqlite3"
    path.write_bytes(data := path.read_bytes().replace(b"CREATE TABLE stars", damaged))
    game = Driver(t4.Play(None))
    game.play("4")
    assert ("is damaged" in game.notices, path.read_bytes()) == (True, data)


@pytest.mark.filterwarnings("ignore:game bad .* is damaged")
@pytest.mark.parametrize(
    "damage",
    [
        "moves = '4;'",
        "moves = CAST(x'34b4' AS TEXT)",
        "moves = x'343b'",
        "began = '2024-41-01T00:00:00+00:00'",
        "variant = 'tilu'",
        "kind = 'computes'",
        "notes = '4 {never closed'",
    ],
)
def test_a_damaged_game_is_named_and_holds_up_no_other(home, damage):
    good = commented(record("12", id="good"), "Fine")
    fill(home, [good, record("44", day=2, id="bad", opponent="owl")])
    execute(home, f"UPDATE games SET {damage} WHERE id = 'bad'")
    games = opened()
    assert [each["result"] for each in games.screen["games"]] == ["Damaged", "Unfinished"]
    games.send("exportGames", request="r")
    games.wait()
    assert games.notices == "Left out 1 damaged game: game bad (You v Grandmaster Owl)."
    (home / "export.t4").write_bytes(download(games)[1])
    assert [each.moves for each in t4.Game.load_all(home / "export.t4")] == ["12"]
    assert Driver(t4.TiltFour()).screen["offer"] == "Unfinished: 2 moves against a friend"
    assert t4.my_games()[-1].game == good.game()
    games.send("deleteGame", game="bad")
    assert [row.moves for row in t4.my_games()] == ["12"]
