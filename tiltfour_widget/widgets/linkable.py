"""The base of the small widgets, whose traits the browser may write too, as `jslink` does."""

import logging
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, ClassVar

import ipywidgets
import msgspec
import traitlets

from ..rules.history import History
from ..rules.position import Position
from ..support.data import Data
from ..support.printing import printable
from .game_traits import GAME_TRAITS, Edit, GameTraits, moves_trait, start_trait

_AS_TEXT = {
    "to_json": lambda position, _: str(position),
    "from_json": lambda text, _: Position.parse(text),
}
_SMALLEST_SIZE, _LARGEST_SIZE = 120, 2000

log = logging.getLogger("tiltfour_widget")


def size_trait() -> Any:
    """A width in pixels."""
    return traitlets.Int(240, min=_SMALLEST_SIZE, max=_LARGEST_SIZE).tag(sync=True)


class LinkableGame(GameTraits, ipywidgets.ValueWidget):  # type: ignore[misc]
    """It needs no engine and stores nothing. `value` is `position`, under the name that
    `interact` looks for. Before `__init__`, set `_esm` and all but the traits that `_describe`
    reads. Any change of a trait draws it anew.
    """

    # These are sent together with the snapshot, before any observer runs.
    _sent_with_snapshot: ClassVar[tuple[str, ...]] = GAME_TRAITS
    _owned_by_python: ClassVar[tuple[str, ...]] = ("snapshot",)

    snapshot = traitlets.Dict(read_only=True).tag(sync=True, echo_update=False)
    start = start_trait().tag(sync=True, **_AS_TEXT)
    moves = moves_trait().tag(sync=True)
    position = start_trait().tag(sync=True, **_AS_TEXT)
    value = start_trait()
    description = ""  # `interact` reads it in ipywidgets 7

    def __init__(self, history: History, **kwargs: Any) -> None:
        assigned = {name: kwargs.pop(name) for name in self._game_values(history) if name in kwargs}
        self._lock = threading.RLock()
        self._history = history
        self._problem: str | None = None  # with what the browser last asked for
        super().__init__(history, **kwargs)
        for name, value in assigned.items():
            setattr(self, name, value)

    @traitlets.default("snapshot")
    def _first_snapshot(self) -> Any:
        return msgspec.to_builtins(self._describe())

    def notify_change(self, change: Any) -> None:
        # Before the observers, which may take a while.
        if self.comm and change["name"] in self.keys and change["name"] not in self._announced:
            self._problem = None
            self._redraw()
        super().notify_change(change)

    def _describe(self) -> Data:
        """The `snapshot` trait. It should show `_problem`."""
        raise NotImplementedError

    def _game_values(self, history: History) -> dict[str, object]:
        return super()._game_values(history) | {"value": history.position}

    def _edit(self, change: Edit) -> None:
        with self._lock:
            self._show(change(self._history))

    def _show(self, history: History) -> None:
        """Call it under the lock."""
        self._history, self._problem = history, None
        values = self._game_values(history)
        changed = [name for name in self._sent_with_snapshot if values[name] != getattr(self, name)]
        self._trait_values.update(values)
        # What the browser has just written is not sent back: it may have moved on since.
        with self.hold_sync():
            for name in changed:
                super()._should_send_property(name, values[name])  # which lists it for sending
            self._redraw()
        if not self._announcing:
            self._announce()

    def _redraw(self) -> None:
        with self._lock:
            # Not through `set_trait`, as traitlets may be holding notifications back.
            snapshot = msgspec.to_builtins(self._describe())
            if snapshot != self.snapshot:
                self._trait_values["snapshot"] = snapshot
                if self._should_send_property("snapshot", snapshot):
                    self.send_state("snapshot")

    def _should_send_property(self, key: str, value: object) -> bool:
        return key not in self._sent_with_snapshot and super()._should_send_property(key, value)

    def set_state(self, sync_data: dict[str, Any]) -> None:
        with self._lock, self._showing_errors():
            owned = sync_data.keys() & {*self._owned_by_python}
            if owned:  # `read_only` does not stop a view from writing them
                self.send_state(owned)
            super().set_state({name: sync_data[name] for name in sync_data if name not in owned})

    @contextmanager
    def _showing_errors(self) -> Iterator[None]:
        """Around what a view has asked for, as an error there would show nowhere."""
        try:
            yield
        except Exception as error:
            log.exception("What a view asked for failed")
            self._problem = printable(f"{type(error).__name__}: {error!s:.300}")
        finally:
            self._redraw()
