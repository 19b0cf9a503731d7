"""Large searches in Chromium, and their players: `python -m tests.benchmarks.search_tree`."""

import tempfile
import time
from pathlib import Path

from playwright.sync_api import expect

import tiltfour_widget as t4
from tiltfour_widget.engine.engine import default_engine

from ..browser import launch
from ..browser.notebook import PATIENCE_MS, Notebook
from .widget import report

SEARCHES = [
    "'alphabeta', depth=3",
    "'alphabeta', depth=5",
    "'mcts', simulations=10_500, seed=1",
]

# From each action until the frame that shows it has been painted.
_MS_TO_PAINT = """async (root, name) => {
    const slider = root.querySelector("input"), times = [];
    const slide = share => {
        slider.value = Math.floor(share * slider.max);
        slider.dispatchEvent(new Event("input"));
    };
    const painted = () => new Promise(done => requestAnimationFrame(() => setTimeout(done)));
    slide(0.8);
    for (let count = 0; count < 100; count++) {
        await painted();
        const began = performance.now();
        if (name) root.querySelector(`[aria-label="${name}"]`).click();
        else slide(count * 0.618 % 1);
        await painted();
        times.push(performance.now() - began);
    }
    return times;
}"""


def measure_tree(notebook, arguments):
    began = time.perf_counter()
    root = notebook.run(f"w = t4.SearchTree('4453', {arguments})\nw").locator(".t4-app")
    expect(root.get_by_role("status")).not_to_be_empty()
    seconds = time.perf_counter() - began
    nodes, size = notebook.value("w.nodes, len(w._script)")
    print(f"{arguments}: {nodes:,} nodes, {size / 1000:.0f} kB, on show after {seconds:.2f} s")
    report("  A step", root.evaluate(_MS_TO_PAINT, "Forward"), "ms")
    report("  A move of the slider", root.evaluate(_MS_TO_PAINT, ""), "ms")


def measure_player(name):
    result = t4.match(name, "random", games=40, seed=1, progress=False)
    moves, pauses = [], []
    for game in result.games:
        position = t4.Position.from_moves(game.moves[:6])
        began = last = time.perf_counter()
        for _ in t4.opponent(name, 0).choose(position, default_engine()):
            pauses.append(1000 * (time.perf_counter() - last))
            last = time.perf_counter()
        moves.append(1000 * (last - began))
    print(f"{name} scores {result.score:.0%} against random")
    report("  A move", moves, "ms")
    report("  Work between two pauses", pauses, "ms")


def main(folder):
    expect.set_options(timeout=PATIENCE_MS)
    with launch.jupyterlab(folder) as server, launch.chromium(launch.find_chromium()) as browser:
        notebook = Notebook(browser, server)
        notebook.execute("import tiltfour_widget as t4\nt4.SearchTree")
        for arguments in SEARCHES:
            measure_tree(notebook, arguments)
    for name in "minimax", "alphabeta", "mcts":
        measure_player(name)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(scratch))
