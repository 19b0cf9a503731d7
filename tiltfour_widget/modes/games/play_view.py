"""Who sits at a game on this board, and how it stands. `computer` is None for two people."""

from ...players.player import Player
from ...rules.history import History
from ...rules.position import Position
from ...rules.terms import Color
from .. import board_view, wording
from ..mode import Json


def seats(position: Position, person: Color, computer: Player | None) -> Json:
    def seat(color: Color) -> Json:
        if computer and color is not person:
            return board_view.seat(position, color, computer.name, computer.id)
        return board_view.seat(position, color, "You" if computer else color.label)

    return {str(color): seat(color) for color in Color}


def status(history: History, person: Color, computer: Player | None, has_failed: bool) -> str:
    position = history.position
    turn = position.turn.label
    if position.outcome:
        names = {person: "You", person.other: computer.name} if computer else {}
        return wording.result(position.outcome.winner, names, wording.why_it_ended(history))
    if not computer:
        return f"{turn}'s turn."
    if position.turn is person:
        return f"Your turn ({turn})."
    return f"{computer.name} ({turn}) {'could not move.' if has_failed else 'is thinking…'}"
