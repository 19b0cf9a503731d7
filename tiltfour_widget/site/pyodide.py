"""The one Pyodide that the site runs on."""

import json
from pathlib import Path

VERSION = "314.0.8"  # js/package.json has the same, and so must JupyterLite's kernel
CDN = f"https://cdn.jsdelivr.net/pyodide/v{VERSION}/full/"
PYTHON, PLATFORM = "3.14", "pyemscripten_2026_0_wasm32"
FOLDER = f"python-{VERSION}/"  # of a site that has its own copy
CORE_FILES = (
    "pyodide.mjs",
    "pyodide.asm.mjs",
    "pyodide.asm.wasm",
    "python_stdlib.zip",
    "pyodide-lock.json",
)
FETCHED_BYTES = 12_260_000  # about the size of the last three, for the progress bar
NOTICE = f"""\
This is Pyodide {VERSION}, under the Mozilla Public License 2.0. It holds Python, under the PSF
License. The sources and the licences are at https://github.com/pyodide/pyodide/tree/{VERSION}
"""


def addresses(is_local: bool) -> dict[str, str]:
    """Where a site finds each file. Its own modules end in .js, as some servers know no .mjs."""
    if is_local:
        return {name: FOLDER + name.replace(".mjs", ".js") for name in CORE_FILES}
    return {name: CDN + name for name in CORE_FILES}


def check_folder(folder: Path) -> None:
    """Raises `ValueError` unless it holds that Pyodide, as npm packs it."""
    advice = f"run 'npm pack pyodide@{VERSION}', unpack it, and name its folder 'package'"
    for name in (*CORE_FILES, "package.json"):
        if not (folder / name).is_file():
            raise ValueError(f"{folder} is not an unpacked Pyodide, as it has no {name}: {advice}")
    try:
        found = json.loads((folder / "package.json").read_bytes())["version"]
    except (ValueError, KeyError, TypeError):
        raise ValueError(f"{folder / 'package.json'} names no version: {advice}") from None
    if found != VERSION:
        raise ValueError(f"{folder} holds Pyodide {found!s:.20}, and not {VERSION}: {advice}")
