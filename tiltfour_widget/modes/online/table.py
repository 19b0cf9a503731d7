"""A game between two people who must agree: turns, resigning, undo and rematch."""

from typing import NamedTuple

from ...rules.history import History
from ...rules.position import Position
from ...rules.terms import Color
from ..mode import Command, CommandError, field


class Offer(NamedTuple):
    what: str  # "undo" or "rematch"
    by: Color


class Table:
    """The host's and the guest's commands pass through the same checks."""

    def __init__(self, history: History, host: Color) -> None:
        self.host = host
        self.revision = 0  # rises when the board or the result changes
        self._kept = len(history.moves)  # moves from before the friend came cannot be undone
        self._show(history)

    def _show(self, history: History, resigned: Color | None = None) -> None:
        self.history = history
        self.resigned = resigned
        self.offer: Offer | None = None
        self.declined: Offer | None = None
        self.revision += 1

    @property
    def is_over(self) -> bool:
        return bool(self.resigned or self.history.position.outcome)

    @property
    def winner(self) -> Color | None:
        outcome = self.history.position.outcome
        return self.resigned.other if self.resigned else outcome.winner if outcome else None

    def has_turn(self, color: Color) -> bool:
        return not self.is_over and self.history.position.turn is color

    def may_offer(self, what: str, color: Color) -> bool:
        if self.offer and self.offer.by is color:
            return False
        if what == "rematch":
            return self.is_over
        is_refused = self.declined == (what, color)  # no asking twice on one board
        return not (self.is_over or self.offer or is_refused or self._undo_point(color) is None)

    def handle(self, color: Color, command: Command) -> None:
        match command["type"]:
            case "move":
                self.play(color, field(command, "move", str))
            case "resign":
                self._require_play()
                self._show(self.history, resigned=color)
            case "offer":
                self._offer(color, field(command, "what", str))
            case "answer":
                self._answer(color, field(command, "what", str), field(command, "yes", bool))
            case unknown:
                raise CommandError(f"there is no command {unknown!r:.40} in an online game")

    def play(self, color: Color, move: str) -> None:
        self._require_play()
        if not self.has_turn(color):
            raise CommandError("it is your friend's turn")
        self._show(self.history.play(move))

    def _require_play(self) -> None:
        if self.is_over:
            raise CommandError("the game is over")

    def _offer(self, color: Color, what: str) -> None:
        if what not in ("undo", "rematch") or not self.may_offer(what, color):
            raise CommandError(f"you cannot ask for {what!r:.20} now")
        if self.offer:  # both want a rematch
            self._answer(color, what, yes=True)
        else:
            self.offer, self.declined = Offer(what, color), None

    def _answer(self, color: Color, what: str, yes: bool) -> None:
        if self.offer != (what, color.other):
            raise CommandError(f"your friend is not asking for {what!r:.20}")
        if not yes:
            self.offer, self.declined = None, self.offer
        elif what == "undo":
            self._show(self.history.first(self._undo_point(color.other) or 0))
        else:
            self.host, self._kept = self.host.other, 0
            self._show(History.of(Position(self.history.start.variant)))

    def _undo_point(self, color: Color) -> int | None:
        """How many moves an undo keeps: all before this player's last."""
        return self.history.before_last_move_of(color, self._kept)
