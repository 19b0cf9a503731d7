"""The kernels as machine code, working on this process's own memory."""

import ctypes
import math
import mmap
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import Any

from ..backend import Kernels, Words, setting_up
from .loading import kernels_in, object_for_this_machine

_CACHE_LINE, _HUGE_PAGE = 64, 2 << 20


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
