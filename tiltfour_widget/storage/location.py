"""Where a person's progress and games are kept."""

import os
import sys
from pathlib import Path

from ..support.host import IN_BROWSER
from .database import Database

PROGRESS_FILE = "progress.sqlite3"


def data_folder() -> Path:
    home = os.environ.get("TILTFOUR_HOME")
    if IN_BROWSER:  # nothing is written there: it only tells one database from another
        return Path(home or "/tiltfour")
    import platformdirs

    return Path(home or platformdirs.user_data_dir("tiltfour", False)).expanduser()


def database_in(folder: Path) -> Database:
    """In a browser all widgets share one, and the first call starts to load it."""
    if not IN_BROWSER:
        return Database(folder / PROGRESS_FILE)
    from .browser.shared import shared_database

    return shared_database(folder / PROGRESS_FILE)


async def wait_for_storage() -> None:
    """Until all is saved in the browser and read from it, or for a few seconds. It never raises."""
    if IN_BROWSER:
        from .browser.shared import shared_database

        await shared_database(data_folder() / PROGRESS_FILE).wait()


def wait_for_storage_if_possible() -> None:
    """For code that cannot await. Only some browsers can suspend it."""
    if IN_BROWSER:
        from pyodide.ffi import can_run_sync, run_sync

        if can_run_sync():
            run_sync(wait_for_storage())


def has_visitors() -> bool:
    """Whether this process serves an app to people who must not see each other's data."""
    shared = os.environ.get("TILTFOUR_SHARED", "").strip().lower()
    if shared not in ("", "0", "false", "no", "off", "1", "true", "yes", "on"):
        raise ValueError(f"TILTFOUR_SHARED must be 1 or 0, not {shared!r:.40}")
    if IN_BROWSER or shared in ("1", "true", "yes", "on"):
        return False
    marimo = sys.modules.get("marimo")
    return "VOILA_BASE_URL" in os.environ or bool(marimo and marimo.app_meta().mode == "run")
