"""How soon a new visitor can play on the site: `python -m tests.benchmarks.site`."""

import gzip
import statistics
import tempfile
from pathlib import Path

from ..browser import launch
from ..browser.notebook import PATIENCE_MS
from ..browser.pyodide.site_page import PYODIDE, build
from ..browser.pyodide.static_host import static_host
from .widget import report

ROUNDS = 9

_BARE_PAGE = """<script>
    new Worker("worker.js", {type: "module"}).onmessage = () =>
        window.seconds = {bare: performance.now() / 1000};
</script>"""
_BARE_WORKER = """import { loadPyodide } from "./pyodide/pyodide.mjs";
postMessage((await loadPyodide()).runPython("1 + 1"));"""
# Clicks as soon as there is a board. Times count from the start of the navigation.
_VISIT = """(async () => {
    const once = async selector => {
        while (!document.querySelector(selector)) await new Promise(go => setTimeout(go, 10));
        return performance.now() / 1000;
    };
    await once(".t4-rims[d]");
    await new Promise(requestAnimationFrame);
    const board = await once(".t4-rims[d]");
    document.querySelector("[aria-label='Drop in column 4']").click();
    const playable = await once("body[data-state=ready] .t4-app[data-asking=false]");
    window.seconds = {board, playable};
})()"""


def first_visit(browser, address, script=""):
    with browser.new_context(reduced_motion="reduce") as context:
        context.add_init_script(script)
        page = context.new_page()
        page.goto(address, wait_until="commit")
        return page.wait_for_function(
            "() => window.seconds", polling=250, timeout=PATIENCE_MS
        ).json_value()


def gzipped(paths):
    return sum(len(gzip.compress(path.read_bytes(), 6)) for path in paths if path.is_file())


def main(folder):
    site = build(folder / "site").parent
    (folder / "index.html").write_text(_BARE_PAGE)
    (folder / "worker.js").write_text(_BARE_WORKER)
    (folder / "pyodide").symlink_to(PYODIDE)
    with static_host(folder) as url, launch.chromium(launch.find_chromium()) as browser:
        rounds = [
            first_visit(browser, url) | first_visit(browser, f"{url}/site/", _VISIT)
            for _ in range(ROUNDS)
        ]
    for name, what in [
        ("bare", "A bare Pyodide has started in a worker"),
        ("board", "The board shows"),
        ("playable", "Python has taken the first click"),
    ]:
        times = [each[name] for each in rounds]
        ratio = statistics.median(each[name] / each["bare"] for each in rounds)
        report(f"{what} ({ratio:.2f} times bare)", times, "s")
    first = [site / "index.html", *site.glob("game-*/page.js"), *site.glob("game-*/panels/play.js")]
    print(f"Gzipped, for the board: {gzipped(first) / 1e3:.0f} kB")
    print(f"Gzipped, in all: {gzipped(site.rglob('*')) / 1e6:.2f} MB")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as name:
        main(Path(name))
