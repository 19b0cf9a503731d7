"""The wheel, the notebooks and the examples in the docs."""

import json
import re
import subprocess
import sys
import zipfile

import nbclient
import nbformat
import pytest

from tiltfour_widget.widgets import front_end

from .conftest import ROOT, run_python

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
NOTEBOOKS = [
    pytest.param(path, id=path.name, marks=[pytest.mark.slow] * (path.name[0] in "569"))
    for path in sorted(ROOT.glob("notebooks/*.ipynb"))
]
EXAMPLES = {
    page.name: re.findall(r"```python\n(.*?)```", page.read_text("utf-8"), re.S) for page in PAGES
}


def test_the_wheel_is_pure_and_complete(tmp_path):
    command = [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path]
    subprocess.run(command, cwd=ROOT, check=True, capture_output=True)
    (wheel,) = tmp_path.glob("*-py3-none-any.whl")
    with zipfile.ZipFile(wheel) as archive:
        assert "tiltfour_widget/py.typed" in archive.namelist()
        archive.extractall(tmp_path / "site")
    code = """
        import os, pathlib, tiltfour_widget as t4
        from tiltfour_widget.cli import commands
        from tiltfour_widget.engine import book
        assert t4.__file__.startswith(os.environ["PYTHONPATH"])
        assert t4.Play(None)._esm
        assert book.shipped_book("tilt").get(t4.Position()).distance == 29
        print(commands.copy_notebooks(pathlib.Path("work")).name)
    """
    assert run_python(code, cwd=tmp_path, PYTHONPATH=tmp_path / "site") == "1-play.ipynb"
    for name in "kernels/move_order.json", "kernels/network.bin", "books/second-tilt.txt":
        assert (tmp_path / "site/tiltfour_widget/engine" / name).exists()


def test_play_carries_at_most_60_kb():
    """`js/build.mjs` holds the core and each chunk to a budget of its own."""
    assert len("".join(front_end.carried("play")).encode()) <= 60_000


@pytest.mark.parametrize("path", NOTEBOOKS)
def test_a_notebook_has_no_outputs_and_survives_run_all(path, tmp_path):
    assert not any(cell.get("outputs") for cell in json.loads(path.read_bytes())["cells"])
    done = nbclient.execute(nbformat.read(path, as_version=4), cwd=tmp_path, timeout=120)
    outputs = [output for cell in done.cells for output in cell.get("outputs", [])]
    assert any("text/html" in output.get("data", {}) for output in outputs)
    assert not [output for output in outputs if "Warning" in output.get("text", "")]


@pytest.mark.parametrize("page", [name for name, examples in EXAMPLES.items() if examples])
def test_the_examples_run_and_give_what_their_comments_say(page, tmp_path):
    claim = re.compile(r"^(\S.*?) +# => (.*)$", re.M)
    code = claim.sub(r"assert (found := (\1)) == (\2), found", "\n".join(EXAMPLES[page]))
    assert run_python(f"{code}\nprint('done')", cwd=tmp_path).endswith("done")
