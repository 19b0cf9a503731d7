"""The database that all widgets of this process use. Only Pyodide can import this."""

import os
from functools import cache
from pathlib import Path

from .database import BrowserDatabase
from .indexed_db import IndexedDbLog


@cache
def shared_database(path: Path) -> BrowserDatabase:
    home = os.environ.get("TILTFOUR_HOME")
    return BrowserDatabase(path, IndexedDbLog(f"tiltfour:{home}" if home else "tiltfour"))
