"""The bridge between a session and anywidget."""

import sys
from typing import Any

import msgspec
import traitlets

from ..modes.online.protocol import without_secrets
from ..modes.session import Session, Update
from ..rules.game import Game
from . import front_end
from .game_traits import GAME_TRAITS, Edit, GameTraits
from .late_output import LateOutput

_SYNCED = ("snapshot", "catalog")


class GameWidget(GameTraits):
    snapshot = traitlets.Dict(read_only=True).tag(sync=True)
    catalog = traitlets.Dict(read_only=True).tag(sync=True)

    def __init__(self, session: Session, **kwargs: Any) -> None:
        assigned = {name: kwargs.pop(name) for name in GAME_TRAITS if name in kwargs}
        self._session = session
        self._late_output = LateOutput()
        snapshot, catalog = msgspec.to_builtins([session.snapshot(), session.catalog()])
        self._trait_values.update(snapshot=snapshot, catalog=catalog)
        self._esm, self._css = front_end.carried(snapshot["screen"]["kind"])
        super().__init__(session.mode.history, **kwargs)
        self.on_msg(lambda _widget, content, _buffers: self._receive(content))
        session.open(self._publish)
        for name, value in assigned.items():
            setattr(self, name, value)

    def _edit(self, change: Edit) -> None:
        self._session.edit(change)

    def _copy_of_game(self) -> Game:
        with self._session.lock:
            return self._session.mode.game()

    def _receive(self, content: object) -> None:
        with self._session.lock:
            self._late_output.show()
        if reply := front_end.reply_to(content):
            self.send(*reply)
        else:
            self._session.receive(content)

    def _publish(self, update: Update) -> None:
        self._trait_values.update(self._game_values(update.history))
        snapshot = msgspec.to_builtins(update.snapshot)
        if saved := without_secrets(update.snapshot):
            # A notebook saves its widgets' traits, but not their messages.
            self.send({"type": "snapshot", "snapshot": snapshot})
            self.set_trait("snapshot", {**msgspec.to_builtins(saved), "isPartial": True})
        elif snapshot == self.snapshot:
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

    def set_state(self, sync_data: dict[str, Any]) -> None:
        """Python owns the state: `read_only` alone does not stop a view from writing it."""
        owned = {*_SYNCED, *GAME_TRAITS}
        if owned & sync_data.keys():
            with self._session.lock:
                self.send_state(_SYNCED)
        super().set_state({name: value for name, value in sync_data.items() if name not in owned})

    def close(self) -> None:
        session = self.__dict__.get("_session")  # absent if the arguments were refused
        # As Python exits, a thread may have been stopped for good while it held the lock.
        if session and not sys.is_finalizing():
            session.close()
        super().close()
