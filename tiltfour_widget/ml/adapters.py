"""Trained policies as bots, and the game for PettingZoo. Both count from 0."""

from collections.abc import Callable
from typing import Any

from ..notation.arguments import GameLike, as_position
from ..players.bots.bot import Bot, BotChoice, name_of
from ..players.bots.kaggle import move_for
from ..rules.errors import IllegalMoveError
from ..rules.terms import Move, Variant
from ..support.arguments import as_plain, check_function


def from_policy(policy: Callable[[dict[str, Any]], Any]) -> Bot:
    """A bot from a function of `observe(position)`.

    That returns an action, where 0 to 6 drop, 7 tilts left and 8 right, or a score for each.
    """
    from .observation import observe

    check_function("policy", policy)

    def bot(given: GameLike) -> BotChoice:
        answer = policy(observe(as_position(given)))
        plain = as_plain(answer)
        if hasattr(plain, "items"):
            return {move_for(action, len(Move)): score for action, score in plain.items()}
        if not isinstance(plain, list | tuple):
            return move_for(plain, len(Move))
        if len(plain) == 1 and not isinstance(plain[0], list):  # a batch of one action
            return move_for(plain[0], len(Move))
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
