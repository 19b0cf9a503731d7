"""The links that a site's page is opened by."""

import base64
import zlib

import pytest

import tiltfour_widget as t4
from tiltfour_widget.notation.link_writer import game_link, position_link

from ..helpers.driver import Driver

SITE = "https://example.org/play/"
INVITATION = f"{SITE}#broker=ws://127.0.0.1:9/&ice=&host={'a' * 32}&secret={'b' * 32}"
ANNOTATED = '[Coral "Ada <b>"] 1. 4 4 2. 5 3 (2... 6 {Or here, ça va}) 3. L {It turns.}'


@pytest.fixture
def page(clock):
    clock.set("2026-12-25T12:00")
    driver = Driver(t4.TiltFour())
    yield driver
    driver.widget.close()  # or its searches would slow the tests that follow


def packed(text):
    return base64.b32encode(zlib.compress(text.encode())).decode().rstrip("=")


@pytest.mark.parametrize(
    ("fragment", "game"),
    [
        ("game=4453L", t4.Game("4453L")),
        ("game=4453l).", t4.Game("4453L")),
        ("game%3D44%26variant%3Dclassic", t4.Game("44", variant="classic")),
        ("position=0-0-G-CG-C-0-0&tilts=both", t4.Game(start=t4.Position.from_moves("4453"))),
        ("game=R&start=0-0-0-C-0-0-0&tilts=both", t4.Game("R", t4.Position.from_moves("4"))),
        (
            "position=C-0-0-0-0-0-G&variant=classic",
            t4.Game(start=t4.Position.from_moves("17", "classic")),
        ),
        (f"game=4453L&notes={packed(ANNOTATED)}", t4.Game.parse(ANNOTATED)),
    ],
)
def test_a_game_or_a_position_opens_on_the_analysis_board(page, fragment, game):
    page.send("openLink", link=f"{SITE}#{fragment}")
    assert (page.screen["kind"], page.widget.game) == ("analysis", game)
    assert not t4.my_games()


@pytest.mark.parametrize("moves", ["", "4", "4453L", "4453LR1", "1212121"])
def test_what_is_written_is_read(page, moves):
    position = t4.Position.from_moves(moves)
    page.send("openLink", link=position_link(SITE, position))
    assert page.widget.game == t4.Game(start=position)
    for game in t4.Game(moves), t4.Game(start=position, tags={"Coral": "Zoë"}):
        page.send("openLink", link=game_link(SITE, game).address)
        assert page.widget.game == game


def test_what_a_link_lacks_is_said(page):
    page.send("openLink", link=f"{SITE}#position=0-0-G-CG-C-0-0")
    assert "add tilts=both" in page.notices
    page.send("openLink", link=f"{SITE}#game=44&notes=omitted")
    assert "did not fit in the link" in page.notices


@pytest.mark.parametrize(("date", "label"), [("2026-12-25", "Today"), ("2026-12-01", "1 Dec 2026")])
def test_a_days_puzzles_open(page, date, label):
    page.send("openLink", link=f"{SITE}#puzzles={date}")
    assert page.screen["day"]["label"] == label
    assert page.widget.game.start == t4.daily_puzzles(date)[0].position


@pytest.mark.parametrize(
    ("fragment", "cause"),
    [
        ("puzzles=2026-12-26", "not out until that day"),
        ("puzzles=2026-11-30", "began on 2026-12-01"),
        ("puzzles=2026-02-30", "not a date"),
        ("puzzles=2026-12-25&game=4", "'game' means nothing"),
        ("top", "no invitation, game, position or puzzles"),
        ("game=44&game=55", "twice"),
        ("game=48", "'8' is not a move"),
        ("game=44444444", "column 4 is full"),
        ("game=L&variant=classic", "no tilts"),
        ("game=4&variant=huge", "tilt or classic"),
        ("game=4&tilts=none", "goes with a board"),
        ("game=/etc/hostname", "'/' is not a move"),
        ("game=%ff%00", "is not a move"),
        ("game=\ud800", ""),
        ("game=" + "4" * 100_000, "over 6,000 characters"),
        ("position=4453", "seven columns"),
        ("position=CC-0-0-0-0-0-0&tilts=both", "Coral"),
        ("position=CGCGCGCG-0-0-0-0-0-0", "room for 7"),
        (f"game=4453L&notes={packed(ANNOTATED)[:-5]}", "cut short"),
        (f"game=4453L&notes={packed(ANNOTATED)[:-8]}", "cut short"),
        ("game=4453L&notes=é", "cut short"),
        (f"game=44&notes={packed(ANNOTATED)}", "another game"),
        (f"game=44&notes={packed(SITE + '#game=44')}", "another game"),
        (f"game=&notes={packed('{' + ' ' * 3_000_000)}", "over 20,000 bytes"),
        (INVITATION.partition("#")[2][:-1], "cut short"),
        (f"secret={'b' * 32}", "cut short"),
        (INVITATION.partition("#")[2].replace("ws://", "file://"), "or changed"),
    ],
    ids=lambda value: ascii(value)[:30],
)
def test_a_bad_link_is_refused_and_changes_nothing(page, fragment, cause):
    page.send("setTab", tab="friend")
    page.send("move", move="4")
    page.send("openLink", link=f"{SITE}#{fragment}")
    assert page.notices.startswith("The link cannot be opened: ")
    assert cause in page.notices
    page.send("move", move="5")
    assert (page.screen["kind"], page.widget.game.moves) == ("play", "45")


def test_a_link_loses_nothing_of_the_visitors(page):
    page.send("setTab", tab="analyse")
    page.send("move", move="1")
    page.send("comment", path="1", text="Mine")
    page.send("setTab", tab="friend")
    page.send("move", move="7")
    page.send("openLink", link=f"{SITE}#game=4453L")
    page.send("move", move="2")
    assert sorted(row.game.moves for row in t4.my_games()) == ["1", "4453L2", "7"]
    page.send("undo")
    page.send("undo")
    assert page.widget.game.root.children[0].comment == "Mine"
    page.send("back")
    assert page.widget.game.moves == "7"


def test_an_invitation_is_joined_and_not_broken_off(page):
    page.send("openLink", link=INVITATION)
    wiring = {"role": "guest", "link": INVITATION}
    assert page.snapshot["wiring"] == wiring
    page.send("guestGame", start=str(t4.Position()), moves="4", phase="playing")
    page.send("openLink", link=INVITATION)
    assert not page.notices
    for other in f"{SITE}#game=11", INVITATION.replace("b" * 32, "c" * 32):
        page.send("openLink", link=other)
        assert "finish or leave the online game first" in page.notices
        assert (page.snapshot["wiring"], page.widget.game.moves) == (wiring, "4")


def test_an_invitation_may_end_a_sentence(page):
    page.send("openLink", link=f"{INVITATION}).")
    assert page.snapshot["wiring"]["link"] == INVITATION


def test_a_host_who_opens_their_own_link_goes_on_waiting(page):
    page.send("setTab", tab="friend")
    page.send("invite", https=True)
    page.send("setServices", broker="ws://127.0.0.1:9/", ice="", page=SITE, connect=True)
    wiring = page.snapshot["wiring"]
    page.send("openLink", link=wiring["link"] + ".")
    assert "your own invite link" in page.notices
    page.send("openLink", link=f"{SITE}#game=44")
    assert (page.screen["kind"], page.snapshot["wiring"]) == ("analysis", wiring)
