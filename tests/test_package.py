"""The wheel, the notebooks and the docs."""

import json
import os
import re
import subprocess
import sys
import zipfile
from pathlib import Path, PurePosixPath

import nbclient
import nbformat
import pytest

import tiltfour_widget as t4
from tiltfour_widget.widgets import front_end

from .conftest import ROOT, run_python

PAGES = {
    page.relative_to(ROOT).as_posix(): page.read_text("utf-8")
    for page in [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]
}
NOTEBOOKS = [
    pytest.param(path, id=path.name, marks=[pytest.mark.slow] * (path.name[0] in "569"))
    for path in sorted(ROOT.glob("notebooks/*.ipynb"))
]
EXAMPLES = {page: re.findall(r"```python\n(.*?)```", text, re.S) for page, text in PAGES.items()}
CODE_BLOCK = re.compile(r"^```.*?^```", re.M | re.S)
SOURCE_FILE = re.compile(r"[\w./*-]*\w\.(py|ts|mjs|css|ipynb|md)")
TOP_FOLDERS = (".ci/", ".github/", "docs/", "js/", "notebooks/", "tests/", "tiltfour_widget/")
NOT_IN_A_CLONE = re.compile("node_modules|sandbox")  # installed, or written by the page's reader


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
        from tiltfour_widget.engine.books import openings
        assert t4.__file__.startswith(os.environ["PYTHONPATH"])
        assert t4.Play(None)._esm
        assert openings.shipped_book("tilt").get(t4.Position()).distance == 29
        print(commands.copy_notebooks(pathlib.Path("work")).name)
    """
    assert run_python(code, cwd=tmp_path, PYTHONPATH=tmp_path / "site") == "1-play.ipynb"
    for name in "kernels/move_order.json", "kernels/network.bin", "books/second-tilt.txt":
        assert (tmp_path / "site/tiltfour_widget/engine" / name).exists()


def test_play_carries_at_most_40_kb():
    """`js/build.mjs` holds the core and each chunk to a budget of its own."""
    assert len("".join(front_end.carried("play")).encode()) <= 40_000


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


def anchors_of(page):
    """As GitHub makes them."""
    headings = re.findall(r"^#+ (.*)", CODE_BLOCK.sub("", page.read_text("utf-8")), re.M)
    return {re.sub(r"[^\w -]", "", each.lower()).replace(" ", "-") for each in headings}


def links_of(page):
    """The file and the anchor of each relative link and picture."""
    for link in re.findall(r'(?:\]\(|src=")([^)"]+)', CODE_BLOCK.sub("", PAGES[page])):
        if "://" not in link:
            path, _, anchor = link.partition("#")
            yield ((ROOT / page).parent / path).resolve() if path else ROOT / page, anchor


@pytest.mark.parametrize("page", PAGES)
def test_every_link_anchor_and_picture_exists(page):
    assert [
        f"{file}#{anchor}"
        for file, anchor in links_of(page)
        if not file.exists() or (anchor and anchor not in anchors_of(file))
    ] == []


def test_every_page_and_picture_is_linked_to():
    linked = {file for page in PAGES for file, _ in links_of(page)}
    assert {path.resolve() for path in (ROOT / "docs").rglob("[!.]*.*")} - linked == set()


@pytest.fixture(scope="module")
def repository():
    paths = [*ROOT.iterdir()]
    for top in TOP_FOLDERS:
        for folder, folders, files in os.walk(ROOT / top):
            folders[:] = set(folders) - {"node_modules", "__pycache__"}
            paths += [Path(folder, name) for name in folders + files]
    return [PurePosixPath(path.relative_to(ROOT).as_posix()) for path in paths]


@pytest.mark.parametrize("page", PAGES)
def test_every_path_and_module_that_is_named_exists(page, repository):
    """A source file may be named by the end of its path."""
    text = PAGES[page]
    code = [*CODE_BLOCK.findall(text), *re.findall(r"`([^`]+)`", CODE_BLOCK.sub("", text))]
    words = re.findall(r"[\w./*-]+", " ".join(code))
    names = [each for each in words if each.startswith(TOP_FOLDERS) or SOURCE_FILE.fullmatch(each)]
    missing = [
        name
        for name in names
        if not NOT_IN_A_CLONE.search(name) and not any(path.match(name) for path in repository)
    ]
    for module in re.findall(r"-m ((?:tests|tiltfour_widget)[a-z_.]*[a-z])(?![\w.])", text):
        path = ROOT / module.replace(".", "/")
        if not (path.with_suffix(".py").exists() or (path / "__main__.py").exists()):
            missing.append(module)
    assert missing == []


def test_the_guide_names_everything_that_is_exported():
    guide = " ".join(text for page, text in PAGES.items() if page.startswith("docs/guide/"))
    assert [name for name in t4.__all__ if not re.search(rf"(`|t4\.){name}\b", guide)] == []
