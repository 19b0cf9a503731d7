"""Writes the site into a folder, over nothing but an earlier site or guest page."""

import re
import shutil
import tempfile
from collections.abc import Callable
from pathlib import Path

from ..network.guest_page import GUEST_MARK, SITE_MARK
from ..network.services import Services
from . import lite, pyodide
from .game_files import game_files

_LITE = "lite"
_FOLDERS = re.compile(rf"game-[0-9a-f]{{12}}|python-\d+\.\d+\.\d+|{_LITE}")


def write_site(
    folder: Path,
    pyodide_folder: Path | None = None,
    with_notebooks: bool = False,
    broker: str | None = None,
    ice_servers: str | None = None,
    report: Callable[[str], None] = lambda _: None,
) -> Path:
    """Returns its page. If the build fails, what was in the folder stays as it was."""
    variables = _variables(broker, ice_servers)
    if pyodide_folder:
        pyodide.check_folder(pyodide_folder)
    is_site = _holds_site(folder)
    folder.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(prefix=".tiltfour-", dir=folder) as name:
        draft, notebooks = Path(name), None
        if with_notebooks:
            report("building JupyterLite")
            notebooks = f"{_LITE}/{lite.write_lite(draft / _LITE, pyodide_folder, variables)}"
        files = game_files(pyodide_folder, notebooks, variables)
        files[".nojekyll"] = b""  # or GitHub Pages leaves out names that begin with _
        for address, data in files.items():
            (draft / address).parent.mkdir(parents=True, exist_ok=True)
            (draft / address).write_bytes(data)
        _move_in(draft, folder, is_site)
    return folder / "index.html"


def _variables(broker: str | None, ice_servers: str | None) -> dict[str, str]:
    """Only what was asked for: the builder's own settings may hold a password."""
    usual = Services()
    services = Services(
        usual.broker if broker is None else broker.strip(),
        usual.ice if ice_servers is None else ice_servers.strip(),
    )
    services.hosts()
    given = {"TILTFOUR_BROKER": broker, "TILTFOUR_ICE_SERVERS": ice_servers}
    return {name: value for name, value in given.items() if value is not None}


def _holds_site(folder: Path) -> bool:
    page = folder / "index.html"
    if folder.exists() and not folder.is_dir():
        raise ValueError(f"{folder} is not a folder")
    if not page.exists():
        return False
    text = page.read_bytes()
    if GUEST_MARK not in text:
        raise _not_ours(page)
    return SITE_MARK in text


def _move_in(draft: Path, folder: Path, is_site: bool) -> None:
    """The page comes last, so that a server which is running never gives it without its files."""
    names = sorted((each.name for each in draft.iterdir()), key=lambda name: name == "index.html")
    for name in () if is_site else names:
        if name not in ("index.html", ".nojekyll") and (folder / name).exists():
            raise _not_ours(folder / name)
    earlier = [each for each in folder.iterdir() if is_site and _FOLDERS.fullmatch(each.name)]
    for name in names:
        if folder / name in earlier:
            shutil.rmtree(folder / name)
        (draft / name).replace(folder / name)
    for each in earlier:
        if each.name not in names:
            shutil.rmtree(each)


def _not_ours(path: Path) -> ValueError:
    return ValueError(
        f"{path} is not from a Tilt Four site, and is left as it is: name another folder"
    )
