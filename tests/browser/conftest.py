"""One JupyterLab, one browser and one kernel serve every test in this folder."""

import os
from importlib.util import find_spec
from pathlib import Path

import pytest

_AXE = Path(__file__).parents[2] / "js/node_modules/axe-core/axe.min.js"


def _lacking(what):
    """Skip with the reason, except in CI, where a skip would hide a broken set-up."""
    (pytest.fail if os.environ.get("CI") else pytest.skip)(f"This browser test needs {what}.")


def pytest_pycollect_makemodule(module_path, parent):
    """The test modules import Playwright, so without it they cannot even be collected."""
    if not find_spec("playwright"):
        return _WithoutPlaywright.from_parent(parent, path=module_path)
    return None


class _WithoutPlaywright(pytest.Module):
    def collect(self):
        _lacking("Playwright: pip install '.[test]'")


@pytest.fixture(scope="package")
def shared_notebook(tmp_path_factory):
    from playwright.sync_api import expect

    from . import launch
    from .notebook import PATIENCE_MS, Notebook

    if not find_spec("jupyterlab"):
        _lacking("JupyterLab: pip install '.[test]'")
    executable = launch.find_chromium()
    if not executable:
        _lacking("Chromium or Chrome, on PATH or named by TILTFOUR_CHROMIUM")
    expect.set_options(timeout=PATIENCE_MS)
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
    from .view import View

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
def violations(notebook):
    """Lists what axe-core finds wrong with a view."""
    if not _AXE.exists():
        _lacking("axe-core: run `npm ci` in js/")
    if not notebook.page.evaluate("'axe' in window"):
        notebook.page.add_script_tag(path=_AXE)
    return lambda view: view.root.evaluate(
        """async root => (await axe.run(root)).violations.flatMap(
            rule => rule.nodes.map(node => `${rule.id}: ${node.html} ${node.failureSummary}`))"""
    )
