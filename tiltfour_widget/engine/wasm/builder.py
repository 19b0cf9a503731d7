"""Compiles the kernels to WebAssembly: numba writes LLVM's code, and LLVM has that target too."""

import os
import re
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any

from .module_file import sources_section

_TRIPLE = "wasm32-unknown-unknown"
_FEATURES = "+simd128,+bulk-memory,+bulk-memory-opt,+sign-ext"  # whatever has SIMD has the others
_STACK_BYTES = 1 << 18
_RUNTIME = Path(__file__).with_name("runtime.ll")
_RUNTIME_EXPORTS = ("load", "store", "zero")
# numba must not tune the code for this machine's processor.
_NUMBA_SETTINGS = {"NUMBA_CPU_NAME": "generic", "NUMBA_CPU_FEATURES": "", "NUMBA_OPT": "0"}


class BuildError(Exception):
    pass


def build() -> bytes:
    """The module. It sets numba up for this job alone, so it needs a process of its own."""
    linker = find_linker()
    code, exports = _object_code()
    with tempfile.TemporaryDirectory() as folder:
        source, module = Path(folder, "kernels.o"), Path(folder, "kernels.wasm")
        source.write_bytes(code)
        command = [str(linker), "--no-entry", "--strip-all", "--stack-first"]
        command += ["-z", f"stack-size={_STACK_BYTES}", *(f"--export={name}" for name in exports)]
        done = subprocess.run([*command, source, "-o", module], capture_output=True, text=True)
        if done.returncode:
            raise BuildError(f"{linker} failed: {done.stderr.strip()}")
        return module.read_bytes() + sources_section()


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


def _object_code() -> tuple[bytes, list[str]]:
    """And the names to export."""
    kernels = _kernels()
    import llvmlite.binding as llvm

    llvm.initialize_all_targets()
    llvm.initialize_all_asmprinters()
    target = llvm.Target.from_triple(_TRIPLE)
    machine = target.create_target_machine(cpu="mvp", features=_FEATURES, opt=3, reloc="static")

    def parsed(text: str) -> Any:
        text = re.sub(r"^target (datalayout|triple) = .*", "", text, flags=re.MULTILINE)
        text = text.replace("@llvm.prefetch.p0", "@prefetch")
        heading = f'target datalayout = "{machine.target_data}"\ntarget triple = "{_TRIPLE}"\n'
        return llvm.parse_assembly(heading + text)

    module = parsed(_RUNTIME.read_text(encoding="utf-8"))
    for name, kernel in kernels.items():
        module.link_in(parsed(kernel.inspect_llvm(kernel.signatures[0]) + _export(name, kernel)))
    # What is internal and unused goes, and with it every reference to CPython.
    exports = [*kernels, *_RUNTIME_EXPORTS]
    for value in *module.functions, *module.global_variables:
        if not value.is_declaration and value.name not in exports:
            value.linkage = "internal"
    module.verify()
    passes = llvm.create_pass_builder(machine, llvm.create_pipeline_tuning_options(speed_level=3))
    passes.getModulePassManager().run(module, passes)
    return machine.emit_object(module), exports


def _kernels() -> dict[str, Any]:
    """Compiled afresh, as only `loader` turns the cache on."""
    if "numba" in sys.modules:
        raise BuildError("numba is loaded already, and set up for this machine")
    for name in [name for name in os.environ if name.startswith("NUMBA_")]:
        del os.environ[name]
    os.environ.update(_NUMBA_SETTINGS)
    from ..kernels import growth, heuristic, proof

    return {
        "ask": proof.ask,
        "forecast": proof.forecast,
        "score": heuristic.score,
        "grow": growth.grow,
    }


def _export(name: str, kernel: Any) -> str:
    """A function that takes each argument in two halves, and gives an answer of 32 bits.

    A 64-bit argument must be a BigInt, and Pyodide makes one only of a large number.
    """
    (signature,) = kernel.signatures
    numbers = range(len(signature))
    halves = [f"i32 %high{number}, i32 %low{number}" for number in numbers]
    joins = "\n".join(f"%word{number} = call i64 @join({halves[number]})" for number in numbers)
    words = ", ".join(f"i64 %word{number}" for number in numbers)
    inner = kernel.overloads[signature].fndesc.mangled_name
    return f"""
        declare i64 @join(i32, i32)
        define i32 @{name}({", ".join(halves)}) {{
          %result = alloca i64
          %error = alloca ptr
          {joins}
          call i32 @{inner}(ptr %result, ptr %error, {words})
          %wide = load i64, ptr %result
          %answer = trunc i64 %wide to i32
          ret i32 %answer
        }}"""
