"""The My games screen."""

import base64
import json
from dataclasses import replace

import pytest

import tiltfour_widget as t4
from tiltfour_widget.modes import downloads
from tiltfour_widget.modes.library import files
from tiltfour_widget.storage import exchange
from tiltfour_widget.storage.saver import Saver
from tiltfour_widget.storage.store import Store

from ...helpers.driver import Driver, eventually
from ...helpers.platforms import both_schedulers
from ...helpers.sample_library import commented, fill, random_records, record

CORAL_WINS = "1212121"


def opened(widget=None):
    driver = Driver(widget or t4.TiltFour())
    driver.send("setTab", tab="games")
    return driver


def listed(driver):
    return [each["id"] for each in driver.screen["games"]]


def selected(driver):
    return driver.screen["selected"]["id"]


def elsewhere(home, id, change):
    """As another kernel would."""
    library = Store(home).library
    library.path = None
    library.update(id, change)


def download(driver, **fields):
    driver.send("exportGames", request="r", **fields)
    driver.wait()
    data = b""
    while driver.screen["pieces"]:
        (piece,) = driver.screen["pieces"]
        data += base64.b64decode(piece["base64"])
        name = piece["saveAs"]
        for _ in range(2):  # a repeated report must not skip a piece
            driver.send("tookPiece", request="r", number=piece["number"])
    return name, data


def send_piece(driver, data, offset=0, is_last=True):
    text = base64.b64encode(data).decode()
    driver.send("importPiece", request="r", offset=offset, base64=text, isLast=is_last)


def test_an_empty_library_lists_nothing():
    driver = opened()
    driver.send("browseGames", to="last")
    screen = driver.screen
    assert (screen["status"], screen["games"], screen["selected"]) == ("0 games", [], None)
    driver.send("exportGames", request="r")
    assert "no games to export" in driver.notices


def test_a_row_describes_its_game(home):
    lost = record(
        CORAL_WINS, 3, variant="classic", opponent="casual", side="gold", help="hint undo"
    )
    (game,) = fill(home, [commented(lost, "Oh")])
    screen = opened().screen
    assert screen["games"] == [
        {
            "id": game.id,
            "began": "2024-01-03T00:00:00+00:00",
            "coral": game.coral,
            "gold": "You",
            "result": "Lost",
            "tone": "bad",
            "facts": ["Classic", "7 moves", "Help: hint, undo", "Notes"],
            "isDeleted": False,
        }
    ]
    assert screen["selected"]["picture"]["rows"][2:] == ["C......", *["CG....."] * 3]
    assert not screen["selected"]["canResume"]


@pytest.mark.parametrize(
    ("fields", "found"),
    [
        ({}, "edcba"),
        ({"who": "against:owl"}, "a"),
        ({"who": "computer"}, "ba"),
        ({"who": "played"}, "cba"),
        ({"who": "imported"}, "e"),
        ({"outcome": "win"}, "a"),
        ({"outcome": "loss"}, "b"),
        ({"outcome": "coral"}, "ba"),
        ({"outcome": "unfinished", "variant": "tilt"}, "ed"),
        ({"variant": "classic"}, "c"),
        ({"withNotes": True}, "d"),
        ({"deleted": True}, "f"),
        ({"text": "OWL"}, "a"),
        ({"text": "e\N{COMBINING ACUTE ACCENT}mile"}, "e"),
        ({"text": "sure} 100%"}, "d"),
        ({"text": "%"}, "d"),
        ({"text": "_"}, "b"),
        ({"text": "\\"}, ""),
        ({"text": "tilt"}, ""),  # which is in the notes' file, but in nothing that was written
        ({"text": "\ud83d"}, ""),
        ({"who": "against:\ud83d"}, ""),
    ],
)
def test_a_filter(home, fields, found):
    games = [
        record(CORAL_WINS, 1, opponent="owl", id="a"),
        record(CORAL_WINS, 2, opponent="custom:my_bot", side="gold", id="b"),
        record("44", 3, variant="classic", id="c"),
        commented(record("44", 4, "analysis", id="d"), "100% {sure}"),
        record("44", 5, "imported", coral="Émile", id="e"),
        record("44", 6, is_deleted=True, id="f"),
    ]
    fill(home, games)
    driver = opened()
    driver.send("filterGames", **fields)
    assert ("".join(listed(driver)), driver.notices) == (found, "")
    assert "\ud83d" not in json.dumps(driver.screen, ensure_ascii=False)  # it could not be sent
    assert [each["label"] for each in driver.screen["whoOptions"]][7:9] == [
        "vs Grandmaster Owl",
        "vs my_bot",
    ]


def test_it_keeps_its_place_and_a_poll_reads_nothing(home, monkeypatch):
    ids = [each.id for each in fill(home, [record("44", day) for day in range(20, 0, -1)])]
    driver = opened()
    driver.send("filterGames", who="friend")
    for way, index in ("last", 19), ("down", 19), ("pageBack", 7), ("up", 6), ("pageForward", 7):
        driver.send("browseGames", to=way)
        assert selected(driver) == ids[index]
    driver.send("selectGame", game=ids[9])
    before = driver.screen
    assert (listed(driver), before["page"], before["pages"]) == (ids[7:14], 2, 3)
    driver.send("setTab", tab="friend")
    driver.send("setTab", tab="games")
    monkeypatch.delattr(Saver, "read")
    driver.send("poll")
    assert (driver.screen, driver.notices) == (before, "")


@both_schedulers
def test_a_game_in_another_widget_shows_at_once():
    driver = opened()
    Driver(t4.Play(None)).play("44")
    eventually(lambda: "2 moves" in str(driver.screen["games"]))


def test_see_all_resumes_a_bots_game_where_that_bot_is(home):
    def first(position):
        return position.legal_moves[0]

    games = [
        record("41", opponent="custom:first"),
        record(CORAL_WINS),
        record("4", kind="analysis"),
    ]
    game, *_ = fill(home, games)
    driver = opened()
    driver.send("selectGame", game=game.id)
    assert not driver.screen["selected"]["canResume"]
    assert "lacks that bot" in driver.screen["selected"]["about"]

    driver = Driver(t4.Play(first))
    driver.send("showGames")
    assert (listed(driver), driver.screen["selected"]["canResume"]) == ([game.id], True)
    driver.send("resumeGame", game=game.id)
    driver.play("4")
    assert driver.widget.snapshot["back"] == "Back to My games"
    assert [row.moves for row in t4.my_games() if row.opponent] == ["4141"]


@pytest.mark.parametrize(("moves", "pane"), [(CORAL_WINS, "review"), ("121212", "moves")])
def test_review_opens_the_notes_and_back_returns(home, moves, pane):
    game, _ = fill(home, [commented(record(moves), "Mine"), record("4", 2)])
    driver = opened()
    driver.send("reviewGame", game=game.id)
    assert (driver.screen["pane"]["kind"], driver.widget.moves) == (pane, moves)
    assert driver.widget.game.root.comment == "Mine"
    driver.send("back")
    assert selected(driver) == game.id


def test_a_deleted_game_keeps_its_row_until_the_list_is_left(home):
    old, new = fill(home, [record("4", 1), record("5", 2)])
    driver = opened()
    for _ in range(2):
        driver.send("deleteGame", game=selected(driver))
    assert [each["result"] for each in driver.screen["games"]] == ["Deleted", "Unfinished"]
    assert (driver.screen["status"], [row.moves for row in t4.my_games()]) == ("1 game", ["4"])
    assert download(driver)[1].count(b"GameId") == 1
    driver.send("restoreGame", game=new.id)
    assert len(t4.my_games()) == 2
    driver.send("deleteGame", game=new.id)
    driver.send("setTab", tab="friend")
    driver.send("setTab", tab="games")
    assert listed(driver) == [old.id]
    driver.send("filterGames", deleted=True)
    driver.send("restoreGame", game=selected(driver))
    assert Store(home).library.find() == [new, old]


@pytest.mark.parametrize(
    ("command", "change", "said"),
    [
        ("resumeGame", lambda it: None, "removed elsewhere"),
        ("restoreGame", lambda it: None, "removed elsewhere"),
        ("deleteGame", lambda it: None, "removed elsewhere"),
        ("reviewGame", lambda it: replace(it, is_deleted=True), "restore it first"),
        ("resumeGame", lambda it: it.with_line(it.history().play(1)), "has ended"),
        ("deleteGame", lambda it: commented(it, "New"), "changed elsewhere"),
    ],
)
def test_a_game_that_has_changed_in_another_kernel(home, command, change, said):
    (game,) = fill(home, [record("121212")])
    driver = opened()
    before = driver.screen["games"]
    elsewhere(home, game.id, change)
    driver.send(command, game=game.id)
    assert said in driver.notices
    assert driver.screen["games"] != before
    assert Store(home).library.get(game.id) == change(game)


def test_an_assignment_goes_to_the_game_that_was_left():
    driver = Driver(t4.Play(None))
    driver.play("44")
    driver.send("showGames")
    assert (driver.widget.moves, driver.widget.game.moves) == ("44", "44")
    driver.widget.moves += "5"
    assert (driver.screen["kind"], driver.widget.snapshot["back"]) == ("play", None)
    driver.send("showGames")
    assert (driver.screen["kind"], driver.widget.moves) == ("games", "445")


def test_a_file_that_cannot_be_read_is_said_to_be(home):
    home.mkdir()
    Store(home).library.path.write_bytes(b"damaged" * 999)
    assert "is damaged" in opened().notices


@both_schedulers
def test_what_the_filter_shows_travels_in_pieces(home, tmp_path, monkeypatch, clock):
    clock.set("2026-12-02 09:00")
    monkeypatch.setattr(downloads, "_PIECE_BYTES", 1000)
    games = fill(home, random_records(30))
    driver = opened()
    assert download(driver, game=games[0].id)[1].count(b"GameId") == 1
    driver.send("filterGames", who="computer")
    name, data = download(driver)
    rows = [row for row in t4.my_games() if row.kind == "computer"]
    assert name == "my-games-2026-12-02.t4"

    monkeypatch.setenv("TILTFOUR_HOME", str(tmp_path / "other"))
    driver = opened()
    driver.send("filterGames", deleted=True)
    for said in f"Added {len(rows)} games.", f"Added 0 games. Skipped {len(rows)} games":
        send_piece(driver, data[:999], is_last=False)
        send_piece(driver, data[999:], offset=999)
        driver.wait()
        assert said in driver.notices
        assert ([*t4.my_games()], driver.screen["count"]) == (rows, len(rows))
    driver.send("browseGames", to="down")
    assert driver.notices == ""


def test_a_bad_import_says_why_and_adds_nothing(monkeypatch):
    monkeypatch.setattr(files, "MAX_COLLECTION_LENGTH", 20)
    driver = opened()
    for data, offset, said in [
        (b"", 0, "Nothing was imported: the file is empty."),
        (b"44 *\n449", 0, "Nothing was imported: line 2"),
        (b"44", 5, "did not arrive"),
        (b"4" * 21, 0, "limited to 20 bytes"),
    ]:
        send_piece(driver, data, offset)
        driver.wait()
        assert said in driver.notices
    assert len(t4.my_games()) == 0


@pytest.mark.parametrize("scheduler", ["loop"], indirect=True)
def test_an_import_that_is_left_goes_on_afterwards(scheduler, monkeypatch):
    monkeypatch.setattr(exchange, "BATCH", 1)
    driver = opened()
    send_piece(driver, b"4 *\n" * 12)
    eventually(lambda: len(t4.my_games()))
    driver.send("setTab", tab="friend")
    assert len(t4.my_games()) < 12
    driver.send("setTab", tab="games")
    driver.wait()
    assert driver.notices.startswith("Added 12 games. 12 games had no clear date")
    assert driver.screen["count"] == 12


def test_an_imported_game_earns_no_star(home):
    tags = {"GameId": "a" * 16, "Kind": "computer", "Date": "2024-01-01", "Side": "coral"}
    driver = opened()
    send_piece(driver, str(t4.Game("121212", tags={**tags, "Opponent": "owl"})).encode())
    driver.wait()
    driver.send("resumeGame", game="a" * 16)
    driver.play("1")
    assert (driver.screen["winner"], driver.screen["stars"]) == ("coral", {})
