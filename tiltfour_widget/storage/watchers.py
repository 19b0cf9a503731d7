"""Tells the widgets of one process what the others have saved."""

import threading
import weakref
from collections.abc import Callable
from typing import Generic, TypeVar

Owner = TypeVar("Owner")


class Watchers(Generic[Owner]):
    """It keeps neither an owner nor a method's object alive."""

    def __init__(self) -> None:
        self._all: list[tuple[weakref.ref[Owner], weakref.WeakMethod[Callable[[], None]]]] = []
        self._lock = threading.Lock()

    def add(self, owner: Owner, method: Callable[[], None]) -> None:
        with self._lock:
            self._all = [each for each in self._all if each[0]() and each[1]()]
            self._all.append((weakref.ref(owner), weakref.WeakMethod(method)))

    def tell(self, is_concerned: Callable[[Owner], bool]) -> None:
        with self._lock:
            alive = [(owner(), method()) for owner, method in self._all]
        for owner, method in alive:
            if owner and method and is_concerned(owner):
                method()
