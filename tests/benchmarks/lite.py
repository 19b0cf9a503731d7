"""How quick the widget is in the site's JupyterLite: `python -m tests.benchmarks.lite`."""

import random
import statistics
import tempfile
import time
from pathlib import Path

from ..browser import launch, needs
from ..browser.pyodide import lite
from ..browser.view import View
from .widget import MS_TO_VALUES

TARGET_MS = 100
MOVES = "121234345656"
THINKERS = {
    "nothing": "",
    "an analysis": "t4.Analysis('1LR7')",
    "the Perfect player": "t4.Watch('perfect', 'perfect', moves='1LR7')",
}

# The view marks itself from the click until Python's snapshot has answered it.
_MS_TO_ANSWER = """button => new Promise((answered, failed) => {
    const root = button.closest(".t4-app"), start = performance.now();
    button.click();
    if (root.dataset.asking !== "true") failed(new Error("The click asked nothing"));
    const watcher = new MutationObserver(() => {
        if (root.dataset.asking === "true") return;
        watcher.disconnect();
        answered(performance.now() - start);
    });
    watcher.observe(root, {attributeFilter: ["data-asking"]});
})"""


def report(what, values, target=None):
    row = f"{what:62} {len(values):5} {statistics.median(values):7.0f} {max(values):7.0f}"
    if target:
        row += f"  {sum(each <= target for each in values)} within {target}"
    print(row, flush=True)


def time_clicks(notebook, view, moves, timer, thinker=None):
    """Only those made while the widget named `thinker` has work pending."""
    dice, delays = random.Random(1), []
    for move in moves:
        view.settle()
        counts = not thinker or notebook.value(f"{thinker}.snapshot['pending']")
        view.page.wait_for_timeout(dice.uniform(100, 200))  # so that it falls anywhere in a slice
        delay = view.control(move).evaluate(timer)
        if counts:
            delays.append(delay)
    return delays


def measure(profile, site):
    print(f"{'Milliseconds':62} {'Runs':>5} {'Median':>7} {'Worst':>7}")
    start = time.perf_counter()
    notebook = lite.LiteNotebook(profile, site.notebook())
    notebook.show("t4.TiltFour()")
    report("First visit to a board", [1000 * (time.perf_counter() - start)])

    start = time.perf_counter()
    view = notebook.show("t4.Analysis('1LR7')")
    view.root.locator(".t4-value").first.wait_for()
    report("Cell run to a kernel's first values", [1000 * (time.perf_counter() - start)])
    delays = time_clicks(notebook, view, "44352617", _MS_TO_ANSWER, "w")
    report("Click to answer, on an analysis board that is thinking", delays, TARGET_MS)

    view = notebook.show("t4.Analysis()")
    report("Move to first values", time_clicks(notebook, view, "17L2434R452", MS_TO_VALUES))

    for name, thinker in THINKERS.items():
        notebook.execute("ipywidgets.Widget.close_all()")
        output = notebook.run(f"w = [t4.Play(None), {thinker}]\ndisplay(*w)")
        view = View(output.locator(".t4-app").first)
        delays = time_clicks(notebook, view, MOVES, _MS_TO_ANSWER, thinker and "w[1]")
        report(f"Click to answer, on a board beside {name}", delays, TARGET_MS)


if __name__ == "__main__":
    with (
        tempfile.TemporaryDirectory() as scratch,
        lite.served(Path(scratch)) as site,
        launch.chromium(needs.chromium_and_jupyterlab()) as browser,
        lite.without_network(browser) as profile,
    ):
        measure(profile, site)
