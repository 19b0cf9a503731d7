"""The game as a PettingZoo AEC environment."""

import warnings
from typing import Any, ClassVar

import numpy as np
from numpy.typing import NDArray
from pettingzoo import AECEnv
from pettingzoo.utils import wrappers

from ..render.pictures import layout, raster
from ..rules.history import History
from ..rules.position import Position
from ..rules.terms import Color, Variant
from ..support.arguments import whole_number
from .conventions import action_space, checked_start, complaint_about_keys, observation_space
from .observation import ACTIONS, Observation, observe

_AGENTS = {"player_0": Color.CORAL, "player_1": Color.GOLD}


def wrapped(variant: Variant, render_mode: str | None) -> Any:
    """With the wrappers of PettingZoo's own board games: an illegal move loses."""
    env = wrappers.TerminateIllegalWrapper(Environment(variant, render_mode), illegal_reward=-1)
    return wrappers.OrderEnforcingWrapper(wrappers.AssertOutOfBoundsWrapper(env))


class Environment(AECEnv):  # type: ignore[misc]
    metadata: ClassVar[dict[str, Any]] = {
        "name": "tiltfour_v0",
        "render_modes": ["ansi", "human", "rgb_array"],
        "render_fps": 2,
        "is_parallelizable": False,
    }

    def __init__(self, variant: Variant, render_mode: str | None) -> None:
        super().__init__()
        if render_mode not in (None, *self.metadata["render_modes"]):
            raise ValueError(
                f"render_mode must be 'ansi', 'human', 'rgb_array' or None, not {render_mode!r}"
            )
        if render_mode == "rgb_array":
            raster.require_pillow()
        self.render_mode = render_mode
        self.possible_agents = list(_AGENTS)
        self._history = History.of(Position(variant))
        self._action_spaces = {agent: action_space() for agent in _AGENTS}
        self._observation_spaces = {agent: observation_space(variant) for agent in _AGENTS}

    @property
    def position(self) -> Position:
        return self._history.position

    @property
    def moves(self) -> str:
        return self._history.text

    def observation_space(self, agent: str) -> Any:
        return self._observation_spaces[agent]

    def action_space(self, agent: str) -> Any:
        return self._action_spaces[agent]

    def observe(self, agent: str) -> Observation:
        return observe(self.position, _AGENTS[agent])

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        """From `options["position"]`, or the empty board. The game has no chance for a `seed`."""
        if complaint := complaint_about_keys(options, ["position"]):
            # No error, as PettingZoo's own test passes a key that no environment knows.
            warnings.warn(complaint, stacklevel=2)
        start = checked_start((options or {}).get("position"), self.position.variant)
        self._history = History.of(start)
        self.agents = list(_AGENTS)
        self.agent_selection = self.agents[start.turn is Color.GOLD]
        self.rewards = dict.fromkeys(_AGENTS, 0)
        self._cumulative_rewards = dict.fromkeys(_AGENTS, 0)
        self.terminations = dict.fromkeys(_AGENTS, False)
        self.truncations = dict.fromkeys(_AGENTS, False)
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in _AGENTS}

    def step(self, action: Any) -> None:
        if self.terminations[self.agent_selection] or self.truncations[self.agent_selection]:
            self._was_dead_step(action)
            return
        index = whole_number("action", np.asarray(action).item(), 0, len(ACTIONS) - 1)
        self._history = self._history.play(ACTIONS[index])
        outcome = self.position.outcome
        for agent, color in _AGENTS.items():
            self.terminations[agent] = outcome is not None
            if outcome and outcome.winner:
                self.rewards[agent] = 1 if outcome.winner is color else -1
            if color is self.position.turn:
                self.agent_selection = agent
        self._accumulate_rewards()
        if self.render_mode == "human":
            self.render()

    def render(self) -> str | NDArray[np.uint8] | None:
        if self.render_mode == "rgb_array":
            return _pixels_of(self.position)
        text = f"{self.position.diagram()}\n{self.position.caption()}"
        if self.render_mode == "human":
            print(text, end="\n\n")
        return text if self.render_mode == "ansi" else None

    def close(self) -> None:
        pass


def _pixels_of(position: Position) -> NDArray[np.uint8]:
    """The picture of `to_png`, on white."""
    from PIL import Image

    picture = layout.still(position, position.caption(), None, False, True, (), None, None)
    painter = raster.Painter(picture.view, picture.size)
    image = painter.paint(picture.figures, over=Image.new("RGBA", painter.pixels, "white"))
    return np.array(image.convert("RGB"))
