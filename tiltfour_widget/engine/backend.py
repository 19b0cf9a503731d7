"""What runs the kernels: their calls, the memory that they can reach, and their loading."""

from collections.abc import Callable, Hashable
from typing import Protocol

from ..support.steps import Steps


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


class Backend(Hashable, Protocol):
    """The engine calls the kernels and `allocate` only after `load` has finished."""

    @property
    def ask(self) -> Callable[[int, int, int, int, int], int]:
        """`kernels.proof.ask`"""

    @property
    def forecast(self) -> Callable[[int, int, int, int, int], int]:
        """`kernels.proof.forecast`"""

    @property
    def score(self) -> Callable[[int, int, int, int, int, int, int], int]:
        """`kernels.heuristic.score`"""

    @property
    def grow(self) -> Callable[[int, int, int, int], int]:
        """`kernels.growth.grow`"""

    def bearable_megabytes(self) -> float:
        """For a table, on this device."""

    def allocate(self, size: int, needs_zeros: bool = True) -> Memory:
        """`size` is in bytes, and a multiple of 8. Raises `MemoryError` if there is no room."""

    def load(self, has_threads: bool) -> Steps[None]: ...

    def warm_up(self) -> None:
        """Start loading on another thread."""

    def is_loaded(self) -> bool: ...

    def is_loading(self) -> bool: ...

    def is_compiling(self) -> bool: ...

    def watch(self, method: Callable[[], None]) -> None:
        """As `Engine.watch`."""
