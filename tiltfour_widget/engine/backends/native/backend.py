"""The kernels as an object file, which llvmlite links into this process."""

import ctypes
import math
import mmap
import subprocess
import sys
from collections.abc import Callable, Sequence
from contextlib import suppress
from importlib.util import find_spec
from pathlib import Path
from typing import Any, get_args

from ....support.host import cache_folder
from ..backend import EngineUnavailableError, Kernels, Words, setting_up
from ..kernel_sources import BUILD_COMMAND, sources_digest
from .targets import fitting

_CACHE_LINE, _HUGE_PAGE = 64, 2 << 20


def this_processor() -> tuple[str, set[str]]:
    """Its architecture, and the features that this process may use."""
    import llvmlite.binding as llvm

    architecture = llvm.get_process_triple().partition("-")[0].replace("arm64", "aarch64")
    features = llvm.get_host_cpu_features() if architecture == "x86_64" else {}
    return architecture, {name for name, is_present in features.items() if is_present}


def object_for_this_machine() -> Path:
    architecture, features = this_processor()
    if targets := fitting(sys.platform, architecture, features):
        return targets[0].file
    file = cache_folder() / f"{sys.platform}-{architecture}-{sources_digest()[:16].decode()}.o"
    if file.exists():
        return file
    advice = (
        f"no engine is shipped for this {architecture} processor on {sys.platform}. To have one "
        "compiled, install this package's extra 'compile': pip install \".[compile]\" in a clone."
    )
    if not find_spec("numba"):
        raise EngineUnavailableError(advice)
    command = [sys.executable, *BUILD_COMMAND.split()[1:], "--this-machine", str(file)]
    done = subprocess.run(command, capture_output=True, text=True, errors="replace")
    if done.returncode:  # perhaps with a numba that is older than the extra's
        raise EngineUnavailableError(f"{advice} The compile failed:\n{done.stderr[-500:]}")
    return file


def kernels_in(file: Path) -> Kernels:
    """ctypes releases the GIL while one of them runs."""
    import llvmlite.binding as llvm

    llvm.initialize_native_target()
    llvm.initialize_native_asmprinter()
    machine = llvm.Target.from_triple(llvm.get_process_triple()).create_target_machine(jit=True)
    linker = llvm.create_mcjit_compiler(llvm.parse_assembly(""), machine)
    linker.add_object_file(llvm.ObjectFileRef.from_data(file.read_bytes()))
    linker.finalize_object()
    functions = []
    for name, kind in Kernels.__annotations__.items():
        function = ctypes.CFUNCTYPE(ctypes.c_int64, *[ctypes.c_int64] * len(get_args(kind)[0]))
        functions.append(function(linker.get_function_address(name)))
    linker.detach()  # so that the code is never freed under a thread that is running it
    return Kernels(*functions)


class _ProcessMemory:
    def __init__(self, size: int, needs_zeros: bool = True) -> None:
        is_huge = size >= _HUGE_PAGE
        buffer = _map(size + _HUGE_PAGE) if is_huge else bytearray(size + _CACHE_LINE)
        start = _address_of(buffer)
        # A table's short header goes before the first huge page, so that its near part fills one.
        skip = -(start + size % mmap.PAGESIZE) % _HUGE_PAGE if is_huge else -start % _CACHE_LINE
        self.address = start + skip
        self.words: Words = memoryview(buffer)[skip : skip + size].cast("q")

    def zero(self, first_byte: int, size: int) -> None:
        ctypes.memset(self.address + first_byte, 0, size)

    def write(self, data: bytes) -> None:
        ctypes.memmove(self.address, data, len(data))

    def extend(self, size: int) -> bool:
        return False


def _address_of(buffer: Any) -> int:
    return ctypes.addressof(ctypes.c_char.from_buffer(buffer))


def _map(size: int) -> mmap.mmap:
    try:
        pages = mmap.mmap(-1, size, access=mmap.ACCESS_COPY)
    except OSError as error:
        raise MemoryError(str(error)) from error
    with suppress(AttributeError, OSError):  # only Linux has huge pages for the asking
        pages.madvise(mmap.MADV_HUGEPAGE)
    return pages


class NativeBackend:
    allocate = staticmethod(_ProcessMemory)
    _kernels: Kernels | None = None

    def load(self) -> Kernels:
        if not self._kernels:
            with setting_up:
                self._kernels = self._kernels or kernels_in(object_for_this_machine())
        return self._kernels

    def bearable_megabytes(self) -> float:
        return math.inf

    def call_on(self, kernel: Callable[..., int], arrays: Sequence[Any], *words: int) -> None:
        kernel(*map(_address_of, arrays), *words)
