"""Saving in Chromium's own IndexedDB. `../test_browser_storage.py` has the rules in full."""

import json
import time

import pytest
from playwright.sync_api import expect

import tiltfour_widget as t4

from .. import launch
from ..notebook import PATIENCE_MS
from ..overflow import overflows
from .site_page import PHONE, SitePage, build
from .static_host import static_host
from .worker import Worker

PLAY_ON = "You can play on, but what you do now may be lost when this tab is closed."
QUOTA = 1_000_000
_HELPERS = """
import datetime, os, time
from dataclasses import replace

import tiltfour_widget as t4
from tiltfour_widget.rules.history import History
from tiltfour_widget.storage.location import data_folder, wait_for_storage
from tiltfour_widget.storage.progress import Mark
from tiltfour_widget.storage.record import Record
from tiltfour_widget.storage.store import Store

DAY = datetime.date(2027, 1, 1)

def add(moves, **fields):
    game = Record(kind="friend", began="2027-01-01T00:00:00+00:00", **fields)
    store.library.add([game.with_line(History.of(t4.Position(), moves))])

def move(id, moves):
    store.library.update(id, lambda stored: replace(stored, moves=moves))

def lines():
    return sorted(each.moves for each in store.library.find())
"""
# From the page, whose connection is its own.
_IN_LOG = """([name, added]) => new Promise(answer => {
    indexedDB.open(name).onsuccess = ({ target: { result: database } }) => {
        const log = database.transaction("log", "readwrite").objectStore("log");
        if (added) log.add(added);
        const all = log.getAll();
        log.transaction.oncomplete = () => {
            database.close();
            answer(all.result.map(each => ArrayBuffer.isView(each) ? "snapshot" : each));
        };
    };
})"""
_LONG_CELL = """code => {
    const { port2 } = new MessageChannel();
    window.worker.postMessage(code, [port2]);
}"""


def log_of(page, name="tiltfour", added=None):
    return page.evaluate(_IN_LOG, [name, added])


def until(read, expected):
    give_up = time.monotonic() + PATIENCE_MS / 1000
    while (found := read()) != expected and time.monotonic() < give_up:
        time.sleep(0.05)
    assert found == expected


def comes_to(tab, expression, expected):
    until(lambda: tab.value(expression), expected)


def set_quota(tab, origin, size):
    tools = tab.page.context.new_cdp_session(tab.page)
    tools.send("Storage.overrideQuotaForOrigin", {"origin": origin, "quotaSize": size})


def opened(tab):
    """Storage may take longer to answer than a widget waits for it."""
    comes_to(tab, "store.is_loading, store.problem", (False, None))
    tab.execute("store.take_up_loaded()")


def test_a_cell_that_never_ends_has_saved_by_the_reload(person, bare_pyodide):
    tab = Worker(person(), bare_pyodide)
    tab.execute(f"{_HELPERS}\nstore = Store(data_folder())")
    opened(tab)
    with tab.page.expect_console_message(lambda line: line.text == "done"):
        cell = """
store.progress.award_star("owl", clean=True)
store.progress.mark_puzzle(DAY, 0, Mark.SOLVED, DAY)
add("44L")
print("done", flush=True)
while True: pass
"""
        tab.page.evaluate(_LONG_CELL, cell)
    tab.reload()
    tab.execute(f"{_HELPERS}\nstore = Store(data_folder())")
    opened(tab)
    assert tab.value("[row.moves for row in t4.my_games()]") == ["44L"]
    assert tab.value("store.progress.stars, store.progress.streak(DAY)") == ({"owl": "clean"}, 1)


def test_large_entries_and_snapshots_load_from_the_disk(browser, bare_pyodide, tmp_path):
    """Chromium keeps each in a file of its own there, which it does not in a private window."""
    with launch.with_profile(browser, tmp_path) as context:
        tab = Worker(context, bare_pyodide)
        tab.execute(f"{_HELPERS}\nstore = Store(data_folder())")
        opened(tab)
        tab.execute("""
            for number in range(300):
                store.progress.change_setting("count", str(number))
        """)
        until(lambda: log_of(tab.page), ["snapshot"])
        tab.execute("store.progress.keep_lesson_file('long', os.urandom(100_000).hex())")
        tab.reload()
        tab.execute(f"{_HELPERS}\nstore = Store(data_folder())")
        opened(tab)
        found = tab.value("store.progress.settings, [*store.progress.lesson_files]")
        assert found == ({"count": "299"}, ["long"])


@pytest.fixture(scope="module")
def workers(browser, bare_pyodide):
    """The second is in a browser that cannot suspend Python."""

    def without_jspi(route):
        answer = route.fetch()
        route.fulfill(response=answer, body=f"delete WebAssembly.Suspending;{answer.text()}")

    with browser.new_context() as context:
        context.set_default_timeout(PATIENCE_MS)
        both = Worker(context, bare_pyodide), Worker(context, bare_pyodide)
        both[1].page.route("**/worker.js", without_jspi)
        set_quota(both[0], bare_pyodide, QUOTA)  # now, as Chromium remembers the room that it saw
        for tab in both:
            tab.execute(f"{_HELPERS}\nfrom pyodide.ffi import can_run_sync")
        assert [tab.value("can_run_sync()") for tab in both] == [True, False]
        yield both


@pytest.fixture
def home(request):
    """Each test has a database of its own, so that they can share two starts of Pyodide."""
    return request.node.name


def use(tab, home):
    tab.execute(f"os.environ['TILTFOUR_HOME'] = {home!r}; store = Store(data_folder())")


@pytest.fixture
def tabs(workers, home):
    """Both have the game "g", with the moves 44."""
    for tab in workers:
        use(tab, home)
        opened(tab)
    workers[0].execute("add('44', id='g')")
    comes_to(workers[1], "lines()", ["44"])  # with no call to refresh
    return workers


def test_a_busy_tab_loses_nothing_to_a_race_or_a_snapshot(tabs, home):
    one, busy = tabs
    # It hears nothing until the page lets its request through.
    held = []
    busy.page.route("**/held", lambda route: held.append(route))
    cell = """
import js
request = js.XMLHttpRequest.new(); request.open("GET", "held", False); request.send()
move("g", "447"); store.progress.award_star("owl", clean=False)
"""
    busy.page.evaluate(_LONG_CELL, cell)
    until(lambda: busy.page.evaluate("1") and len(held), 1)
    one.execute("""
        move("g", "441"); store.progress.award_star("owl", clean=True)
        for number in range(300):
            store.progress.change_setting("count", str(number))
    """)
    until(lambda: log_of(one.page, f"tiltfour:{home}"), ["snapshot"])
    held[0].fulfill(body="")
    for tab in tabs:
        found = "lines(), (p := Store(data_folder()).progress).stars, p.settings, store.problem"
        comes_to(tab, found, (["441", "447"], {"owl": "clean"}, {"count": "299"}, None))


def test_data_that_comes_late_joins_what_was_done_meanwhile(workers, home):
    first, late = workers
    use(first, home)
    opened(first)
    first.execute("add('12'); store.progress.award_star('robo', clean=True)")
    until(lambda: len(log_of(first.page, f"tiltfour:{home}")), 2)
    late.execute(f"""
        from tiltfour_widget.site.game import new_platform, new_session
        os.environ["TILTFOUR_HOME"] = {home!r}
        (session := new_session(new_platform())).open(lambda _: None)
        store, before = Store(data_folder()), session.snapshot().screen.opponent
        add("7")
        try:
            t4.my_games()
        except RuntimeError as error:
            refusal = str(error)
    """)
    assert "still loading from this browser" in late.value("refusal")
    comes_to(late, "before, session.snapshot().screen.opponent", ("robo", "cat"))
    late.execute("session.close()")
    for tab in workers:
        comes_to(tab, "sorted(row.moves for row in t4.my_games())", ["12", "7"])


def test_what_finds_no_room_is_reported_and_saved_once_there_is_some(tabs, bare_pyodide):
    one = tabs[0]
    one.execute(f"store.progress.keep_lesson_file('long', os.urandom({2 * QUOTA}).hex())")
    no_room = "this browser has no room left for the page's data"
    comes_to(one, "store.problem", f"Games and progress are not being saved: {no_room}. {PLAY_ON}")
    one.execute("add('7')")
    set_quota(one, bare_pyodide, 100 * QUOTA)
    for tab in tabs:
        found = "lines(), [*Store(data_folder()).progress.lesson_files], store.problem"
        comes_to(tab, found, (["44", "7"], ["long"], None))


@pytest.mark.parametrize(
    ("value", "word"),
    [('{"format":', "damaged"), ({"no": "text"}, "damaged"), ('{"format":2,"schema":4}', "newer")],
    ids=["cut", "object", "newer"],
)
def test_an_entry_that_cannot_be_read_is_left_as_it_is(tabs, home, value, word):
    tab = tabs[0]
    before = log_of(tab.page, f"tiltfour:{home}", value)
    tab.execute("store.refresh()")
    comes_to(tab, f"{word!r} in str(store.problem)", True)
    tab.execute("add('7'); await wait_for_storage()")
    assert (tab.value("lines()"), log_of(tab.page, f"tiltfour:{home}")) == (["44", "7"], before)


def test_open_tabs_let_a_newer_release_change_the_database(tabs, home):
    upgrade = """name => new Promise(answer => {
        indexedDB.open(name, 2).onsuccess = ({ target }) => answer(target.result.close());
    })"""
    tabs[0].page.evaluate(upgrade, f"tiltfour:{home}")
    for tab in tabs:
        comes_to(tab, "'newer release' in str(store.problem), lines()", (True, ["44"]))


def test_clearing_the_sites_data_reaches_open_tabs_and_they_save_again(tabs, bare_pyodide):
    one, other = tabs
    tools = one.page.context.new_cdp_session(one.page)
    tools.send("Storage.clearDataForOrigin", {"origin": bare_pyodide, "storageTypes": "indexeddb"})
    comes_to(one, "lines(), store.problem", ([], None))
    one.execute("add('7')")
    comes_to(other, "lines(), store.problem", (["7"], None))


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    build((folder := tmp_path_factory.mktemp("host")) / "site")
    with static_host(folder) as url:
        yield f"{url}/site/"


def test_two_tabs_of_the_site_keep_a_game_both_ways(person, site):
    one = SitePage(context := person(), site).ready()
    other = SitePage(context, site).ready()
    for page in one, other:
        page.tab("vs Friend")
    one.play("44")
    other.tab("My games")
    other.button("Resume").click()
    other.play("1")
    expect(one.notices).to_contain_text("changed elsewhere")
    one.play("7")
    one.reload().tab("My games")
    with one.page.expect_download() as download:
        one.button("Export list").click()
    games = t4.Game.load_all(download.value.path())
    assert sorted("".join(map(str, game.moves)) for game in games) == ["441", "447"]
    assert one.errors + other.errors == []


def test_the_site_plays_on_and_says_so_where_site_data_is_blocked(browser, site, tmp_path):
    (tmp_path / "Default").mkdir()
    blocked = {"profile": {"default_content_setting_values": {"cookies": 2}}}
    (tmp_path / "Default/Preferences").write_text(json.dumps(blocked))
    with launch.with_profile(browser, tmp_path, reduced_motion="reduce", **PHONE) as context:
        context.set_default_timeout(PATIENCE_MS)
        page = SitePage(context, site).ready()
        refused = "this browser does not let the page store anything"
        notice = f"Games and progress are not being saved: {refused}. {PLAY_ON}"
        expect(page.notices).to_contain_text(notice)
        page.tab("vs Friend")
        page.play("1212121")
        expect(page.status).to_contain_text("Coral wins")
        for name in "Solo", "Learn", "My games":
            page.tab(name)
            expect(page.notices).to_contain_text(notice)
            assert overflows(page) == []
        with page.page.expect_download() as download:
            page.button("Export list").click()
        assert len(t4.Game.load(download.value.path()).moves) == 7
        assert page.errors == []
