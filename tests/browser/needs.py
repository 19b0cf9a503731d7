"""What browser tests need, and what happens where it is missing."""

import os
from importlib.util import find_spec
from pathlib import Path

import pytest

NODE_MODULES = Path(__file__).parents[2] / "js/node_modules"


def lacking(what):
    """Skip with the reason, except in CI, where a skip would hide a broken set-up."""
    (pytest.fail if os.environ.get("CI") else pytest.skip)(f"This browser test needs {what}.")


def pytest_pycollect_makemodule(module_path, parent):
    """The test modules import Playwright, so without it they cannot even be collected."""
    if not find_spec("playwright"):
        return _WithoutPlaywright.from_parent(parent, path=module_path)
    return None


class _WithoutPlaywright(pytest.Module):
    def collect(self):
        lacking("Playwright: pip install '.[test]'")


def chromium_and_jupyterlab():
    """The browser's path."""
    from playwright.sync_api import expect

    from .launch import find_chromium
    from .notebook import PATIENCE_MS

    if not find_spec("jupyterlab"):
        lacking("JupyterLab: pip install '.[test]'")
    expect.set_options(timeout=PATIENCE_MS)
    return find_chromium() or lacking("Chromium or Chrome, on PATH or named by TILTFOUR_CHROMIUM")


def violations(root):
    """What axe-core finds wrong with an element."""
    axe = NODE_MODULES / "axe-core/axe.min.js"
    if not axe.exists():
        lacking("axe-core: run `npm ci` in js/")
    if not root.page.evaluate("'axe' in window"):
        root.page.evaluate(axe.read_text(encoding="utf-8"))
    return root.evaluate(
        """async root => (await axe.run(root)).violations.flatMap(
            rule => rule.nodes.map(node => `${rule.id}: ${node.html} ${node.failureSummary}`))"""
    )
