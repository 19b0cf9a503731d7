"""Writes the site or the guest page into a folder, over nothing but an earlier one."""

from collections.abc import Callable
from pathlib import Path

from ..network.invitation import GUEST_PAGE
from ..network.services import Services
from ..support.files import PAGE, SiteFolder
from . import lite, pyodide
from .game_files import game_files

_GUEST_MARK = b'<meta name="application-name" content="tiltfour-guest">'
_SITE_MARK = b'<meta name="generator" content="tiltfour-site">'  # a site has both
_LITE = "lite"
_NOTEBOOKS = f"{_LITE}/files"


def write_guest_page(folder: Path) -> Path:
    """Write `index.html`, over nothing but an earlier guest page."""
    path = folder / PAGE
    before = path.read_bytes() if path.exists() else _GUEST_MARK
    if _SITE_MARK in before:
        raise ValueError(f"{path} is a whole site, which is a guest page too, and is left as it is")
    if _GUEST_MARK not in before:
        raise ValueError(f"{path} is not a guest page, and is left as it is: name another folder")
    folder.mkdir(parents=True, exist_ok=True)
    path.write_bytes(GUEST_PAGE.read_bytes())
    return path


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
    site = SiteFolder(folder, _GUEST_MARK, "a Tilt Four site")
    added = site.users_files(_NOTEBOOKS)
    with site.draft() as draft:
        notebooks = None
        if with_notebooks:
            report("building JupyterLite")
            first = lite.write_lite(draft / _LITE, pyodide_folder, variables, added)
            notebooks = f"{_LITE}/{first}"
        files = game_files(pyodide_folder, notebooks, variables)
        files[".nojekyll"] = b""  # or GitHub Pages leaves out names that begin with _
        for address, data in files.items():
            (draft / address).parent.mkdir(parents=True, exist_ok=True)
            (draft / address).write_bytes(data)
        site.move_in(draft, kept={f"{_NOTEBOOKS}/{name}" for name in added})
    return folder / PAGE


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
