"""How quick the widget is in real JupyterLab: `python -m tests.benchmarks.widget`."""

import statistics
import tempfile
from pathlib import Path

from playwright.sync_api import expect

from tiltfour_widget.widgets import front_end

from ..browser import launch
from ..browser.notebook import PATIENCE_MS, Notebook
from ..browser.view import View

ROUNDS = 5

_MS_TO_BOARD = """async source => {
    const cells = window.jupyterapp.shell.currentWidget.model.sharedModel;
    cells.cells[0].setSource(source);
    const start = performance.now();
    window.jupyterapp.commands.execute("notebook:run-cell");
    while (!document.querySelector(".t4-rims[d]")) await new Promise(requestAnimationFrame);
    return performance.now() - start;
}"""
_MS_TO_MOTION = """async button => {
    const drawing = button.closest(".t4-board").querySelector(".t4-drawing");
    const start = performance.now();
    button.click();
    do await new Promise(requestAnimationFrame);
    while (!drawing.getAnimations({subtree: true}).length);
    return performance.now() - start;
}"""
MS_TO_VALUES = """async button => {
    const root = button.closest(".t4-app"), list = root.querySelector(".t4-list");
    const moves = () => list.querySelectorAll("button").length;
    const before = moves(), start = performance.now();
    button.click();
    do await new Promise(requestAnimationFrame);
    while (moves() === before || !root.querySelector(".t4-value"));
    return performance.now() - start;
}"""


def report(what, values, unit):
    print(f"{what}: median {statistics.median(values):.3g}, worst {max(values):.3g} {unit}")


def fresh_board(notebook, widget):
    notebook.restart_kernel()
    notebook.run("")
    source = f"import tiltfour_widget as t4\nw = t4.{widget}()\nw"
    return notebook.page.evaluate(_MS_TO_BOARD, source) / 1000


def measure_moves(notebook):
    view = View(notebook.run("w = t4.Play(None)\nw").locator(".t4-app"))
    view.page.wait_for_timeout(500)  # for the traffic of making the widget to end
    delays, sizes = {"drop": [], "tilt": []}, []
    for move in "4433552L1R26":
        seen = len(notebook.frames)
        delays["tilt" if move in "LR" else "drop"].append(
            view.control(move).evaluate(_MS_TO_MOTION)
        )
        view.settle()
        sizes.append(sum(map(len, notebook.frames[seen:])) / 1000)
    for kind, values in delays.items():
        report(f"Click to moving {kind}", values, "ms")
    report("Kernel traffic a move, both ways, with Jupyter's own", sizes, "kB")
    seen = len(notebook.frames)
    for column in "1234567":
        view.control(column).hover()
    view.page.wait_for_timeout(1000)
    print(f"Kernel messages on hover: {len(notebook.frames) - seen}")


def measure_analysis(notebook):
    view, delays = View(notebook.run("w = t4.Analysis()\nw").locator(".t4-app")), []
    for move in "17L2434R452":  # soon out of the book, and too hard to solve
        view.settle()
        delays.append(view.control(move).evaluate(MS_TO_VALUES))
    report("Move to first values in analysis", delays, "ms")
    notebook.execute("w.close()")


def main(folder):
    size = len("".join(front_end.carried("play")).encode())
    print(f"Carried by Play: {size / 1000:.1f} kB")
    expect.set_options(timeout=PATIENCE_MS)
    with launch.jupyterlab(folder) as server, launch.chromium(launch.find_chromium()) as browser:
        notebook = Notebook(browser, server)
        for widget in "Puzzles", "TiltFour":
            seconds = [fresh_board(notebook, widget) for _ in range(ROUNDS)]
            report(f"Cell run to board, fresh kernel, {widget}", seconds, "s")
        notebook.execute("t4.opponent('robo')(t4.Position())")
        measure_moves(notebook)
        measure_analysis(notebook)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(scratch))
