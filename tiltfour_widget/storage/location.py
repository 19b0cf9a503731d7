"""Where a person's progress and games are kept."""

import os
import sys
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

from ..support.host import IN_BROWSER
from .database import Database

if TYPE_CHECKING:
    from .browser.indexed_db import PyodideDatabase

PROGRESS_FILE = "progress.sqlite3"
_IN_INDEXED_DB = Path("/IndexedDB")  # no real folder: what follows it is a database's name


def data_folder() -> Path:
    home = os.environ.get("TILTFOUR_HOME")
    if IN_BROWSER:
        return _IN_INDEXED_DB / (f"tiltfour:{home}" if home else "tiltfour")
    import platformdirs

    return Path(home or platformdirs.user_data_dir("tiltfour", False)).expanduser().absolute()


def database_in(folder: Path) -> Database:
    """In a browser all widgets share one, which may still be loading."""
    if not IN_BROWSER:
        return Database(folder / PROGRESS_FILE)
    database = _in_browser(folder)
    database.wait_until_loaded()
    return database


def start_loading() -> None:
    """In a browser, so that its data is there by the next cell."""
    _in_browser(data_folder())


async def wait_for_storage() -> None:
    """Until all is saved in the browser and read from it, or for a few seconds. It never raises."""
    if IN_BROWSER:
        await _in_browser(data_folder()).wait()


@cache
def _in_browser(folder: Path) -> "PyodideDatabase":
    from .browser.indexed_db import PyodideDatabase

    return PyodideDatabase(folder / PROGRESS_FILE, str(folder).removeprefix(f"{_IN_INDEXED_DB}/"))


def has_visitors() -> bool:
    """Whether this process serves an app to people who must not see each other's data."""
    shared = os.environ.get("TILTFOUR_SHARED", "").strip().lower()
    if shared not in ("", "0", "false", "no", "off", "1", "true", "yes", "on"):
        raise ValueError(f"TILTFOUR_SHARED must be 1 or 0, not {shared!r:.40}")
    if IN_BROWSER or shared in ("1", "true", "yes", "on"):
        return False
    marimo = sys.modules.get("marimo")
    return "VOILA_BASE_URL" in os.environ or bool(marimo and marimo.app_meta().mode == "run")
