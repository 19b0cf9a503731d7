"""The interface that every opponent shares."""

import random
from abc import ABC, abstractmethod
from collections.abc import Mapping
from typing import NamedTuple

from ..engine.engine import Engine, default_engine
from ..notation.arguments import GameLike, VariantLike, as_position
from ..rules.errors import IllegalMoveError
from ..rules.position import Position
from ..rules.terms import Move
from ..support.steps import Steps, finish


class Choice(NamedTuple):
    move: Move
    remark: str = ""
    weights: Mapping[Move, float] | None = None  # what a bot gave each legal move, if it said


class Player(ABC):
    """Call it with a position to get its move."""

    def __init__(self, id: str, name: str, seed: int = 0) -> None:
        self.id = id
        self.name = name
        self.seed = seed

    def __call__(self, position: GameLike, *, variant: VariantLike = None) -> Move:
        position = as_position(position, variant)
        if position.outcome:
            raise IllegalMoveError(f"{self.name} has no move: the game is over")
        return finish(self.choose(position, default_engine())).move

    @abstractmethod
    def choose(self, position: Position, engine: Engine) -> Steps[Choice]:
        """A move in a game that is not over."""

    def _rng(self, position: Position) -> random.Random:
        """Chance that depends on the seed and the position alone, so that games replay."""
        return random.Random(f"{self.id} {self.seed} {position}")

    def __repr__(self) -> str:
        return f"<{self.name}, seed {self.seed}>"
