"""The engine in Chromium: `python -m tests.benchmarks.wasm [ROUNDS]`.

First its time over native time on tilt-opening. Each side has one thread, no book, and its default
table, which is new in each round. In Chromium that table grows within the time. The sides take
turns at each position, so that a busy spell slows them all, and a position counts with its best
round. Then the longest step of each kind of work, and how long a message waits meanwhile.
"""

import statistics
import sys
import tempfile
from contextlib import contextmanager
from pathlib import Path

from tiltfour_widget.engine.backends.native.backend import object_for_this_machine
from tiltfour_widget.workshop.position_files import read_cases

from .. import oracle
from ..browser import launch, needs
from ..browser.pyodide.worker import Worker, served
from . import wasm_work

TARGET = 3

_PINGS = """async () => {
    const waits = [];
    for (let count = 0; count < 100; count++) {
        await new Promise(done => setTimeout(done, 5 + count % 17));
        const { port1, port2 } = new MessageChannel(), began = performance.now();
        await new Promise(done => { port1.onmessage = done; worker.postMessage("0", [port2]); });
        waits.push(performance.now() - began);
    }
    return waits;
}"""


@contextmanager
def pyodide():
    with (
        tempfile.TemporaryDirectory() as folder,
        served(Path(folder)) as url,
        launch.chromium(needs.chromium_and_jupyterlab()) as browser,
    ):
        worker = Worker(browser.new_context(), url)
        worker.execute(Path(wasm_work.__file__).read_text(encoding="utf-8"))
        yield f"Chromium {browser.version}", worker


def report_speed(browser, worker, rounds):
    cases = read_cases(oracle.FOLDER / "tilt-opening.txt")
    sides = {
        f"Native, {object_for_this_machine().stem}": lambda work, *given: work(*given),
        browser: lambda work, *given: worker.value(f"{work.__name__}(*{given!r})"),
    }
    best = {name: {} for name in sides}
    for _ in range(rounds):
        for call in sides.values():
            call(wasm_work.start_afresh)
        for case in cases:
            for name, call in sides.items():
                seconds, nodes, plies = call(wasm_work.timed_solve, case.moves)
                if plies != case.plies:
                    sys.exit(f"{name} gave {plies} plies for {case.moves}, not {case.plies}")
                timed = seconds, nodes
                best[name][case.moves] = min(best[name].get(case.moves, timed), timed)
    totals = {name: [*map(sum, zip(*best[name].values(), strict=True))] for name in sides}
    print(f"{'tilt-opening':28} seconds       nodes  Chromium's time (target: {TARGET}x at most)")
    for name, (seconds, nodes) in totals.items():
        print(f"{name:28} {seconds:7.1f} {nodes:11,}  {totals[browser][0] / seconds:.2f}x")
    print(f"Chromium's table grew to {worker.value('shared_table().megabytes')} MiB")


def report_steps(worker):
    print(f"\n{'Steps in Chromium':28}   count  longest")
    for name in worker.value("list(WORK)"):
        count, longest = worker.value(f"time_steps({name!r})")
        print(f"{name:28} {count:7} {1000 * longest:5.0f} ms")


def report_messages(worker):
    print(f"\n{'A message waits beside':28}  median    worst  the searches' share of the time")
    for searches in 1, 4:
        worker.execute(f"thinking = Thinking({searches})")
        waits = worker.page.evaluate(_PINGS)
        share = worker.value("thinking.stop()")
        figures = f"{statistics.median(waits):4.0f} ms {max(waits):5.0f} ms  {share:.0%}"
        print(f"{f'{searches} searching':28} {figures}")


def main(rounds=1):
    with pyodide() as (browser, worker):
        report_steps(worker)  # first, while nothing is loaded
        report_messages(worker)
        print()
        if rounds:
            report_speed(browser, worker, rounds)


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
