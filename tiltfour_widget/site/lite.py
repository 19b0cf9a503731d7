"""JupyterLite with our notebooks, and with this package installed as each kernel starts."""

import json
import os
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Mapping
from importlib import metadata
from pathlib import Path

from ..support.host import shipped_notebooks
from . import lite_packages, wheels
from .pyodide import CDN

VERSION = "0.8.8"  # as in the extra `site`
KERNEL_PLUGIN = "@jupyterlite/pyodide-kernel-extension:kernel"

_KERNELSPEC = {"display_name": "Python (Pyodide)", "language": "python", "name": "python"}
_ROOT_FROM_WORKER = "../../../../"  # it is in extensions/@jupyterlite/NAME/static/

# JupyterLite has no settings for these, so they are edits to the script that starts it.
_BEFORE_START = f"""\
  // Python makes links to the site, whose address is known only now.
  config.litePluginSettings[{KERNEL_PLUGIN!r}].loadPyodideOptions.env.TILTFOUR_SITE =
    new URL('..', FULL_LITE_ROOT).href;
  // JupyterLite would take the game's service worker for its own, or else remove it.
  const workers = navigator.serviceWorker;
  if (workers) {{
    const all = workers.getRegistrations.bind(workers);
    const own = async () => (await all()).filter((each) => each.scope === FULL_LITE_ROOT);
    workers.getRegistrations = own;
    workers.getRegistration = async () => (await own())[0];
  }}
"""
_EDITS = {
    "  // rewrite the config\n": f"{_BEFORE_START}  // rewrite the config\n",
    # The settings name this build's wheel, so a cached copy would bring back the last one.
    "window.fetch(liteUrl)": "window.fetch(liteUrl, { cache: 'no-cache' })",
}
# A reload ends the kernel, and a saved widget then shows these words for ever.
_LOADING = b'"Loading widget..."'
_LOADING_WITH_ADVICE = b'"Loading widget... If the page was reloaded, run the cells again."'


def is_installed() -> bool:
    """Whether the extra `site` is. Another release of JupyterLite does not count."""
    try:
        metadata.version("jupyter-server")
        found = map(metadata.version, ("jupyterlite-core", "jupyterlite-pyodide-kernel"))
        return set(found) == {VERSION}
    except metadata.PackageNotFoundError:
        return False


def write_lite(
    folder: Path, pyodide: Path | None, variables: Mapping[str, str], added: Mapping[str, Path]
) -> str:
    """Returns the address of the first notebook, from `folder`, which is a folder of the site.

    With an unpacked `pyodide` it needs no other host. `variables` go in each kernel's environment.
    The `added` files are listed beside our notebooks, or in place of those with the same names.
    """
    if not is_installed():
        raise ValueError(f"JupyterLite {VERSION} is not installed: it is the extra `site`")
    # JupyterLite empties the folder that it builds in, and leaves files in the working one.
    with tempfile.TemporaryDirectory() as scratch:
        work = Path(scratch)
        first = _write_notebooks(work / "files")
        for name, file in added.items():
            (work / "files" / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(file, work / "files" / name)
        _write_settings(work, _write_wheels(work / "pypi"), bool(pyodide), variables)
        built = _build(work)
        _edit(built / "config-utils.js")
        _add_advice(built / "extensions/@jupyter-widgets/jupyterlab-manager")
        if pyodide:
            lite_packages.write_pyodide(pyodide, built / "pyodide")
        # With today's dates: browsers keep a file the longer, the older it looks.
        shutil.copytree(built, folder, copy_function=shutil.copyfile, dirs_exist_ok=True)
    return f"lab/index.html?path={first}"


def _write_notebooks(folder: Path) -> str:
    folder.mkdir()
    paths = shipped_notebooks()
    for path in paths:
        notebook = json.loads(path.read_bytes())
        notebook["metadata"]["kernelspec"] = _KERNELSPEC
        (folder / path.name).write_text(json.dumps(notebook, indent=1), encoding="utf-8")
    return paths[0].name


def _write_wheels(folder: Path) -> list[Path]:
    """`%pip install` looks here before PyPI. Returns those that a kernel starts with."""
    folder.mkdir()
    for wheel in wheels.fetch(lite_packages.NEEDS | lite_packages.LAB_EXTENSIONS):
        shutil.copyfile(wheel, folder / wheel.name)
    needed = [folder / wheel.name for wheel in wheels.fetch(lite_packages.NEEDS)]
    return [*needed, lite_packages.write_own_wheel(folder)]


def _write_settings(
    work: Path, installed: list[Path], is_self_contained: bool, variables: Mapping[str, str]
) -> None:
    # The hash tells a new build from a cached one. Pyodide reads the name from the very end.
    addresses = [
        f"{_ROOT_FROM_WORKER}pypi/{wheel.name}?{lite_packages.sha256(wheel)[:16]}/{wheel.name}"
        for wheel in installed
    ]
    kernel = {
        "pyodideUrl": f"{'./pyodide/' if is_self_contained else CDN}pyodide.mjs",
        "disablePyPIFallback": is_self_contained,
        "loadPyodideOptions": {
            "env": dict(variables),
            "packages": [*lite_packages.FROM_PYODIDE, *addresses],
        },
    }
    settings = {"appName": "Tilt Four", "litePluginSettings": {KERNEL_PLUGIN: kernel}}
    text = json.dumps({"jupyter-lite-schema-version": 0, "jupyter-config-data": settings})
    (work / "jupyter-lite.json").write_text(text, encoding="utf-8")


def _build(work: Path) -> Path:
    extensions = [_kernel_extension(), *wheels.fetch(lite_packages.LAB_EXTENSIONS)]
    options = {
        "apps": ["lab"],
        "contents": ["files"],
        "federated_extensions": [str(path) for path in extensions],
        "ignore_sys_prefix": True,
        "no_sourcemaps": True,
        "output_dir": "_output",
    }
    config = json.dumps({"LiteBuildConfig": options})
    (work / "jupyter_lite_config.json").write_text(config, encoding="utf-8")
    # The user's settings for a JupyterLite of their own must not reach this one.
    environment = {
        name: value for name, value in os.environ.items() if not name.startswith("JUPYTERLITE_")
    }
    environment |= {"JUPYTER_NO_CONFIG": "1"}
    command = [sys.executable, "-m", "jupyterlite_core", "build"]
    command += ["--config", str(work / "jupyter_lite_config.json")]
    done = subprocess.run(
        command, cwd=work, env=environment, capture_output=True, text=True, errors="replace"
    )
    if done.returncode:
        cause = (done.stderr.strip() or done.stdout.strip()).rpartition("\n")[2]
        raise OSError(f"JupyterLite could not be built: {cause}")
    return work / "_output"


def _kernel_extension() -> Path:
    for file in metadata.files("jupyterlite-pyodide-kernel") or ():
        if file.match("labextensions/@jupyterlite/pyodide-kernel-extension/package.json"):
            return Path(file.locate()).resolve().parent
    raise OSError("jupyterlite-pyodide-kernel has lost its lab extension: install it again")


def _edit(script: Path) -> None:
    text = script.read_text(encoding="utf-8")
    for old, new in _EDITS.items():
        if text.count(old) != 1:
            raise ValueError(f"{script.name} is not that of JupyterLite {VERSION}")
        text = text.replace(old, new)
    script.write_text(text, encoding="utf-8")


def _add_advice(extension: Path) -> None:
    for script in extension.rglob("*.js"):
        script.write_bytes(script.read_bytes().replace(_LOADING, _LOADING_WITH_ADVICE))
