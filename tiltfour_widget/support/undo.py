"""The states that Undo and Redo lead to."""

from collections import deque
from collections.abc import Callable
from typing import Generic, TypeVar

State = TypeVar("State")
_DEPTH = 500


class UndoStack(Generic[State]):
    def __init__(self, swap: Callable[[State], State]) -> None:
        """`swap` puts a state in place, and returns the one that it replaced."""
        self._swap = swap
        self._earlier: deque[State] = deque(maxlen=_DEPTH)
        self._later: list[State] = []

    @property
    def can_undo(self) -> bool:
        return bool(self._earlier)

    @property
    def can_redo(self) -> bool:
        return bool(self._later)

    def remember(self, before: State) -> None:
        self._earlier.append(before)
        self._later.clear()

    def undo(self) -> None:
        if self._earlier:
            self._later.append(self._swap(self._earlier.pop()))

    def redo(self) -> None:
        if self._later:
            self._earlier.append(self._swap(self._later.pop()))
