"""The folder in which a person's progress and games are kept."""

import os
import sys
from pathlib import Path

import platformdirs

PROGRESS_FILE = "progress.sqlite3"


def data_folder() -> Path:
    home = os.environ.get("TILTFOUR_HOME") or platformdirs.user_data_dir("tiltfour", False)
    return Path(home).expanduser()


def has_visitors() -> bool:
    """Whether this process serves an app to people who must not see each other's data."""
    shared = os.environ.get("TILTFOUR_SHARED", "").strip().lower()
    if shared not in ("", "0", "false", "no", "off", "1", "true", "yes", "on"):
        raise ValueError(f"TILTFOUR_SHARED must be 1 or 0, not {shared!r:.40}")
    if shared in ("1", "true", "yes", "on"):
        return False
    marimo = sys.modules.get("marimo")
    return "VOILA_BASE_URL" in os.environ or bool(marimo and marimo.app_meta().mode == "run")
