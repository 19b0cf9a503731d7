"""The browser engine's allocator. `in_browser/test_engine.py` runs the module itself."""

import random

import pytest

from tiltfour_widget.engine.backends.wasm.backend import PAGE_BYTES, Heap


@pytest.mark.parametrize("seed", range(5))
def test_the_heap_gives_separate_blocks_of_zeros_even_after_a_refusal(seed):
    rng, memory, blocks, refusals = random.Random(seed), bytearray(PAGE_BYTES), {}, 0

    def add_pages(pages):
        if len(memory) + pages * PAGE_BYTES > 12 * PAGE_BYTES:
            raise MemoryError
        memory.extend(bytes(pages * PAGE_BYTES))

    def zero(address, size):
        memory[address : address + size] = bytes(size)

    def fill(address, old_size, size):
        assert memory[address + old_size : address + size] == bytes(size - old_size)
        memory[address + old_size : address + size] = b"x" * (size - old_size)
        blocks[address] = size

    heap = Heap(PAGE_BYTES, add_pages, zero)
    for _ in range(400):
        action = rng.choice(["take", "take", "extend", "free"]) if blocks else "take"
        address, size = rng.choice([*blocks] or [0]), 8 * rng.randint(1, 20_000)
        try:
            if action == "take":
                fill(address := heap.take(size), 0, size)
                assert address in range(PAGE_BYTES, len(memory), 64)
            elif action == "free":
                assert memory[address : address + blocks[address]] == b"x" * blocks.pop(address)
                heap.free(address)
            elif heap.extend(address, blocks[address] + size):
                zero(address + blocks[address], size)
                fill(address, blocks[address], blocks[address] + size)
        except MemoryError:
            refusals += 1
    assert refusals
    for address in blocks:
        heap.free(address)
    assert heap.take(11 * PAGE_BYTES) == PAGE_BYTES
