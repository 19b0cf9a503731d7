"""One step of a lesson."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from ..rules.history import History
from ..rules.terms import Move, Space
from ..support.pickling import stored


@stored
class Option(NamedTuple):
    text: str
    is_right: bool
    feedback: str


@stored
class Answer(NamedTuple):
    """What is said to a move, and the moves that are then played out."""

    feedback: str
    then: tuple[Move, ...] = ()


@stored
@dataclass(frozen=True)
class Step:
    """It asks for a move (`accepted`), a choice (`options`), a game (`opponent`), or nothing."""

    text: str
    history: History
    highlights: tuple[Space, ...]
    accepted: Mapping[Move, Answer]
    wrong: Mapping[Move, Answer]
    otherwise: str  # for any other move
    options: tuple[Option, ...]
    success: Answer  # for the right option, or the game won
    opponent: str | None
    claims: tuple[str, ...]
    guesses: tuple[str, ...] = field(default=(), compare=False)  # made in reading it

    @property
    def has_task(self) -> bool:
        return bool(self.accepted or self.options or self.opponent)
