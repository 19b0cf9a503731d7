"""Exported pages, opened from a file with every request refused."""

from contextlib import ExitStack
from html import escape

import nbformat
import pytest
from nbconvert import HTMLExporter
from playwright.sync_api import expect

import tiltfour_widget as t4

from ...helpers import games
from ...helpers.games import ANNOTATED, MAIN_LINE
from ..in_view import SIDEWAYS, UPRIGHT, out_of_view
from ..needs import violations
from ..viewer import Viewer

PHONE = {"viewport": {"width": 360, "height": 740}, "has_touch": True, "is_mobile": True}
GAME = t4.Game.parse(ANNOTATED)


@pytest.fixture
def visit(shared_notebook, tmp_path):
    """Opens some HTML. Unless it is `foreign`, it must make no request and log no error."""
    path, troubles = tmp_path / "page.html", []

    def visit(html, foreign=False, **options):
        path.write_text(html, encoding="utf-8")
        browser = shared_notebook.page.context.browser
        context = stack.enter_context(browser.new_context(**{"reduced_motion": "reduce"} | options))
        context.route(lambda url: url != path.as_uri(), lambda route: route.abort())
        page = context.new_page()
        if not foreign:
            page.on("request", lambda it: it.url == path.as_uri() or troubles.append(it.url))
            page.on("console", lambda message: troubles.append(message.text))
            page.on("pageerror", lambda error: troubles.append(error))
        page.goto(path.as_uri())
        return page

    with ExitStack() as stack:
        yield visit
    assert troubles == []


def viewer_in(page):
    view = Viewer(page.locator(".t4-app"))
    view.status.wait_for()
    return view


def faults_of(page):
    """What axe finds in the whole page, and whether it is wider than the window."""
    is_wide = page.evaluate("document.body.scrollWidth") > page.viewport_size["width"]
    return violations(page.locator("html")) + ["too wide"] * is_wide


def test_a_game_by_keyboard_in_light_and_dark(visit):
    page = visit(GAME.to_html())
    view = viewer_in(page)
    expect(view.root.get_by_role("note")).to_have_text("A short game.")
    for keys, moves in [
        (["ArrowRight"] * 4, "4453"),
        (["ArrowDown", "ArrowRight"], "44563"),
        (["ArrowDown"], "4451"),
        (["ArrowUp", "ArrowUp", "End"], MAIN_LINE),
        (["Home", "Tab", "ArrowRight", "ArrowRight"], "44"),
    ]:
        view.press(*keys)
        view.expect_at(moves)
    expect(view.root.get_by_role("slider")).to_be_focused()
    expect(view.seat("Coral")).to_contain_text("Ada")
    expect(view.root.get_by_role("group", name="Move list")).to_contain_text("Gold wins")
    assert faults_of(page) == []
    page.emulate_media(color_scheme="dark")
    expect(view.root).to_have_attribute("data-theme", "dark")
    assert faults_of(page) == []


def test_play_goes_to_the_end_and_a_step_pauses_it(visit):
    page = visit(GAME.to_html())
    view = viewer_in(page)
    page.clock.install()
    page.clock.pause_at(page.evaluate("Date.now() / 1000 + 60"))
    view.button("Play").click()
    expect(view.button("Pause")).to_be_visible()
    view.button("Forward").click()
    page.clock.run_for(5000)
    view.expect_at("44")
    view.root.get_by_role("slider").press("Space")
    page.clock.run_for(30_000)
    view.expect_at(MAIN_LINE)
    view.button("Play").click()
    view.expect_at("")


def test_the_board_turns_in_a_sandboxed_frame(visit):
    source = escape(t4.Game("44L").to_html())
    frame = f'<iframe sandbox="allow-scripts" width="700" height="600" srcdoc="{source}"></iframe>'
    page = visit(frame, reduced_motion="no-preference")
    view = viewer_in(page.frame_locator("iframe"))
    assert not view.holds_focus()
    view.root.locator("[data-path='44']").click()
    turns = view.button("Forward").evaluate(
        "button => (button.click(), document.querySelector('.t4-rotor').getAnimations().length)"
    )
    assert turns == 1
    view.expect_at("44L")


def test_a_drag_keeps_to_its_variation(visit):
    view = viewer_in(visit(GAME.to_html()))
    view.root.locator("[data-path='44563']").click()
    box, mouse = view.root.get_by_role("slider").bounding_box(), view.page.mouse
    left, right, y = box["x"] + 4, box["x"] + box["width"] - 4, box["y"] + box["height"] / 2
    mouse.move(right, y)
    mouse.down()
    mouse.move(left, y)
    view.expect_at("")
    mouse.move(right, y)
    mouse.up()
    view.expect_at("44563")


def test_hostile_text_stays_text_on_a_phone(visit):
    page = visit(games.hostile().to_html(), **PHONE)
    view = viewer_in(page)
    expect(view.root.get_by_role("note")).to_have_text(games.HOSTILE_AS_SHOWN)
    expect(view.seat("Coral")).to_contain_text(games.HOSTILE_AS_SHOWN)
    expect(page.locator("img")).to_have_count(0)
    for _ in range(2):
        view.button("Forward").tap()
    view.expect_at("44")
    assert faults_of(page) == []


def test_a_tree_of_a_thousand_nodes(visit):
    game = games.large()
    view = viewer_in(visit(game.to_html()))
    view.press("End")
    view.expect_at(game.moves)
    expect(view.root.locator("[data-path][aria-current=true]")).to_be_in_viewport()


def test_without_scripts_there_is_a_still_picture(visit):
    page = visit(GAME.to_html(), java_script_enabled=False)
    expect(page.get_by_role("img", name="Gold wins")).to_be_visible()
    assert "Ada v Robo. Gold wins: four up column 5." in page.locator("main").inner_text()


def test_an_offline_export_of_a_notebook_has_working_replays(visit):
    outputs = [
        nbformat.v4.new_output("display_data", {"text/html": game._repr_html_()})
        for game in (GAME, t4.Game("12"))
    ]
    notebook = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(outputs=outputs)])
    page = visit(HTMLExporter(theme="dark").from_notebook_node(notebook)[0], foreign=True)
    for index, end in enumerate([MAIN_LINE, "12"]):
        view = Viewer(page.locator(".t4-app").nth(index))
        view.button("Last move").click()
        view.expect_at(end)
        expect(view.root).to_have_attribute("data-theme", "dark")
    expect(page.locator(".jp-OutputArea img")).to_have_count(0)


def test_a_cell_in_a_frame_of_its_own_fits_it_and_takes_the_hosts_theme(visit):
    """As marimo shows it."""
    frame = f'<iframe width="100%" height="400" srcdoc="{escape(GAME._repr_html_())}"></iframe>'
    page = visit(f'<!doctype html><body class="dark">{frame}')
    view = viewer_in(page.frame_locator("iframe"))
    expect(view.root).to_have_attribute("data-theme", "dark")
    for width in 320, 900:
        page.set_viewport_size({"width": width, "height": 600})
        page.wait_for_function(
            """() => Math.abs(frames[0].innerHeight
                - frames[0].document.querySelector(".t4-app").offsetHeight) <= 1"""
        )


def test_a_puzzle_by_touch_and_by_keyboard(visit):
    puzzle = next(
        each
        for day in range(1, 29)
        for each in t4.daily_puzzles(f"2027-01-{day:02}")[3:]
        if each.solutions[0].is_tilt
    )
    page = visit(puzzle.to_html(), color_scheme="dark", **PHONE)
    view, start = viewer_in(page), puzzle.position
    height = view.root.bounding_box()["height"]
    view.control(start.legal_moves[0]).tap()
    expect(view.status).to_have_text("Not this time.")
    expect(view.root.locator(".t4-remark")).to_contain_text(start.turn.other.label)
    assert view.root.bounding_box()["height"] == height
    assert faults_of(page) == []
    view.button("Retry").tap()
    assert view.diagram() == start.diagram()

    view.press(puzzle.solutions[0].lower())
    expect(view.status).to_have_text("Good. Now finish it.")
    view.press("h", "h")
    view.button("Solution").press("Enter")
    view.root.locator(".t4-hinted").press("Enter")
    expect(view.status).to_contain_text(f"Solved. {start.turn.label} wins")
    view.press("u")
    assert view.diagram() == start.diagram()


@pytest.mark.parametrize(("width", "height"), UPRIGHT + SIDEWAYS)
def test_a_page_fits_a_phone_and_names_no_keys(visit, width, height):
    phone = PHONE | {"viewport": {"width": width, "height": height}}
    view = viewer_in(visit(GAME.to_html(), **phone))
    assert out_of_view(view, ["Forward"]) == []
    expect(view.root).not_to_contain_text("The keys")
    view = viewer_in(visit(t4.daily_puzzles("2027-01-01")[3].to_html(), **phone))
    assert out_of_view(view, ["Retry", "Hint"]) == []
