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

    def take(self, size: int) -> int:
        """The address of so many zero bytes."""
        address = self._start
        for start, end in sorted(self._blocks.copy().items()):  # a finalizer may call `free`
            if start - address >= size:
                break
            address = end
        self._blocks[address] = self._clear(address, address + size)
        return address

    def extend(self, address: int, size: int) -> bool:
        """Add zeros to a block until it has this size. False if another block is in the way."""
        if any(address < start < address + size for start in self._blocks.copy()):
            return False
        self._blocks[address] = self._clear(self._blocks[address], address + size)
        return True

    def free(self, address: int) -> None:
        del self._blocks[address]

    def _clear(self, start: int, end: int) -> int:
        """Gives the end, rounded up."""
        end += -end % _ALIGNMENT
        used_before = min(end, self._end)  # new pages come as zeros
        if end > self._end:
            pages = -((self._end - end) // PAGE_BYTES)
            self._add_pages(pages)
            self._end += pages * PAGE_BYTES
        self._zero(start, used_before - start)
        return end
