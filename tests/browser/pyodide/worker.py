"""Pyodide in a worker, with this package and what the game needs, and nothing around it."""

import ast
import textwrap
import zipfile
from contextlib import contextmanager

from tiltfour_widget.site import wheels

from ..needs import NODE_MODULES
from .static_host import static_host

_WORKER = """
import { loadPyodide } from "./pyodide/pyodide.mjs";
const ready = loadPyodide().then(async (pyodide) => {
  const packages = await (await fetch("packages.zip")).arrayBuffer();
  pyodide.unpackArchive(packages, "zip", { extractDir: pyodide.sitePackages });
  return pyodide;
});
onmessage = async ({ data, ports: [port] }) => {
  try {
    port.postMessage({ value: await (await ready).runPythonAsync(data) });
  } catch (error) {
    port.postMessage({ error: `${error}` });
  }
};
"""
_RUN = """code => new Promise(answer => {
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = ({ data }) => answer(data);
    window.worker ??= new Worker("worker.js", { type: "module" });
    window.worker.postMessage(code, [port2]);
})"""


@contextmanager
def served(folder):
    (folder / "pyodide").symlink_to(NODE_MODULES / "pyodide")
    (folder / "index.html").write_text("<!doctype html>")
    (folder / "worker.js").write_text(_WORKER)
    with zipfile.ZipFile(folder / "packages.zip", "w") as packages:
        for name, path in wheels.own_files():
            packages.write(path, name)
        for path in wheels.fetch(wheels.GAME_NEEDS):
            with zipfile.ZipFile(path) as wheel:
                for name in wheel.namelist():
                    packages.writestr(name, wheel.read(name))
    with static_host(folder) as url:
        yield url


class Worker:
    """In a new tab. Code may use `await`, and its names last from call to call."""

    def __init__(self, context, url):
        self.page = context.new_page()
        self.page.goto(url)

    def execute(self, code):
        self._run(f"{textwrap.dedent(code)}\nNone")

    def value(self, expression):
        """It must be a Python literal."""
        return ast.literal_eval(self._run(f"repr(({expression}))"))

    def reload(self):
        self.page.reload()

    def _run(self, code):
        answer = self.page.evaluate(_RUN, code)
        if "error" in answer:
            raise RuntimeError(answer["error"])
        return answer["value"]
