"""Builds every engine that is shipped, or one for a machine that none of them fits."""

import argparse
import os
import sys
from pathlib import Path

import llvmlite.binding as llvm

from ..kernel_sources import BUILD_COMMAND, sources_digest
from ..native.targets import TARGETS
from ..wasm.backend import MODULE
from .portable import BuildError, compiled, module_for, portable_code
from .wasm import find_linker, wasm_module


def main() -> None:
    parser = argparse.ArgumentParser(BUILD_COMMAND, description=__doc__)
    parser.add_argument("--this-machine", type=Path, metavar="FILE", help="build only this file")
    file = parser.parse_args().this_machine
    llvm.initialize_all_targets()
    llvm.initialize_all_asmprinters()
    try:
        if file:
            file.parent.mkdir(parents=True, exist_ok=True)
            _write(file, _object(portable_code(), llvm.get_process_triple(), model=""))
        else:
            _build_all()
    except (BuildError, OSError) as error:
        sys.exit(str(error))


def _build_all() -> None:
    linker = find_linker()
    code = portable_code()
    _write(MODULE, wasm_module(code, linker))
    for target in TARGETS:
        _write(target.file, _object(code, target.triple, target.processor.model))


def _object(code: str, triple: str, model: str) -> bytes:
    machine = llvm.Target.from_triple(triple).create_target_machine(cpu=model, opt=3, jit=True)
    return compiled(module_for(machine, code), machine) + sources_digest()


def _write(file: Path, content: bytes) -> None:
    draft = file.with_suffix(f".{os.getpid()}")  # as another process may be loading it
    draft.write_bytes(content)
    draft.replace(file)
    print(f"{file.name}: {len(content):,} bytes")


if __name__ == "__main__":
    main()
