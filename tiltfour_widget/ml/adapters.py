"""Kaggle's agents and trained policies as bots, and the game for PettingZoo. All count from 0."""

import numbers
from collections.abc import Callable
from typing import Any

from ..notation.arguments import GameLike, as_position
from ..players.bots.answer import takes
from ..players.bots.bot import Bot, BotChoice, name_of
from ..rules.errors import IllegalMoveError
from ..rules.terms import WIDTH, Color, Move, Variant
from ..support.arguments import as_plain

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
    wanted = 2 if takes(_checked("agent", agent), 2) else 1  # Kaggle allows `agent(obs)`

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
        return _move(agent(*(observation, configuration)[:wanted]), WIDTH)

    bot.__name__ = name_of(agent)
    return bot


def from_policy(policy: Callable[[dict[str, Any]], Any]) -> Bot:
    """A bot from a function of `observe(position)`.

    That returns an action, where 0 to 6 drop, 7 tilts left and 8 right, or a score for each.
    """
    from .observation import observe

    _checked("policy", policy)

    def bot(given: GameLike) -> BotChoice:
        answer = policy(observe(as_position(given)))
        plain = as_plain(answer)
        if hasattr(plain, "items"):
            return {_move(action, len(_MOVES)): score for action, score in plain.items()}
        if not isinstance(plain, list | tuple):
            return _move(plain, len(_MOVES))
        if len(plain) == 1 and not isinstance(plain[0], list):  # a batch of one action
            return _move(plain[0], len(_MOVES))
        if len(plain) == 2:  # as Stable-Baselines3's `predict` gives
            raise IllegalMoveError("the policy returned a pair: return only its action")
        return plain

    bot.__name__ = name_of(policy)
    return bot


def pettingzoo_env(variant: Variant | str = Variant.TILT, render_mode: str | None = None) -> Any:
    """An AEC environment. Actions 0 to 6 drop, 7 tilts left and 8 tilts right."""
    try:
        from .environment import wrapped
    except ModuleNotFoundError as error:
        advice = "pip install pettingzoo, or install this package with its 'rl' extra"
        raise ModuleNotFoundError(f"the environment needs {error.name}: {advice}") from error
    return wrapped(Variant(variant), render_mode)


def _checked(name: str, function: Callable[..., Any]) -> Callable[..., Any]:
    if not callable(function):
        raise TypeError(f"{name} must be a function, not {type(function).__name__}")
    return function


def _move(action: Any, count: int) -> Move:
    plain = as_plain(action)
    if (
        isinstance(plain, bool)
        or not isinstance(plain, numbers.Integral)
        or not 0 <= int(plain) < count
    ):
        raise IllegalMoveError(f"{plain!r:.40} is not an action from 0 to {count - 1}")
    return _MOVES[int(plain)]
