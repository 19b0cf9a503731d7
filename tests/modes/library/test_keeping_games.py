"""Played games are kept from a person's first move, and can be resumed."""

import datetime
import os
import shutil
from dataclasses import replace

import pandas as pd
import pytest

import tiltfour_widget as t4
from tiltfour_widget.rules.history import History
from tiltfour_widget.storage.location import data_folder
from tiltfour_widget.storage.progress import Progress
from tiltfour_widget.storage.record import Record
from tiltfour_widget.storage.store import Store

from ...conftest import ROOT
from ...helpers.driver import Driver, eventually

CORAL_WINS = "1212121"


def second_column(position):
    return 2


def left_after(moves, opponent=None, /, **options):
    game = Driver(t4.Play(opponent, **options))
    game.play(moves)
    game.widget.close()
    return game.widget


def resumed(widget):
    game = Driver(widget)
    game.send("resume")
    return game


def kept(*columns):
    rows = [tuple(getattr(row, name) for name in ("moves", *columns)) for row in t4.my_games()]
    return rows if columns else [moves for (moves,) in rows]


def test_a_row_has_the_date_players_result_and_help(clock):
    clock.set("2027-03-04T05:06:07")
    game = Driver(t4.Play(second_column, variant="classic"))
    game.play("14")
    game.send("undo")
    game.send("hint")
    game.play("111")
    (row,) = t4.my_games()
    assert row._asdict() == {
        "date": datetime.datetime(2027, 3, 4, 5, 6, 7, tzinfo=datetime.UTC),
        "kind": "computer",
        "variant": "classic",
        "coral": "You",
        "gold": "second_column",
        "side": "coral",
        "opponent": "second_column",
        "result": "win",
        "start": None,
        "moves": CORAL_WINS,
        "help": "hint undo",
        "has_notes": False,
    }
    assert row.game == game.widget.game == t4.Analysis(row).game
    assert row.game.position == game.widget.position == t4.Puzzles(positions=[row]).position
    assert pd.DataFrame(t4.my_games()).date.dt.year.tolist() == [2027]


def test_looking_creates_no_file(home):
    assert t4.my_games() == []
    assert not home.exists()


def test_the_home_screen_resumes_the_latest_game_with_its_side_and_opponent():
    left_after("12")
    left = left_after("4", "casual", variant="classic", color="gold")
    home = Driver(t4.TiltFour())
    assert home.screen["offer"] == "Unfinished: 3 moves against Casual"
    home.send("hint")
    home.wait()
    home.send("resume")
    assert (home.widget.moves, home.widget.position) == (left.moves, left.position)
    assert (home.screen["opponent"], home.screen["status"]) == ("casual", "Your turn (Gold).")


def test_a_single_game_offers_only_games_against_its_own_opponent():
    left_after("4", second_column)
    assert Driver(t4.TiltFour()).screen["offer"] is Driver(t4.Play(None)).screen["offer"] is None
    resumed(t4.Play(second_column)).play("4")
    assert kept() == ["4242"]


def test_new_game_keeps_the_game_and_offers_it_until_the_offer_is_hidden():
    live = Driver(t4.Play(None))
    live.play("33")
    game = Driver(t4.Play(None))
    game.play("445")
    game.send("newGame")
    assert game.screen["offer"] == "Unfinished: 3 moves against a friend"
    game.send("hideOffer")
    assert game.screen["offer"] is Driver(t4.TiltFour()).screen["offer"] is None
    live.play("3")
    assert (kept(), live.notices) == (["445", "333"], "")
    assert resumed(t4.TiltFour()).widget.moves == "333"


def test_nothing_is_evicted_and_boards_that_code_has_set_are_not_kept():
    left_after("4455")
    for _ in range(12):
        left_after("1")
    board = t4.Play(second_column, moves="44")
    board.moves += "3"
    Driver(board).wait()
    board.moves = "12"
    t4.Analysis("44").moves = "45"
    assert kept() == [*"1" * 12, "4455"]


def test_code_that_takes_moves_back_leaves_the_game_in_the_library():
    game = Driver(t4.Play(None))
    game.play("4455")
    game.widget.moves = "44"
    game.play("1")
    assert kept("help") == [("441", "undo"), ("4455", "")]


def test_a_game_that_is_taken_back_whole_can_be_restored_with_all_its_moves():
    left_after("4455")
    game = resumed(t4.Play(None))
    for _ in range(4):
        game.send("undo")
    assert (kept(), game.notices) == ([], "")
    game.play("2")
    games = Driver(t4.TiltFour())
    games.send("setTab", tab="games")
    games.send("filterGames", deleted=True)
    games.send("restoreGame", game=games.screen["selected"]["id"])
    assert kept() == ["2", "4455"]
    games.widget.close()


def test_a_game_with_notes_that_is_taken_back_whole_stays():
    game = Driver(t4.TiltFour())
    game.send("setTab", tab="friend")
    game.play("44")
    game.send("setTab", tab="analyse")
    game.send("comment", path="44", text="Why?")
    game.send("setTab", tab="friend")
    game.send("undo")
    game.send("undo")
    assert [(row.moves, row.game) for row in t4.my_games()] == [("44", t4.Game.parse("4 4 {Why?}"))]
    game.widget.close()


def test_retries_after_the_end_are_variations_of_a_game_that_counts_once():
    game = Driver(t4.Play(second_column))
    game.play("1113")
    for retry in "451":
        game.send("undo")
        game.play(retry)
        assert game.widget.game.moves == game.widget.moves
    assert game.widget.moves == CORAL_WINS
    assert kept("result", "help") == [("12121232", "loss", "")]
    tree = '[Coral "You"] [Gold "second_column"] 1 2 1 2 1 2 3 (4 2) (5 2) (1) 2'
    assert t4.my_games()[0].game == t4.Game.parse(tree)
    assert Driver(t4.Play(second_column)).screen["offer"] is None


def test_an_unfinished_retry_is_resumed_and_still_counts_once():
    game = Driver(t4.Play(None))
    game.play(CORAL_WINS)
    game.send("undo")
    assert kept("has_notes") == [(CORAL_WINS, False)]
    game.play("7")
    game.widget.close()
    assert t4.my_games()[0].game == t4.Game.parse("1 2 1 2 1 2 1 (7)")
    again = Driver(t4.Play(None))
    assert again.screen["offer"] == "Retry: 7 moves against a friend"
    again.send("resume")
    again.play("2")
    assert (again.widget.moves, kept("result")) == ("12121272", [(CORAL_WINS, "coral wins")])
    assert Driver(t4.Play(None)).screen["offer"] is None


def test_a_resumed_retry_that_is_won_earns_a_star_without_its_ring():
    store = Store(data_folder())
    lost = Record(kind="computer", began="2027-01-01T00:00:00+00:00", from_empty_board=True)
    lost = lost.against("robo", t4.Color.CORAL).with_line(History.of(t4.Position(), [*"12121232"]))
    store.library.add([lost.with_retry(History.of(t4.Position(), [*"121215"]))])
    resumed(t4.Play("robo")).play("1")
    assert (Progress().stars, kept("result")) == ({"robo": "won"}, [("12121232", "loss")])


def test_a_retry_of_a_game_that_has_been_deleted_is_kept_anew():
    game = Driver(t4.Play(None))
    game.play(CORAL_WINS)
    game.send("undo")
    library = Store(data_folder()).library
    library.update(library.find()[0].id, lambda stored: replace(stored, is_deleted=True))
    game.play("7")
    assert kept() == ["1212127"]
    assert "both" not in game.notices


def test_the_clock_being_set_back_changes_nothing_but_the_dates(clock):
    clock.set("2027-01-02")
    left_after("11")
    clock.set("2020-01-01")
    left_after("22")
    resumed(t4.Play(None)).play("3")
    assert kept() == ["11", "223"]


def test_each_tab_keeps_its_place():
    home, places = Driver(t4.TiltFour(seed=0)), {}
    actions = {
        "computer": ("move", {"move": "4"}),
        "friend": ("move", {"move": "1"}),
        "solo": ("setPuzzle", {"index": 3}),
        "learn": ("setLesson", {"index": 2}),
        "analyse": ("paste", {"text": "4453L"}),
    }
    for tab, (command, fields) in actions.items():
        home.send("setTab", tab=tab)
        home.send(command, **fields)
        if tab == "computer":
            home.wait()
        places[tab] = home.widget.start, home.widget.moves
    assert len({*places.values()}) == len(actions)
    for tab, place in places.items():
        home.send("setTab", tab=tab)
        assert (home.widget.start, home.widget.moves) == place
    home.widget.close()


def test_a_look_at_the_analysis_counts_as_help_and_the_game_goes_on():
    game = Driver(t4.TiltFour())
    game.send("setTab", tab="friend")
    game.play("44")
    game.send("setTab", tab="analyse")
    game.send("comment", path="4", text="Centre")
    game.send("move", move="1")
    game.send("setTab", tab="friend")
    game.play("5")
    assert (game.widget.moves, game.notices) == ("445", "")
    assert kept("help") == [("445", "analysis")]
    assert game.widget.game == t4.Game.parse("4 {Centre} 4 5 (1)")
    game.send("setTab", tab="analyse")
    assert (game.widget.moves, game.widget.game) == ("445", t4.my_games()[0].game)
    game.widget.close()


def test_a_promoted_variation_does_not_displace_the_game_on_the_board():
    game = Driver(t4.TiltFour())
    game.send("setTab", tab="friend")
    game.play("44")
    game.send("setTab", tab="analyse")
    game.widget.moves = "4"
    game.send("move", move="1")
    game.send("promote")
    assert t4.my_games()[0].game.moves == "41"
    game.send("setTab", tab="friend")
    assert game.widget.game == t4.Game.parse("4 4 (1)")
    game.widget.close()


def test_an_old_offer_resumes_the_game_as_it_stands_now():
    game = Driver(t4.Play(None))
    game.play("44")
    other = Driver(t4.Play(None))
    game.play("55")
    other.send("resume")
    assert other.widget.moves == "4455"


@pytest.mark.usefixtures("scheduler")
def test_a_stale_board_says_so_and_can_catch_up_or_go_on_in_a_copy():
    first = Driver(t4.Play(None))
    first.play("44")
    second, third = resumed(t4.Play(None)), resumed(t4.Play(None))
    first.play("1")
    eventually(lambda: "changed elsewhere" in second.notices)
    second.send("showLatest")
    assert (second.widget.moves, second.notices) == ("441", "")
    third.send("undo")
    assert kept() == ["441"]
    third.play("7")
    assert "now a copy" in third.notices
    third.play("7")
    first.play("2")
    assert (kept(), first.notices, third.notices) == (["477", "4412"], "", "")


def test_the_computers_reply_on_a_stale_board_makes_no_copy():
    game = Driver(t4.Play(second_column))
    with game.widget._session.lock:  # so that its reply cannot land
        game.send("move", move="4")
        other = resumed(t4.Play(second_column))
        other.play("5")
    game.wait()
    assert (kept(), game.widget.moves) == (["4252"], "42")
    assert "changed elsewhere" in game.notices


def test_the_released_unfinished_games_move_into_the_library(home):
    folder = home / "unfinished"
    folder.mkdir(parents=True)
    sample = (ROOT / "tests/stored/unfinished-1.t4").read_text()
    (folder / "b.t4").write_text(sample.replace("robo", "").replace("3. 1 2", ""))
    (folder / "a.t4").write_text(sample)
    (folder / "damaged.t4").write_bytes(b"\xff[")
    os.utime(folder / "b.t4", (1_800_000_000 - 10**8,) * 2)
    shutil.copytree(folder, home / "before")

    assert kept("gold", "help") == [("121212", "Rookie Robo", "unknown"), ("1212", None, "unknown")]
    assert t4.my_games()[1].date.timestamp() == 1_700_000_000
    assert [path.name for path in folder.iterdir()] == ["damaged.t4"]
    resumed(t4.TiltFour()).play("1")
    assert Progress().stars == {"robo": "won"}

    shutil.copytree(home / "before", folder, dirs_exist_ok=True)  # as if they could not be removed
    assert kept() == [CORAL_WINS, "1212"]


def test_the_released_files_stay_while_the_library_cannot_be_written(home):
    (home / "unfinished").mkdir(parents=True)
    shutil.copy(ROOT / "tests/stored/unfinished-1.t4", home / "unfinished")
    (home / "progress.sqlite3").write_bytes(b"not a database" * 100)
    assert resumed(t4.TiltFour()).widget.moves == "121212"
    assert len([*(home / "unfinished").iterdir()]) == 1


@pytest.mark.parametrize(
    "make",
    [
        t4.TiltFour,
        lambda: t4.Play(None),
        lambda: t4.Watch("cat", "cat", paused=True),
        t4.Puzzles,
        t4.Tutorial,
        t4.Analysis,
        t4.Board,
        lambda: t4.Replay("4"),
    ],
)
def test_every_widget_has_a_game(make):
    widget = make()
    assert widget.game.start == widget.start
    widget.game = t4.Game("4455")
    assert widget.game.moves == "4455"
    widget.game.root.children[0].delete()  # in a copy
    assert widget.game.moves == "4455"
    with pytest.raises(TypeError, match="not int"):
        widget.game = 4455
    widget.close()
