"""What pyproject.toml asks for, on the machines that are particular about it."""

import tomllib
from pathlib import Path

import pytest
from packaging.requirements import Requirement
from packaging.specifiers import SpecifierSet

from .conftest import ROOT

PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
PINS = Path(__file__).with_name("colab-pins.txt").read_text("utf-8").splitlines()


def allowed(name, system, machine, extras=()):
    """The versions of a package that an install accepts."""
    lines = list(PROJECT["dependencies"])
    for extra in extras:
        lines += PROJECT["optional-dependencies"][extra]
    platform = {"sys_platform": system, "platform_machine": machine}
    versions = SpecifierSet()
    for each in map(Requirement, lines):
        if each.name == name and (not each.marker or each.marker.evaluate(platform)):
            versions &= each.specifier
    return versions


@pytest.mark.parametrize("pin", [line for line in PINS if not line.startswith("#")])
def test_what_colab_has_installed_is_accepted(pin):
    name, version = pin.split("==")
    assert version in allowed(name, "linux", "x86_64", ["dask", "rl"])


def test_jupyterlab_4_gets_the_ipywidgets_that_is_made_for_it():
    assert "7.8.5" not in allowed("ipywidgets", "linux", "x86_64", ["lab"])


@pytest.mark.parametrize(
    ("system", "machine", "accepted"),
    [
        ("darwin", "x86_64", ["0.45.1"]),
        ("darwin", "arm64", ["0.45.1", "0.46.0"]),
        ("linux", "x86_64", ["0.45.1", "0.46.0"]),
        ("win32", "AMD64", ["0.45.1", "0.46.0"]),
    ],
)
def test_only_an_intel_mac_is_held_to_the_last_llvmlite_with_its_wheels(system, machine, accepted):
    versions = allowed("llvmlite", system, machine)
    assert list(versions.filter(["0.43.0", "0.45.1", "0.46.0"])) == accepted
