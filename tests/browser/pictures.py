"""Takes the pictures in docs/pictures/: `python -m tests.browser.pictures [NAME...]`.

It needs what the browser tests need. JupyterLab runs in a network namespace, so the invitation that
it shows leads nowhere.
"""

import datetime
import io
import random
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path

from PIL import Image
from playwright.sync_api import Browser, expect

import tiltfour_widget as t4

from ..conftest import ROOT
from ..helpers.sample_library import fill, record
from . import launch
from .notebook import PATIENCE_MS, Notebook
from .online.machines import HOST_IP, two_machines
from .pyodide.site_page import PHONE, SitePage, build
from .pyodide.static_host import static_host
from .view import View

FOLDER = ROOT / "docs/pictures"
TALL = {"width": 390, "height": 800}
GAME = """[Coral "Ada"] [Gold "Ben"]
1. 5 4 2. 4 5 3. 5 4 4. 4 5 5. 4 2 {This gives the win back.} (5... 1) 6. 4 4 7. 1 5 8. 5 5 9. 1 1
10. 1 1 11. 1 1 12. 2 2 13. 2 2 14. 2 3 15. L"""
BOARD = """t4.Board(
    "414113115",
    size=300,
    marks=[t4.Ring((2, 1)), t4.Arrow((4, 4), (6, 2), "red"), t4.Label((6, 1), "A")],
    weights={"2": 0.5, "4": 0.3, "6": 0.15, "R": 0.05},
)"""

# A screen's code, and what is then done on it: moves, or the name of a tab or a button.
SCREENS: dict[str, tuple[str, list[str]]] = {
    "play": ("t4.TiltFour(seed=1)", ["Sly Reynard, Hard", "44532"]),
    "moment": ("t4.Play('cat', moves='4L45325425641474')", ["See move 8"]),
    "watch": ("t4.Watch('mcts', 'fox', moves='445336', paused=True, seed=1)", ["Step"]),
    "online": ("t4.Play(None)", ["Invite with a link"]),
    "puzzles": ("t4.Puzzles('2026-12-02')", []),
    "lesson": ("t4.Tutorial(4)", []),
    "explore": ("t4.Openings()", []),
    "opening-moves": ("t4.Openings(moves='43')", ["Moves"]),
    "train": ("t4.Openings()", ["Train", "4", "4", "4", "3", "3", "7", "Next", "4", "Hint"]),
    "analysis": ("t4.Analysis('44535334')", []),
    "share": ("t4.Analysis('41411311R')", ["Share"]),
    "review": ("t4.Analysis('[Gold \"Sly Reynard\"] 4L45325425641474')", ["Review"]),
    "editor": ("t4.Analysis('44533262')", ["Edit", "Edit board"]),
    "why": ("t4.Analysis('4455')", ["1", "Why?"]),
    "my-games": ("t4.TiltFour()", ["My games"]),
    "progress": ("t4.TiltFour()", ["My games", "Progress"]),
    "board": (BOARD, []),
    "replay": (f"t4.Replay({GAME!r}, ply=10)", []),
    "search-tree": ("t4.SearchTree('44536', 'alphabeta', depth=3)", ["Cut-off", "Cut-off"]),
}


def save(name: str, png: bytes) -> None:
    """With a palette, which makes it less than half the size."""
    picture = Image.open(io.BytesIO(png)).convert("RGB")
    small = picture.quantize(256, Image.Quantize.MAXCOVERAGE, kmeans=3, dither=Image.Dither.NONE)
    small.save(path := FOLDER / f"{name}.png", optimize=True)
    print(f"{path.name}: {path.stat().st_size // 1000} kB")


def a_learners_games(count: int = 48) -> list:
    """One a day until yesterday, by a character that slips less and less often."""
    days = (datetime.date.today() - datetime.date(2024, 1, 1)).days - count
    games, dice = [], random.Random(3)
    for number in range(count):
        rival, side = dice.choice(["robo", "cat", "cat", "fox"]), dice.choice([*t4.Color])
        position, moves = t4.Position(), ""
        while not position.outcome:
            name = "fox" if position.turn == side else rival
            if position.turn == side and dice.random() > 0.5 + number / count / 2:
                name = "robo"
            moves += t4.opponent(name, number)(position)
            position = position.play(moves[-1])
        games.append(record(moves, days + number + 1.5, opponent=rival, side=side))
    return games


def await_rest(notebook: Notebook, view: View) -> None:
    """Until no search is running, and the view has stopped changing."""
    seen = None
    while notebook.value("getattr(w, 'snapshot', {}).get('pending')") or seen != (
        seen := view.root.screenshot()
    ):
        view.page.wait_for_timeout(1500)


def take_screen(notebook: Notebook, name: str, home: Path) -> None:
    code, actions = SCREENS[name]
    if "My games" in actions:
        fill(home, a_learners_games())
    notebook.execute(
        "import os, ipywidgets, tiltfour_widget as t4\n"
        "ipywidgets.Widget.close_all()\n"
        f"os.environ.update(TILTFOUR_HOME={str(home)!r}, TILTFOUR_ADDRESS={HOST_IP!r})"
    )
    view = View(notebook.run(f"w = {code}\nw").locator(".t4-app").first)
    for action in actions:
        if action.isdecimal():
            view.play(action)
        else:
            tab = view.root.get_by_role("tab", name=action, exact=True)
            tab.or_(view.root.get_by_role("button", name=action)).last.click()
        await_rest(notebook, view)
    view.page.mouse.move(0, 0)
    view.page.evaluate("document.activeElement.blur()")
    await_rest(notebook, view)
    save(name, view.root.screenshot())


def take_results(browser: Browser, folder: Path) -> None:
    players = {"ada": "alphabeta", "ben": "minimax", "chloe": "cat", "dev": "robo", "eve": "random"}
    league = t4.tournament(players, games=10, seed=1, progress=False)
    page = browser.new_page(viewport={"width": 840, "height": 660})
    page.goto(league.to_site(folder).as_uri())
    save("results", page.screenshot())


def take_phone(browser: Browser, folder: Path) -> None:
    with static_host(build(folder).parent) as url:
        context = browser.new_context(reduced_motion="reduce", **PHONE | {"viewport": TALL})
        context.set_default_timeout(PATIENCE_MS)
        site = SitePage(context, f"{url}/").ready()
        site.play("445")
        site.await_reply()
        site.settle()
        site.status.click()  # which takes the pointer off the board
        site.root.evaluate("root => root.scrollIntoView()")
        save("phone", site.page.screenshot())


PAGES: dict[str, Callable[[Browser, Path], None]] = {"results": take_results, "phone": take_phone}


def main(names: list[str], folder: Path) -> None:
    expect.set_options(timeout=PATIENCE_MS)
    chromium = launch.find_chromium()
    with (
        two_machines() as (host, _),
        launch.jupyterlab(folder, prefix=host.prefix) as server,
        launch.chromiums(host.wrap(chromium, folder / "chromium"), chromium) as (inside, outside),
    ):
        notebook = Notebook(inside, server)
        notebook.page.set_viewport_size({"width": 1100, "height": 1200})
        notebook.page.emulate_media(reduced_motion="reduce")
        for name in names:
            if name in PAGES:
                PAGES[name](outside, folder / name)
            else:
                take_screen(notebook, name, folder / name)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as temporary:
        main(sys.argv[1:] or [*SCREENS, *PAGES], Path(temporary))
