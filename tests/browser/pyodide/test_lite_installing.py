"""JupyterLite with Pyodide from a CDN, and one that is not ours. A loopback server is the CDN."""

import json
import shutil
import subprocess
import sys
import tomllib

import pytest
from packaging.requirements import Requirement
from playwright.sync_api import expect

from tiltfour_widget.site import lite, lite_packages, pyodide

from ...conftest import ROOT
from .lite import LiteNotebook, Site, build, settings_of, without_network
from .site_page import PYODIDE
from .static_host import static_host

IN_PYODIDE = {"sys_platform": "emscripten", "platform_machine": "wasm32"}


def test_every_dependency_has_a_version_for_pyodide():
    listed = json.loads((PYODIDE / "pyodide-lock.json").read_bytes())["packages"]
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    for need in map(Requirement, project["dependencies"]):
        if not need.marker or need.marker.evaluate(IN_PYODIDE):
            found = [lite_packages.NEEDS.get(need.name), listed.get(need.name, {}).get("version")]
            assert any(found), need
            assert all(version in need.specifier for version in filter(None, found)), need


@pytest.fixture(scope="module")
def for_the_cdn(tmp_path_factory):
    build(folder := tmp_path_factory.mktemp("cdn-site") / "tilt", pyodide=None)
    return folder


@pytest.fixture
def site(for_the_cdn, lite_site, tmp_path):
    """A copy to change. It takes Pyodide from another origin."""
    folder = shutil.copytree(for_the_cdn, tmp_path / "host/tilt")
    with (
        static_host(lite_site.folder / "lite/pyodide", is_open_to_all=True) as cdn,
        static_host(folder.parent) as url,
    ):
        with settings_of(folder / "lite") as settings:
            kernel = settings["litePluginSettings"][lite.KERNEL_PLUGIN]
            kernel["pyodideUrl"] = kernel["pyodideUrl"].replace(pyodide.CDN, f"{cdn}/")
        yield Site(folder, f"{url}/tilt/")


def play_a_move(notebook):
    view = notebook.show("t4.Play('fox', seed=1)")
    view.play("4")
    expect(view.discs).to_have_count(2)


def test_without_a_pyodide_of_its_own_it_names_the_pinned_one(for_the_cdn):
    with settings_of(for_the_cdn / "lite") as settings:
        kernel = settings["litePluginSettings"][lite.KERNEL_PLUGIN]
    pinned = json.loads((PYODIDE / "package.json").read_bytes())["version"]
    assert kernel["pyodideUrl"] == f"https://cdn.jsdelivr.net/pyodide/v{pinned}/full/pyodide.mjs"
    assert not kernel["disablePyPIFallback"]
    assert not list(for_the_cdn.rglob("pyodide.asm.*"))


def test_it_plays_with_pyodide_from_another_origin(browser, site):
    with without_network(browser) as profile:
        play_a_move(LiteNotebook(profile, site.notebook()))


def make_plain(folder):
    """As JupyterLite builds it with the widgets' extensions. Its own index stands in for PyPI."""
    shipped = (folder / "config-utils.js").read_text(encoding="utf-8")
    for old, new in lite._EDITS.items():
        shipped = shipped.replace(new, old)
    (folder / "config-utils.js").write_text(shipped, encoding="utf-8")
    with settings_of(folder) as settings:
        del settings["litePluginSettings"][lite.KERNEL_PLUGIN]["loadPyodideOptions"]
    index = json.loads((folder / "pypi/all.json").read_bytes())
    del index["tiltfour-widget"]
    (folder / "pypi/all.json").write_text(json.dumps(index))
    next(folder.glob("pypi/tiltfour_widget-*")).unlink()


def test_the_ordinary_wheel_installs_from_an_upload_and_from_an_address(browser, site):
    make_plain(site.folder / "lite")
    command = [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", site.folder]
    subprocess.run(command, cwd=ROOT, check=True, capture_output=True)
    (wheel,) = site.folder.glob("*.whl")
    is_there = "bool(importlib.util.find_spec('tiltfour_widget'))"
    with without_network(browser) as profile:
        notebook = LiteNotebook(profile, site.notebook(), "import importlib.util, micropip")
        assert not notebook.value(is_there)
        notebook.run(f"%pip install {site.url}{wheel.name}")
        assert (notebook.outputs(), notebook.value(is_there)) == ([], True)

        notebook.execute("micropip.uninstall('tiltfour-widget'); importlib.invalidate_caches()")
        assert not notebook.value(is_there)
        with notebook.page.expect_file_chooser() as chooser:
            notebook.page.get_by_role("button", name="Upload Files").click()
        chooser.value.set_files(wheel)
        notebook.page.locator(".jp-DirListing-item", has_text=wheel.name).wait_for()
        notebook.run(f"%pip install emfs:{wheel.name}\nimport tiltfour_widget as t4")
        assert notebook.outputs() == []
        play_a_move(notebook)


def test_a_request_to_another_host_is_noticed(browser):
    """The proxy on loopback gets it, so the name is never looked up."""
    with pytest.raises(AssertionError, match="elsewhere"), without_network(browser) as profile:
        profile.new_page().goto("http://elsewhere.invalid/")
