"""The Python packages of the site's JupyterLite."""

import base64
import csv
import hashlib
import io
import json
import re
import shutil
import zipfile
from importlib import metadata
from pathlib import Path
from typing import Any

from . import pyodide, wheels

# The site serves these, wherever Pyodide comes from.
NEEDS = wheels.GAME_NEEDS | {
    "anywidget": "0.11.0",
    "comm": "0.2.3",
    "ipywidgets": "8.1.9",
    "platformdirs": "4.16.0",
    "psygnal": "0.17.0",
}
LAB_EXTENSIONS = {"anywidget": NEEDS["anywidget"], "jupyterlab-widgets": "3.0.17"}
FROM_PYODIDE = ("numpy", "tqdm")

_KERNEL_NEEDS = ("ipython", "jedi", "micropip")
# PyPI has no wheel for Pyodide of the versions in Pyodide's own list.
_COMPILED = {"msgspec": NEEDS["msgspec"], "numpy": "2.6.0rc1"}
_WHEEL = "Wheel-Version: 1.0\nGenerator: tiltfour\nRoot-Is-Purelib: true\nTag: py3-none-any\n"


def write_own_wheel(folder: Path) -> Path:
    """This package as it is installed. The same files always give the same bytes."""
    try:
        installed = metadata.distribution("tiltfour-widget")
    except metadata.PackageNotFoundError:
        raise ValueError("JupyterLite needs tiltfour-widget to be installed with pip") from None
    stem = f"tiltfour_widget-{installed.version}"
    files = {name: path.read_bytes() for name, path in wheels.own_files()}
    for name in "METADATA", "licenses/LICENSE":
        files[f"{stem}.dist-info/{name}"] = (installed.read_text(name) or "").encode()
    files[f"{stem}.dist-info/WHEEL"] = _WHEEL.encode()
    files[f"{stem}.dist-info/RECORD"] = _record(files, f"{stem}.dist-info/RECORD")
    path = folder / f"{stem}-py3-none-any.whl"
    with zipfile.ZipFile(path, "w") as wheel:
        for name, content in files.items():
            entry = zipfile.ZipInfo(name)
            entry.external_attr = 0o644 << 16
            wheel.writestr(entry, content, zipfile.ZIP_DEFLATED)
    return path


def _record(files: dict[str, bytes], own_name: str) -> bytes:
    text = io.StringIO()
    rows = csv.writer(text, lineterminator="\n")
    for name, content in files.items():
        digest = base64.urlsafe_b64encode(hashlib.sha256(content).digest()).decode().rstrip("=")
        rows.writerow([name, f"sha256={digest}", len(content)])
    rows.writerow([own_name, "", ""])
    return text.getvalue().encode()


def write_pyodide(source: Path, folder: Path) -> None:
    """npm's Pyodide, which has no packages, with PyPI's wheels of those that JupyterLite needs."""
    folder.mkdir()
    for name in pyodide.CORE_FILES:
        shutil.copyfile(source / name, folder / name)
    lock_file = folder / "pyodide-lock.json"
    try:
        lock = json.loads(lock_file.read_bytes())
        listed = lock["packages"]
        kept = _with_dependencies(listed, [*_KERNEL_NEEDS, *FROM_PYODIDE, *NEEDS.keys() & listed])
    except (ValueError, KeyError, TypeError):
        raise ValueError(f"{source / lock_file.name} is not Pyodide's list of packages") from None
    versions = {name: _COMPILED.get(name, entry["version"]) for name, entry in kept.items()}
    for name, wheel in zip(versions, wheels.fetch(versions), strict=True):
        shutil.copyfile(wheel, folder / wheel.name)
        # Pyodide repacks its wheels, so that PyPI's have other hashes.
        kept[name] |= {"version": versions[name], "file_name": wheel.name, "sha256": sha256(wheel)}
    lock_file.write_text(json.dumps(lock | {"packages": kept}, sort_keys=True), encoding="utf-8")


def _with_dependencies(listed: dict[str, Any], waiting: list[str]) -> dict[str, Any]:
    kept = {}
    while waiting:
        name = re.sub("[_.]", "-", waiting.pop()).lower()
        if name not in kept:
            kept[name] = listed[name]
            waiting += kept[name]["depends"]
    return kept


def sha256(path: Path) -> str:
    return hashlib.sha256(path.read_bytes()).hexdigest()
