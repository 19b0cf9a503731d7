"""Saving in a browser, with a log in memory. `browser/pyodide/test_storage.py` has the real one."""

import datetime
import json
import random
import sqlite3
from contextlib import closing
from dataclasses import replace

import pytest

import tiltfour_widget as t4
from tiltfour_widget.storage.browser import database as browser_database
from tiltfour_widget.storage.browser.entry import FORMAT
from tiltfour_widget.storage.cards import Card, update_card
from tiltfour_widget.storage.mistakes import GameReview, MistakeRow, keep_reviews
from tiltfour_widget.storage.progress import Mark
from tiltfour_widget.storage.schema import SCHEMA_VERSION
from tiltfour_widget.storage.task_results import TaskResult, keep_result
from tiltfour_widget.storage.tries import Try, keep_try

from ..conftest import ROOT
from ..helpers import platforms
from ..helpers.browser_tabs import Browser
from ..helpers.driver import Driver
from ..helpers.sample_library import commented, record

pytestmark = pytest.mark.parametrize("scheduler", ["loop"], indirect=True)

DAY = datetime.date(2027, 1, 1)
STORED = ROOT / "tests/stored"
CARD = Card("learning", 0.1 + 0.2, 5, 10, 20)


@pytest.fixture
def browser(scheduler, monkeypatch):
    yield (browser := Browser(platforms._loops[0], monkeypatch))
    browser.close()


@pytest.fixture
def two_tabs(browser):
    """Both have the game "g", with the moves 44."""
    one, other = browser.open_tab(), browser.open_tab()
    one.library.add([record("44", id="g")])
    browser.settle()
    return one, other


def edit(tab, id="g", **fields):
    tab.library.update(id, lambda stored: replace(stored, **fields))


def review(tab, id, decisive=1):
    mistake = MistakeRow(id, str(t4.Position()), "4", "missed win", 1, "3")
    keep_reviews(tab.library, [GameReview(id, decisive, 0, [mistake])])


def agreed(browser):
    """A new tab, once it is known to hold just what every other does."""
    browser.settle()
    new = browser.open_tab()
    for tab in browser.tabs:
        tab.store.take_up_loaded()
        tab.store.refresh()
        assert (tab.rows(), tab.store.problem) == (new.rows(), None)
    return new


def lines(tab):
    return sorted(each.moves for each in tab.library.find())


def fill_every_table(tab):
    tab.library.add([commented(record("1212121", id="g"), "Größe \x00 ♟"), record("4")])
    review(tab, "g")
    update_card(tab.library, "a card", lambda _: CARD)
    keep_result(
        tab.library, "r", TaskResult(f"{DAY}", "Puzzle 1", "44", "3", "", 0, True, "solved")
    )
    keep_try(tab.library, Try("4433", 2, "25", "A double threat", 900, "solved", f"{DAY}T10:00"))
    tab.progress.award_star("owl", clean=False)
    tab.progress.mark_puzzle(DAY, 0, Mark.CLEAN, DAY)
    tab.store.previews_tilts = False
    for lesson in "z", "gone", "a", "z":
        tab.progress.keep_lesson_file(lesson, str(random.random()))
    tab.progress.forget_lesson_file("gone")
    for step in "1", "2", "x":
        tab.progress.finish_step("z", step)
    tab.progress.rename_steps("z", {"1": "x"})
    tab.progress.reset_lesson("z")


@pytest.mark.parametrize("snapshot_after", [1, 1000])
def test_every_table_survives_a_reload_at_once(browser, monkeypatch, snapshot_after):
    monkeypatch.setattr(browser_database, "SNAPSHOT_AFTER_CHANGES", snapshot_after)
    tab = browser.open_tab()
    fill_every_table(tab)
    rows = tab.rows()
    assert all(rows.values())
    if snapshot_after == 1:
        browser.settle()
        assert [type(each) for each in browser.stored.values()] == [bytes]
    tab.close()
    assert browser.open_tab().rows() == rows


def test_a_race_keeps_a_game_both_ways_with_one_copy(browser, two_tabs):
    one, other = two_tabs
    other.is_blocked = True
    edit(one, moves="441")
    browser.settle()
    for moves in "447", "4477", "44777":
        edit(other, moves=moves)
        browser.settle()
    edit(one, moves="4411")
    other.is_blocked = False
    tab = agreed(browser)
    assert (lines(tab), tab.library.get("g").moves) == (["4411", "44777"], "4411")
    assert [each.moves for each in tab.library.find(order="play")] == ["4411", "44777"]


@pytest.mark.parametrize("in_turn", [True, False])
def test_the_same_moves_in_two_tabs_make_no_copy(browser, two_tabs, in_turn):
    steps = [(tab, moves) for moves in ("441", "4412") for tab in two_tabs]
    for tab, moves in steps if in_turn else steps[::2] + steps[1::2]:
        edit(tab, moves=moves)
    assert lines(agreed(browser)) == ["4412"]


def test_one_tabs_notes_never_get_the_others_moves(browser, two_tabs):
    one, other = two_tabs
    edit(one, moves="441")
    other.library.update("g", lambda stored: commented(stored, "Mine"))
    found = agreed(browser).library.find()
    assert {(each.moves, "Mine" in each.notes) for each in found} == {("441", False), ("44", True)}


@pytest.mark.parametrize("order", [1, -1])
@pytest.mark.parametrize(
    "change", [{"is_deleted": True}, {"is_offered": False}, {"help": "hint"}, None]
)
def test_a_move_outlasts_what_is_done_to_its_game_unseen(browser, two_tabs, change, order):
    one, other = two_tabs
    actions = [
        lambda: edit(one, moves="441"),
        lambda: other.library.update("g", lambda stored: change and replace(stored, **change)),
    ]
    for action in actions[::order]:
        action()
    help = (change or {}).get("help", "")
    assert agreed(browser).library.find("1") == [record("441", id="g", help=help)]


def test_hiding_and_deleting_at_once_both_count(browser, two_tabs):
    edit(two_tabs[0], is_deleted=True)
    edit(two_tabs[1], is_offered=False)
    expected = record("44", id="g", is_deleted=True, is_offered=False)
    assert agreed(browser).library.find("1") == [expected]


def test_a_review_never_goes_to_the_other_tabs_game(browser, two_tabs):
    one, other = two_tabs
    edit(one, moves="441")
    edit(other, moves="4455667", ending="coral")
    review(other, "g")
    rows = agreed(browser).rows()
    assert (len(rows["games"]), rows["reviews"], rows["mistakes"]) == (2, [], [])


@pytest.mark.parametrize("order", [1, -1])
def test_stars_and_marks_never_get_worse(browser, two_tabs, order):
    one, other = two_tabs[::order]
    late = DAY + datetime.timedelta(days=3)
    for tab in two_tabs:
        tab.progress.award_star("owl", clean=tab is one)
        tab.progress.mark_puzzle(DAY, 0, Mark.SOLVED if tab is other else Mark.TRIED, late)
        tab.progress.mark_puzzle(DAY, 1, *(Mark.CLEAN, late) if tab is one else (Mark.SOLVED, DAY))
        tab.progress.change_setting("last", str(two_tabs.index(tab)))
    progress = agreed(browser).progress
    assert (progress.stars, progress.settings) == ({"owl": "clean"}, {"last": "1"})
    assert [progress.mark_of(DAY, number) for number in (0, 1)] == [Mark.SOLVED, Mark.CLEAN]
    assert progress.streak(DAY) == 1


@pytest.mark.parametrize("call", ["open", "read", "append"])
def test_play_goes_on_through_a_refusal_and_is_saved_after_it(browser, call):
    tab = browser.open_tab(settled=False)
    tab.refused = {call}
    game = Driver(t4.Play(None))
    for move in "4455":
        game.send("move", move=move)
        browser.settle()
    assert game.notices == (
        f"Games and progress are not being saved: no {call}. "
        "You can play on, but what you do now may be lost when this tab is closed."
    )
    with pytest.warns(UserWarning, match=f"may not be all your games: no {call}"):
        assert ([row.moves for row in t4.my_games()], browser.stored) == (["4455"], {})
    tab.refused = set()
    browser.pass_time(1)
    assert (lines(agreed(browser)), len(browser.stored), game.notices) == (["4455"], 1, "")


def test_an_entry_behind_a_failed_one_still_wins(browser):
    tab = browser.open_tab()
    for tab.refused, value in ({"append"}, "first"), (set(), "second"):
        tab.progress.change_setting("name", value)
    browser.settle()
    browser.pass_time(1)
    assert agreed(browser).progress.settings == {"name": "second"}


def test_storage_that_does_not_answer_is_reported_and_then_used(browser):
    tab = browser.open_tab(settled=False)
    for moves in "4", "44":  # it hangs on opening, and then on writing
        tab.library.add([record(moves)])
        browser.turn()
        browser.pass_time(3)
        assert tab.store.problem is None
        browser.pass_time(20)
        assert "does not answer" in tab.store.problem
        browser.settle()
        browser.pass_time(30)
        assert moves in lines(agreed(browser))


def test_cleared_data_stays_cleared_and_the_game_on_the_board_is_kept_anew(browser, two_tabs):
    two_tabs[0].progress.award_star("robo", clean=True)
    game = Driver(t4.Play(None))
    game.play("12")
    browser.settle()
    assert game.screen["stars"] == {"robo": "clean"}
    browser.clear()
    browser.settle()
    assert (game.screen["stars"], "has been deleted" in game.notices) == ({}, True)
    game.play("3")
    assert lines(agreed(browser)) == ["123"]


def entry(table="stars", old=None, new=None, **fields):
    change = {"table": table, "old": old, "new": new or {"opponent": "cat", "clean": 1}}
    usual = {"format": FORMAT, "schema": SCHEMA_VERSION, "changes": [change], "reviewed": {}}
    return json.dumps(usual | fields)


def snapshot(version, script=""):
    with closing(sqlite3.connect(":memory:")) as database:
        database.executescript((STORED / f"progress-{version}.sql").read_text() + script)
        return database.serialize()


UNUSABLE = {
    "newer format": json.dumps({"format": FORMAT + 1, "schema": 1, "changes": "anything"}),
    "newer schema": entry("new_table", schema=SCHEMA_VERSION + 1),
    "newer snapshot": snapshot(4, f"PRAGMA user_version = {SCHEMA_VERSION + 1}"),
    "damaged text": entry()[:-9],
    "damaged value": None,
    "damaged table": entry("stars; DROP TABLE games"),
    "damaged column": entry(new={"opponent": "cat"}),
    "damaged type": entry(new={"opponent": "cat", "clean": "yes"}),
    "damaged number": entry(new={"opponent": "cat", "clean": 2**63}),
    "damaged key": entry(old={"opponent": "fox", "clean": 1}),
    "damaged version": entry(schema=0),
    "damaged nesting": "[" * 100_000,
    "damaged surrogate": entry().replace("cat", "\ud800"),
    "damaged snapshot": snapshot(4)[:9000],
    "damaged empty snapshot": b"",
    "damaged snapshot with no table": snapshot(4, "DROP TABLE cards"),
}


@pytest.mark.parametrize("name", UNUSABLE)
def test_damaged_or_newer_data_is_left_as_it_is(browser, two_tabs, name):
    browser.add(UNUSABLE[name])
    browser.add(entry(new={"opponent": "owl", "clean": 0}))
    before = dict(browser.stored)
    for tab in two_tabs[0], browser.open_tab():
        tab.library.add([record("1")])
        browser.settle()
        browser.pass_time(2)
        tab.store.refresh()
        browser.settle()
        assert name.split()[0] in tab.store.problem
        assert (lines(tab), tab.progress.stars) == (["1", "44"], {"owl": "won"})
        assert ("reload" if "newer" in name else "press Back up") in tab.store.problem
        assert browser.stored == before
    browser.clear()
    assert lines(agreed(browser)) == ["1", "1"]


def test_a_mark_that_cannot_be_is_passed_over(browser):
    mark = {"day": str(DAY), "number": 0, "mark": 9, "marked_on": str(DAY)}
    browser.add(entry("puzzles", new=mark))
    assert browser.open_tab().progress.mark_of(DAY, 0) is Mark.NONE


def test_the_stored_sample_opens(browser):
    for path in sorted((STORED / "browser-1").iterdir()):
        value = path.read_text("utf-8") if path.suffix == ".json" else path.read_bytes()
        browser.stored[int(path.stem)] = value
    progress = browser.open_tab().progress
    assert [(row.moves, row.help, row.game.root.comment) for row in t4.my_games()] == [
        ("447", "", "Größe"),
        ("441", "hint", ""),
        ("1212121", "", ""),
    ]
    assert (progress.stars, progress.problem) == ({"robo": "clean", "owl": "won"}, None)
    assert (progress.mark_of(DAY, 0), progress.settings) == (Mark.CLEAN, {"tilt_preview": "off"})
    assert (progress.steps, progress.lesson_files) == ({"gaps": {"1": True}}, {"own:a": "text"})
    rows = agreed(browser).rows()
    assert [len(rows[name]) for name in ("reviews", "mistakes", "cards", "tries", "results")] == [
        1
    ] * 5


def test_older_snapshots_and_entries_are_migrated_in_any_order(browser):
    def counted(steps):
        return {"lesson": "gaps", "steps_done": steps}

    browser.add(snapshot(2))
    browser.add(entry("steps", new={"lesson": "gaps", "step": "1", "is_done": 0}))
    browser.add(entry("lessons", counted(2), counted(4), schema=2))  # from a tab that was left open
    progress = browser.open_tab().progress
    assert progress.steps["gaps"] == {"1": False, "2": True, "3": True, "4": True}
    progress.award_star("cat", clean=True)
    assert agreed(browser).progress.stars == {"robo": "clean", "owl": "won", "cat": "clean"}


def test_widgets_take_up_data_that_comes_late(browser):
    first = browser.open_tab()
    first.progress.award_star("robo", clean=True)
    first.progress.mark_puzzle(DAY, 0, Mark.CLEAN, DAY)
    first.library.add([record("12")])
    Driver(t4.Analysis("44")).send("comment", path="44", text="Mine")
    lesson = Driver(t4.Tutorial()).widget._session.mode._lesson
    for step in range(len(lesson.steps)):
        first.progress.finish_step(lesson.id, str(step + 1))

    def widgets():
        return [t4.TiltFour(), t4.Play(None), t4.Puzzles(DAY), t4.Tutorial(), t4.Analysis("44")]

    def shown(widget):
        screen = widget.snapshot["screen"]
        names = "opponent", "offer", "index", "lesson"
        return [screen.get(name) for name in names], widget.snapshot["notices"]

    expected = [*map(shown, widgets())]
    browser.open_tab(settled=False)
    late, played = widgets(), Driver(t4.TiltFour())
    played.send("setTab", tab="friend")
    played.play("7")
    assert all(shown(widget) != then for widget, then in zip(late, expected, strict=True))
    with pytest.raises(RuntimeError, match=r"still loading.*run the cell again"):
        t4.my_games()
    for widget in late:
        widget._session._paused = True  # no search, as the clock stands still
    played.send("undo")
    played.send("setTab", tab="learn")
    browser.settle()
    assert [*map(shown, late)] == expected
    assert played.widget.snapshot["tab"] == "learn"


def test_my_games_says_why_it_has_none(browser):
    browser.open_tab(settled=False).refused = {"open"}
    browser.settle()
    with pytest.raises(OSError, match=r"your games cannot be read: no open$"):
        t4.my_games()


def test_a_widget_hears_of_another_tabs_move(browser):
    browser.open_tab()
    here = Driver(t4.Play(None))
    here.play("44")
    browser.open_tab()
    there = Driver(t4.Play(None))
    there.send("resume")
    there.play("1")
    browser.settle()
    assert "changed elsewhere" in here.notices
    here.send("showLatest")
    assert here.widget.moves == "441"


class _Person:
    """Acts at random, and remembers what must be there in the end."""

    def __init__(self, rng):
        self.rng, self.count = rng, 0
        self.made, self.replaced = set(), set()  # versions of games, which all differ
        self.stars, self.marks, self.settings, self.steps = {}, {}, {}, set()

    def act(self, tab):
        rng, progress = self.rng, tab.progress
        self.count += 1
        games = tab.library.find("ending = ''")
        game = rng.choice(games[:3]) if games else None
        match rng.choice(["new", "star", "mark", "other", "flag", "end", "remove", *["move"] * 6]):
            case "star":
                opponent, clean = rng.choice("abc"), rng.random() < 0.3
                progress.award_star(opponent, clean)
                self.stars[opponent] = self.stars.get(opponent) or clean
            case "mark":
                progress.mark_puzzle(DAY, number := rng.randrange(5), Mark(rng.randint(1, 4)), DAY)
                self.marks[number] = max(self.marks.get(number, 0), progress.mark_of(DAY, number))
            case "other":
                self.settings[str(id(tab))] = value = str(self.count)
                progress.change_setting(str(id(tab)), value)
                progress.finish_step("lesson", value)
                self.steps.add(value)
                progress.keep_lesson_file(rng.choice("abcd"), value)
                progress.forget_lesson_file(rng.choice("abcd"))
                update_card(tab.library, rng.choice("ab"), lambda _: CARD._replace(due=self.count))
            case "flag" if game:
                edit(tab, game.id, **rng.choice([{"is_deleted": True}, {"is_offered": False}]))
            case "remove" if game:
                self.replaced.add((game.moves, game.notes))
                tab.library.update(game.id, lambda _: None)
            case "move" if game:
                self._change(tab, game, **{rng.choice(["moves", "notes"]): str(self.count)})
            case "end" if game:
                self._change(tab, game, moves=str(self.count), ending="draw")
                review(tab, game.id, decisive=self.count)
            case _:
                tab.library.add([replace(record("", id=str(self.count)), moves=str(self.count))])
                self.made.add((str(self.count), ""))

    def _change(self, tab, game, **fields):
        self.replaced.add((game.moves, game.notes))
        edit(tab, game.id, **fields)
        self.made.add((fields.get("moves", game.moves), fields.get("notes", game.notes)))


@pytest.mark.parametrize("has_failures", [False, True])
@pytest.mark.parametrize("seed", range(12))
def test_tabs_agree_and_lose_nothing_in_any_order(browser, monkeypatch, seed, has_failures):
    monkeypatch.setattr(browser_database, "SNAPSHOT_AFTER_CHANGES", 7)
    person = _Person(rng := random.Random(seed))
    everyone = [browser.open_tab(settled=bool(number)) for number in (2, 1, 0)]
    for _ in range(400):
        tab, roll = rng.choice(browser.tabs), rng.random()
        if roll < 0.25:
            person.act(tab)
        elif roll < 0.55:
            for _ in range(min(rng.randint(1, 6), len(browser.requests))):
                browser.requests.popleft()()
        elif roll < 0.93:
            for _ in range(min(rng.randint(1, 9), len(tab.events))):
                tab.events.popleft()()
            browser.turn(rng.randint(1, 4))
        elif not has_failures:
            if roll < 0.95 and tab.database.loads:
                tab.close()
                everyone.append(browser.open_tab(settled=False))
        elif roll < 0.96:
            tab.refused = {*rng.sample(["open", "read", "append", "replace"], rng.randrange(3))}
        elif roll < 0.99:
            browser.pass_time(2)
        else:
            tab.lose_connection()
    for tab in browser.tabs:
        tab.refused = set()
    for _ in range(2):
        browser.settle()
        browser.pass_time(30)
    end = agreed(browser)

    kept = sorted((each.moves, each.notes) for each in end.library.find("1"))
    latest = person.made - person.replaced
    # An entry that is sent twice may leave a copy too many.
    assert latest <= {*kept} <= person.made if has_failures else kept == sorted(latest)
    reviewed = end.library.query("SELECT moves, decisive FROM reviews JOIN games ON id = game")
    assert all(moves == str(decisive) for moves, decisive in reviewed)
    assert {name: star == "clean" for name, star in end.progress.stars.items()} == person.stars
    assert {number: end.progress.mark_of(DAY, number) for number in person.marks} == person.marks
    assert end.progress.settings == person.settings
    assert end.progress.steps.get("lesson", {}).keys() == person.steps
    assert bytes in map(type, browser.stored.values())
