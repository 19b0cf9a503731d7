"""Step and observe many games: in compiled code if it is at hand, and else through `Position`."""

import numpy as np
from numpy.typing import NDArray

from ..engine.stepping.games import Games, pack, unpack
from ..engine.stepping.loading import is_compiled_after_trying
from ..rules.terms import WIDTH, Variant
from .observation import ACTIONS, PLANES, Observation, observe_all


def advance(
    games: Games, starts: Games, variant: Variant, actions: NDArray[np.int64]
) -> tuple[NDArray[np.float64], NDArray[np.bool_]]:
    """Move in each game, or start it again if it is over. Gives `rewards` and `illegal`."""
    rewards, illegal = np.zeros(len(games)), np.zeros(len(games), np.bool_)
    if is_compiled_after_trying():
        from ..engine.stepping import compiled

        compiled.advance(games, starts, variant.height, actions, rewards, illegal)
        return rewards, illegal
    positions, was_over = unpack(games, variant), games["over"] != 0
    for index in np.flatnonzero(~was_over).tolist():
        before, move = positions[index], ACTIONS[actions[index]]
        if move not in before.legal_moves:
            rewards[index], illegal[index] = -1, True
            continue
        after = positions[index] = before.play(move)
        if after.outcome and after.outcome.winner:
            rewards[index] = 1 if after.outcome.winner is before.turn else -1
    games[:] = pack(positions)
    games["over"] |= illegal
    games[was_over] = starts[was_over]
    return rewards, illegal


def observe_games(games: Games, variant: Variant) -> Observation:
    if not is_compiled_after_trying():
        seen = observe_all(unpack(games, variant), variant)
        seen["action_mask"][games["over"] != 0] = 0
        return seen
    from ..engine.stepping import compiled

    planes = np.empty((len(games), variant.height, WIDTH, PLANES), np.int8)
    masks = np.empty((len(games), len(ACTIONS)), np.int8)
    compiled.observe(games, variant.height, planes.view(np.int32)[..., 0], masks)
    return {"observation": planes, "action_mask": masks}
