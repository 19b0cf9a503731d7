"""Starts and stops private notebook hosts and Chromium, all on loopback only."""

import json
import os
import re
import secrets
import shutil
import socket
import subprocess
import sys
import time
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from playwright.sync_api import Browser, BrowserContext, sync_playwright

_BROWSER_NAMES = ("chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "chrome")
_FEATURES_OFF = [
    # Each window would start renderers for its address bar: most of the cost of a new visitor.
    "PreloadTopChromeWebUI",
    "SpareRendererForSitePerProcess",
    "WebUIOmniboxAimPopup",
    "WebUIOmniboxFullPopup",
    "WebUIOmniboxPopup",
    "AutofillServerCommunication",  # which asks Google about every form
    # Playwright turns these off, but Chromium reads only the last list that it is given.
    "AimEnabled",
    "AvoidCorsURLLoaderRestartOnRedirect",
    "AvoidUnnecessaryBeforeUnloadCheckSync",
    "DestroyProfileOnBrowserClose",
    "HttpsFirstBalancedModeAutoEnable",
    "HttpsUpgrades",
    "LensOverlay",
    "MediaRouter",
    "NetworkTimeServiceQuerying",
    "OptimizationHints",
    "PaintHolding",
    "PreconnectToSearch",
    "SuppressFullscreenFromUnfocusedView",
    "TcpPortRandomizationWin",
    "ThirdPartyStoragePartitioning",
]
_BROWSER_FLAGS = [
    f"--disable-features={','.join(_FEATURES_OFF)}",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--disable-quic",
    "--no-first-run",
]
_JUPYTER_FLAGS = [
    "--no-browser",
    "--allow-root",
    "--ServerApp.ip=127.0.0.1",
    "--ServerApp.port=0",
    "--LabApp.expose_app_in_browser=True",
    "--JupyterNotebookApp.expose_app_in_browser=True",
    "--LabApp.news_url=None",
    "--LabApp.extension_manager=readonly",
    "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
]
_LAB_SETTINGS = {
    "@jupyterlab/apputils-extension/notification": {"fetchNews": "false"},
    "@jupyter-widgets/jupyterlab-manager/plugin": {"saveState": True},
}
_FOLDER_VARIABLES = ["JUPYTER_CONFIG_DIR", "JUPYTER_DATA_DIR", "JUPYTER_RUNTIME_DIR", "IPYTHONDIR"]
_FOLDER_VARIABLES += ["TILTFOUR_HOME", "XDG_CONFIG_HOME", "XDG_STATE_HOME"]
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


def with_profile(browser: Browser, folder: Path, **options: object) -> BrowserContext:
    """Another Chromium, whose settings and storage are on the disk."""
    start = browser.browser_type.launch_persistent_context
    return start(folder, executable_path=find_chromium(), args=_BROWSER_FLAGS, **options)


@contextmanager
def jupyterlab(
    folder: Path, module: str = "jupyterlab", prefix: Sequence[str] = ()
) -> Iterator[Server]:
    """A server whose notebooks, settings, progress and log are all in `folder`.

    `prefix` goes before its command, to run it in a network namespace.
    """
    for plugin, values in _LAB_SETTINGS.items():
        settings = folder / "JUPYTER_CONFIG_DIR/lab/user-settings" / f"{plugin}.jupyterlab-settings"
        settings.parent.mkdir(parents=True, exist_ok=True)
        settings.write_text(json.dumps(values))
    token = secrets.token_hex(16)
    command = [*prefix, sys.executable, "-m", module, *_JUPYTER_FLAGS]
    with serving(command, folder, r"http://127\.0\.0\.1:[1-9]\d*", JUPYTER_TOKEN=token) as url:
        yield Server(url, token, folder / "notebooks")


def free_port() -> str:
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return str(listener.getsockname()[1])


@contextmanager
def serving(command: Sequence[str], folder: Path, url: str, **variables: str) -> Iterator[str]:
    """Run a host in `folder`/notebooks, and give the first match of `url` that it prints."""
    environment = os.environ | variables
    for name in _FOLDER_VARIABLES:
        environment[name] = str(folder / name)
    log = folder / "host.log"
    (folder / "notebooks").mkdir(exist_ok=True)
    with log.open("w") as output:
        process = subprocess.Popen(
            command,
            cwd=folder / "notebooks",
            env=environment | {"PYTHONUNBUFFERED": "1"},
            stdin=subprocess.DEVNULL,
            stdout=output,
            stderr=subprocess.STDOUT,
        )
    try:
        deadline = time.monotonic() + _START_SECONDS
        while not (found := re.search(url, log.read_text(errors="replace"))):
            if process.poll() is not None or time.monotonic() > deadline:
                raise RuntimeError(f"The host did not start:\n{log.read_text(errors='replace')}")
            time.sleep(0.1)
        yield found[0]
    finally:
        process.terminate()
        try:
            process.wait(20)
        except subprocess.TimeoutExpired:
            process.kill()
            process.wait()
