"""Back, Forward and a reload on the site, and a backup on its way in and out."""

import re
import threading

import pytest
from playwright.sync_api import expect

import tiltfour_widget as t4
from tiltfour_widget.site import pyodide
from tiltfour_widget.storage.store import Store

from ...storage.test_backup import STORED, restore
from .site_page import SitePage, build
from .static_host import static_host

BINARY = f"/{pyodide.FOLDER}pyodide.asm.wasm"


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return build(tmp_path_factory.mktemp("site")).parent


def test_back_and_forward_go_through_screens_panes_and_help_with_one_python(person, folder):
    with static_host(folder) as url:
        site = SitePage(person(), f"{url}/#game=4453L").ready()
        page, rules = site.page, site.root.get_by_role("group", name="Rules and keys")
        page.evaluate("window.isFirstLoad = true")
        expect(site.root.locator(".t4-logo")).to_be_visible()

        def is_at(name, address):
            tab = site.root.get_by_role("tab", name=name, exact=True)
            expect(tab).to_have_attribute("aria-selected", "true")
            expect(page).to_have_url(re.compile(f"#{address}$"))

        site.tab("Share")
        site.tab("Solo")
        site.button("How to play").click()
        site.button("Close").click()
        site.button("How to play").click()
        site.tab("vs Friend")
        site.play("44")
        is_at("vs Friend", r"friend&saved=\w+")
        site.button("How to play").click()
        page.go_back()
        expect(rules).to_be_hidden()
        for place in ("Daily", "solo&.*number=1"), ("Share", "game=4453L&pane=share"):
            page.go_back()
            is_at(*place)
        page.go_back()
        is_at("Moves", "game=4453L")
        page.evaluate("history.go(4)")
        is_at("vs Friend", r"friend&saved=\w+&help")
        site.button("Close").click()
        is_at("vs Friend", r"friend&saved=\w+")
        assert site.diagram() == t4.Position.from_moves("44").diagram()

        page.evaluate("location.hash = 'game=48'")
        expect(site.notices).to_contain_text("The link cannot be opened")
        is_at("vs Friend", r"friend&saved=\w+")
        assert (page.evaluate("window.isFirstLoad"), site.errors) == (True, [])


def test_a_reload_shows_the_game_at_once_and_an_early_tap_is_only_for_that(person, folder):
    context, go = person(service_workers="block"), threading.Event()
    go.set()
    with static_host(folder, held={BINARY: go}) as url:
        site = SitePage(context, url).ready()
        site.root.locator(".t4-opponent", has_text="Hard").click()
        site.play("1")
        site.await_reply()
        before = site.diagram()

        def tap_early(site):
            expect(site.seat("Gold")).to_contain_text("Sly Reynard")
            expect(site.banner).to_contain_text("You can already move")
            site.control("7").click()
            go.set()
            expect(site.ready().status).to_contain_text("Your turn")
            expect(site.root).to_have_attribute("data-asking", "false")

        site.page.route("**/*.wasm", lambda route: route.continue_())  # which turns the cache off
        go.clear()
        site.page.reload(wait_until="commit")
        assert site.diagram() == before
        tap_early(site)
        site.await_reply()
        assert sum(map(site.diagram().count, "CG")) == 4

        # A second tab opens the same game, and goes on with it.
        other = SitePage(context, url).ready()
        assert other.diagram() == site.diagram()
        kept = site.page.evaluate("JSON.stringify(Object.entries(sessionStorage))")
        other.play("2")
        other.await_reply()
        later = other.diagram()
        expect(site.notices).not_to_be_empty()
        site.page.evaluate(
            f"() => {{ for (const each of {kept}) sessionStorage.setItem(...each); }}"
        )
        go.clear()
        site.page.reload(wait_until="commit")
        tap_early(site)
        assert site.diagram() == later


def test_a_backup_goes_both_ways_and_a_first_save_asks_to_be_kept(person, folder, tmp_path):
    context = person()
    context.add_init_script("navigator.storage.persist = async () => (window.hasAsked = true)")
    with static_host(folder) as url:
        site = SitePage(context, f"{url}/#games").ready()
        expect(site.status).to_have_text("0 games")
        assert site.page.evaluate("window.hasAsked") is None
        site.root.locator("input[type=file]").set_input_files(STORED / "backup-1.json")
        expect(site.notices).to_contain_text("Added 3 games")
        site.page.wait_for_function("window.hasAsked")
        site.reload()
        with site.page.expect_download() as download:
            site.button("Back up").click()
        store = Store(tmp_path)
        assert len(restore(store, download.value.path().read_bytes()).new) == 3
        assert store.progress.stars == {"robo": "clean", "owl": "won"}
