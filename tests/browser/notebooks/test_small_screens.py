"""The widget on a phone, in Voila: the same screens and the same rule as on the site."""

import sys
from collections.abc import Iterator

import nbformat
import pytest

from .. import launch
from ..in_view import SIDEWAYS, UPRIGHT
from ..small_screens import Stop, faults_along, tour
from ..view import View
from .test_hosts import visit

CELLS = ["import tiltfour_widget as t4\nt4.TiltFour()", "t4.Watch('cat', 'fox', paused=True)"]


@pytest.fixture(scope="module")
def address(tmp_path_factory):
    folder = tmp_path_factory.mktemp("voila")
    cells = [nbformat.v4.new_code_cell(source) for source in CELLS]
    nbformat.write(nbformat.v4.new_notebook(cells=cells), path := folder / "play.ipynb")
    command = [sys.executable, "-m", "voila", str(path), "--no-browser", "--Voila.ip=127.0.0.1"]
    command += [f"--port={launch.free_port()}"]
    with launch.serving(command, folder, r"http://127\.0\.0\.1:\d+") as url:
        yield url


def watching(view: View) -> Iterator[Stop]:
    view.root.locator(".t4-first").scroll_into_view_if_needed()
    yield "a watched game", ["Play", "Step"]


def test_every_screen_shows_its_board_words_and_next_action_together(shared_notebook, address):
    sizes = UPRIGHT + SIDEWAYS
    with visit(
        shared_notebook.page.context.browser, address, has_touch=True, is_mobile=True
    ) as page:
        game, watch = (View(page.locator(".t4-app").nth(index)) for index in range(2))
        for view in game, watch:
            view.status.wait_for()
        found = faults_along(game, tour(game), sizes) | faults_along(watch, watching(watch), sizes)
        assert found == {}
