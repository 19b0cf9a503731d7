"""A game of the library that a board has open, and that may change elsewhere meanwhile."""

from typing import ClassVar

from ...storage.record import Record
from ..context import Context
from ..protocol import Notice, NoticeButton

_CHANGED = "This game has changed elsewhere. If you go on here, yours is kept as a copy."
_DELETED = "This game has been deleted. If you go on here, it is kept anew."
_COPIED = "The game had changed elsewhere, so this one is now a copy. My games has both."


class OpenRecord:
    """To save, make a new record from `current()`, and give both to `_save`."""

    # The fields that the board shows. It is stale once one of them has changed elsewhere.
    _SHOWN: ClassVar[tuple[str, ...]]

    def __init__(self, context: Context, record: Record | None) -> None:
        self._library, self._clock = context.store.library, context.clock
        self.record = self.latest = record  # as this board last had it, and as it is stored
        self._is_a_copy = False

    @property
    def is_stale(self) -> bool:
        if not self.record:
            return False
        if not self.latest or self.latest.is_deleted:
            return True
        return any(getattr(self.record, name) != getattr(self.latest, name) for name in self._SHOWN)

    def refresh(self) -> None:
        self.latest = self.record and self._library.get(self.record.id, sound=self.latest)

    def current(self) -> Record | None:
        """The record as it is stored now. A stale board has none, and so goes on in a new one."""
        self.refresh()
        return None if self.is_stale else self.latest

    def notices(self) -> list[Notice]:
        if not self.is_stale:
            return [Notice("warning", _COPIED)] if self._is_a_copy else []
        if not self.latest or self.latest.is_deleted:
            return [Notice("warning", _DELETED)]
        return [Notice("warning", _CHANGED, button=NoticeButton("Show the latest", "showLatest"))]

    def _save(self, old: Record | None, new: Record | None) -> None:
        saved, other = self._library.save(old, new), self.latest
        self._is_a_copy |= bool(saved and other and saved.id != other.id and not other.is_deleted)
        self.record = self.latest = saved
