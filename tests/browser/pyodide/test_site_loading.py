"""The site's start: slow, failing, offline, and after a new build."""

import shutil
import threading
from http.server import SimpleHTTPRequestHandler

import pytest
from playwright.sync_api import expect

import tiltfour_widget as t4
from tiltfour_widget.site import game_files, pyodide
from tiltfour_widget.site.builder import write_site

from .site_page import PYODIDE, SitePage, build
from .static_host import static_host

BINARY = f"{pyodide.FOLDER}pyodide.asm.wasm"


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    return build(tmp_path_factory.mktemp("site")).parent


@pytest.fixture
def folder(built, tmp_path):
    return shutil.copytree(built, tmp_path / "host/tilt")


def test_the_board_comes_before_python_and_keeps_a_first_click(person, folder):
    with static_host(folder, held={f"/{BINARY}": (go := threading.Event())}) as url:
        page = SitePage(person(reduced_motion="no-preference"), url)
        bar = page.page.get_by_role("progressbar", name="Loading the game")
        expect(bar).to_be_visible()
        page.control("3").dblclick()
        page.control("5").click()  # it will be the computer's turn
        expect(page.board.locator(".t4-falling > *")).to_have_count(1)
        expect(page.banner).to_contain_text("Your click is kept")
        assert 0 < int(bar.get_attribute("aria-valuenow")) < 60
        go.set()
        page.ready()
        page.await_reply()
        expect(page.root.locator(".t4-announcer")).to_contain_text("Coral dropped in column 3")
        assert page.diagram().count("C") == 1
        expect(page.banner).to_be_hidden()


def test_a_tab_chosen_while_loading_opens_even_from_an_old_server(person, folder, monkeypatch):
    for ending in ".wasm", ".mjs", ".json", ".zip":  # whose types it does not know
        monkeypatch.setitem(SimpleHTTPRequestHandler.extensions_map, ending, "text/plain")
    with static_host(folder, held={f"/{BINARY}": (go := threading.Event())}) as url:
        page = SitePage(person(), f"{url}/index.html?from=class")
        page.root.get_by_role("tab", name="Learn").click()
        go.set()
        expect(page.root.get_by_role("group", name="This step")).to_be_visible()
        page.tab("vs Computer")
        page.play("4")
        page.await_reply()


def test_only_a_first_visit_is_welcomed_before_python_has_started(person, folder):
    context = person()
    with static_host(folder, held={f"/{BINARY}": (go := threading.Event())}) as url:
        page = SitePage(context, url)
        expect(page.root).to_contain_text("Get four in a row")
        page.button("Learn").click()
        go.set()
        page.ready().kept_for_offline()
        page.play("4")
        expect(page.button("Step 1, done")).to_be_visible()
        context.add_init_script("""new MutationObserver(() => {
            const words = document.querySelector(".t4-words")?.innerText ?? "";
            window.wasWelcomed ||= words.includes("Get four");
        }).observe(document, {childList: true, subtree: true})""")
        assert SitePage(context, url).ready().page.evaluate("wasWelcomed") is False


@pytest.mark.parametrize(
    "lost", [BINARY, "*/packages.zip", "*/pyodide.asm.js", "*/worker.js", "*/panels/why.js"]
)
def test_a_missing_file_is_reported(person, folder, lost):
    (file,) = folder.glob(lost)
    file.unlink()
    with static_host(folder) as url:
        page = SitePage(person(), url)
        expect(page.banner).to_contain_text("The game could not load")
        expect(page.banner).to_contain_text(file.stem.partition(".")[0])
        expect(page.banner.get_by_role("button", name="Reload")).to_be_visible()
        expect(page.page.get_by_role("progressbar")).to_be_hidden()


def test_it_works_offline_and_a_new_build_replaces_the_kept_one(
    person, folder, tmp_path, monkeypatch
):
    context = person()
    with static_host(folder.parent) as url:
        address = f"{url}/tilt/"
        page = SitePage(context, address).ready().kept_for_offline()
    page.tab("Solo")  # a screen that it has not shown yet
    expect(page.root).to_contain_text("Win in")
    page = SitePage(context, f"{address}index.html#game=4453L").ready()
    assert page.diagram() == t4.Position.from_moves("4453L").diagram()

    static = shutil.copytree(game_files._STATIC, tmp_path / "static")
    with (static / "page.js").open("a") as script:
        script.write("document.body.dataset.build = 'new';")
    monkeypatch.setattr(game_files, "_STATIC", static)
    build(folder)
    kept = """async () => (await (await caches.open((await caches.keys())[0])).keys())
        .flatMap(({ url }) => url.match(/game-\\w+(?=.page)/) ?? [])"""
    with static_host(folder.parent, requests := [], port=int(url.rpartition(":")[2])):
        page = SitePage(context, address).ready()
        expect(page.page.locator("body")).to_have_attribute("data-build", "new")
        page.kept_for_offline()
        assert page.page.evaluate(kept) == [path.name for path in folder.glob("game-*")]
        assert not any(pyodide.FOLDER in path for path in requests)
    expect(page.reload().page.locator("body")).to_have_attribute("data-build", "new")


def test_pyodide_may_come_from_another_host_and_is_kept_too(person, tmp_path, monkeypatch):
    """As from its CDN."""
    context, requests = person(), []
    with static_host(PYODIDE, requests, is_open_to_all=True) as cdn, static_host(tmp_path) as url:
        monkeypatch.setattr(pyodide, "CDN", f"{cdn}/")
        write_site(tmp_path)
        page = SitePage(context, url).ready().kept_for_offline()
        assert {path[1:] for path in requests} == set(pyodide.CORE_FILES)
    page.reload().play("4")
    page.await_reply()
