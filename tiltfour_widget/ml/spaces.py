"""One game's observations and actions, as Gymnasium describes them."""

from typing import Any

import numpy as np
from gymnasium import spaces
from gymnasium.vector.utils import batch_space

from ..rules.terms import WIDTH, Variant
from .observation import ACTIONS, PLANES

__all__ = ["action_space", "batch_space", "observation_space"]


def observation_space(variant: Variant) -> Any:
    return spaces.Dict(
        observation=spaces.Box(0, 1, (variant.height, WIDTH, PLANES), np.int8),
        action_mask=spaces.Box(0, 1, (len(ACTIONS),), np.int8),
    )


def action_space() -> Any:
    return spaces.Discrete(len(ACTIONS))
