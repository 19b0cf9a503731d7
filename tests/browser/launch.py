"""Starts and stops a private JupyterLab and Chromium, both on loopback only."""

import json
import os
import secrets
import shutil
import subprocess
import sys
import time
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from playwright.sync_api import Browser, sync_playwright

_BROWSER_NAMES = ("chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "chrome")
_BROWSER_FLAGS = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--disable-quic",
    "--no-first-run",
]
_LAB_FLAGS = [
    "--no-browser",
    "--allow-root",
    "--ServerApp.ip=127.0.0.1",
    "--ServerApp.port=0",
    "--LabApp.expose_app_in_browser=True",
    "--LabApp.news_url=None",
    "--LabApp.extension_manager=readonly",
    "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
]
_LAB_SETTINGS = {"@jupyterlab/apputils-extension/notification": {"fetchNews": "false"}}
_START_SECONDS = 90


@dataclass(frozen=True)
class Server:
    url: str
    token: str
    notebooks: Path


def find_chromium() -> str | None:
    """The browser named by TILTFOUR_CHROMIUM, or else the first on PATH."""
    chosen = os.environ.get("TILTFOUR_CHROMIUM")
    return next(filter(None, map(shutil.which, [chosen] if chosen else _BROWSER_NAMES)), None)


@contextmanager
def chromium(executable: str) -> Iterator[Browser]:
    with chromiums(executable) as (browser,):
        yield browser


@contextmanager
def chromiums(*executables: str) -> Iterator[list[Browser]]:
    with sync_playwright() as playwright, ExitStack() as stack:
        start = partial(playwright.chromium.launch, args=_BROWSER_FLAGS)
        yield [stack.enter_context(start(executable_path=each)) for each in executables]


@contextmanager
def jupyterlab(
    folder: Path, module: str = "jupyterlab", prefix: Sequence[str] = ()
) -> Iterator[Server]:
    """A server whose notebooks, settings, progress and log are all in `folder`.

    `prefix` goes before its command, to run it in a network namespace.
    """
    notebooks, log = folder / "notebooks", folder / "jupyterlab.log"
    notebooks.mkdir()
    for plugin, values in _LAB_SETTINGS.items():
        settings = folder / "config/lab/user-settings" / f"{plugin}.jupyterlab-settings"
        settings.parent.mkdir(parents=True, exist_ok=True)
        settings.write_text(json.dumps(values))
    token = secrets.token_hex(16)
    environment = os.environ | {
        "JUPYTER_TOKEN": token,
        "JUPYTER_CONFIG_DIR": str(folder / "config"),
        "JUPYTER_DATA_DIR": str(folder / "data"),
        "JUPYTER_RUNTIME_DIR": str(folder / "runtime"),
        "IPYTHONDIR": str(folder / "ipython"),
        "TILTFOUR_HOME": str(folder / "progress"),
    }
    command = [*prefix, sys.executable, "-m", module, *_LAB_FLAGS]
    with log.open("w") as output:
        process = subprocess.Popen(
            command, cwd=notebooks, env=environment, stdout=output, stderr=subprocess.STDOUT
        )
    try:
        port = _await_port(process, folder / "runtime", log)
        yield Server(f"http://127.0.0.1:{port}", token, notebooks)
    finally:
        process.terminate()
        try:
            process.wait(20)
        except subprocess.TimeoutExpired:
            process.kill()
            process.wait()


def _await_port(process: subprocess.Popen, runtime: Path, log: Path) -> int:
    deadline = time.monotonic() + _START_SECONDS
    while process.poll() is None and time.monotonic() < deadline:
        if "is running at" in log.read_text(errors="replace"):
            return json.loads(next(runtime.glob("jpserver-*.json")).read_text())["port"]
        time.sleep(0.1)
    raise RuntimeError(f"JupyterLab did not start:\n{log.read_text(errors='replace')}")
