"""The shipped WebAssembly module and its builder. `in_browser/test_engine.py` runs the module."""

import ast
import os
import random
import shutil
import subprocess
import sys

import pytest

from tiltfour_widget.engine import kernel_sources
from tiltfour_widget.engine.wasm import builder, module_file
from tiltfour_widget.engine.wasm.heap import PAGE_BYTES, Heap
from tiltfour_widget.engine.wasm.module_file import BUILD_COMMAND, MODULE, sources_section

from ..conftest import ROOT


def test_the_module_was_built_from_these_sources():
    is_fresh = MODULE.read_bytes().endswith(sources_section())
    assert is_fresh, f"{MODULE.name} is older than the kernels' sources: run `{BUILD_COMMAND}`"


def test_the_sources_include_every_file_that_the_kernels_import():
    sources = kernel_sources.kernel_sources()
    imported = {
        path.parents[node.level - 1].joinpath(*node.module.split(".")).with_suffix(".py")
        for path in sources
        if path.parent.name == "kernels" and path.stem != "inspection"  # which only tuning uses
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8")))
        if isinstance(node, ast.ImportFrom) and node.level
    }
    assert set() < imported <= set(sources)


def test_the_digest_follows_each_source_but_not_its_folder_or_line_endings(tmp_path, monkeypatch):
    digest, package = sources_section(), kernel_sources._PACKAGE
    copies = []
    for path in (
        *kernel_sources.kernel_sources(),
        *map(MODULE.with_name, module_file._BUILDER_FILES),
    ):
        copies.append(copy := tmp_path / path.relative_to(package))
        copy.parent.mkdir(parents=True, exist_ok=True)
        copy.write_text(path.read_text(encoding="utf-8"), encoding="utf-8", newline="\r\n")
    monkeypatch.setattr(kernel_sources, "_PACKAGE", tmp_path)
    monkeypatch.setattr(module_file, "MODULE", tmp_path / MODULE.relative_to(package))
    assert sources_section() == digest
    for copy in copies:
        copy.write_bytes(copy.read_bytes() + b"# an edit")
        assert sources_section() != digest, copy.name
        digest = sources_section()


def build(path, **variables):
    command = [sys.executable, *BUILD_COMMAND.split()[1:], path]
    environment = os.environ | variables
    return subprocess.run(command, cwd=ROOT, env=environment, capture_output=True, text=True)


def test_without_a_linker_the_builder_says_so_and_keeps_the_old_module(tmp_path):
    old = shutil.copy(MODULE, tmp_path / "old.wasm")
    done = build(old, PATH=str(tmp_path))
    assert done.returncode == 1
    assert "there is no wasm-ld on PATH" in done.stderr
    assert old.read_bytes() == MODULE.read_bytes()


@pytest.mark.slow
def test_the_builder_writes_a_fresh_module(tmp_path):
    try:
        builder.find_linker()
    except builder.BuildError as error:
        pytest.skip(str(error))
    done = build(path := tmp_path / "new.wasm")
    assert done.returncode == 0, done.stderr
    assert path.read_bytes().startswith(b"\0asm")
    assert path.read_bytes().endswith(sources_section())


@pytest.mark.parametrize("seed", range(5))
def test_the_heap_gives_separate_blocks_of_zeros_even_after_a_refusal(seed):
    rng, memory, blocks, refusals = random.Random(seed), bytearray(PAGE_BYTES), {}, 0

    def add_pages(pages):
        if len(memory) + pages * PAGE_BYTES > 12 * PAGE_BYTES:
            raise MemoryError
        memory.extend(bytes(pages * PAGE_BYTES))

    def zero(address, size):
        memory[address : address + size] = bytes(size)

    def fill(address, old_size, size):
        assert memory[address + old_size : address + size] == bytes(size - old_size)
        memory[address + old_size : address + size] = b"x" * (size - old_size)
        blocks[address] = size

    heap = Heap(PAGE_BYTES, add_pages, zero)
    for _ in range(400):
        action = rng.choice(["take", "take", "extend", "free"]) if blocks else "take"
        address, size = rng.choice([*blocks] or [0]), 8 * rng.randint(1, 20_000)
        try:
            if action == "take":
                fill(address := heap.take(size), 0, size)
                assert address in range(PAGE_BYTES, len(memory), 64)
            elif action == "free":
                assert memory[address : address + blocks[address]] == b"x" * blocks.pop(address)
                heap.free(address)
            elif heap.extend(address, blocks[address] + size):
                zero(address + blocks[address], size)
                fill(address, blocks[address], blocks[address] + size)
        except MemoryError:
            refusals += 1
    assert refusals
    for address in blocks:
        heap.free(address)
    assert heap.take(11 * PAGE_BYTES) == PAGE_BYTES
