"""Exporting games from the library, and importing them."""

import datetime
import json
import random
import warnings
from dataclasses import replace

import pytest

import tiltfour_widget as t4
from tiltfour_widget.modes.opponents import Opponents
from tiltfour_widget.rules.terms import Color
from tiltfour_widget.storage import exchange
from tiltfour_widget.storage.games_table import save_game
from tiltfour_widget.storage.store import Store
from tiltfour_widget.support.steps import finish

from ..conftest import ROOT
from ..helpers.sample_library import commented, random_line, random_record, random_records, record

NOW = datetime.datetime(2026, 12, 2, 9, tzinfo=datetime.UTC)
AWKWARD = ['a "b" \\ }', '*\n\n[TiltFour "1"]\n', "é😀\r\0 ", "{", "%_", "1-0"]
CLASHING = ["Date", "date", "OwnDate", "Side", "GameId", "Kind", "Played", "Own", "Coral", "Event"]


@pytest.fixture
def library(home):
    return Store(home).library


def exported(library):
    ids = [each.id for each in reversed(library.find())]
    (data,) = finish(exchange.export_games(library, ids))
    return data


def take_in(library, data):
    plan = finish(exchange.plan_import(library, data, NOW))
    finish(exchange.carry_out(library, plan))
    return plan


def awkward_record(rng):
    made = random_record(rng, rng.choice([1, 2, rng.uniform(1, 900)]))
    start = random_line(rng, t4.Position(made.variant), rng.choice([0, 0, 5])).position
    line = random_line(rng, start, rng.choice([0, 3, 60]))
    resigned = made.kind == "online" and not line.position.outcome and rng.choice([*Color])
    made = replace(made, notes="").with_line(line, resigned or None)
    game = made.game()
    if rng.random() < 0.5:
        game.root.comment = rng.choice(AWKWARD)
        game.tags |= {name: rng.choice(AWKWARD) for name in rng.sample(CLASHING, 3)}
    if made.is_played and rng.random() < 0.3:
        game.root.play(rng.choice(start.legal_moves)).promote()
    if not made.is_played:
        made = replace(made, coral=game.tags.get("Coral", ""))
    return made.with_notes(game)


def test_an_export_comes_back_as_the_same_rows_and_games(library, tmp_path, monkeypatch):
    rng = random.Random(0)
    library.add([awkward_record(rng) for _ in range(100)])
    rows, data = t4.my_games(), exported(library)
    (tmp_path / "all.t4").write_bytes(data)
    with warnings.catch_warnings(action="error"):
        games = t4.Game.load_all(tmp_path / "all.t4")
    assert [each.position for each in games] == [row.game.position for row in rows][::-1]

    monkeypatch.setenv("TILTFOUR_HOME", str(tmp_path / "other"))
    other = Store(tmp_path / "other").library
    plan = take_in(other, data)
    assert plan == exchange.Plan(plan.new)
    assert [(row, row.game) for row in t4.my_games()] == [(row, row.game) for row in rows]
    assert exported(other) == data
    assert take_in(other, data) == take_in(library, data) == exchange.Plan(skipped=100)


def test_the_tags_say_who_played_and_how_it_ended(library):
    online = record("445", kind="online", side="gold", id="1" * 16)
    online = online.with_line(online.history(), Color.CORAL)
    played = record("44", day=2, opponent="owl", side="gold", help="hint undo", id="2" * 16)
    library.add([online, played.with_notes(t4.Game.parse('[Date "May"]\n4 3 (4)'))])
    first, second = map(t4.Game.parse, exported(library).decode().split("0-1\n\n"))
    assert first.tags == {
        "GameId": "1" * 16,
        "Kind": "online",
        "Date": "2024-01-01T00:00:00+00:00",
        "Side": "gold",
        "Resigned": "coral",
        "Coral": "Your friend",
        "Gold": "You",
    }
    wanted = {"Opponent": "owl", "Help": "hint undo", "Played": "44", "OwnDate": "May"}
    assert wanted.items() < second.tags.items()
    assert Opponents().named_in(second) == {Color.CORAL: "owl", Color.GOLD: None}


def test_a_game_that_has_changed_since_is_left_as_it_is(library):
    library.add(records := [record("44", day) for day in (1, 2, 3)])
    data = exported(library)
    library.update(records[0].id, lambda it: commented(it, "Since then"))
    library.update(records[1].id, lambda it: replace(it, is_deleted=True))
    before = library.find("1")
    assert take_in(library, data) == exchange.Plan(skipped=3, deleted=1)
    assert library.find("1") == before


def test_a_version_with_new_notes_comes_in_once_as_a_copy(library):
    library.add([own := record("44", 1)])
    data = exported(library).replace(b"4 4", b"4 {A teacher's note} 4")
    assert [take_in(library, data).copies for _ in range(2)] == [1, 0]
    copy, kept = library.find()
    assert (kept, copy.kind, "{A teacher's note}" in copy.notes) == (own, "imported", True)


def test_two_versions_of_a_game_in_one_file_both_come_in(library, tmp_path):
    library.add([record("44")])
    data, other = exported(library), Store(tmp_path / "other").library
    plan = take_in(other, data + data.replace(b"4 4", b"4 {Later} 4") + data)
    assert (plan.copies, plan.skipped) == (1, 1)
    assert ["{Later}" in each.notes for each in other.find()] == [True, False]


def test_other_text_comes_in_as_imported_and_only_once(library):
    data = b'[Coral "Ada"]\n[Date "2020.05.17"]\n1212121 1-0\n\n44 *\n\n44 *\n45 resigns'
    plan = take_in(library, data)
    assert (plan.undated, plan.undecided) == (3, 3)
    assert [
        (row.kind, row.date.day, row.coral, row.moves, row.result) for row in t4.my_games()
    ] == [
        ("imported", 2, None, "45", "unfinished"),
        ("imported", 2, None, "44", "unfinished"),
        ("imported", 2, None, "44", "unfinished"),
        ("imported", 17, "Ada", "1212121", "coral wins"),
    ]
    assert take_in(library, data) == exchange.Plan(skipped=4)


def test_every_sample_of_the_readers_is_imported_as_it_is_loaded(library):
    for path in sorted((ROOT / "tests/notation/inputs").glob("*-*")):
        try:
            with warnings.catch_warnings(record=True, action="always") as guesses:
                games = t4.Game.load_all(path)
        except ValueError as error:
            with pytest.raises(type(error)):
                take_in(library, path.read_bytes())
        else:
            plan = finish(exchange.plan_import(library, path.read_bytes(), NOW))
            assert ([each.game() for each in plan.new], bool(plan.guesses)) == (
                games,
                bool(guesses),
            )


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("GameId", "' OR 1"),
        ("Kind", "puzzle"),
        ("Date", "yesterday"),
        ("Date", "0001-01-01T00:00:00+14:00"),
        ("Date", "9999-12-31"),
        ("Side", "red"),
        ("Side", None),
        ("Opponent", None),
        ("Opponent", "x" * 999),
        ("Help", "none"),
        ("Resigned", "draw"),
        ("Played", "LL"),
        ("Played", "4 {x}"),
    ],
)
def test_a_game_with_a_malformed_tag_is_kept_as_imported(library, name, text):
    tags = {"GameId": "a" * 16, "Kind": "computer", "Date": "2024-01-01", "Side": "gold"}
    tags = {**tags, "Opponent": "owl", name: text}
    game = t4.Game("44", tags={name: text for name, text in tags.items() if text})
    (misfit,) = take_in(library, str(game).encode()).misfits
    assert misfit.startswith("in game 1, ")
    assert name in misfit
    (row,) = t4.my_games()
    assert (row.kind, row.side, row.opponent, row.game) == ("imported", None, None, game)


def test_half_a_surrogate_pair_is_stored_as_text(library):
    take_in(library, json.dumps('[Coral "\ud83d"]\n4 {\udc00}').encode())
    (row,) = t4.my_games()
    assert (row.coral, row.game.root.children[0].comment) == ("\\ud83d", "\\udc00")


@pytest.mark.parametrize(
    ("ending", "cause"),
    [
        ('[TiltFour "1"]\n\n1. L *', "line {third}, character 4: .*empty board"),
        ('[TiltFour "2"]\n\n4', "line {first}, .*a newer Tilt Four"),
        ('[TiltFour "1"]\n\n4 {', "line {third}, .*never closed"),
        ('[TiltFour "1"]\n[\u212aind "x"]\n4', "game 41: the tag .* must begin with A to Z"),
        (f'[TiltFour "1"]\n\n4 {{{"x" * 1_000_000}}}', "game 41 is longer than the limit"),
    ],
    ids=["illegal", "newer", "cut short", "tag", "long"],
)
def test_a_fault_at_the_end_of_a_file_adds_nothing(library, tmp_path, ending, cause):
    library.add(random_records(40))
    data, other = exported(library), Store(tmp_path / "other").library
    first = data.count(b"\n") + 1
    with pytest.raises(ValueError, match=cause.format(first=first, third=first + 2)):
        take_in(other, data + ending.encode())
    assert other.find() == []


def test_an_export_too_long_for_the_reader_is_several_files(library, monkeypatch):
    library.add(records := random_records(20))
    whole = exported(library)
    monkeypatch.setattr(exchange, "MAX_COLLECTION_LENGTH", 3000)
    files = finish(exchange.export_games(library, [each.id for each in records]))
    assert b"".join(files) == whole
    assert all(len(each) <= 3000 and each.startswith(b"[TiltFour") for each in files)


def test_an_export_fails_rather_than_leave_out_what_it_cannot_read(library):
    records = random_records(2)
    library.write(lambda database: [save_game(database, None, each) for each in records])
    library.path.write_bytes(b"damaged" * 999)
    with pytest.raises(OSError, match="damaged"):
        finish(exchange.export_games(library, [each.id for each in records]))
