"""Which unfinished game a fresh board offers."""

from ...players.bot import name_of
from ...players.player import Player
from ...players.roster import PROFILES, Opponent
from ...storage.shelf import Shelf, Unfinished


def stored_name(opponent: Opponent | None) -> str:
    if isinstance(opponent, Player):
        return opponent.id
    return f"custom:{name_of(opponent)}" if callable(opponent) else opponent or ""


def offer_for(shelf: Shelf, opponent: Opponent | None, has_tabs: bool) -> Unfinished | None:
    """The latest against this opponent. The home screen takes any that it can seat."""
    wanted = {stored_name(opponent), *([*PROFILES, ""] if has_tabs else [])}
    games = (each for each in shelf.games() if not each.history.position.outcome)
    return next((each for each in games if each.opponent in wanted), None)


def in_words(game: Unfinished) -> str:
    profile, count = PROFILES.get(game.opponent), len(game.history.moves)
    rival = profile.name if profile else game.opponent.removeprefix("custom:") or "a friend"
    return f"Unfinished: {count} move{'s' * (count != 1)} against {rival}"
