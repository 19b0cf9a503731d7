"""What this Python runs on: a browser or not, its clock, and where its files are."""

import datetime
import os
import sys
import time
from pathlib import Path

# Pyodide has no threads, processes or sockets, and its files are gone after a reload.
IN_BROWSER = sys.platform == "emscripten"

_PACKAGE = Path(__file__).parent.parent


class Clock:
    """The time, as an object that can be passed in."""

    def now(self) -> datetime.datetime:
        return datetime.datetime.now(datetime.UTC)

    def monotonic(self) -> float:
        """Seconds, for measuring how long something takes."""
        return time.monotonic()

    def today(self) -> datetime.date:
        return self.now().date()

    def seconds_to_midnight(self) -> int:
        """Rounded up, so that the day has changed once they have passed."""
        now = self.now()
        return 24 * 3600 - (now.hour * 3600 + now.minute * 60 + now.second)


def cache_folder() -> Path:
    """For files that can be made again."""
    import platformdirs

    chosen = os.environ.get("TILTFOUR_CACHE")
    return Path(chosen or platformdirs.user_cache_dir("tiltfour", False)).expanduser()


def shipped_notebooks() -> list[Path]:
    """A wheel carries them inside the package; a checkout has them beside it."""
    inside, beside = _PACKAGE / "notebooks", _PACKAGE.parent / "notebooks"
    return sorted((inside if inside.is_dir() else beside).glob("*.ipynb"))
