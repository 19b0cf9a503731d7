"""Imports point down the layers and never in a circle, and heavy libraries stay in their own."""

import ast
from graphlib import CycleError, TopologicalSorter

import pytest

from .conftest import ROOT, run_python

PACKAGE = ROOT / "tiltfour_widget"
LAYERS = [
    {"support"},
    {"rules"},
    {"notation"},
    {"engine", "network"},
    {"render"},
    {"players", "storage"},
    {"puzzles", "coaching", "openings", "contests", "ml", "search_trees"},
    {"lessons", "workshop"},
    {"modes"},
    {"widgets", "site", "cli", "__init__", "__main__"},
]
# The only part of the package that may import each library.
HOMES = {
    "numba": "engine",
    "llvmlite": "engine",
    "anywidget": "widgets",
    "ipywidgets": "widgets",
    "traitlets": "widgets",
    "gymnasium": "ml",
    "loky": "players",
    "pettingzoo": "ml",
    "tornado": "network",
}
# Their methods that read or draw are shortcuts to the layers above, which they import late.
WITH_SHORTCUTS = {PACKAGE / "rules/position.py", PACKAGE / "rules/game.py"}


def statements(file):
    tree = ast.parse(file.read_text(encoding="utf-8"))
    return tree.body if file in WITH_SHORTCUTS else ast.walk(tree)


def height(part):
    (found,) = (index for index, layer in enumerate(LAYERS) if part in layer)
    return found


@pytest.mark.parametrize(
    "source", sorted(str(path.relative_to(PACKAGE)) for path in PACKAGE.rglob("*.py"))
)
def test_imports_point_down(source):
    parts = (PACKAGE / source).relative_to(PACKAGE).with_suffix("").parts
    for node in statements(PACKAGE / source):
        if isinstance(node, ast.Import | ast.ImportFrom):
            module, level = getattr(node, "module", None), getattr(node, "level", 0)
            for name in [module] if module else [alias.name for alias in node.names]:
                top = name.partition(".")[0]
                if level == len(parts):
                    assert height(top) <= height(parts[0]), f"{source} imports {name}"
                elif not level:
                    assert top != "tiltfour_widget"
                    assert HOMES.get(top, parts[0]) == parts[0], f"{source} imports {name}"


def imports_in(package):
    """The files that each file imports, inside functions and for type checking too."""
    files = set(package.rglob("*.py"))
    graph = {file: set() for file in files}
    for file in files:
        for node in statements(file):
            if isinstance(node, ast.ImportFrom) and node.level:
                origin = file.parents[node.level - 1].joinpath(*(node.module or "").split("."))
                for alias in node.names:
                    meanings = [*files_for(origin / alias.name), *files_for(origin)]
                    graph[file].add(next(each for each in meanings if each in files))
    return graph


def files_for(module):
    return module / "__init__.py", module.with_suffix(".py")


def circle_in(package):
    try:
        TopologicalSorter(imports_in(package)).prepare()
    except CycleError as error:
        return [file.relative_to(package).as_posix() for file in reversed(error.args[1])]
    return []


def test_no_imports_form_a_circle():
    circle = circle_in(PACKAGE)
    assert not circle, " imports ".join(circle)


@pytest.mark.parametrize(
    "closing",
    [
        "from ..first import name",
        "def late():\n    from .. import first",
        "if TYPE_CHECKING:\n    from ..first import name",
    ],
)
def test_a_circle_is_found(tmp_path, closing):
    (tmp_path / "inner").mkdir()
    (tmp_path / "first.py").write_text("from .inner import name")
    (tmp_path / "inner/__init__.py").write_text("from .last import name")
    (tmp_path / "inner/last.py").write_text("name = 1")
    assert circle_in(tmp_path) == []
    (tmp_path / "inner/last.py").write_text(closing)
    assert set(circle_in(tmp_path)) == {"first.py", "inner/__init__.py", "inner/last.py"}


def test_the_proof_check_shares_no_code_with_the_search():
    tree = ast.parse((PACKAGE / "workshop/proof_check.py").read_text(encoding="utf-8"))
    assert not [node.module for node in ast.walk(tree) if getattr(node, "level", 0)]


def test_heavy_libraries_load_on_first_need():
    code = """
        import pathlib, sys, threading, tiltfour_widget as t4
        from tests.notation.outcome import outcome

        def report(use):
            for thread in threading.enumerate()[1:]:  # which may be about to load one
                thread.join(5)
            heavy = {"anywidget", "llvmlite", "numba", "numpy", "psutil", "tornado"}
            print(f"{use}:", *sorted(heavy & sys.modules.keys()))

        report("import")
        t4.Position.from_moves("4453L").play(1).to_svg()
        report("rules")
        for path in pathlib.Path("tests/notation/inputs").glob("*-*"):
            outcome(t4.Game.load_all, path)
        assert t4.Position.parse(str([[[0, 0]] * 7] * 6)) == t4.Position("classic")
        t4.Lesson.load("tests/stored/lesson-1.toml")
        report("reading")
        widgets = [t4.TiltFour(), t4.Play(), t4.Puzzles(), t4.Tutorial()]
        # These two search even without a view, unless they are paused or have nothing to solve.
        end = t4.Position.from_moves("1212121")
        widgets += [t4.Watch("robo", "cat", paused=True), t4.Analysis(end)]
        report("widgets")
    """
    assert run_python(code).splitlines() == ["import:", "rules:", "reading:", "widgets: anywidget"]
