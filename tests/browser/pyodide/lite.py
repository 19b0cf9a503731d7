"""Builds the site's JupyterLite, and drives a notebook in it."""

import ast
import json
import tempfile
import textwrap
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

from tiltfour_widget.site.builder import write_site

from ..notebook import KERNEL, PANEL, PATIENCE_MS, Notebook
from ..view import View
from .site_page import PYODIDE
from .static_host import static_host

_REQUEST = f"""async code => {{
    const request = {KERNEL}.requestExecute({{code, store_history: false}});
    let printed = "";
    request.onIOPub = ({{content}}) => {{ printed += content.text ?? ""; }};
    return {{...(await request.done).content, printed}};
}}"""
_MARK = "<value>"


class Site(NamedTuple):
    folder: Path
    url: str  # of the game

    def notebook(self, name="1-play.ipynb"):
        return f"{self.url}lite/lab/index.html?path={name}"


def build(folder, pyodide=PYODIDE):
    """It names no real service: set a kernel's own in `os.environ`."""
    write_site(folder, pyodide, with_notebooks=True, broker="ws://127.0.0.1:9/", ice_servers="")
    with settings_of(folder / "lite") as settings:
        settings["exposeAppInBrowser"] = True


@contextmanager
def served(root):
    build(folder := root / "class 7/tilt")
    with static_host(root) as url:
        yield Site(folder, f"{url}/class%207/tilt/")


@contextmanager
def settings_of(folder):
    """To change in place."""
    path = folder / "jupyter-lite.json"
    whole = json.loads(path.read_bytes())
    yield whole["jupyter-config-data"]
    path.write_text(json.dumps(whole))


@contextmanager
def without_network(browser):
    """A browser profile. What it asks of any other host than loopback is refused, and an error."""
    asked = []
    with tempfile.TemporaryDirectory() as nothing, static_host(nothing, asked) as refuser:
        proxy = {"server": refuser, "bypass": "127.0.0.1"}
        with browser.new_context(proxy=proxy, reduced_motion="reduce") as context:
            context.set_default_timeout(PATIENCE_MS)
            yield context
    assert not asked, asked


class LiteNotebook(Notebook):
    """In a new tab of a browser profile, with `t4` imported unless `imports` says otherwise."""

    def __init__(self, context, url, imports="import ipywidgets, tiltfour_widget as t4", page=None):
        """Give a `page` that a link has opened, in place of a new tab."""
        self._imports = imports
        self._open(page or context.new_page(), url)

    def await_kernel(self):
        super().await_kernel()
        self.execute(self._imports)

    def show(self, expression):
        """The view of the widget that an expression makes, which is `w` in the kernel."""
        view = View(self.run(f"w = {expression}\nw").locator(".t4-app").first)
        view.status.wait_for()
        return view

    def outputs(self):
        """Of every cell, as a file has them."""
        cells = self.page.evaluate(f"{PANEL}.model.toJSON().cells")
        return [output for cell in cells for output in cell.get("outputs", [])]

    def refusal(self, code):
        """The message of the error that a cell ends with, which must be all that it shows."""
        self.run(code)
        (error,) = self.outputs()
        return error["evalue"]

    def _request(self, code, expression):
        """This kernel has no `user_expressions`."""
        source = f"{textwrap.dedent(code)}\nprint({_MARK!r} + repr(({expression})))"
        reply = self.page.evaluate(_REQUEST, source)
        if reply["status"] != "ok":
            raise RuntimeError(f"{reply.get('ename')} in the kernel: {reply.get('evalue')}")
        return ast.literal_eval(reply["printed"].rpartition(_MARK)[2].splitlines()[0])
