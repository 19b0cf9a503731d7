"""Opens JupyterLab on a copy of the notebooks."""

import os
import sys
from collections.abc import Sequence
from contextlib import suppress
from importlib.util import find_spec
from pathlib import Path

_PACKAGE = Path(__file__).parent.parent


def shipped_notebooks() -> list[Path]:
    """A wheel carries them inside the package; a checkout has them beside it."""
    inside, beside = _PACKAGE / "notebooks", _PACKAGE.parent / "notebooks"
    return sorted((inside if inside.is_dir() else beside).glob("*.ipynb"))


def copy_notebooks(folder: Path) -> Path:
    """Add the notebooks that `folder` lacks, and return the first. Nothing is overwritten."""
    folder.mkdir(parents=True, exist_ok=True)
    notebooks = shipped_notebooks()
    for notebook in notebooks:
        with suppress(FileExistsError), (folder / notebook.name).open("xb") as copy:
            copy.write(notebook.read_bytes())
    return folder / notebooks[0].name


def open_lab(folder: Path, options: Sequence[str]) -> None:
    """Returns when JupyterLab has been shut down."""
    if not find_spec("jupyterlab"):
        raise ValueError(f"JupyterLab is not installed: {sys.executable} -m pip install jupyterlab")
    first = copy_notebooks(folder.expanduser().resolve())
    from jupyterlab.labapp import main

    is_root = hasattr(os, "geteuid") and os.geteuid() == 0  # usual in a container
    as_root = ["--allow-root"] if is_root else []
    opening = [
        f"--ServerApp.root_dir={first.parent}",
        f"--LabApp.default_url=/lab/tree/{first.name}",
    ]
    main([*opening, *as_root, *options])
