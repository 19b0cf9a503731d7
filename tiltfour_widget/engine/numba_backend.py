"""The kernels as machine code, working on this process's own memory."""

import ctypes
import math
import mmap
from collections.abc import Callable
from contextlib import suppress
from functools import cached_property

from . import loader
from .backend import Backend, Words

_CACHE_LINE, _HUGE_PAGE = 64, 2 << 20


class _ProcessMemory:
    def __init__(self, size: int, needs_zeros: bool = True) -> None:
        is_huge = size >= _HUGE_PAGE
        buffer = _map(size + _HUGE_PAGE) if is_huge else bytearray(size + _CACHE_LINE)
        start = ctypes.addressof(ctypes.c_char.from_buffer(buffer))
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


def _map(size: int) -> mmap.mmap:
    try:
        pages = mmap.mmap(-1, size, access=mmap.ACCESS_COPY)
    except OSError as error:
        raise MemoryError(str(error)) from error
    with suppress(AttributeError, OSError):  # only Linux has huge pages for the asking
        pages.madvise(mmap.MADV_HUGEPAGE)
    return pages


class _NumbaBackend:
    allocate = staticmethod(_ProcessMemory)
    load = staticmethod(loader.loading)
    warm_up = staticmethod(loader.warm_up)
    is_loaded = staticmethod(loader.is_loaded)
    is_loading = staticmethod(loader.is_loading)
    is_compiling = staticmethod(loader.is_compiling)
    watch = staticmethod(loader.watch)

    @cached_property
    def ask(self) -> Callable[[int, int, int, int, int], int]:
        from .kernels.proof import ask

        return ask

    @cached_property
    def forecast(self) -> Callable[[int, int, int, int, int], int]:
        from .kernels.proof import forecast

        return forecast

    @cached_property
    def score(self) -> Callable[[int, int, int, int, int, int, int], int]:
        from .kernels.heuristic import score

        return score

    @cached_property
    def grow(self) -> Callable[[int, int, int, int], int]:
        from .kernels.growth import grow

        return grow

    def bearable_megabytes(self) -> float:
        return math.inf


NUMBA: Backend = _NumbaBackend()
