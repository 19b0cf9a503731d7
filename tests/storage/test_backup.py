"""Back up, and merging the file back in."""

import base64
import json
import sqlite3
from contextlib import closing
from dataclasses import replace

import pytest

import tiltfour_widget as t4
from tiltfour_widget.storage.backup import back_up, plan_restore
from tiltfour_widget.storage.exchange import carry_out
from tiltfour_widget.storage.progress import Mark
from tiltfour_widget.storage.schema import SCHEMA_VERSION
from tiltfour_widget.storage.store import Store
from tiltfour_widget.support.steps import finish

from ..helpers.driver import Driver
from ..helpers.sample_library import record
from .test_browser_storage import DAY, STORED


def rows_in(home):
    with closing(sqlite3.connect(home / "progress.sqlite3")) as file:
        names = [
            name for (name,) in file.execute("SELECT name FROM sqlite_master WHERE type='table'")
        ]
        return {name: sorted(file.execute(f"SELECT * FROM {name}")) for name in names}


def restore(store, data):
    plan = finish(plan_restore(store.library, data, lambda _: None))
    finish(carry_out(store.library, plan))
    store.refresh()
    return plan


def my_games():
    view = Driver(t4.TiltFour())
    view.send("setTab", tab="games")
    return view


def imported(data):
    view, text = my_games(), base64.b64encode(data).decode()
    view.send("importPiece", request="r", offset=0, base64=text, isLast=True)
    view.wait()
    return view


def test_every_table_but_the_reviews_moves_to_another_device(home, tmp_path, monkeypatch):
    home.mkdir()
    with closing(sqlite3.connect(home / "progress.sqlite3")) as file:
        file.executescript((STORED / f"progress-{SCHEMA_VERSION}.sql").read_text())
    view = my_games()
    view.send("backUp", request="r")
    view.wait()
    (piece,) = view.screen["pieces"]
    monkeypatch.setenv("TILTFOUR_HOME", str(tmp_path / "new"))
    for added in "3 games", "0 games":
        view = imported(base64.b64decode(piece["base64"]))
        assert f"merged with the backup's. Added {added}." in view.notices
        assert rows_in(tmp_path / "new") == rows_in(home) | {"reviews": [], "mistakes": []}
    assert all(rows_in(home).values())
    view.send("setTab", tab="computer")
    assert view.screen["stars"] == {"robo": "clean", "owl": "won"}


def test_the_stored_sample_opens_as_an_editor_may_save_it(home):
    text = json.dumps(json.loads((STORED / "backup-1.json").read_bytes()), indent=2, sort_keys=True)
    view = imported(text.replace("\n", "\r\n").encode("utf-8-sig"))
    assert "Added 3 games" in view.notices
    assert {name for name, rows in rows_in(home).items() if not rows} == {"reviews", "mistakes"}


def test_merging_either_way_keeps_the_best_of_both(tmp_path):
    one, two = Store(tmp_path / "one"), Store(tmp_path / "two")
    one.library.add([record("44", id="on"), record("12", id="apart"), record("7", id="gone")])
    two.library.add([record("4455", id="on"), record("13", id="apart")])
    two.library.add([record("7", id="gone", is_deleted=True)])
    for store, is_clean, mark in (one, True, Mark.TRIED), (two, False, Mark.CLEAN):
        store.progress.award_star("robo", is_clean)
        store.progress.mark_puzzle(DAY, 0, mark, DAY)
        store.progress.finish_step("gaps", "1")
    one.progress.reset_lesson("gaps")
    first, second = back_up(one.library), back_up(two.library)
    for store, data in (one, second), (two, first), (one, None), (two, None):
        restore(store, data or back_up((two if store is one else one).library))
        progress, games = store.progress, store.library.find("true")
        assert sorted(each.moves for each in games) == ["12", "13", "4455", "7"]
        assert {each.kind for each in games} == {"friend"}
        assert (progress.stars, progress.streak(DAY)) == ({"robo": "clean"}, 1)
        assert progress.steps == {"gaps": {"1": True}}


def test_notes_from_two_devices_are_both_kept_and_the_game_counts_once(tmp_path):
    stores = one, two = Store(tmp_path / "one"), Store(tmp_path / "two")
    for store, note in zip(stores, "ab", strict=True):
        store.library.add(
            [record("1212121", id="g").with_notes(t4.Game.parse(f"1212121 {{{note}}}"))]
        )
    for store, other in [(one, two), (two, one)] * 2:
        restore(store, back_up(other.library))
        assert sorted(each.kind for each in store.library.find()) == ["friend", "imported"]


def test_no_secret_goes_out_and_no_service_comes_in(tmp_path):
    one, two = Store(tmp_path / "one"), Store(tmp_path / "two")
    one.progress.change_setting("online_ice", "turn:ann:password@example.org")
    one.previews_tilts = False
    one.library.add([replace(record("4", kind="online"), origin="token")])
    data = back_up(one.library)
    assert (b"password" in data, b"token" in data) == (False, False)
    restore(two, data.replace(b"tilt_preview", b"online_broker"))
    assert two.progress.settings == {}


@pytest.mark.parametrize(
    ("old", "new", "said"),
    [
        (b'"schema":6', b'"schema":99', "Nothing was imported: the backup was written by a newer"),
        (b'"clean":1', b'"clean":"yes"', "Nothing was imported: the backup is damaged"),
        (b'"reviewed":{}}', b"", "Nothing was imported: the backup is damaged"),
        (b'"12325272"', b'"18"', "Left out 1 damaged game"),
    ],
)
def test_damage_is_named(old, new, said):
    assert said in imported((STORED / "backup-1.json").read_bytes().replace(old, new)).notices
    assert len(t4.my_games()) == (0 if "Nothing" in said else 1)
