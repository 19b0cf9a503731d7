"""A screen that is looked at on the way, and has no game of its own."""

from ..rules.game import Game
from ..rules.history import History
from .mode import Mode


class DetourMode(Mode):
    """The traits show the game of the mode that was left, and an assignment leads back to it."""

    keeps_place = False
    can_be_returned_to = False

    view: str  # its name in an address, which after a reload leads to the mode that was left

    def __init__(self, left: Mode) -> None:
        self._left = left
        self._has_ended = False

    @property
    def history(self) -> History:
        return self._left.history

    @property
    def tab(self) -> str:
        return self._left.tab

    @property
    def address(self) -> str:
        return f"{self.subject.address}&view={self.view}"

    @property
    def subject(self) -> Mode:
        return self._left.subject

    def game(self) -> Game:
        return self._left.game()

    def load(self, history: History) -> None:
        self._left.load(history)
        self._has_ended = True

    def successor(self) -> Mode | None:
        return (self._left.successor() or self._left) if self._has_ended else None
