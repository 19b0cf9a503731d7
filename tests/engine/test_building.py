"""The engines that are shipped, the choice among them, and their builder."""

import ast
import multiprocessing
import os
import subprocess
import sys

import pytest

from tiltfour_widget.engine.backends import kernel_sources
from tiltfour_widget.engine.backends.kernel_sources import BUILD_COMMAND, sources_digest
from tiltfour_widget.engine.backends.native.targets import OBJECTS, TARGETS, fitting
from tiltfour_widget.engine.backends.wasm.backend import MODULE

from ..conftest import ROOT, run_python
from .test_objects import TOTALS

NEHALEM = "cmov cx16 cx8 fxsr mmx popcnt sahf sse sse2 sse3 sse4.1 sse4.2 ssse3"
HASWELL = f"{NEHALEM} avx avx2 bmi bmi2 f16c fma lzcnt movbe pclmul xsave"
SKYLAKE = f"{HASWELL} avx512f avx512cd avx512bw avx512dq avx512vl"
SOLVE = 't4.solve(t4.Position.from_moves("4453L"), book=False).plies'
UNKNOWN_MACHINE = """
    import sys, tiltfour_widget as t4
    from tiltfour_widget.engine.backends.native import backend
    backend.this_processor = lambda: ("riscv64", set())
"""


def test_every_engine_was_built_from_these_sources():
    assert {*OBJECTS.iterdir()} == {target.file for target in TARGETS}
    for file in MODULE, *OBJECTS.iterdir():
        is_fresh = file.read_bytes().endswith(sources_digest())
        assert is_fresh, f"{file.name} is older than the kernels' sources: run `{BUILD_COMMAND}`"


def test_the_sources_include_every_file_that_the_kernels_import():
    sources = kernel_sources.kernel_sources()
    imported = {
        path.parents[node.level - 1].joinpath(*node.module.split(".")).with_suffix(".py")
        for path in sources
        if path.parent.name == "kernels"
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8")))
        if isinstance(node, ast.ImportFrom) and node.level
    }
    assert set() < imported <= set(sources)


def test_the_digest_follows_each_source_but_not_its_folder_or_line_endings(tmp_path, monkeypatch):
    digest, digest_now, copies = sources_digest(), sources_digest.__wrapped__, []
    for path in kernel_sources.kernel_sources():
        copies.append(copy := tmp_path / path.relative_to(kernel_sources._PACKAGE))
        copy.parent.mkdir(parents=True, exist_ok=True)
        copy.write_text(path.read_text(encoding="utf-8"), encoding="utf-8", newline="\r\n")
    monkeypatch.setattr(kernel_sources, "_PACKAGE", tmp_path)
    assert digest_now() == digest
    for copy in copies:
        copy.write_bytes(copy.read_bytes() + b"# an edit")
        assert digest_now() != digest, copy.name
        digest = digest_now()


@pytest.mark.parametrize(
    ("system", "architecture", "features", "chosen"),
    [
        ("linux", "x86_64", HASWELL, "linux-avx2"),
        ("win32", "x86_64", f"{HASWELL} avx512f avx512cd", "win32-avx2"),
        ("linux", "x86_64", SKYLAKE, "linux-avx512"),
        ("linux", "x86_64", HASWELL.replace("bmi2", ""), "linux-sse4"),
        ("darwin", "x86_64", NEHALEM, "darwin-sse4"),
        ("darwin", "aarch64", "", "darwin-arm"),
        ("linux", "x86_64", "cx16 sse sse2 sse3", None),
        ("linux", "ppc64le", "", None),
        ("freebsd14", "x86_64", HASWELL, None),
    ],
)
def test_the_fastest_object_that_the_processor_can_run_is_chosen(
    system, architecture, features, chosen
):
    targets = fitting(system, architecture, features.split())
    assert (targets[0].file.stem if targets else None) == chosen


def test_it_needs_no_numba_and_writes_no_file(tmp_path):
    code = f"""
    import sys; sys.modules["numba"] = None
    import tiltfour_widget as t4
    print({SOLVE}, t4.VectorEnv(1).step([0])[0]["observation"].sum())
    """
    assert run_python(code, TILTFOUR_CACHE=tmp_path / "cache") == "19 99"
    assert not any(tmp_path.iterdir())


@pytest.mark.parametrize("order", [("own", "ours"), ("ours", "own")])
def test_a_users_numba_code_works_beside_it(order):
    code = f"""
    def ours():
        import tiltfour_widget as t4
        return {SOLVE}

    def own():
        import numba
        def score(number):  # the name of one of our kernels
            return number + 1
        return numba.njit(score)(18)

    print(*(each() for each in [{", ".join(order)}] * 2))
    """
    assert run_python(code) == "19 19 19 19"


@pytest.mark.skipif("fork" not in multiprocessing.get_all_start_methods(), reason="it cannot fork")
def test_a_process_that_is_forked_while_a_thread_loads_it_can_search():
    code = f"""
    import multiprocessing, sys, threading, time, tiltfour_widget as t4

    class SlowImport:
        def find_spec(self, name, *_):
            if name == "llvmlite.binding" and not is_importing.is_set():
                is_importing.set()
                time.sleep(0.3)

    def plies():
        return {SOLVE}

    is_importing = threading.Event()
    sys.meta_path.insert(0, SlowImport())
    threading.Thread(target=plies).start()
    is_importing.wait()
    with multiprocessing.get_context("fork").Pool(1) as pool:
        print(pool.apply_async(plies).get(60), plies())
    """
    assert run_python(code) == "19 19"


def test_where_no_object_fits_the_error_names_the_extra(tmp_path):
    code = f"""{UNKNOWN_MACHINE}
    sys.modules["numba"] = None
    try:
        {SOLVE}
    except RuntimeError as error:
        print(error)
    """
    assert "extra 'compile'" in run_python(code, TILTFOUR_CACHE=tmp_path)


@pytest.mark.slow
def test_where_no_object_fits_the_extra_compiles_one_once(tmp_path):
    for first_line in "", "sys.modules['numba'] = None":
        code = f"""{UNKNOWN_MACHINE}
    {first_line}
    from tests.engine.test_objects import totals
    print(totals())
    """
        assert run_python(code, TILTFOUR_CACHE=tmp_path, NUMBA_DISABLE_JIT=1) == str(TOTALS)


def test_without_a_linker_the_builder_says_so_and_keeps_the_old_engines(tmp_path):
    command = [sys.executable, *BUILD_COMMAND.split()[1:]]
    environment = os.environ | {"PATH": str(tmp_path)}
    done = subprocess.run(command, cwd=ROOT, env=environment, capture_output=True, text=True)
    assert (done.returncode, done.stdout) == (1, "")
    assert "there is no wasm-ld on PATH" in done.stderr
