"""Fifty boards in one notebook: `python -m tests.benchmarks.boards`."""

import tempfile
import time
from pathlib import Path

from playwright.sync_api import expect

from ..browser import launch
from ..browser.notebook import PATIENCE_MS, Notebook
from ..browser.view import View
from .widget import report

BOARD = "t4.Board('4453', size=160, interactive=True, marks=[t4.Ring((4, 3))], weights={4: 1})"

# The gaps between frames, for as long as any board moves.
_FRAME_GAPS = """async () => {
    const isMoving = () => document.querySelector(".t4-board[data-state=moving]");
    while (!isMoving()) await new Promise(requestAnimationFrame);
    const gaps = [];
    for (let last = await new Promise(requestAnimationFrame); isMoving(); ) {
        const now = await new Promise(requestAnimationFrame);
        gaps.push(now - last);
        last = now;
    }
    return gaps;
}"""


def measure(notebook, count):
    """The size of the saved notebook. Each board has an output of its own."""
    notebook.run("import tiltfour_widget as t4\nt4.Board")
    began = time.perf_counter()
    output = notebook.run(
        f"boards = [{BOARD} for _ in range({count})]\nfor each in boards: display(each)"
    )
    expect(output.locator(".t4-shape")).to_have_count(count)
    print(f"{count} on show after {time.perf_counter() - began:.2f} s")
    notebook.command("docmanager:save")
    size = notebook.path.stat().st_size
    view = View(output.locator(".t4-app").first)
    view.control("L").click()
    report(f"Frame during one tilt, among {count}", notebook.page.evaluate(_FRAME_GAPS), "ms")
    if count > 1:
        notebook.start("for each in boards[1:]: each.moves += 'R'")
        report(f"Frame while all {count} tilt", notebook.page.evaluate(_FRAME_GAPS), "ms")
    return size


def main(folder):
    expect.set_options(timeout=PATIENCE_MS)
    sizes = []
    for count in 1, 50:
        (home := folder / str(count)).mkdir()
        with launch.jupyterlab(home) as server, launch.chromium(launch.find_chromium()) as browser:
            sizes.append(measure(Notebook(browser, server), count))
    print(
        f"Each further board adds {(sizes[1] - sizes[0]) / 49 / 1000:.1f} kB to the saved notebook"
    )


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(scratch))
