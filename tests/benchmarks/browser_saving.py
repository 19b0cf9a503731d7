"""What keeping games costs in Chromium: `python -m tests.benchmarks.browser_saving`.

The profile is on the disk, as a private window's storage is not.
"""

import statistics
import tempfile
from pathlib import Path

from ..browser import launch
from ..browser.pyodide.worker import Worker, served

GAMES, LOADS = 1000, 5

_FILL = f"""
import random, time
import tiltfour_widget as t4
from tiltfour_widget.modes.context import Context
from tiltfour_widget.modes.library.recording import Recording, Setting
from tiltfour_widget.rules.history import History
from tiltfour_widget.storage.browser.database import SNAPSHOT_AFTER_CHANGES
from tiltfour_widget.storage.browser.indexed_db import PyodideDatabase
from tiltfour_widget.storage.location import data_folder, wait_for_storage
from tiltfour_widget.storage.record import Record
from tiltfour_widget.widgets.platforms import new_platform

def random_game(dice=random.Random(0)):
    history = History.of(t4.Position())
    while not history.position.outcome:
        history = history.play(dice.choice(history.position.legal_moves))
    return history

def since(began):
    return (time.perf_counter() - began) * 1000

async def loads():
    times = []
    for _ in range({LOADS}):
        began = time.perf_counter()
        database = PyodideDatabase(data_folder(), "tiltfour")
        while database.is_loading:
            await database.wait()
        times.append(since(began))
        with database.transaction(writing=False) as rows:
            assert rows.execute("SELECT count(*) FROM games").fetchone()[0] >= {GAMES}
    return times

await wait_for_storage()
context, setting = Context(new_platform()), Setting("computer", t4.Color.CORAL, "owl")
blank = dict(kind="computer", began="2026-12-01T00:00:00+00:00")
context.store.library.add(
    Record(**blank).against("owl", t4.Color.CORAL).with_line(random_game()) for _ in range({GAMES})
)
"""
_MEASURE = f"""
await wait_for_storage()
times = {{"Loading, just after a snapshot": await loads()}}

saves, stored = [], []
async def play(game):
    recording = Recording(context)
    for line in map(game.first, range(1, len(game.moves) + 1)):
        began = time.perf_counter()
        recording.save(line, setting, True)
        saves.append(since(began))
        await wait_for_storage()
        stored.append(since(began))
        if len(saves) == SNAPSHOT_AFTER_CHANGES - 1:
            times["Loading, just before the next"] = await loads()

while len(saves) < SNAPSHOT_AFTER_CHANGES:
    await play(random_game())
times["A move's save, until play goes on"] = saves
times["The same, until the browser confirms it"] = stored

times["t4.my_games()"] = []
for _ in range({LOADS}):
    began = time.perf_counter()
    t4.my_games()
    times["t4.my_games()"].append(since(began))
assert context.store.problem is None, context.store.problem
"""


def main(folder):
    (host := folder / "host").mkdir()
    with (
        served(host) as url,
        launch.chromium(launch.find_chromium()) as browser,
        launch.with_profile(browser, folder / "profile") as context,
    ):
        tab = Worker(context, url)
        tab.execute(_FILL)
        tab.execute(_MEASURE)
        print(f"| With {GAMES:,} games | Median | Worst |\n|---|---|---|")
        for name, times in tab.value("times").items():
            print(f"| {name} | {statistics.median(times):.1f} ms | {max(times):.1f} ms |")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as temporary:
        main(Path(temporary))
