"""How quick My games is with 10,000 games: `python -m tests.benchmarks.my_games`."""

import os
import tempfile
import time
from pathlib import Path

from playwright.sync_api import expect

import tiltfour_widget as t4

from ..browser import launch
from ..browser.notebook import PATIENCE_MS, Notebook
from ..browser.view import View
from ..helpers.driver import Driver
from ..helpers.sample_library import fill, random_records
from .widget import ROUNDS, report

GAMES = 10_000
FILTERS = [
    {"who": "against:owl"},
    {"who": "played", "outcome": "unfinished"},
    {"outcome": "loss", "variant": "classic"},
    {"withNotes": True},
    {"deleted": True},
    {"text": "no such words"},
    {"text": "o"},
    {"text": "tilt"},
]
_MS_TO_LIST = """async tab => {
    const root = tab.closest(".t4-app"), start = performance.now();
    tab.click();
    do await new Promise(requestAnimationFrame);
    while (!root.querySelector("[role=option]"));
    await new Promise(requestAnimationFrame);
    return performance.now() - start;
}"""


def ms_to_snapshot(driver, command, **fields):
    start = time.perf_counter()
    driver.send(command, **fields)
    return 1000 * (time.perf_counter() - start)


def measure_in_python():
    drivers = [Driver(t4.TiltFour()) for _ in range(ROUNDS)]
    opening = [ms_to_snapshot(each, "setTab", tab="games") for each in drivers]
    report("The tab's command to the snapshot", opening, "ms")
    driver = drivers[0]
    assert driver.screen["count"] == GAMES
    turning = [ms_to_snapshot(driver, "browseGames", to="pageForward") for _ in range(ROUNDS)]
    report("The next page", turning, "ms")
    for fields in FILTERS:
        times = [ms_to_snapshot(driver, "filterGames", **fields) for _ in range(ROUNDS)]
        report(f"The filter {fields}, {driver.screen['status']}", times, "ms")
        driver.send("clearFilter")
    for each in drivers:
        each.widget.close()


def new_view(notebook, home):
    notebook.restart_kernel()
    setting = f"import os; os.environ['TILTFOUR_HOME'] = {str(home)!r}"
    output = notebook.run(f"{setting}\nimport tiltfour_widget as t4\nt4.TiltFour()")
    view = View(output.locator(".t4-app"))
    view.board.wait_for()
    return view, view.root.get_by_role("tab", name="My games")


def measure_in_browser(notebook, folder):
    early, first, again = [], [], []
    for _ in range(ROUNDS):
        view, tab = new_view(notebook, folder / "home")
        early.append(tab.evaluate(_MS_TO_LIST))
        notebook.execute("t4.opponent('robo')(t4.Position())")
        view = View(notebook.run("t4.TiltFour()").locator(".t4-app"))
        view.page.wait_for_timeout(500)  # for the traffic of making the widget to end
        tab = view.root.get_by_role("tab", name="My games")
        first.append(tab.evaluate(_MS_TO_LIST))
        view.root.get_by_role("tab", name="vs Friend").click()
        view.board.wait_for()
        again.append(tab.evaluate(_MS_TO_LIST))
    report("Click to visible list, in a fresh kernel", early, "ms")
    report("Click to visible list, the first time in a widget", first, "ms")
    report("Click to visible list, again", again, "ms")
    start = time.perf_counter()
    with view.page.expect_download() as download:
        view.button("Export list").click()
    download.value.save_as(file := folder / "export.t4")
    print(f"Export: {time.perf_counter() - start:.1f} s, {file.stat().st_size / 1e6:.1f} MB")
    view, tab = new_view(notebook, folder / "empty")
    tab.click()
    for what, said in ("Import", f"Added {GAMES:,}"), ("Import again", f"Skipped {GAMES:,}"):
        start = time.perf_counter()
        view.root.locator("input[type=file]").set_input_files(file)
        expect(view.notices).to_contain_text(said)
        print(f"{what}: {time.perf_counter() - start:.1f} s")


def main(folder):
    fill(folder / "home", random_records(GAMES))
    os.environ["TILTFOUR_HOME"] = str(folder / "home")
    rows = t4.my_games()
    measure_in_python()
    expect.set_options(timeout=PATIENCE_MS)
    (folder / "lab").mkdir()
    with (
        launch.jupyterlab(folder / "lab") as server,
        launch.chromium(launch.find_chromium()) as browser,
    ):
        measure_in_browser(Notebook(browser, server), folder)
    os.environ["TILTFOUR_HOME"] = str(folder / "empty")
    assert [*t4.my_games()] == [*rows]


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(scratch))
