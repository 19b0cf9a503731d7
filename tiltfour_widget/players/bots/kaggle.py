"""Kaggle's ConnectX agents as bots. They count from 0."""

import numbers
from collections.abc import Callable
from typing import Any

from ...notation.arguments import GameLike, as_position
from ...rules.errors import IllegalMoveError
from ...rules.terms import WIDTH, Color, Move
from ...support.arguments import as_plain, check_function
from .answer import takes
from .bot import Bot, name_of

_MOVES = tuple(Move)
_MARKS = {".": 0, "C": 1, "G": 2}


class _Fields(dict[str, Any]):
    """Kaggle's agents read `obs.board` and `obs["board"]` alike."""

    def __getattr__(self, name: str) -> Any:
        try:
            return self[name]
        except KeyError:
            raise AttributeError(f"there is no {name!r}, only {', '.join(self)}") from None

    def __setattr__(self, name: str, value: object) -> None:
        self[name] = value


def from_kaggle(agent: Callable[..., int]) -> Bot:
    """A bot from a ConnectX `agent(obs, config)`, which returns a column counted from 0.

    It never tilts. Tilt Four has 7 rows, so an agent that assumes 6 needs `variant="classic"`.
    """
    check_function("agent", agent)
    wanted = 2 if takes(agent, 2) else 1  # Kaggle allows `agent(obs)`

    def bot(given: GameLike) -> Move:
        position = as_position(given)
        observation = _Fields(
            board=[_MARKS[each] for row in position.rows() for each in row],
            mark=1 if position.turn is Color.CORAL else 2,
            step=position.ply,
            remainingOverageTime=60,
        )
        rows = position.variant.height
        # Kaggle's own values: an agent that plans its time by them plays as it does there.
        times = {"actTimeout": 2, "timeout": 2, "agentTimeout": 60, "runTimeout": 1200}
        configuration = _Fields(rows=rows, columns=WIDTH, inarow=4, episodeSteps=1000, **times)
        return move_for(agent(*(observation, configuration)[:wanted]), WIDTH)

    bot.__name__ = name_of(agent)
    return bot


def move_for(action: Any, count: int) -> Move:
    plain = as_plain(action)
    if (
        isinstance(plain, bool)
        or not isinstance(plain, numbers.Integral)
        or not 0 <= int(plain) < count
    ):
        raise IllegalMoveError(f"{plain!r:.40} is not an action from 0 to {count - 1}")
    return _MOVES[int(plain)]
