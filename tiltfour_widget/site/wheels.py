"""The packages that run in the browser: this one as it is installed, and others from pip."""

import re
import subprocess
import sys
import tempfile
from collections.abc import Iterable, Iterator
from pathlib import Path

from ..support.host import cache_folder
from . import pyodide

PACKAGE = Path(__file__).parent.parent
GAME_NEEDS = {
    "charset-normalizer": "3.4.7",  # as in Pyodide's own list
    "cloudpickle": "3.1.3",
    "fsrs": "6.3.4",
    "msgspec": "0.23.0",
    "openskill": "6.2.0",
    "segno": "1.6.6",
    "tomli-w": "1.2.0",
    "typing-extensions": "4.16.0",
}


def own_files() -> Iterator[tuple[str, Path]]:
    """Each file of this package but its machine code, after the name that it has in a wheel."""
    for path in sorted(PACKAGE.rglob("*")):
        name = path.relative_to(PACKAGE.parent)
        is_hidden = any(part.startswith((".", "__pycache__")) for part in name.parts)
        if path.is_file() and not is_hidden and path.suffix != ".o":
            yield name.as_posix(), path


def fetch(versions: dict[str, str]) -> list[Path]:
    """A wheel for Pyodide of each package. pip downloads those that the cache folder lacks."""
    cache = cache_folder() / f"wheels-{pyodide.PLATFORM}"
    missing = [f"{name}=={at}" for name, at in versions.items() if not _find(cache, name, at)]
    if missing:
        cache.mkdir(parents=True, exist_ok=True)
        _download(missing, cache)
    return [_find(cache, name, version)[0] for name, version in versions.items()]


def _find(folder: Path, name: str, version: str) -> list[Path]:
    start = f"{re.sub(r'[-.]', '_', name)}-{version}-".lower()
    return sorted(path for path in folder.glob("*.whl") if path.name.lower().startswith(start))


def _download(requirements: Iterable[str], cache: Path) -> None:
    with tempfile.TemporaryDirectory(dir=cache) as folder:  # so that the cache gets whole files
        command = [sys.executable, "-m", "pip", "download", "--no-deps", "--only-binary=:all:"]
        command += ["--python-version", pyodide.PYTHON, "--platform", pyodide.PLATFORM]
        command += ["--disable-pip-version-check", "--dest", folder, *requirements]
        done = subprocess.run(command, capture_output=True, text=True, errors="replace")
        if done.returncode:
            cause = done.stderr.strip().rpartition("\n")[2]
            raise OSError(f"pip could not download the browser's packages: {cause}")
        for wheel in Path(folder).iterdir():
            wheel.replace(cache / wheel.name)
