"""One JupyterLab, one browser and one kernel serve every test in this folder."""

import pytest

from .. import needs
from ..needs import pytest_pycollect_makemodule  # noqa: F401 - a hook


@pytest.fixture(scope="package")
def shared_notebook(tmp_path_factory):
    from .. import launch
    from ..notebook import Notebook

    executable = needs.chromium_and_jupyterlab()
    with (
        launch.jupyterlab(tmp_path_factory.mktemp("lab")) as server,
        launch.chromium(executable) as browser,
    ):
        yield Notebook(browser, server)


@pytest.fixture
def notebook(shared_notebook, tmp_path):
    """The notebook, with `t4` imported, no progress yet, and animations off for speed."""
    shared_notebook.page.emulate_media(reduced_motion="reduce")
    shared_notebook.page.mouse.move(0, 0)
    shared_notebook.execute(
        "import os, ipywidgets, tiltfour_widget as t4\n"
        "ipywidgets.Widget.close_all()\n"
        f"os.environ['TILTFOUR_HOME'] = {str(tmp_path / 'progress')!r}"
    )
    shared_notebook.errors.clear()
    yield shared_notebook
    assert shared_notebook.errors == []


@pytest.fixture
def animated(notebook):
    notebook.page.emulate_media(reduced_motion="no-preference")


@pytest.fixture
def show(notebook):
    """Shows the widget that an expression makes, as `w` in the kernel, and returns its view."""
    from ..view import View

    def show(expression):
        view = View(notebook.run(f"w = {expression}\nw").locator(".t4-app").first)
        view.status.wait_for()
        return view

    return show


@pytest.fixture
def gate(notebook, tmp_path):
    """`wait_at_gate()` in the kernel blocks until the test calls `gate.touch()`."""
    path = tmp_path / "gate"
    notebook.execute(
        "import time\n"
        "def wait_at_gate():\n"
        f"    while not os.path.exists({str(path)!r}):\n"
        "        time.sleep(0.02)"
    )
    yield path
    path.touch()


@pytest.fixture
def violations():
    return lambda view: needs.violations(view.root)
