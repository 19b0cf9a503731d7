"""The bridge between a session and anywidget."""

from collections.abc import Callable
from contextlib import suppress
from typing import TYPE_CHECKING, Any, Generic, TypeVar

import anywidget
import msgspec
import traitlets

from ..modes.session import Session, Update
from ..rules.history import History
from ..rules.position import Position
from ..rules.text import advise_quotes
from . import front_end
from .late_output import LateOutput

_SYNCED = ("snapshot", "catalog")
_GAME_TRAITS = ("start", "position", "moves")
T = TypeVar("T")


if TYPE_CHECKING:
    _TraitType = traitlets.TraitType[T, T]
else:  # Colab's traitlets cannot subscript it

    class _TraitType(traitlets.TraitType, Generic[T]):
        pass


class _GameTrait(_TraitType[T]):
    """A view of the game. Assigning to it edits the game, which then updates every view."""

    def __init__(self, kind: type[T], edit: Callable[[History, T], History]) -> None:
        super().__init__()
        self._kind = kind
        self._edit = edit

    def set(self, obj: Any, value: T) -> None:
        if not isinstance(value, self._kind):
            raise traitlets.TraitError(
                f"{self.name} must be a {self._kind.__name__}, not {type(value).__name__}"
                + (advise_quotes(value) if self._kind is str else "")
            )
        obj._session.edit(lambda history: self._edit(history, value))


class GameWidget(anywidget.AnyWidget):  # type: ignore[misc]
    """A board whose `start`, `moves` and `position` can be read, assigned and observed."""

    # ipywidgets 7 defines this, and IPython would call it instead of `_repr_mimebundle_`.
    _ipython_display_ = None

    snapshot = traitlets.Dict(read_only=True).tag(sync=True)
    catalog = traitlets.Dict(read_only=True).tag(sync=True)

    start = _GameTrait(Position, lambda _, start: History.of(start))
    moves = _GameTrait(str, lambda history, moves: History.of(history.start, moves))
    position = _GameTrait(Position, lambda _, position: History.of(position))

    def __init__(self, session: Session, **kwargs: Any) -> None:
        if unknown := kwargs.keys() - {*self.class_trait_names()}:
            raise TypeError(f"{type(self).__name__}() has no argument {min(unknown)!r}")
        assigned = {name: kwargs.pop(name) for name in _GAME_TRAITS if name in kwargs}
        self._session = session
        self._announced = _game_values(session.mode.history)
        self._announcing = False
        self._late_output = LateOutput()
        self._trait_values.update(
            self._announced,
            snapshot=msgspec.to_builtins(session.snapshot()),
            catalog=msgspec.to_builtins(session.catalog()),
        )
        self._esm, self._css = front_end.carried(self.snapshot["screen"]["kind"])
        super().__init__(**kwargs)
        # ipywidgets leaves a layout open for ever. One that was passed in may be shared.
        self._own_layout = None if self.layout is kwargs.get("layout") else self.layout
        self.on_msg(lambda _widget, content, _buffers: self._receive(content))
        session.open(self._publish)
        for name, value in assigned.items():
            setattr(self, name, value)

    def _receive(self, content: object) -> None:
        with self._session.lock:
            self._late_output.show()
        if reply := front_end.reply_to(content):
            self.send(*reply)
        else:
            self._session.receive(content)

    def set_trait(self, name: str, value: Any) -> None:
        # After holding notifications, traitlets sets `position` again, which would lose `moves`.
        if name not in _GAME_TRAITS or value != getattr(self, name):
            super().set_trait(name, value)

    def _publish(self, update: Update) -> None:
        # All three change before any observer runs, so that each sees one coherent game.
        self._trait_values.update(_game_values(update.history))
        snapshot = msgspec.to_builtins(update.snapshot)
        if snapshot == self.snapshot:
            self.send_state("snapshot")  # the view may have missed it
        else:
            self.set_trait("snapshot", snapshot)
        if self._announcing or not self._next_unannounced():
            return
        if update.is_asked:
            self._announce()
        else:
            self._announce_from_the_background()

    def _announce_from_the_background(self) -> None:
        try:
            with self._late_output.kept():
                self._announce()
        finally:
            if not self._session.has_view:
                self._late_output.append()
            elif self._late_output.is_waiting:
                self.send({"type": "poll"})

    def _announce(self) -> None:
        """Tell observers of each change in order, also those that observers make themselves."""
        self._announcing = True
        errors = []
        try:
            while name := self._next_unannounced():
                old, self._announced[name] = self._announced[name], getattr(self, name)
                try:
                    self._notify_trait(name, old, self._announced[name])
                except Exception as error:  # noqa: BLE001 - raised once the others have been told
                    errors.append(error)
        finally:
            self._announcing = False
        if errors:
            raise errors[0]

    def _next_unannounced(self) -> str | None:
        changed = (name for name, told in self._announced.items() if getattr(self, name) != told)
        return next(changed, None)

    def _send(self, msg: dict[str, Any], buffers: Any = None) -> None:
        # ipykernel 7.0 raises this on a plain thread. The view's next poll makes up for it.
        with suppress(LookupError):
            super()._send(msg, buffers)

    def set_state(self, sync_data: dict[str, Any]) -> None:
        """Python owns the state: `read_only` alone does not stop a view from writing it."""
        owned = {*_SYNCED, *_GAME_TRAITS}
        if owned & sync_data.keys():
            with self._session.lock:
                self.send_state(_SYNCED)
        super().set_state({name: value for name, value in sync_data.items() if name not in owned})

    def close(self) -> None:
        if session := self.__dict__.get("_session"):  # absent if the arguments were refused
            session.close()
        super().close()
        if layout := self.__dict__.get("_own_layout"):
            layout.close()

    def _repr_mimebundle_(self, **kwargs: Any) -> Any:
        """The live view, with a still board for hosts and exports that cannot show it."""
        if self.comm is None:  # it is closed, which only ipywidgets 8 sees to
            return None
        bundle = super()._repr_mimebundle_(**kwargs)
        if bundle:
            bundle[0].update(self.position._repr_mimebundle_())
        return bundle

    def __repr__(self) -> str:
        return f"<{type(self).__name__} moves={self.moves!r}>"


def _game_values(history: History) -> dict[str, object]:
    return {"start": history.start, "moves": history.text, "position": history.position}
