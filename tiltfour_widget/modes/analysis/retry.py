"""Who plays when a game is tried again."""

from ...players.roster import Opponent, player_for
from ...rules.terms import Color
from ..opponents import Players

_STAND_IN = "perfect"


def rival_and_remark(players: Players | None, side: Color) -> tuple[Opponent | None, str]:
    """For a person who tries a game again as `side`."""
    if players is None:
        stand_in = player_for(_STAND_IN, 0).name
        return _STAND_IN, f"You play {side.label}. {stand_in} stands in for the opponent."
    own, rival = players[side], players[side.other]
    if own is not None:
        swapped = f"You now play {side.label}, the side that {player_for(own, 0).name} had."
        return own if rival is None else rival, swapped
    return rival, ""
