"""Drives one notebook in JupyterLab or Notebook 7. It knows nothing of any mode."""

import ast
import json
from typing import Any

from playwright.sync_api import Browser, Locator, Page, WebSocket

from .launch import Server

LAPTOP = {"width": 1366, "height": 768}
PATIENCE_MS = 90_000  # long enough for a slow and busy machine

_EMPTY_NOTEBOOK = {
    "cells": [],
    "metadata": {"kernelspec": {"name": "python3", "display_name": "Python 3"}},
    "nbformat": 4,
    "nbformat_minor": 5,
}
PANEL = "window.jupyterapp.shell.currentWidget"
KERNEL = f"{PANEL}.sessionContext.session.kernel"


class Notebook:
    def __init__(
        self, browser: Browser, server: Server, name: str = "play.ipynb", app: str = "lab/tree"
    ) -> None:
        """`app` is "notebooks" for Notebook 7."""
        self.path = server.notebooks / name
        self.path.write_text(json.dumps(_EMPTY_NOTEBOOK))
        self._open(browser.new_page(), f"{server.url}/{app}/{name}?token={server.token}")
        if app == "lab/tree":
            self.command("application:toggle-left-area")

    def _open(self, page: Page, url: str) -> None:
        self.commands: list[dict[str, Any]] = []  # what the widgets have sent
        self.frames: list[str | bytes] = []  # everything on the kernel's socket, both ways
        self.errors: list[str] = []  # uncaught in the widgets' own script
        self.page = page
        page.set_viewport_size(LAPTOP)
        page.set_default_timeout(PATIENCE_MS)
        page.on("websocket", self._listen)
        page.on("pageerror", self._note_error)
        page.goto(url)
        self.await_kernel()

    def run(self, source: str) -> Locator:
        """Make this the notebook's only cell, run it, and return its output area."""
        self.page.evaluate(
            f"""source => {{
                const notebook = {PANEL}.content, cells = notebook.model.sharedModel;
                const stale = cells.cells.length;
                cells.insertCell(0, {{cell_type: "code", source, metadata: {{trusted: true}}}});
                cells.deleteCellRange(1, stale + 1);
                notebook.activeCellIndex = 0;
                notebook.deselectAll();
            }}""",
            source,
        )
        self.command("notebook:run-cell")
        return self.page.locator(".jp-Cell-outputArea")

    def fill(self, cells: list[dict[str, Any]]) -> None:
        """Replace the notebook's cells with these, as a file has them."""
        self.page.evaluate(
            f"""given => {{
                const cells = {PANEL}.model.sharedModel, stale = cells.cells.length;
                cells.insertCells(0, given);
                cells.deleteCellRange(given.length, given.length + stale);
            }}""",
            cells,
        )

    def start(self, code: str) -> None:
        """Set the kernel running code outside any cell, and return once it has begun."""
        self.page.evaluate(
            f"""code => new Promise(begun => {{
                {KERNEL}.requestExecute({{code}}).onIOPub = message => {{
                    if (message.header.msg_type === "execute_input") begun();
                }};
            }})""",
            code,
        )

    def execute(self, code: str) -> None:
        self._request(code, "None")

    def value(self, expression: str) -> Any:
        """The value of an expression in the kernel, which must be a Python literal."""
        return self._request("", expression)

    def command(self, name: str, **arguments: Any) -> None:
        self.page.evaluate(
            "async ([name, args]) => { await window.jupyterapp.commands.execute(name, args); }",
            [name, arguments],
        )

    def cell_sources(self) -> list[str]:
        return self.page.evaluate(f"{PANEL}.model.sharedModel.cells.map(cell => cell.source)")

    def set_theme(self, theme: str) -> None:
        """Switch to "Light" or "Dark"."""
        self.command("apputils:change-theme", theme=f"JupyterLab {theme}")
        self.page.locator(f"body[data-jp-theme-name='JupyterLab {theme}']").wait_for(
            state="attached"
        )
        self.page.locator("#jupyterlab-splash").wait_for(state="detached")

    def reload(self) -> None:
        self.command("docmanager:save")
        self.page.reload()
        self.await_kernel()

    def reopen(self) -> None:
        """Save the notebook, shut its kernel down, and open it again."""
        self.command("docmanager:save")
        self.page.evaluate(f"async () => {{ await {PANEL}.sessionContext.shutdown(); }}")
        self.page.reload()
        self.await_kernel()

    def restart_kernel(self) -> None:
        self.page.evaluate(f"async () => {{ await {PANEL}.sessionContext.restartKernel(); }}")
        self.await_kernel()

    def await_kernel(self) -> None:
        self.page.wait_for_function(
            """() => {
                const panel = window.jupyterapp?.shell.currentWidget;
                return panel?.sessionContext?.session?.kernel?.connectionStatus === "connected";
            }"""
        )
        self.page.locator("#jupyterlab-splash").wait_for(state="detached")
        self.execute("")

    def _request(self, code: str, expression: str) -> Any:
        reply = self.page.evaluate(
            f"""async ([code, value]) => {{
                const request = {{code, user_expressions: {{value}}, store_history: false}};
                return (await {KERNEL}.requestExecute(request).done).content;
            }}""",
            [code, f"repr(({expression}))"],
        )
        result = reply["user_expressions"]["value"] if reply["status"] == "ok" else reply
        if result["status"] != "ok":
            raise RuntimeError(f"{result.get('ename')} in the kernel: {result.get('evalue')}")
        return ast.literal_eval(ast.literal_eval(result["data"]["text/plain"]))

    def _listen(self, socket: WebSocket) -> None:
        if "/api/kernels/" in socket.url:
            socket.on("framesent", self._note_sent)
            socket.on("framereceived", lambda frame: self.frames.append(frame))

    def _note_sent(self, frame: str | bytes) -> None:
        self.frames.append(frame)
        text = frame if isinstance(frame, str) else frame.decode(errors="replace")
        _, found, rest = text.partition('"method":"custom","content":')
        if found:
            self.commands.append(json.JSONDecoder().raw_decode(rest)[0])

    def _note_error(self, error: Any) -> None:
        if "blob:" in (error.stack or ""):  # anywidget loads the bundle from a blob
            self.errors.append(error.stack)
