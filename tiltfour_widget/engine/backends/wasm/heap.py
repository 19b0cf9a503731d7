"""Hands out parts of a memory that can grow and never shrinks."""

from collections.abc import Callable

PAGE_BYTES = 1 << 16
_ALIGNMENT = 64


class Heap:
    """It gives the lowest gap that fits, so that the top stays free for a block that grows.

    `start` is a multiple of `PAGE_BYTES`, and the end of the memory so far. `add_pages` raises
    `MemoryError` if it cannot. `zero` takes an address and a size.
    """

    def __init__(
        self, start: int, add_pages: Callable[[int], None], zero: Callable[[int, int], None]
    ) -> None:
        self._start = self._end = start
        self._add_pages, self._zero = add_pages, zero
        self._blocks: dict[int, int] = {}  # from a block's address to its end

    def take(self, size: int, needs_zeros: bool = True) -> int:
        """The address of so many bytes."""
        address = self._start
        for start, end in sorted(self._blocks.copy().items()):  # a finalizer may call `free`
            if start - address >= size:
                break
            address = end
        used_before = min(size, self._end - address)  # new pages come as zeros
        self._reserve(address, size)
        if needs_zeros:
            self._zero(address, used_before)
        return address

    def extend(self, address: int, size: int) -> bool:
        """Give a block this size, and clear nothing. False if another block is in the way."""
        if any(address < start < address + size for start in self._blocks.copy()):
            return False
        self._reserve(address, size)
        return True

    def free(self, address: int) -> None:
        del self._blocks[address]

    def _reserve(self, address: int, size: int) -> None:
        end = address + size + -size % _ALIGNMENT
        if end > self._end:
            pages = -((self._end - end) // PAGE_BYTES)
            self._add_pages(pages)
            self._end += pages * PAGE_BYTES
        self._blocks[address] = end
