"""The files of the site's game, by their addresses within the site."""

import ast
import hashlib
import io
import json
import re
import tempfile
import zipfile
from collections.abc import Iterator, Mapping
from functools import cache
from pathlib import Path

import msgspec

from ..engine.engine import default_engine
from ..modes.context import Platform
from ..storage.store import Store
from ..support.host import Clock
from ..support.scheduler import ThreadScheduler
from . import pyodide, wheels
from .game import new_session

Files = dict[str, bytes]

_STATIC = Path(__file__).with_name("static")
_CHUNKS = wheels.PACKAGE / "static"
_SETTINGS = '<script type="application/json" id="settings">'
_FOR_THE_HOME_SCREEN = "manifest.json", "icon.svg", "icon.png"
# The worker needs none of these. Of the front end, it reads only the pages that Share writes.
_LEFT_OUT = tuple(
    f"tiltfour_widget/{part}"
    for part in ("cli/", "contests/", "ml/", "notebooks/", "site/static/", "static/", "workshop/")
)
# Of another package, it needs the code and the licence.
_UNUSED = re.compile(r"\.pyi$|\.data/|\.dist-info/(?!licenses/|LICEN)")
_KEPT = "tiltfour_widget/static/standalone/"


def game_files(
    pyodide_folder: Path | None, notebooks: str | None, variables: Mapping[str, str]
) -> Files:
    """Without a folder, Pyodide comes from its CDN. `notebooks` is the address to link to."""
    chunks = [_CHUNKS / "online.js", *sorted(_CHUNKS.glob("panels/*.js"))]
    own = {path.relative_to(_CHUNKS).as_posix(): path.read_bytes() for path in chunks}
    chunk_names = [name.removesuffix(".js") for name in own]
    own |= {name: (_STATIC / name).read_bytes() for name in ("page.js", "worker.js")}
    own["packages.zip"] = _packages()
    game = f"game-{_digest(own)}/"
    files = {game + name: data for name, data in own.items()}

    addresses = pyodide.addresses(is_local=bool(pyodide_folder))
    fixed = [*files, *addresses.values()]
    if pyodide_folder:
        files |= {to: (pyodide_folder / name).read_bytes() for name, to in addresses.items()}
        files[f"{pyodide.FOLDER}NOTICE.txt"] = pyodide.NOTICE.encode()

    python = {
        "loader": addresses["pyodide.mjs"],
        "runtime": addresses["pyodide.asm.mjs"],
        "folder": pyodide.FOLDER if pyodide_folder else pyodide.CDN,
        "packages": f"{game}packages.zip",
        "bytes": pyodide.FETCHED_BYTES + len(own["packages.zip"]),
        "variables": variables,
    }
    settings = {"game": game, "chunks": chunk_names, "notebooks": notebooks, "python": python}
    changing = {name: (_STATIC / name).read_bytes() for name in _FOR_THE_HOME_SCREEN}
    changing["index.html"] = _page(game, settings | _first_screen())
    build = {
        "game": game,
        "fixed": fixed,
        "changing": [".", *_FOR_THE_HOME_SCREEN],
        "digest": _digest(changing),  # a browser looks for a new build only in this script
    }
    script = f"const BUILD = {json.dumps(build)};\n".encode()
    files["service-worker.js"] = script + (_STATIC / "service-worker.js").read_bytes()
    return files | changing


def _page(game: str, settings: Mapping[str, object]) -> bytes:
    data = json.dumps(settings, separators=(",", ":")).replace("<", "\\u003c")
    page = (_STATIC / "index.html").read_text(encoding="utf-8").replace("{game}", game)
    return page.replace(_SETTINGS, _SETTINGS + data).encode()


def _first_screen() -> dict[str, object]:
    """As a new visitor sees it, with nothing of the person who builds the site."""
    with tempfile.TemporaryDirectory() as home:
        platform = Platform(ThreadScheduler(), default_engine(), Store(Path(home)), Clock(), "/")
        session = new_session(platform)
        return dict(
            msgspec.to_builtins({"snapshot": session.snapshot(), "catalog": session.catalog()})
        )


def _packages() -> bytes:
    """The same sources give the same bytes, so that visitors do not download them again."""
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w") as archive:
        for name, data in _package_files():
            data = _bare_code(data) if name.endswith(".py") else data
            archive.writestr(zipfile.ZipInfo(name), data, zipfile.ZIP_DEFLATED, 9)
    return file.getvalue()


def _package_files() -> Iterator[tuple[str, bytes]]:
    for name, path in wheels.own_files():
        if name.startswith(_KEPT) or not name.startswith(_LEFT_OUT):
            yield name, path.read_bytes()
    for path in wheels.fetch(wheels.GAME_NEEDS):
        with zipfile.ZipFile(path) as wheel:
            for entry in wheel.infolist():
                if not (entry.is_dir() or _UNUSED.search(entry.filename)):
                    yield entry.filename, wheel.read(entry)


@cache
def _bare_code(source: bytes) -> bytes:
    """Less its comments and docstrings, which would only be downloaded and skipped."""
    tree = ast.parse(source)
    for node in ast.walk(tree):
        if isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant):
            node.value.value = ""
    return ast.unparse(tree).encode()


def _digest(files: Files) -> str:
    return hashlib.sha256(msgspec.msgpack.encode(files)).hexdigest()[:12]
