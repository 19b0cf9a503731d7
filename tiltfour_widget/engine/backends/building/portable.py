"""The kernels as one module of LLVM's code that suits any processor."""

import os
import re
import sys
from collections.abc import Collection
from typing import Any

import llvmlite.binding as llvm

from ..backend import Kernels

# numba must not tune the code for this machine's processor.
_NUMBA_SETTINGS = {"NUMBA_CPU_NAME": "generic", "NUMBA_CPU_FEATURES": "", "NUMBA_OPT": "0"}


class BuildError(Exception):
    pass


def portable_code() -> str:
    """It sets numba up for this job alone, so it needs a process of its own."""
    if "numba" in sys.modules:
        raise BuildError("numba is loaded already, and set up for this machine")
    for name in [name for name in os.environ if name.startswith("NUMBA_")]:
        del os.environ[name]
    os.environ.update(_NUMBA_SETTINGS)
    from ...kernels import growth, heuristic, proof, stepping

    kernels = Kernels(
        proof.ask, proof.forecast, heuristic.score, growth.grow, stepping.advance, stepping.observe
    )
    module = llvm.parse_assembly("")
    for name, kernel in kernels._asdict().items():
        text = kernel.inspect_llvm(kernel.signatures[0]) + _export(name, kernel)
        module.link_in(llvm.parse_assembly(_without_target(text)))
    # What is internal and unused goes, and with it every reference to CPython.
    keep_only(module, Kernels._fields)
    passes = llvm.create_new_module_pass_manager()
    passes.add_global_dead_code_eliminate_pass()
    passes.run(module, _pass_builder(llvm.Target.from_default_triple().create_target_machine()))
    return _without_target(str(module))


def module_for(machine: Any, code: str) -> Any:
    heading = f'target datalayout = "{machine.target_data}"\ntarget triple = "{machine.triple}"\n'
    return llvm.parse_assembly(heading + code)


def keep_only(module: Any, exports: Collection[str]) -> None:
    for value in *module.functions, *module.global_variables:
        if not value.is_declaration and value.name not in exports:
            value.linkage = "internal"


def compiled(module: Any, machine: Any) -> bytes:
    module.verify()
    passes = _pass_builder(machine)
    passes.getModulePassManager().run(module, passes)
    return bytes(machine.emit_object(module))


def _pass_builder(machine: Any) -> Any:
    options = llvm.create_pipeline_tuning_options(speed_level=3)
    options.slp_vectorization = False
    return llvm.create_pass_builder(machine, options)


def _without_target(code: str) -> str:
    return re.sub(r"^target (datalayout|triple) = .*", "", code, flags=re.MULTILINE)


def _export(name: str, kernel: Any) -> str:
    """A function as C would call it. numba's own gives its result through a pointer."""
    (signature,) = kernel.signatures
    words = ", ".join(f"i64 %word{number}" for number in range(len(signature)))
    inner = kernel.overloads[signature].fndesc.mangled_name
    return f"""
        define i64 @{name}({words}) {{
          %result = alloca i64
          %error = alloca ptr
          call i32 @{inner}(ptr %result, ptr %error, {words})
          %answer = load i64, ptr %result
          ret i64 %answer
        }}"""
