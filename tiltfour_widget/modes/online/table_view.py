"""A table as one of its players sees it: the `OnlineGame` of `js/src/protocol.ts`."""

from ...rules.terms import Color
from .. import board_view, wording
from ..mode import Json
from .table import Table

_ASKED = {
    "undo": "Let your friend take back their move?",
    "rematch": "A rematch, with the colours swapped?",
}
_ASKING = {"undo": "You asked to take back your last move.", "rematch": "You offered a rematch."}
_DECLINED = {"undo": "Your friend said no to the undo.", "rematch": "Your friend said no."}


def game(table: Table, me: Color, previews: bool) -> Json:
    position = table.history.position
    board = board_view.board(table.history, table.has_turn(me), previews, me)
    asked = table.offer if table.offer and table.offer.by is not me else None
    return {
        "board": board | {"turn": None} if table.is_over else board,
        "seats": {
            str(color): board_view.seat(position, color, "You" if color is me else "Your friend")
            for color in Color
        },
        "status": _status(table, me),
        "remark": _remark(table, me),
        "winner": table.winner and str(table.winner),
        "asked": asked and asked.what,
        "canUndo": table.may_offer("undo", me),
        "canRematch": table.may_offer("rematch", me),
    }


def _status(table: Table, me: Color) -> str:
    position, winner = table.history.position, table.winner
    if not table.is_over:
        whose = "Your" if position.turn is me else "Your friend's"
        return f"{whose} turn ({position.turn.label})."
    if position.outcome:
        why = wording.why_it_ended(table.history)
    else:
        why = "your friend resigned" if winner is me else "you resigned"
    return wording.result(winner, {me: "You", me.other: "Your friend"}, why)


def _remark(table: Table, me: Color) -> str:
    if table.offer:
        return (_ASKING if table.offer.by is me else _ASKED)[table.offer.what]
    return _DECLINED[table.declined.what] if table.declined and table.declined.by is me else ""
