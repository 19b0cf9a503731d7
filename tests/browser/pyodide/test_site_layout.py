"""The site on small screens: the board, the latest words and the next action are seen together."""

import json
from collections.abc import Iterator
from itertools import chain

import pytest
from playwright.sync_api import expect

import tiltfour_widget as t4

from .. import launch
from ..in_view import SIDEWAYS, UPRIGHT, out_of_view
from ..notebook import PATIENCE_MS
from ..small_screens import Stop, faults_along, press, resize, tour
from .site_page import PHONE, SitePage, build
from .static_host import static_host

HOLD_MS = 700


@pytest.fixture(scope="module")
def address(tmp_path_factory):
    build(folder := tmp_path_factory.mktemp("host"))
    with static_host(folder) as url:
        yield f"{url}/"


@pytest.fixture(scope="module")
def forgetful(browser, address, tmp_path_factory):
    """A phone that stores nothing, and so always has a notice."""
    profile = tmp_path_factory.mktemp("profile")
    (profile / "Default").mkdir()
    blocked = {"profile": {"default_content_setting_values": {"cookies": 2}}}
    (profile / "Default/Preferences").write_text(json.dumps(blocked))
    with launch.with_profile(browser, profile, reduced_motion="reduce", **PHONE) as context:
        context.set_default_timeout(PATIENCE_MS)
        yield SitePage(context, address).ready()


def inviting(page: SitePage) -> Iterator[Stop]:
    press(page, "vs Friend", "Invite with a link")
    yield "an invitation", ["Make a link", "Cancel"]


@pytest.mark.parametrize("sizes", [UPRIGHT, SIDEWAYS], ids=["upright", "sideways"])
def test_every_screen_shows_its_board_words_and_next_action_together(person, address, sizes):
    page = SitePage(person(**PHONE), address).ready()
    assert faults_along(page, chain(tour(page), inviting(page)), sizes) == {}
    assert page.errors == []


def test_not_being_saved_is_seen_covers_no_control_and_can_be_dismissed(forgetful):
    def tabs() -> Iterator[Stop]:
        actions = {"Solo": "Next", "Learn": "Next", "My games": "Delete", "vs Friend": "Undo"}
        for name, action in actions.items():
            forgetful.tab(name)
            expect(forgetful.notices).to_contain_text("not being saved")
            yield name, [action, "Dismiss"]

    assert faults_along(forgetful, tabs(), UPRIGHT + SIDEWAYS) == {}
    press(forgetful, "Dismiss", "Learn")
    expect(forgetful.notices).to_be_empty()


def test_the_search_finds_what_is_out_of_view(forgetful):
    resize(forgetful, UPRIGHT[0])
    forgetful.tab("vs Friend")
    style = forgetful.page.add_style_tag(content=".t4-status { font-size: 10px !important }")
    forgetful.root.evaluate("root => { root.style.marginTop = '100px'; scrollTo(0, 0) }")
    found = out_of_view(forgetful, ["Undo", "Fly"])
    forgetful.root.evaluate("root => root.style.marginTop = ''")
    style.evaluate("style => style.remove()")
    faults = "Tilt left is covered", "Undo is off the screen", "Fly is missing"
    assert set(found) >= {*faults, "Coral's turn. is 10 px"}


def test_a_finger_sees_a_tilt_before_it_is_spent(forgetful):
    page, tilt = forgetful, forgetful.control("L")
    resize(page, UPRIGHT[0])
    press(page, "vs Friend", "New game")
    page.play("12")
    before, after = (t4.Position.from_moves(moves).diagram() for moves in ("12", "12L"))
    touch = page.page.context.new_cdp_session(page.page)

    def hold() -> None:
        box = tilt.bounding_box()
        points = [{"x": box["x"] + 20, "y": box["y"] + 20}]
        touch.send("Input.dispatchTouchEvent", {"type": "touchStart", "touchPoints": points})
        page.page.wait_for_timeout(HOLD_MS)
        assert page.diagram() == after
        touch.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})

    def tap(control) -> None:
        page.page.wait_for_timeout(HOLD_MS)  # or it is a double tap
        control.tap()

    hold()
    hold()
    tap(page.status)
    assert page.diagram() == before
    for elsewhere in page.control("4"), page.status:
        tap(tilt)
        expect(page.board).to_contain_text("Tap again to tilt")
        assert page.diagram() == after
        tap(elsewhere)
        assert page.diagram() == before
    tap(tilt)
    tap(tilt)
    expect(page.seat("Coral")).to_contain_text("Tilt used")
    assert page.diagram() == after


def test_the_footer_says_what_to_do_where_the_notebooks_are_of_no_use(person, lite_site):
    phone = SitePage(person(**PHONE), lite_site.url)
    expect(phone.root).to_contain_text("For the notebooks, open this site on a computer")
    phone.page.close()
    laptop = SitePage(context := person(), lite_site.url)
    context.set_offline(True)
    expect(laptop.root).to_contain_text("For the notebooks, go online")
    context.set_offline(False)
    expect(laptop.root.get_by_role("link", name="Notebooks")).to_be_visible()
