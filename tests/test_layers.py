"""Imports point down the layers, and heavy libraries stay in their own."""

import ast

import pytest

from .conftest import ROOT, run_python

PACKAGE = ROOT / "tiltfour_widget"
LAYERS = [
    {"rules", "support"},
    {"engine", "network", "storage"},
    {"analysis", "players"},
    {"puzzles", "arena"},
    {"lessons", "workshop"},
    {"modes"},
    {"widgets", "cli", "__init__", "__main__"},
]
HOMES = {
    "numba": "engine",
    "llvmlite": "engine",
    "anywidget": "widgets",
    "ipywidgets": "widgets",
    "traitlets": "widgets",
    "pettingzoo": "arena",
    "tornado": "network",
}


def height(part):
    (found,) = (index for index, layer in enumerate(LAYERS) if part in layer)
    return found


@pytest.mark.parametrize(
    "source", sorted(str(path.relative_to(PACKAGE)) for path in PACKAGE.rglob("*.py"))
)
def test_imports_point_down(source):
    parts = (PACKAGE / source).relative_to(PACKAGE).with_suffix("").parts
    for node in ast.walk(ast.parse((PACKAGE / source).read_text(encoding="utf-8"))):
        if isinstance(node, ast.Import | ast.ImportFrom):
            module, level = getattr(node, "module", None), getattr(node, "level", 0)
            for name in [module] if module else [alias.name for alias in node.names]:
                top = name.partition(".")[0]
                if level == len(parts):
                    assert height(top) <= height(parts[0]), f"{source} imports {name}"
                elif not level:
                    assert top != "tiltfour_widget"
                    assert HOMES.get(top, parts[0]) == parts[0], f"{source} imports {name}"


def test_the_proof_check_shares_no_code_with_the_search():
    for name, allowed in ("plain_rules", set()), ("proof_check", {"plain_rules"}):
        tree = ast.parse((PACKAGE / "workshop" / f"{name}.py").read_text(encoding="utf-8"))
        assert {node.module for node in ast.walk(tree) if getattr(node, "level", 0)} == allowed


@pytest.mark.parametrize(
    ("use", "loaded"),
    [("t4.Position.parse('4453L').play(1).outcome", "[]"), ("t4.TiltFour()", "['anywidget']")],
)
def test_heavy_libraries_load_on_first_need(use, loaded):
    code = f"""
        import sys, tiltfour_widget as t4
        {use}
        print(sorted({{"numba", "anywidget"}} & sys.modules.keys()))
    """
    assert run_python(code) == loaded
