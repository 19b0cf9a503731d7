"""The database with the browser's own parts. Only Pyodide can import this."""

import asyncio
from pathlib import Path

from pyodide.ffi import can_run_sync, run_sync

from .database import BrowserDatabase
from .indexed_db import IndexedDbLog


class PyodideDatabase(BrowserDatabase):
    def __init__(self, path: Path, name: str) -> None:
        super().__init__(path, IndexedDbLog(name), asyncio.get_event_loop())

    def wait_until_loaded(self) -> None:
        """Only some browsers can suspend code that does not await. In the others it goes on.

        It never waits once loaded, as other work would run meanwhile, even within a widget's lock.
        """
        self.catch_up()
        if self.is_loading and can_run_sync():
            run_sync(self.wait())
