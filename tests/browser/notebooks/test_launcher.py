"""The newcomer's path: `tiltfour`, Shift+Enter, play."""

from playwright.sync_api import expect

from .. import launch
from ..notebook import PATIENCE_MS
from ..view import View


def test_the_command_opens_a_notebook_that_plays(shared_notebook, tmp_path):
    with launch.jupyterlab(tmp_path, "tiltfour_widget") as server:
        page = shared_notebook.page.context.browser.new_page()
        page.set_default_timeout(PATIENCE_MS)
        page.goto(f"{server.url}/?token={server.token}")
        page.get_by_text("Python 3 (ipykernel) | Idle").wait_for()
        page.locator(".jp-CodeCell .cm-content").first.click()
        page.keyboard.press("Shift+Enter")
        view = View(page.locator(".t4-app"))
        view.control("4").click()
        expect(view.discs).to_have_count(2)
        page.close()
    assert (server.notebooks / "tiltfour-notebooks/1-play.ipynb").exists()
