"""The folder in which a person's progress and games are kept."""

import os
from pathlib import Path

import platformdirs

PROGRESS_FILE = "progress.sqlite3"


def data_folder() -> Path:
    home = os.environ.get("TILTFOUR_HOME") or platformdirs.user_data_dir("tiltfour", False)
    return Path(home).expanduser()
