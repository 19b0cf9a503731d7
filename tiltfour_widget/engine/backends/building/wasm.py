"""Compiles the kernels to WebAssembly, which is one more of LLVM's targets."""

import os
import re
import subprocess
import tempfile
from pathlib import Path

import llvmlite.binding as llvm

from ..backend import Kernels
from ..kernel_sources import sources_digest
from .portable import BuildError, compiled, keep_only, module_for

_TRIPLE = "wasm32-unknown-unknown"
_FEATURES = "+simd128,+bulk-memory,+bulk-memory-opt,+sign-ext"  # whatever has SIMD has the others
_STACK_BYTES = 1 << 18
_RUNTIME = Path(__file__).with_name("runtime.ll")
_EXPORTS = (*Kernels._fields, "load", "store", "zero")


def wasm_module(portable: str, linker: Path) -> bytes:
    code = _object_code(portable)
    with tempfile.TemporaryDirectory() as folder:
        source, module = Path(folder, "kernels.o"), Path(folder, "kernels.wasm")
        source.write_bytes(code)
        command = [str(linker), "--no-entry", "--strip-all", "--stack-first"]
        command += ["-z", f"stack-size={_STACK_BYTES}", *(f"--export={name}" for name in _EXPORTS)]
        done = subprocess.run([*command, source, "-o", module], capture_output=True, text=True)
        if done.returncode:
            raise BuildError(f"{linker} failed: {done.stderr.strip()}")
        return module.read_bytes() + _sources_section()


def find_linker() -> Path:
    """`wasm-ld`, or else the newest such as `wasm-ld-19`."""
    found: dict[float, Path] = {}
    for folder in os.get_exec_path():
        for path in Path(folder).glob("wasm-ld*"):
            name = re.fullmatch(r"wasm-ld(?:-(\d+))?(?:\.exe)?", path.name)
            if name and os.access(path, os.X_OK):
                found.setdefault(float(name[1] or "inf"), path)
    if not found:
        raise BuildError("there is no wasm-ld on PATH: install LLVM's linker, the package 'lld'")
    return found[max(found)]


def _object_code(portable: str) -> bytes:
    target = llvm.Target.from_triple(_TRIPLE)
    machine = target.create_target_machine(cpu="mvp", features=_FEATURES, opt=3, reloc="static")
    module = module_for(machine, portable.replace("@llvm.prefetch.p0", "@prefetch"))
    runtime = _RUNTIME.read_text(encoding="utf-8")
    for name in Kernels._fields:
        kernel = module.get_function(name)
        kernel.name = f"wide_{name}"
        runtime += _in_halves(name, len([*kernel.arguments]))
    module.link_in(module_for(machine, runtime))
    keep_only(module, _EXPORTS)
    return compiled(module, machine)


def _in_halves(name: str, count: int) -> str:
    """A function that takes each argument in two halves, and gives an answer of 32 bits.

    A 64-bit argument must be a BigInt, and Pyodide makes one only of a large number.
    """
    numbers = range(count)
    halves = [f"i32 %high{number}, i32 %low{number}" for number in numbers]
    joins = "\n".join(f"%word{number} = call i64 @join({halves[number]})" for number in numbers)
    words = ", ".join(f"i64 %word{number}" for number in numbers)
    return f"""
        declare i64 @wide_{name}({words})
        define i32 @{name}({", ".join(halves)}) {{
          {joins}
          %wide = call i64 @wide_{name}({words})
          %answer = trunc i64 %wide to i32
          ret i32 %answer
        }}"""


def _sources_section() -> bytes:
    """A custom section, which a browser passes over."""
    content = b"\x07sources" + sources_digest()
    return bytes([0, len(content)]) + content
