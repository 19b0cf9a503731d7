"""What `tiltfour site` writes, and what it leaves alone."""

import gzip
import json
import re
import shutil
import zipfile

import pytest

from tiltfour_widget.cli.commands import main
from tiltfour_widget.site import lite, pyodide, wheels
from tiltfour_widget.storage.progress import Progress

from ..browser import needs
from ..conftest import ROOT


@pytest.fixture
def npm_pyodide():
    folder = needs.NODE_MODULES / "pyodide"
    return folder if folder.exists() else needs.lacking("Pyodide: run `npm ci` in js/")


def site(folder, *options):
    return main(["site", str(folder), "--no-notebooks", *map(str, options)])


def contents(folder):
    files = (path for path in folder.rglob("*") if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in files}


def settings_in(folder):
    page = (folder / "index.html").read_text(encoding="utf-8")
    return json.loads(re.search(r'id="settings">(.*?)</script>', page)[1])


@pytest.mark.slow
def test_the_tests_and_the_site_use_one_pyodide(npm_pyodide):
    pinned = json.loads((ROOT / "js/package.json").read_bytes())["devDependencies"]["pyodide"]
    assert pinned == pyodide.VERSION
    fetched = [name for name in pyodide.CORE_FILES if not name.endswith(".mjs")]
    size = sum((npm_pyodide / name).stat().st_size for name in fetched)
    assert size == pytest.approx(pyodide.FETCHED_BYTES, rel=0.02)


@pytest.mark.slow
def test_the_game_is_within_9_mb_gzipped(tmp_path, npm_pyodide, capsys):
    assert site(tmp_path / "new/site", "--pyodide", npm_pyodide) == 0
    assert capsys.readouterr().out == f"{tmp_path / 'new/site/index.html'}\n"
    files = contents(tmp_path / "new/site")
    assert 6e6 < sum(len(gzip.compress(data, 6)) for data in files.values()) <= 9e6
    assert b"jsdelivr" not in files["index.html"] + files["service-worker.js"]


def test_a_plain_site_names_the_pinned_pyodide_and_keeps_each_packages_licence(
    tmp_path, monkeypatch, capsys
):
    monkeypatch.setattr(lite, "is_installed", lambda: False)
    assert main(["site", str(tmp_path)]) == 0
    assert "the extra 'site' is not installed" in capsys.readouterr().err
    assert settings_in(tmp_path)["notebooks"] is None
    assert f"/v{pyodide.VERSION}/" in settings_in(tmp_path)["python"]["loader"]
    assert not any(name.endswith("asm.wasm") for name in contents(tmp_path))
    with zipfile.ZipFile(next(tmp_path.glob("game-*/packages.zip"))) as packages:
        names = [name for name in packages.namelist() if "LICENSE" in name]
    owners = {name.partition("-")[0].replace("_", "-") for name in names}
    assert owners >= wheels.GAME_NEEDS.keys()


def test_nothing_of_the_builder_gets_into_the_site(tmp_path, monkeypatch):
    site(tmp_path / "before")
    Progress().award_star("robo", clean=True)
    monkeypatch.setenv("TILTFOUR_ICE_SERVERS", "turn:me:password@127.0.0.1:3478")
    site(tmp_path / "after")
    assert contents(tmp_path / "after") == contents(tmp_path / "before")


def test_services_stay_text_in_the_page(tmp_path):
    broker = "ws://127.0.0.1:9/</script>{game}"
    assert site(tmp_path, "--broker", broker, "--ice-servers", "") == 0
    variables = settings_in(tmp_path)["python"]["variables"]
    assert variables == {"TILTFOUR_BROKER": broker, "TILTFOUR_ICE_SERVERS": ""}


@pytest.mark.slow
def test_a_new_build_replaces_the_last_and_keeps_other_files(tmp_path, npm_pyodide):
    folder = tmp_path / "site"
    assert main(["guest-page", str(folder)]) == 0
    assert site(folder, "--pyodide", npm_pyodide) == 0
    names = "CNAME", "game-night/a", "lite/notes.txt", "lite/files/b", "python-3.11.2/c"
    own = dict.fromkeys(names, b"mine")
    for name, data in own.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(data)
    assert site(folder) == site(tmp_path / "fresh") == 0
    assert contents(folder) == contents(tmp_path / "fresh") | own
    assert not (folder / pyodide.FOLDER).exists()
    assert main(["guest-page", str(folder)]) == 2
    assert contents(folder) == contents(tmp_path / "fresh") | own


@pytest.mark.slow
def test_a_teachers_notebooks_are_kept_and_listed(tmp_path):
    assert main(["site", str(tmp_path)]) == 0
    files = tmp_path / "lite/files"
    (files / "week 1").mkdir()
    own = dict.fromkeys(
        ["week 1/sums.ipynb", "2-learn.ipynb"], (files / "1-play.ipynb").read_bytes()
    )
    for name, data in own.items():
        (files / name).write_bytes(data)
    before = contents(files)
    assert (main(["site", str(tmp_path)]), contents(files)) == (0, before)
    listed = json.loads((tmp_path / "lite/api/contents/week 1/all.json").read_bytes())["content"]
    assert [each["name"] for each in listed] == ["sums.ipynb"]
    assert site(tmp_path) == 0
    assert contents(tmp_path / "lite") == {f"files/{name}": data for name, data in own.items()}


def test_a_file_in_the_way_is_named(tmp_path, capsys):
    (tmp_path / "file").touch()
    assert site(tmp_path / "file/site") == 2
    assert f"{tmp_path / 'file'} is not a folder" in capsys.readouterr().err


@pytest.mark.parametrize("name", ["index.html", "manifest.json"])
def test_another_sites_files_are_left_alone(tmp_path, capsys, name):
    (tmp_path / name).write_text("mine")
    assert site(tmp_path) == 2
    assert f"{name} is not from a Tilt Four site" in capsys.readouterr().err
    assert list(tmp_path.iterdir()) == [tmp_path / name]
    assert (tmp_path / name).read_text() == "mine"


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (["--broker", "example.org"], "the broker must be an address like wss://"),
        (["--ice-servers", "turn"], "ICE server 1 is not written like"),
        (["--pyodide", "nowhere"], "nowhere is not an unpacked Pyodide"),
    ],
)
def test_bad_options_are_refused_before_anything_is_written(tmp_path, capsys, options, cause):
    assert site(tmp_path / "site", *options) == 2
    assert cause in capsys.readouterr().err
    assert not (tmp_path / "site").exists()


@pytest.mark.slow
def test_another_release_of_pyodide_is_refused(tmp_path, capsys, npm_pyodide):
    shutil.copytree(npm_pyodide, tmp_path / "old")
    (tmp_path / "old/package.json").write_text('{"version": "0.27.0"}')
    assert site(tmp_path / "site", "--pyodide", tmp_path / "old") == 2
    assert f"holds Pyodide 0.27.0, and not {pyodide.VERSION}" in capsys.readouterr().err


def test_a_failed_download_leaves_the_last_site(tmp_path, monkeypatch, capsys):
    site(tmp_path / "site")
    before = contents(tmp_path / "site")
    monkeypatch.setenv("TILTFOUR_CACHE", str(tmp_path / "cache"))
    monkeypatch.setenv("PIP_NO_INDEX", "1")
    assert site(tmp_path / "site") == 2
    assert "pip could not download the browser's packages" in capsys.readouterr().err
    assert contents(tmp_path / "site") == before
