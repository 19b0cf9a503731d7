"""Who is played, and what is said of it, when a reviewed game is tried again."""

from ...players.roster import Opponent, player_for
from ...rules.game import Game
from ...rules.terms import Color
from ..household import Household
from ..mode import Players

_STAND_IN = "perfect"


def named_in(game: Game, household: Household) -> Players | None:
    """The computer players that a game's tags name, or None if they name none."""
    tags = {name.lower(): text for name, text in game.tags.items()}
    if "opponent" in tags:  # as an unfinished game is saved
        person = Color.GOLD if tags.get("side", "").lower() == Color.GOLD else Color.CORAL
        tags.setdefault(person.other, tags["opponent"])
    players = {color: household.opponent_called(tags.get(color, "")) for color in Color}
    return players if any(each is not None for each in players.values()) else None


def rival_and_remark(players: Players | None, side: Color) -> tuple[Opponent | None, str]:
    """For a person who takes `side`."""
    if players is None:
        return _STAND_IN, f"You play {side.label}. {_name(_STAND_IN)} stands in for the opponent."
    own, rival = players[side], players[side.other]
    if own is not None:
        swapped = f"You now play {side.label}, the side that {_name(own)} had."
        return own if rival is None else rival, swapped
    return rival, ""


def _name(opponent: Opponent) -> str:
    return player_for(opponent, 0).name
