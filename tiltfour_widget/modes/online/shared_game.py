"""A game between two people who must agree: turns, resigning, undo and rematch."""

from typing import NamedTuple

from ...render import board_view, wording
from ...rules.history import History
from ...rules.terms import Color, Move
from ..notices import CommandError
from ..protocol import MakeMove
from .protocol import AnswerOffer, GameCommand, Offer, OnlineGame, Request, Resign

_ASKED = {
    "undo": "Let your friend take back their move?",
    "rematch": "A rematch, with the colours swapped?",
}
_ASKING = {"undo": "You asked to take back your last move.", "rematch": "You offered a rematch."}
_DECLINED = {"undo": "Your friend said no to the undo.", "rematch": "Your friend said no."}


class _Asked(NamedTuple):
    what: Request
    by: Color


class SharedGame:
    """The host's and the guest's commands pass through the same checks."""

    def __init__(self, history: History, host: Color) -> None:
        self.host = host
        self.revision = 0  # rises when the board or the result changes
        self._kept = len(history.moves)  # moves from before the friend came cannot be undone
        self._show(history)

    def _show(self, history: History, resigned: Color | None = None) -> None:
        self.history = history
        self.resigned = resigned
        self.offer: _Asked | None = None
        self.declined: _Asked | None = None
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

    def may_offer(self, what: Request, color: Color) -> bool:
        if self.offer and self.offer.by is color:
            return False
        if what == "rematch":
            return self.is_over
        is_refused = self.declined == (what, color)  # no asking twice on one board
        return not (self.is_over or self.offer or is_refused or self._undo_point(color) is None)

    def handle(self, color: Color, command: GameCommand) -> None:
        match command:
            case MakeMove(move):
                self._play(color, move)
            case Resign():
                self._require_play()
                self._show(self.history, resigned=color)
            case Offer(what):
                self._offer(color, what)
            case AnswerOffer(what, yes):
                self._answer(color, what, yes)

    def _play(self, color: Color, move: Move) -> None:
        self._require_play()
        if not self.has_turn(color):
            raise CommandError("it is your friend's turn")
        self._show(self.history.play(move))

    def _require_play(self) -> None:
        if self.is_over:
            raise CommandError("the game is over")

    def _offer(self, color: Color, what: Request) -> None:
        if not self.may_offer(what, color):
            raise CommandError(f"you cannot ask for {what!r} now")
        if self.offer:  # both want a rematch
            self._answer(color, what, yes=True)
        else:
            self.offer, self.declined = _Asked(what, color), None

    def _answer(self, color: Color, what: Request, yes: bool) -> None:
        if self.offer != (what, color.other):
            raise CommandError(f"your friend is not asking for {what!r}")
        if not yes:
            self.offer, self.declined = None, self.offer
        elif what == "undo":
            self._show(self.history.first(self._undo_point(color.other) or 0))
        else:
            self.host, self._kept = self.host.other, 0
            self._show(self.history.anew(swapped=True))

    def _undo_point(self, color: Color) -> int | None:
        """How many moves an undo keeps: all before this player's last."""
        return self.history.before_last_move_of(color, self._kept)

    def seen_by(self, me: Color, previews: bool) -> OnlineGame:
        position = self.history.position
        board = board_view.board(self.history, self.has_turn(me), previews, me)
        if self.is_over:
            board.turn = None
        names = {me: "You", me.other: "Your friend"}
        return OnlineGame(
            board=board,
            seats=board_view.seats(position, lambda color: (names[color], None)),
            status=self._status(me, names),
            remark=self._remark(me),
            winner=self.winner,
            asked=self.offer.what if self.offer and self.offer.by is not me else None,
            can_undo=self.may_offer("undo", me),
            can_rematch=self.may_offer("rematch", me),
        )

    def _status(self, me: Color, names: dict[Color, str]) -> str:
        position = self.history.position
        if not self.is_over:
            whose = "Your" if position.turn is me else "Your friend's"
            return f"{whose} turn ({position.turn.label})."
        if position.outcome:
            why = wording.why_it_ended(self.history)
        else:
            why = "your friend resigned" if self.winner is me else "you resigned"
        return wording.result(self.winner, names, why)

    def _remark(self, me: Color) -> str:
        if self.offer:
            return (_ASKING if self.offer.by is me else _ASKED)[self.offer.what]
        return _DECLINED[self.declined.what] if self.declined and self.declined.by is me else ""
