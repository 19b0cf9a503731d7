"""The links that Share offers, and reading them as text."""

import itertools
import random
import re
import warnings

import ipywidgets
import pytest
from hypothesis import given
from hypothesis import strategies as st

import tiltfour_widget as t4
from tiltfour_widget.notation.link_writer import game_link, position_link

from ...helpers.driver import Driver
from ..test_opening_links import ANNOTATED, INVITATION, SITE


@pytest.fixture
def site(monkeypatch):
    monkeypatch.setenv("TILTFOUR_SITE", SITE)


@pytest.fixture(autouse=True)
def searches_end():
    yield
    ipywidgets.Widget.close_all()


def sharing(game):
    driver = Driver(t4.Analysis(game))
    driver.send("setPane", pane="share")
    return driver


@pytest.mark.parametrize(
    ("game", "position_part", "game_part"),
    [
        (t4.Game("4453"), "0-0-G-CG-C-0-0&tilts=both", "game=4453"),
        (t4.Game("4L"), "0-0-0-0-0-0-C&tilts=coral", "game=4L"),
        (
            t4.Game("1", variant="classic"),
            "C-0-0-0-0-0-0&variant=classic",
            "game=1&variant=classic",
        ),
        (
            t4.Game("4", t4.Position.from_moves("4")),
            "0-0-0-CG-0-0-0&tilts=both",
            "game=4&start=0-0-0-C-0-0-0&tilts=both",
        ),
    ],
)
def test_the_forms_of_the_links_never_change(site, game, position_part, game_part):
    assert sharing(game).screen["pane"]["links"] == {
        "position": f"{SITE}#position={position_part}",
        "game": f"{SITE}#{game_part}",
        "isWhole": True,
    }


def test_the_links_follow_the_board(site):
    driver = sharing("44")
    driver.send("move", move="5")
    driver.send("comment", path="445", text="Good")
    driver.send("step", to="back")
    links = driver.screen["pane"]["links"]
    assert t4.Game.parse(links["game"]) == t4.Game.parse("4 4 5 {Good}")
    assert t4.Position.parse(links["position"]) == t4.Position.from_moves("44")


@pytest.mark.parametrize("comment", [random.Random(0).randbytes(1500).hex(), "a" * 20_000], ids=len)
def test_notes_that_do_not_fit_are_left_out_and_both_sides_are_told(site, comment):
    links = sharing(t4.Game.parse(f"4 {{{comment}}} 4")).screen["pane"]["links"]
    assert (links["game"], links["isWhole"]) == (f"{SITE}#game=44&notes=omitted", False)
    with pytest.warns(t4.NotationWarning, match="did not fit"):
        assert t4.Game.parse(links["game"]) == t4.Game("44")


def test_no_link_is_offered_without_a_site(monkeypatch):
    assert sharing("44").screen["pane"]["links"] is None
    monkeypatch.setenv("TILTFOUR_SITE", "example.org")
    driver = sharing("44")
    assert driver.screen["pane"]["links"] is None
    assert "TILTFOUR_SITE must be an address like https://" in driver.notices


def test_a_days_result_ends_with_its_link_once_the_day_has_come(site, clock):
    clock.set("2026-12-25T12:00")
    day = Driver(t4.Puzzles()).screen["day"]
    assert day["link"] == f"{SITE}#puzzles=2026-12-25"
    assert day["result"] == f"Tilt Four 2026-12-25\n· · · · ·  0/5\n{day['link']}"
    assert Driver(t4.Puzzles("2026-12-26")).screen["day"]["link"] is None


@given(st.randoms(use_true_random=True), st.sampled_from(["tilt", "classic"]), st.text(max_size=20))
def test_any_game_comes_back_from_a_link_that_a_chat_leaves_alone(dice, variant, comment):
    position = t4.Position(variant)
    positions = [position]
    while not position.outcome:
        positions.append(position := position.play(dice.choice(position.legal_moves)))
    game = t4.Game(start=dice.choice(positions))
    nodes = [game.root]
    for _ in range(dice.randrange(8)):
        if moves := (node := dice.choice(nodes)).position.legal_moves:
            nodes.append(node.play(dice.choice(moves)))
    nodes[-1].comment = comment
    links = {position_link(SITE, position): t4.Game(start=position)}
    for link, meant in (links | {game_link(SITE, game).address: game}).items():
        assert re.fullmatch(r"[A-Za-z0-9=&-]+[A-Za-z0-9]", link.partition("#")[2])
        assert "--" not in link
        with warnings.catch_warnings(action="error"):
            assert t4.Game.parse(link) == meant


@pytest.mark.parametrize(
    "text",
    [
        "{}",
        "  {}\r\n",
        "Look at this: {}.",
        "My best game\n{}",
        "<{}>",
        "({})",
        "[my game]({})",
        '"{}"',
    ],
)
def test_a_link_is_found_in_a_message(text):
    pages = [SITE, "https://a.test/Ada's(2)/", "http://localhost:8000/", "http://[::1]:80/"]
    games = t4.Game.parse(ANNOTATED), t4.Game("4453L"), t4.Game(start=t4.Position.from_moves("4L"))
    for page, game in itertools.product([*pages, "http://10.0.0.2/a/index.html?x=1"], games):
        message = text.format(game_link(page, game).address)
        assert t4.Game.parse(message) == game, message


def test_a_pasted_link_keeps_its_variant_whatever_is_on_the_board():
    driver = sharing(t4.Game("1", variant="classic"))
    driver.send("paste", text=f"{SITE}#game=44")
    assert driver.widget.game == t4.Game("44")


def test_a_link_is_loaded_as_it_is_or_from_a_file(tmp_path):
    link = f"{SITE}#game=4453L"
    (path := tmp_path / "links.txt").write_text(f"{link}\n{SITE}#game=1&variant=classic\n")
    assert t4.Game.load(link) == t4.Game("4453L")
    assert t4.Game.load_all(path) == [t4.Game("4453L"), t4.Game("1", variant="classic")]


@pytest.mark.parametrize("count", [2, 6, 7])
def test_several_links_to_positions_are_no_grid(tmp_path, count):
    positions = [t4.Position.from_moves("1234567"[: n + 1]) for n in range(count)]
    (path := tmp_path / "links.txt").write_text(
        "\n".join(position_link(SITE, p) for p in positions)
    )
    assert [game.start for game in t4.Game.load_all(path)] == positions


@pytest.mark.parametrize("read", [t4.Game.parse, t4.Game.load])
@pytest.mark.parametrize(
    ("link", "cause"),
    [
        (f"{SITE}#puzzles=2026-12-25", "a day's puzzles"),
        (INVITATION, "an invitation to play"),
        (SITE, "no game or position"),
        (f"{SITE}%23game=44", "no game or position"),
    ],
)
def test_a_link_that_holds_no_game_says_so(read, link, cause):
    with pytest.raises(t4.NotationError, match=cause):
        read(link)


def test_a_pasted_result_is_said_to_lead_to_puzzles(site):
    driver = sharing("44")
    driver.send("paste", text=Driver(t4.Puzzles()).screen["day"]["result"])
    assert ("a day's puzzles" in driver.notices, driver.widget.moves) == (True, "44")
