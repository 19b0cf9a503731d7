"""`VectorEnv`: many games that are stepped at once, by Gymnasium's vector conventions."""

from collections.abc import Mapping
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ..engine.many_games import Games, advance, observe, pack, unpack
from ..notation.arguments import is_several
from ..rules.position import Position
from ..rules.terms import WIDTH, Variant
from ..support.arguments import whole_number
from .conventions import (
    action_space,
    batch_space,
    checked_start,
    complaint_about_keys,
    observation_space,
)
from .observation import ACTIONS, PLANES, Observation

try:  # Gymnasium's wrappers take only a subclass of its own class.
    from gymnasium.vector import AutoresetMode
    from gymnasium.vector import VectorEnv as _Base

    _NEXT_STEP = AutoresetMode.NEXT_STEP
except ImportError:
    _Base, _NEXT_STEP = object, "NextStep"

Flags = NDArray[np.bool_]
Info = dict[str, NDArray[Any]]
MOST_ENVS = 10_000_000


class VectorEnv(_Base):  # type: ignore[misc]
    """`num_envs` games, in each of which the caller moves for both players in turn.

    Actions 0 to 6 drop, 7 tilts left and 8 tilts right. Observations are those of `observe`, for
    the player to move. A game that ends starts again at the next step, which ignores its action.
    No array that is returned is ever written to again.
    """

    def __init__(self, num_envs: int, variant: Variant | str = Variant.TILT) -> None:
        self.num_envs = whole_number("num_envs", num_envs, 1, MOST_ENVS)
        self.metadata = {"autoreset_mode": _NEXT_STEP, "render_modes": []}
        self.closed = False
        self._variant = Variant(variant)
        self._starts = self._checked_starts(None)
        self._games = self._starts.copy()

    @property
    def positions(self) -> list[Position]:
        """Each game's position now."""
        return unpack(self._games, self._variant)

    def reset(
        self, *, seed: int | list[int] | None = None, options: Mapping[str, Any] | None = None
    ) -> tuple[Observation, Info]:
        """Start every game, or those of `options["reset_mask"]`, from the empty board.

        `options["position"]` is another start, or a list with one for each game. It also holds for
        the automatic resets. The game has no chance in it, so `seed` changes no game.
        """
        if complaint := complaint_about_keys(options, ["position", "reset_mask"]):
            raise ValueError(complaint)
        starts = self._checked_starts((options or {}).get("position"))
        chosen = self._checked_mask((options or {}).get("reset_mask"))
        if not isinstance(seed, list | None):
            seed = whole_number("seed", seed, 0)
            if _Base is not object:
                super().reset(seed=seed)  # for its `np_random`
        self._starts[chosen] = self._games[chosen] = starts[chosen]
        return self._observe(), self._info(self._no_flags())

    def step(
        self, actions: ArrayLike
    ) -> tuple[Observation, NDArray[np.float64], Flags, Flags, Info]:
        """One move in each game: gives the observation, rewards, terminated, truncated and info.

        A reward is for the player who moved: 1 for a win, and -1 for an illegal action or a tilt
        that gives four to the opponent alone. Either ends the game. No game is ever truncated.
        """
        games, variant = self._games, self._variant
        rewards, illegal = advance(games, self._starts, variant, self._checked_actions(actions))
        observation, terminated = self._observe(), games["over"] != 0
        return observation, rewards, terminated, self._no_flags(), self._info(illegal)

    def close(self, **_: Any) -> None:
        """There is nothing to release."""
        self.closed = True

    @cached_property
    def single_observation_space(self) -> Any:
        return observation_space(self._variant)

    @cached_property
    def single_action_space(self) -> Any:
        return action_space()

    @cached_property
    def observation_space(self) -> Any:
        return batch_space(self.single_observation_space, self.num_envs)

    @cached_property
    def action_space(self) -> Any:
        return batch_space(self.single_action_space, self.num_envs)

    def __repr__(self) -> str:
        return f"VectorEnv({self.num_envs}, variant={self._variant!r})"

    def _observe(self) -> Observation:
        planes = np.empty((self.num_envs, self._variant.height, WIDTH, PLANES), np.int8)
        masks = np.empty((self.num_envs, len(ACTIONS)), np.int8)
        observe(self._games, self._variant, planes, masks)
        return {"observation": planes, "action_mask": masks}

    def _no_flags(self) -> Flags:
        return np.zeros(self.num_envs, np.bool_)

    def _info(self, illegal: Flags) -> Info:
        """Gymnasium pairs each key with a mask of the games that have it."""
        return {
            "player": self._games["player"].copy(),
            "_player": ~self._no_flags(),
            "illegal": illegal,
            "_illegal": ~self._no_flags(),
        }

    def _checked_actions(self, actions: ArrayLike) -> NDArray[np.int64]:
        given = np.asarray(actions)
        if given.shape != (self.num_envs,):
            raise ValueError(
                f"actions must have shape ({self.num_envs},), one for each game, not {given.shape}"
            )
        if given.dtype.kind not in "iu":
            raise TypeError(f"actions must be whole numbers from 0 to 8, not of type {given.dtype}")
        copy = given.astype(np.int64, order="C")
        outside = copy.view(np.uint64) >= len(ACTIONS)  # as unsigned, a negative one is huge
        if outside.any():
            index = outside.argmax()
            raise ValueError(
                f"actions[{index}] is {given[index]}, but 0 to 6 drop, and 7 and 8 tilt"
            )
        return copy

    def _checked_starts(self, given: Any) -> Games:
        if not is_several(given):
            return pack([checked_start(given, self._variant)]).repeat(self.num_envs)
        if len(listed := list(given)) != self.num_envs:
            raise ValueError(
                f"options['position'] must be one position or a list of {self.num_envs}, "
                f"not of {len(listed)}"
            )
        return pack(
            checked_start(each, self._variant, f"options['position'][{index}]")
            for index, each in enumerate(listed)
        )

    def _checked_mask(self, given: ArrayLike | None) -> Flags:
        mask = ~self._no_flags() if given is None else np.asarray(given)
        if mask.dtype != np.bool_ or mask.shape != (self.num_envs,):
            raise ValueError(
                f"options['reset_mask'] must hold {self.num_envs} of True and False, "
                f"not {mask.dtype} in shape {mask.shape}"
            )
        return mask
