"""Playing on the site, from a plain static server and under a sub-path."""

import re

import pytest
from playwright.sync_api import expect

import tiltfour_widget as t4

from ..needs import violations
from ..notebook import PATIENCE_MS
from ..overflow import overflows
from .site_page import PHONE, SitePage, build
from .static_host import static_host

TABS = "Solo", "vs Computer", "vs Friend", "Learn", "Analyse", "My games"


@pytest.fixture(scope="module")
def address(tmp_path_factory):
    folder = tmp_path_factory.mktemp("host")
    build(folder / "class 7/tilt")
    with static_host(folder) as url:
        yield f"{url}/class%207/tilt/"


@pytest.fixture(scope="module")
def phone(browser, address):
    """One visit, for the tests that need no page of their own."""
    with browser.new_context(reduced_motion="reduce", **PHONE) as context:
        context.set_default_timeout(PATIENCE_MS)
        page = SitePage(context, address).ready()
        yield page
        assert page.errors == []


def await_reply(page, position):
    """The position after the computer's move."""
    expect(page.status).to_contain_text(re.compile("Your turn|win|draw", re.I))
    shown = page.diagram()
    replies = [position.play(move) for move in position.legal_moves]
    said = page.root.locator(".t4-announcer > :last-child").text_content()
    tilted = [each for each in replies if (each.tilts != position.tilts) == ("tilt" in said)]
    return next(each for each in tilted if each.diagram() == shown)


def play_out(page, choose):
    position = t4.Position()
    while not position.outcome:
        page.play(move := choose(position))
        position = position.play(move)
        if not position.outcome:
            position = await_reply(page, position)
    return position


def test_a_whole_game_against_owl_contacts_nothing_else(person, address):
    asked, context = [], person()
    context.on("request", lambda request: asked.append(request.url))
    page = SitePage(context, address).ready()
    page.root.locator(".t4-opponent", has_text="Expert").click()
    expect(page.seat("Gold")).to_contain_text("Owl")
    end = play_out(page, lambda at: "L" if at.ply == 4 else at.legal_moves[0])
    assert t4.Color.CORAL not in end.tilts
    expect(page.status).to_contain_text("Owl")
    page.button("Review").click()
    expect(page.root.locator(".t4-summary")).to_contain_text("You: ")
    page.tab("My games")
    page.button("Progress").click()
    expect(page.root.get_by_role("group", name="Your rating")).to_contain_text("±")
    assert any(each.endswith("pyodide.asm.wasm") for each in asked)
    assert [each for each in asked if not each.startswith((address, "data:"))] == []
    assert page.errors == []


def test_a_star_a_mark_a_step_and_a_game_outlast_a_reload(person, address):
    page = SitePage(person(), address).ready()
    play_out(page, lambda at: t4.solve(at, seconds=0.5).best_move)
    expect(page.root.locator(".t4-opponent[data-star=clean]")).to_have_count(1)

    page.tab("Solo")
    position = t4.daily_puzzles()[0].position
    for _ in range(2):
        page.play(move := t4.solve(position).best_move)
        if not (position := position.play(move)).outcome:
            expect(page.status).to_contain_text("Good")
            shown, replies = page.diagram(), map(position.play, position.legal_moves)
            position = next(each for each in replies if each.diagram() == shown)
    expect(page.button("Puzzle 1, solved at the first try")).to_be_visible()

    page.tab("Learn")
    page.play("4")
    page.button("Next").click()
    expect(page.root).to_contain_text("2 of")

    page.tab("vs Friend")
    page.play("44L")
    page.reload()
    assert page.diagram() == t4.Position.from_moves("44L").diagram()
    page.tab("vs Computer")
    expect(page.seat("Gold")).to_contain_text("Captain Whiskers")
    expect(page.root.locator(".t4-opponent[data-star=clean]")).to_have_count(1)
    page.tab("Solo")
    expect(page.button("Puzzle 1, solved at the first try")).to_be_visible()
    page.tab("Learn")
    expect(page.root).to_contain_text("2 of")
    assert page.errors == []


def test_analysis_proves_values_and_saves_files(phone):
    phone.tab("Analyse")
    phone.play("4453L")
    best = phone.root.get_by_role("img", name="Column 7: wins in 10 moves, the best move")
    expect(best).to_be_visible()
    phone.page.evaluate("scrollTo(0, 0)")
    for part in phone.status, phone.board, phone.button("Back"):
        expect(part).to_be_in_viewport(ratio=1)
    second = phone.root.get_by_role("group", name="Best line").get_by_role("button").nth(1)
    second.tap()
    assert phone.diagram() == t4.Position.from_moves("4453L74").diagram()
    expect(phone.status).to_have_text("Gold to move: wins in 10 moves.")
    phone.page.wait_for_timeout(400)  # or it is a double tap
    second.tap()
    expect(phone.status).to_have_text("Gold to move: wins in 9 moves.")
    phone.tab("Share")
    with phone.page.expect_download() as download:
        phone.button("Save web page").click()
    assert "tiltfour" in download.value.path().read_text(encoding="utf-8").lower()


def test_share_after_a_game_comes_into_view_on_a_phone(phone):
    for way in "Share", "Review":
        phone.tab("vs Friend")
        phone.button("New game").click()
        phone.play("1212121")
        phone.button(way).click()
        expect(phone.root.get_by_role("tab", name=way)).to_be_in_viewport(ratio=1)
        expect(phone.root.locator(".t4-pane")).to_be_in_viewport(ratio=0.7)


def test_keys_work_after_a_click_beside_the_game(phone):
    phone.tab("vs Friend")
    phone.button("New game").click()
    phone.page.evaluate("document.activeElement.blur()")
    phone.press("4", "Escape", "5")
    assert phone.diagram() == t4.Position.from_moves("45").diagram()


@pytest.mark.parametrize(
    ("width", "height", "scheme"),
    [(390, 664, "light"), (320, 640, "dark"), (667, 331, "light"), (1366, 650, "dark")],
)
def test_every_tab_fits_the_screen_and_follows_the_system(phone, width, height, scheme):
    phone.page.set_viewport_size({"width": width, "height": height})
    phone.page.emulate_media(color_scheme=scheme)
    expect(phone.root).to_have_attribute("data-theme", scheme)
    for name in TABS:
        phone.tab(name)
        assert (name, overflows(phone), violations(phone.page.locator("html"))) == (name, [], [])
        assert phone.page.evaluate("document.documentElement.scrollWidth") == width
        assert not re.search("kernel|python|\\bcell", phone.root.inner_text(), re.I)
    phone.tab("vs Computer")
    for control in phone.control("1"), phone.control("R"), phone.button("Undo"):
        is_in_reach = """control => {
            const { x, width, bottom } = control.getBoundingClientRect();
            return control.contains(document.elementFromPoint(x + width / 2, bottom - 2));
        }"""
        assert control.evaluate(is_in_reach)
    assert phone.root.bounding_box()["height"] >= height


def test_the_openings_are_explored_and_trained_and_outlast_a_reload(person, address):
    page = SitePage(person(), address).ready()

    def open_part(name):
        page.tab("Learn")
        page.button("Openings").click()
        page.button(name).click()

    open_part("Moves")
    expect(page.root.get_by_role("row").filter(has_text="win in 15")).to_contain_text("3 of 9")
    page.button("Train").click()
    expect(page.status).to_contain_text("Your move")
    page.play("4")
    expect(page.root).to_contain_text("The Tower")
    assert overflows(page) == []
    page.reload()
    expect(page.root).to_contain_text("You know 1 of")
    assert page.errors == []
