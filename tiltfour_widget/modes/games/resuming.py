"""Which unfinished game a fresh board offers."""

from ...players.bot import name_of
from ...players.player import Player
from ...players.roster import PROFILES, Opponent
from ...rules.terms import Variant
from ...storage.shelf import Unfinished
from ..household import Household


def stored_name(opponent: Opponent | None) -> str:
    if isinstance(opponent, Player):
        return opponent.id
    return f"custom:{name_of(opponent)}" if callable(opponent) else opponent or ""


def offer_for(
    household: Household, opponent: Opponent | None, variant: Variant
) -> Unfinished | None:
    """The latest game of this kind. The home screen takes any that it can seat."""

    def fits(game: Unfinished) -> bool:
        if household.has_tabs:
            return game.opponent in ("", *PROFILES)
        return (game.opponent, game.history.start.variant) == (stored_name(opponent), variant)

    games = (each for each in household.shelf.games() if not each.history.position.outcome)
    return next(filter(fits, games), None)


def in_words(game: Unfinished) -> str:
    profile, count = PROFILES.get(game.opponent), len(game.history.moves)
    rival = profile.name if profile else game.opponent.removeprefix("custom:") or "a friend"
    return f"Unfinished: {count} move{'s' * (count != 1)} against {rival}"
