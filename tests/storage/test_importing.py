"""Imports of large, damaged and mistaken files."""

import datetime
import itertools
from dataclasses import replace

import pytest

import tiltfour_widget as t4
from tiltfour_widget.notation import text as texts
from tiltfour_widget.storage.exchange import plan_import
from tiltfour_widget.storage.store import Store
from tiltfour_widget.support.steps import finish

STEP = 'title = "t"\n[[step]]\ntext = "x"\n'
NOW = datetime.datetime(2026, 1, 2, tzinfo=datetime.UTC)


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
