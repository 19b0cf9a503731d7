"""A player that cannot take this process with it, for work that has cost an executor a worker."""

from ..players.bots.bot import name_of
from ..players.bots.files import IsolatedBot
from ..players.player import Player
from ..players.roster import Opponent
from ..support.batch import copier


def isolated(player: Opponent) -> Opponent:
    """The executor does not say whose move killed its worker. A process for each bot does."""
    if isinstance(player, str | Player | IsolatedBot):
        return player
    return IsolatedBot(name_of(player), copier(player))
