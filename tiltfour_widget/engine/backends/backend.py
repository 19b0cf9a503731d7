"""What runs the kernels: their calls, and the memory that they can reach."""

import threading
from collections.abc import Callable, Hashable, Sequence
from typing import Any, NamedTuple, Protocol

# Held while the kernels load or the shared table is made. A fork waits for it.
setting_up = threading.Lock()


class EngineUnavailableError(RuntimeError):
    """The kernels cannot be loaded in this process."""


class Words(Protocol):
    """Signed 64-bit integers."""

    def __getitem__(self, index: int, /) -> int: ...

    def __setitem__(self, index: int, word: int, /) -> None: ...


class Memory(Protocol):
    """It starts at a multiple of 64 bytes, and lasts as long as this object."""

    @property
    def address(self) -> int:
        """As the kernels see it."""

    @property
    def words(self) -> Words: ...

    def zero(self, first_byte: int, size: int) -> None: ...

    def write(self, data: bytes) -> None:
        """From its start."""

    def extend(self, size: int) -> bool:
        """Add bytes of any value up to this size, unless it would have to move. As `allocate`."""


class Kernels(NamedTuple):
    """The functions of these names in `kernels/`. They take and give 64-bit integers."""

    ask: Callable[[int, int, int, int, int], int]
    forecast: Callable[[int, int, int, int, int], int]
    score: Callable[[int, int, int, int, int, int, int], int]
    grow: Callable[[int, int, int, int], int]
    advance: Callable[[int, int, int, int, int, int, int], int]
    observe: Callable[[int, int, int, int, int], int]


class Backend(Hashable, Protocol):
    def load(self) -> Kernels:
        """Only the first call does any work. Raises `EngineUnavailableError`."""

    def bearable_megabytes(self) -> float:
        """For a table, on this device."""

    def allocate(self, size: int, needs_zeros: bool = True) -> Memory:
        """`size` is in bytes, and a multiple of 8. Raises `MemoryError` if there is no room."""

    def call_on(self, kernel: Callable[..., int], arrays: Sequence[Any], *words: int) -> None:
        """The kernel gets the addresses of numpy's `arrays`, which it may change, then `words`."""
