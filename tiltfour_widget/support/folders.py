"""Where files go that can be made again."""

import os
from pathlib import Path


def cache_folder() -> Path:
    import platformdirs

    chosen = os.environ.get("TILTFOUR_CACHE")
    return Path(chosen or platformdirs.user_cache_dir("tiltfour", False)).expanduser()
