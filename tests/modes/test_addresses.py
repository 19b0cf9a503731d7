"""Each screen's address on a site: a reload leads back to it, and so does the history."""

from dataclasses import replace

import pytest

import tiltfour_widget as t4
from tiltfour_widget.site.game import new_session
from tiltfour_widget.widgets import platforms
from tiltfour_widget.widgets.base import GameWidget

from ..conftest import run_python
from ..helpers.driver import Driver

SITE = "https://example.org/play/"
COMPUTER, FRIEND, SOLO, LEARN, ANALYSE, GAMES = (
    ("setTab", {"tab": each})
    for each in ("computer", "friend", "solo", "learn", "analyse", "games")
)
WAYS = {
    "first": [],
    "opponent": [("setOpponent", {"opponent": "fox"}), ("setHandicap", {"tilts": ["gold"]})],
    "game": [("setOpponent", {"opponent": "rival"}), "44"],
    "classic": [("setVariant", {"variant": "classic"}), ("setNextColor", {"color": "gold"}), "1"],
    "ended": [FRIEND, "1212121"],
    "retry": [FRIEND, "1212121", ("undo", {})],
    "from analysis": [ANALYSE, "44", ("playFrom", {"opponent": "cat"})],
    "daily": [SOLO, ("setPuzzle", {"index": 3})],
    "past day": [SOLO, ("setDate", {"date": "2026-12-02"}), ("setPuzzle", {"index": 1})],
    "archive": [SOLO, ("setMonth", {"date": "2026-12-01"})],
    "practice": [SOLO, ("practise", {"variant": "classic", "topic": "Win in 3"}), ("next", {})],
    "mistakes": [SOLO, ("showMistakes", {})],
    "lesson": [LEARN, ("setLesson", {"index": 4}), ("setStep", {"index": 2})],
    "openings": [LEARN, ("showOpenings", {}), "43"],
    "trainer": [LEARN, ("showOpenings", {"part": "coral"})],
    "empty analysis": [ANALYSE, ("setPane", {"pane": "share"})],
    "notes": [ANALYSE, "445", ("goTo", {"path": "4"}), "3", ("setPane", {"pane": "edit"})],
    "review": [FRIEND, "1212121", ("review", {}), ("goTo", {"path": "12"})],
    "my games": [GAMES],
    "progress": [GAMES, ("showProgress", {})],
}


@pytest.fixture
def visit(clock):
    clock.set("2026-12-25T12:00")
    pages = []

    def visit(address="", way=()):
        page = Driver(GameWidget(new_session(replace(platforms.new_platform(), site=SITE))))
        pages.append(page)
        go(page, address)
        for step in way:
            page.play(step) if isinstance(step, str) else page.send(step[0], **step[1])
            if page.screen["kind"] == "play":
                page.wait()
        return page

    yield visit
    for page in pages:
        page.widget.close()


def go(page, address):
    page.send("openLink", link=f"{SITE}#{address}")


def seen(page):
    snapshot, screen = page.snapshot, page.screen
    parts = {name: screen.get(name) for name in ("kind", "seats", "title", "step", "path")}
    return snapshot["address"], snapshot["tab"], screen.get("board", {}).get("id"), parts


@pytest.mark.parametrize("name", WAYS)
def test_a_reload_and_the_history_lead_back(visit, name):
    page = visit(way=WAYS[name])
    left = seen(page)
    reloaded = visit(left[0])
    assert (seen(reloaded), reloaded.notices, reloaded.snapshot["back"]) == (left, "", None)
    page.send("setTab", tab="solo" if left[1] == "games" else "games")
    go(page, left[0])
    assert (seen(page), page.notices) == (left, "")


def test_the_history_returns_to_a_screen_as_it_was_left(visit):
    page = visit(way=[SOLO, ("hint", {})])
    page.wait()
    puzzle, remark = page.snapshot["address"], page.screen["remark"]
    page.send("setTab", tab="analyse")
    page.play("4")
    analysis = page.snapshot["address"]
    page.send("why")
    why = page.snapshot["address"]
    go(page, puzzle)
    assert page.screen["remark"] == remark != ""
    go(page, why)
    assert (page.screen["kind"], page.snapshot["back"]) == ("why", "Back to analysis")
    assert visit(why).snapshot["address"] == analysis


def test_back_from_a_pane_keeps_what_was_done_there(visit):
    page = visit("game=4453L")
    assert (page.snapshot["address"], page.snapshot["back"]) == ("game=4453L", None)
    page.send("setPane", pane="edit")
    page.send("comment", path="4453L", text="Private")
    assert "notes" not in page.snapshot["address"]
    assert t4.Game.parse(f"{SITE}#{page.snapshot['address']}").moves == "4453L"
    go(page, "game=4453L")
    assert (page.screen["pane"]["kind"], "Private" in str(page.widget.game)) == ("moves", True)


def test_a_resumed_game_is_the_same_record_and_another_device_gets_a_new_game(visit):
    address = visit(way=[("setOpponent", {"opponent": "cat"}), "4"]).snapshot["address"]
    visit(address).play("4")
    assert [(len(row.moves), row.help) for row in t4.my_games()] == [(4, "")]
    elsewhere = visit("computer=cat&saved=unknown")
    assert (elsewhere.snapshot["address"], "not saved" in elsewhere.notices) == (
        "computer=cat",
        True,
    )


def test_back_from_progress_leads_to_my_games_after_a_reload(visit):
    go(page := visit("progress"), "games")
    assert page.screen["kind"] == "games"


def test_tomorrow_todays_address_is_tomorrows(visit, clock):
    address = visit(way=WAYS["daily"]).snapshot["address"]
    clock.set("2026-12-26T12:00")
    assert visit(address).snapshot["address"] == "solo&day=2026-12-26&number=1"


@pytest.mark.parametrize(
    "address",
    [
        "computer=eagle",
        "computer=cat&side=red",
        "friend&game=8",
        "friend&variant=classic&tilts=gold",
        "learn&lesson=none",
        "solo&pane=practice&topic=forks",
        "solo&pane=archive&month=May",
        "openings&moves=44444444",
        "friend&saved=\ud800&tilts=\ud800",
    ],
    ids=ascii,
)
def test_a_bad_address_is_refused_and_gives_way_to_the_screens_own(visit, address):
    page = visit(address)
    assert page.notices.startswith("The link cannot be opened: ")
    assert page.snapshot["address"] == "computer=robo"


def test_a_notebook_has_no_address():
    assert t4.TiltFour().snapshot["address"] is None


def test_the_site_loads_a_screens_python_when_it_is_needed():
    code = f"""
        import dataclasses, sys
        from tiltfour_widget.site import game

        def loaded():
            names = "modes.lessons.mode", "modes.analysis.mode", "players.bots.files"
            return [name[6] for name in names if f"tiltfour_widget.{{name}}" in sys.modules]

        session = game.new_session(dataclasses.replace(game.new_platform(), site={SITE!r}))
        session.open(lambda _: None)
        for command in [
            {{"type": "move", "move": "4"}},
            {{"type": "setTab", "tab": "learn"}}, {{"type": "showGames"}}
        ]:
            session.receive({{"id": "", "revision": 0, **command}})
            print(*loaded(), session.snapshot().screen.__struct_config__.tag, end=", ")
        session.close()
    """
    assert run_python(code).startswith("play, l lesson, l a ")
