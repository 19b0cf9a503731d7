"""Runs the shipped module from Pyodide. The module has a memory of its own, apart from Python's."""

import gc
from collections.abc import Callable, Sequence
from functools import cached_property
from pathlib import Path
from typing import Any

from ..backend import EngineUnavailableError, Kernels, Words

MODULE = Path(__file__).with_name("kernels.wasm")
PAGE_BYTES = 1 << 16

_ALIGNMENT = 64
_MEGABYTES_PER_GIGABYTE = 32  # of the device's memory
_LOW_HALF = (1 << 32) - 1
# The smallest module with a vector instruction: one function, which gives a vector of zeros.
_SIMD_PROBE = bytes.fromhex("0061736d01000000 0105016000017b 03020100 0a080106004100fd0f0b")


class Heap:
    """Hands out parts of a memory that can grow and never shrinks.

    It gives the lowest gap that fits, so that the top stays free for a block that grows.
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


class _Instance:
    def __init__(self) -> None:
        exports = _instantiate().exports
        self.kernels = Kernels(*(_in_halves(getattr(exports, name)) for name in Kernels._fields))
        self.load, self.store, self.zero = exports.load, exports.store, exports.zero
        self.memory = exports.memory
        self.heap = Heap(self.memory.buffer.byteLength, self._add_pages, self.zero)

    def _add_pages(self, pages: int) -> None:
        from pyodide.ffi import JsException

        try:
            self.memory.grow(pages)
        except JsException as error:
            megabytes = pages * PAGE_BYTES / (1 << 20)
            raise MemoryError(
                f"the browser refused the engine {megabytes:,.1f} MiB more memory"
            ) from error


def _instantiate() -> Any:
    from pyodide.ffi import JsException, to_js

    import js

    if not js.WebAssembly.validate(to_js(_SIMD_PROBE)):
        raise EngineUnavailableError(
            "the engine needs WebAssembly SIMD, which this browser lacks. "
            "Chrome 91, Firefox 89, Safari 16.4 and later versions have it."
        )
    try:
        return js.WebAssembly.Instance.new(js.WebAssembly.Module.new(to_js(MODULE.read_bytes())))
    except (JsException, OSError) as error:
        raise EngineUnavailableError(f"the engine could not be loaded: {error}") from error


def _in_halves(export: Callable[..., int]) -> Callable[..., int]:
    """See `building.wasm`."""

    def kernel(*words: int) -> int:
        return export(*[half for word in words for half in (word >> 32, word & _LOW_HALF)])

    return kernel


class _Block:
    def __init__(self, instance: _Instance, address: int) -> None:
        self._instance = instance
        self.address = address

    def __del__(self) -> None:
        self._instance.heap.free(self.address)

    @property
    def words(self) -> Words:
        return self

    def __getitem__(self, index: int) -> int:
        return int(self._instance.load(self.address + 8 * index))

    def __setitem__(self, index: int, word: int) -> None:
        self._instance.store(self.address + 8 * index, word >> 32, word & _LOW_HALF)

    def zero(self, first_byte: int, size: int) -> None:
        self._instance.zero(self.address + first_byte, size)

    def write(self, data: bytes) -> None:
        self._bytes(len(data)).assign(data)

    def read_into(self, buffer: Any) -> None:
        self._bytes(len(buffer)).assign_to(buffer)

    def _bytes(self, count: int) -> Any:
        import js

        return js.Uint8Array.new(self._instance.memory.buffer, self.address, count)

    def extend(self, size: int) -> bool:
        return self._instance.heap.extend(self.address, size)


class WasmBackend:
    @cached_property
    def _instance(self) -> _Instance:
        return _Instance()

    def load(self) -> Kernels:
        return self._instance.kernels

    def bearable_megabytes(self) -> float:
        import js

        # Only Chromium tells the device's memory. Any other browser may be on a phone.
        return (getattr(js.navigator, "deviceMemory", None) or 4) * _MEGABYTES_PER_GIGABYTE

    def allocate(self, size: int, needs_zeros: bool = True) -> _Block:
        try:
            address = self._instance.heap.take(size, needs_zeros)
        except MemoryError:
            gc.collect()  # a closed widget may still hold some
            address = self._instance.heap.take(size, needs_zeros)
        return _Block(self._instance, address)

    def call_on(self, kernel: Callable[..., int], arrays: Sequence[Any], *words: int) -> None:
        """The kernel cannot reach Python's memory, so it works on copies."""
        contents = [array.reshape(-1).view("uint8") for array in arrays]
        blocks = [self.allocate(len(each) + -len(each) % 8, needs_zeros=False) for each in contents]
        for block, content in zip(blocks, contents, strict=True):
            block.write(content)
        kernel(*(block.address for block in blocks), *words)
        for block, content in zip(blocks, contents, strict=True):
            block.read_into(content)
