"""Python in the browser. One Chromium serves every test in this folder, and reaches no network."""

import pytest

from .. import needs
from ..needs import pytest_pycollect_makemodule  # noqa: F401 - a hook


@pytest.fixture(scope="package")
def browser():
    from .. import launch

    if not (needs.NODE_MODULES / "pyodide").exists():
        needs.lacking("Pyodide: run `npm ci` in js/")
    with launch.chromium(needs.chromium_and_jupyterlab()) as started:
        yield started


@pytest.fixture
def person(browser):
    """Makes a browser profile with nothing stored. Its pages are one person's tabs."""
    from ..notebook import PATIENCE_MS

    def person(**options):
        made.append(context := browser.new_context(**{"reduced_motion": "reduce", **options}))
        context.set_default_timeout(PATIENCE_MS)
        return context

    made = []
    yield person
    for context in made:
        context.close()


@pytest.fixture(scope="package")
def bare_pyodide(tmp_path_factory):
    """The address of a page for `Worker`."""
    from .worker import served

    with served(tmp_path_factory.mktemp("pyodide")) as url:
        yield url


@pytest.fixture(scope="session")
def lite_site(tmp_path_factory):
    """The self-contained site with its JupyterLite, built once and served under a sub-path."""
    from . import lite

    with lite.served(tmp_path_factory.mktemp("lite")) as site:
        yield site
